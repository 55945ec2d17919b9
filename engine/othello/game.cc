#include "engine/othello/game.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/text.h"
#include "engine/othello/eval/weights_file.h"
#include "engine/othello/levels.h"
#include "engine/othello/searcher.h"
#include "engine/othello/state.h"

namespace brett::othello {
namespace {

class OthelloRules final : public Rules {
 public:
  OthelloRules(const CpuPath& path, const Weights* weights, EmptiesRule rule)
      : path_(path), weights_(weights), rule_(rule) {}

  std::string Key() const override {
    return rule_ == EmptiesRule::kWinner ? "othello" : "othello:empties=nobody";
  }

  std::vector<Colour> Colours() const override { return {kBlack, kWhite}; }

  Layout BoardLayout() const override {
    Layout layout;
    for (Square square = 0; square < kSquareCount; ++square) {
      const int row = square / 8;
      layout.fields.push_back({MoveText(square), 1.0 * (square % 8), 1.0 * row});
    }
    return layout;
  }

  absl::StatusOr<std::unique_ptr<State>> NewState(absl::string_view text) const override {
    ColouredBoard position;
    if (!text.empty()) {
      BRETT_ASSIGN_OR_RETURN(position, ParsePosition(text));
    }
    return std::make_unique<OthelloState>(path_, rule_, position);
  }

  std::unique_ptr<Searcher> NewSearcher(size_t table_bytes) const override {
    return othello::NewSearcher(path_, weights_, rule_, table_bytes);
  }

 private:
  const CpuPath& path_;
  const Weights* const weights_;
  const EmptiesRule rule_;
};

GameInfo MakeInfo() {
  GameInfo info = {.name = "othello",
                   .title = "Othello",
                   .options = {{"empties",
                                "Who scores the squares left empty at the end: winner or nobody",
                                "winner",
                                {"winner", "nobody"}}},
                   .counting_options = Options{{"empties", "nobody"}},
                   .review_depth = 19,
                   .quick_depth = 12,
                   .small_table_depth = 8,
                   .score_unit = "disc",
                   .rules_summary = {"Place a disc so that it encloses a straight line of the "
                                     "opponent's discs, and turn those.",
                                     "If you cannot, you pass. The game ends when neither player "
                                     "can move, and most discs win."}};
  for (const Level& level : kLevels) {
    info.levels.push_back({std::string(level.name), DescribeLevel(level)});
  }
  return info;
}

class Othello final : public GameType {
 public:
  explicit Othello(Simd simd) : path_(PathFor(simd)) {}

  const GameInfo& Info() const override { return info_; }
  uint64_t WeightsChecksum() const override { return weights_checksum_; }

  absl::StatusOr<std::shared_ptr<const Rules>> NewRules(const Options& options) const override {
    EmptiesRule rule = EmptiesRule::kWinner;
    if (const auto empties = options.find("empties"); empties != options.end()) {
      if (absl::EqualsIgnoreCase(empties->second, "nobody")) {
        rule = EmptiesRule::kNobody;
      } else if (!absl::EqualsIgnoreCase(empties->second, "winner")) {
        return absl::InvalidArgumentError(
            absl::StrCat("empties must be winner or nobody, not ", Quote(empties->second)));
      }
    }
    return std::make_shared<OthelloRules>(path_, loaded_.get(), rule);
  }

  absl::Status LoadWeights(const WeightsFile& file) override {
    BRETT_ASSIGN_OR_RETURN(loaded_, ParseWeights(file));
    weights_checksum_ = file.checksum;
    return absl::OkStatus();
  }

 private:
  const CpuPath& path_;
  const GameInfo info_ = MakeInfo();
  std::unique_ptr<Weights> loaded_;  // In place of the built-in ones.
  uint64_t weights_checksum_ = PeekWeights(BuiltInWeightsFile())->checksum;
};

}  // namespace

std::unique_ptr<GameType> NewGameType(Simd simd) { return std::make_unique<Othello>(simd); }

}  // namespace brett::othello
