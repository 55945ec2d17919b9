#include "adapters/render/position_picture.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/types/span.h"
#include "adapters/render/drawing.h"
#include "adapters/render/picture.h"

namespace brett::render {
namespace {

// Rolls and passes since then leave the board as that move made it.
void AddLastMove(const v1::ApplyMovesResponse& game, Scene& scene) {
  const auto last = std::find_if(game.steps().rbegin(), game.steps().rend(), [](const auto& step) {
    return step.kind() == v1::ACTION_KIND_MOVE;
  });
  if (last == game.steps().rend()) return;
  scene.last_move = last->details();
  scene.caption.push_back(absl::StrCat("last move: ", last->player(), " ", last->move()));
}

void AddValues(const PositionFacts& facts, Scene& scene) {
  constexpr size_t kValuesInLine = 4;
  const std::string& player = scene.state.player();
  std::vector<std::string> listed;
  for (const v1::Candidate& candidate : facts.values.candidates()) {
    const auto move =
        std::ranges::find(facts.listing.moves(), candidate.move(), &v1::LegalMove::move);
    if (move == facts.listing.moves().end()) continue;
    const std::string value = DescribeValue(candidate, player);
    const auto kind =
        scene.notes.empty() ? Scene::Note::Kind::kBestValue : Scene::Note::Kind::kValue;
    scene.notes.push_back({kind, *move, value});
    // Its field alone does not tell which move it is.
    if (!move->from_field().empty() || move->to_field().empty())
      listed.push_back(absl::StrCat(candidate.move(), " ", value));
  }
  for (auto rest = absl::MakeSpan(listed); !rest.empty();) {
    scene.caption.push_back(absl::StrJoin(rest.subspan(0, kValuesInLine), ", "));
    rest.remove_prefix(std::min(kValuesInLine, rest.size()));
  }
  if (facts.values.candidates().empty() && !facts.values.expected_shares().empty())
    scene.caption.push_back(DescribeChance(facts.values, player));
}

}  // namespace

std::string DrawPosition(const PositionFacts& facts) {
  Scene scene = {.state = facts.game.state()};
  scene.caption = {DescribeTurn(facts.board, scene.state, /*has_symbols=*/false)};
  AddLastMove(facts.game, scene);
  scene.title = absl::StrJoin(scene.caption, "; ");
  AddValues(facts, scene);
  return BoardPicture(facts.board).Draw(scene);
}

}  // namespace brett::render
