#include "engine/hatt/game.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/status.h"
#include "engine/hatt/ai/levels.h"
#include "engine/hatt/embedded.h"
#include "engine/hatt/rules/position_text.h"
#include "engine/hatt/searcher.h"
#include "engine/hatt/state.h"
#include "engine/support/weights_file.h"

namespace brett::hatt {
namespace {

class HattRules final : public Rules {
 public:
  HattRules(Setup setup, Evaluator evaluator) : setup_(std::move(setup)), evaluator_(evaluator) {}

  std::string Key() const override {
    return absl::StrFormat("hatt %x %d %d %d %d%d%d %d %d", setup_.board->fingerprint(),
                           setup_.colours, setup_.first.value_or(kNoColour), setup_.hats,
                           setup_.teams, setup_.sweep, setup_.lap, setup_.quiet_limit,
                           setup_.people);
  }

  std::vector<Colour> Colours() const override {
    std::vector<Colour> names;
    for (int colour = 0; colour < kColourCount; ++colour) {
      if (Has(setup_.colours, colour)) names.push_back(kColourNames[colour]);
    }
    return names;
  }

  bool AreAllies(Colour a, Colour b) const override {
    return Has(setup_.SideOf(*FindColour(a)), *FindColour(b));
  }

  Layout BoardLayout() const override {
    const BoardPlan& plan = setup_.board->plan();
    Layout layout = {.fields = plan.fields};
    for (const auto& [a, b] : plan.edges) layout.edges.emplace_back(plan.NameOf(a), plan.NameOf(b));
    for (int colour = 0; colour < kColourCount; ++colour) {
      if (plan.starts[colour] == kNoField) continue;
      const std::string& start = plan.NameOf(plan.starts[colour]);
      if (!Has(setup_.colours, colour)) {
        layout.zones.push_back({"closed", {}, {start}});
        continue;
      }
      layout.zones.push_back({"start", kColourNames[colour], {start}});
      Layout::Zone zone = {"free", kColourNames[colour]};
      for (Field field = 0; field < std::ssize(plan.fields); ++field) {
        if (plan.zone_colours[field] == colour) zone.fields.push_back(plan.NameOf(field));
      }
      if (!zone.fields.empty()) layout.zones.push_back(std::move(zone));
    }
    Layout::Zone circle = {"circle"};
    for (const Field field : plan.circle) circle.fields.push_back(plan.NameOf(field));
    if (!circle.fields.empty()) layout.zones.push_back(std::move(circle));
    return layout;
  }

  std::optional<RollOff> OpeningRollOff() const override {
    if (setup_.first) return std::nullopt;
    return RollOff{.face_count = kFaceCount, .option = "first"};
  }

  absl::StatusOr<std::unique_ptr<State>> NewState(absl::string_view text) const override {
    BRETT_ASSIGN_OR_RETURN(const Position position,
                           text.empty() ? StartOf(setup_) : ParsePosition(setup_, text));
    return std::make_unique<HattState>(setup_, position);
  }

  std::unique_ptr<Searcher> NewSearcher(size_t table_bytes) const override {
    return hatt::NewSearcher(evaluator_, table_bytes);
  }

 private:
  const Setup setup_;
  const Evaluator evaluator_;
};

std::string DescribeLevel(const Level& level) {
  if (level.script) return std::string(level.manner);
  if (!level.temper) {
    return absl::StrCat("Full strength, looking ", level.depth,
                        level.depth == 1 ? " turn ahead" : " turns ahead");
  }
  return absl::StrCat("Attacks; overlooks threats on ", level.temper->careless_percent,
                      "% of its turns, and moves in haste on ", level.temper->hasty_percent, "%");
}

GameInfo MakeInfo() {
  GameInfo info = {
      .name = "hatt",
      .title = "Hatt over Hatt",
      .options = SetupOptions(),
      .unattended_options = {{"quiet", absl::StrCat(kUnattendedQuietLimit)}},
      .review_depth = 2,
      .quick_depth = 2,
      .small_table_depth = 8,
      .die_face_count = kFaceCount,
      .board_style = GameInfo::BoardStyle::kTrack,
      .rules_summary = {
          "Roll the die, and move one of your hats or towers exactly that far in any direction.",
          "Landing on opponents' hats captures them under yours, unless they stand on a free zone "
          "of their colour.",
          "Bring a tower to your start field: opponents' hats in it leave the game, and yours are "
          "free again.",
          "The last player with a free hat wins."}};
  for (const Level& level : kLevels)
    info.levels.push_back({std::string(level.name), DescribeLevel(level)});
  return info;
}

class Hatt final : public GameType {
 public:
  explicit Hatt(Simd simd) : path_(PathFor(simd)) {}

  const GameInfo& Info() const override { return info_; }
  uint64_t WeightsChecksum() const override { return checksum_; }

  absl::StatusOr<std::shared_ptr<const Rules>> NewRules(const Options& options) const override {
    BRETT_ASSIGN_OR_RETURN(Setup setup, ParseSetup(options));
    const Evaluator evaluator(loaded_ ? *loaded_ : Weights::BuiltIn(), path_);
    return std::make_shared<HattRules>(std::move(setup), evaluator);
  }

  absl::Status LoadWeights(const WeightsFile& file) override {
    BRETT_ASSIGN_OR_RETURN(loaded_, Weights::From(file));
    checksum_ = file.checksum;
    return absl::OkStatus();
  }

 private:
  const CpuPath& path_;
  const GameInfo info_ = MakeInfo();
  std::optional<Weights> loaded_;
  uint64_t checksum_ = PeekWeights(BuiltInNetworkFile())->checksum;
};

}  // namespace

std::unique_ptr<GameType> NewGameType(Simd simd) { return std::make_unique<Hatt>(simd); }

}  // namespace brett::hatt
