#include "engine/othello/opening_names.h"

#include <array>
#include <map>
#include <utility>

#include "engine/othello/kernels/portable.h"

namespace brett::othello {
namespace {

// No line holds a pass.
constexpr auto kNamedLines = std::to_array<std::pair<absl::string_view, absl::string_view>>({
    {"f5d6", "Perpendicular"},
    {"f5d6c3d3c4", "Tiger"},
    {"f5d6c3d3c4b3", "Aubrey"},
    {"f5d6c3d3c4f4c5b3c2", "Rose-Bill"},
    {"f5d6c3d3c4f4c5b3c2b4", "Central Rose-Bill"},
    {"f5d6c3d3c4f4c5b3c2e6", "Tamenori"},
    {"f5d6c3d3c4f4c5b4b5c6f3e6e3", "Ishii"},
    {"f5d6c3d3c4f4c5b4b5c6f3e6e3g6f6g5d7g3", "Mainline Tiger"},
    {"f5d6c3d3c4f4e3", "Brightwell"},
    {"f5d6c3d3c4f4e6", "Leader's Tiger"},
    {"f5d6c3d3c4f4f6", "Stephenson"},
    {"f5d6c3d3c4f4f6b4", "Kung"},
    {"f5d6c3d3c4f4f6f3", "Comp'Oth"},
    {"f5d6c3d3c4f4f6f3e3", "Lightning Bolt"},
    {"f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3h5h7", "F.A.T. Draw"},
    {"f5d6c3d3c4f4f6g5", "No-Kung"},
    {"f5d6c3g5", "Bent Ganglion"},
    {"f5d6c4d3c5", "Cat"},
    {"f5d6c4d3c5f4e3f3c2b4b3", "Berner"},
    {"f5d6c4d3c5f4e3f3c2c6", "Sakaguchi"},
    {"f5d6c4d3e6", "Italian"},
    {"f5d6c4g5", "No-Cat"},
    {"f5d6c4g5c6", "Swallow"},
    {"f5d6c5f4d3", "Horse"},
    {"f5d6c5f4e3c6d3f3", "Ralle"},
    {"f5d6c5f4e3c6d3f6e6d7", "Rose"},
    {"f5d6c5f4e3c6d3f6e6d7e7", "Greenberg"},
    {"f5d6c5f4e3c6d3f6e6d7g3c4", "Rose-Birth"},
    {"f5d6c5f4e3c6d3f6e6d7g3c4b4", "Rose-birdie"},
    {"f5d6c5f4e3c6d3f6e6d7g3c4b4c3", "Rose-Tamenori-Kling"},
    {"f5d6c5f4e3c6d3f6e6d7g3c4g5c3b4e2", "Brightstein"},
    {"f5d6c5f4e3c6d3f6e6d7g4", "Flat"},
    {"f5d6c5f4e3c6d3f6e6d7g4c4", "Rotating Flat"},
    {"f5d6c5f4e3c6d3f6e6d7g4c4g6", "Murakami"},
    {"f5d6c5f4e3c6d7", "Bhagat"},
    {"f5d6c5f4e3c6e6", "Inoue"},
    {"f5d6c5f4e3c6e6f6", "Iago"},
    {"f5d6c5f4e3c6f3", "Shaman"},
    {"f5f4", "Parallel"},
    {"f5f6", "Diagonal"},
    {"f5f6c4f4", "Semi-Wing"},
    {"f5f6d3f4", "Wing"},
    {"f5f6e6d6f7f3", "Lysons"},
    {"f5f6e6f4c3", "Buffalo"},
    {"f5f6e6f4c3c4", "Hokuriku Buffalo"},
    {"f5f6e6f4c3d6f3c4c5b4", "Tanida Buffalo"},
    {"f5f6e6f4c3d7f3", "Maruoka Buffalo"},
    {"f5f6e6f4e3", "Cow"},
    {"f5f6e6f4e3c5c4", "Rose-v-Toth"},
    {"f5f6e6f4e3c5c4d3c3", "Landau"},
    {"f5f6e6f4e3c5c4d3f3e2", "Maruoka"},
    {"f5f6e6f4e3c5c4e7", "Tanida"},
    {"f5f6e6f4e3c5c4e7b5e2", "Sailboat"},
    {"f5f6e6f4e3c5c4e7g4", "Aircraft"},
    {"f5f6e6f4e3c5g5", "Bat"},
    {"f5f6e6f4e3d6", "Chimney"},
    {"f5f6e6f4g3", "Rocket"},
    {"f5f6e6f4g3d6", "Lollipop"},
    {"f5f6e6f4g3f3g4", "Hamilton"},
    {"f5f6e6f4g4", "Raccoon Dog"},
    {"f5f6e6f4g5", "Heath"},
    {"f5f6e6f4g5d6", "Heath-Chimney"},
    {"f5f6e6f4g5e7d7", "Iwasaki"},
    {"f5f6e6f4g5e7e3", "Heath-Bat"},
    {"f5f6e6f4g5e7f7c5e3f3c4d3c2", "Mimura II"},
    {"f5f6e6f4g6", "Snake"},
    {"f5f6e6f4g6c5g4g5f3e3c4", "Pyramid"},
    {"f5f6e6f4g7", "X-square"},
});

}  // namespace

absl::string_view OpeningNameOf(const ColouredBoard& position) {
  static const auto kNames = [] {
    std::map<Board, absl::string_view> names;
    for (const auto& [line, name] : kNamedLines) {
      Board board = kStartBoard;
      for (size_t i = 0; i < line.size(); i += 2) {
        board = portable::Play(board, ParseMove(line.substr(i, 2)).value_or(kPassMove));
      }
      names[Canonical(board)] = name;
    }
    return names;
  }();
  const auto name = kNames.find(Canonical(position.board));
  return name != kNames.end() ? name->second : "";
}

}  // namespace brett::othello
