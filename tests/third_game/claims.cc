// Claims, a game that exists to prove that a game needs only the contract. Three players take
// fields in turn, or pass, since some fields cost points. A position is "r-b--- g 1": who owns each
// field, who is to move, how many have passed in a row, and then perhaps who has resigned.
#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "engine/core/registry.h"
#include "engine/core/search.h"

namespace brett::claims {
namespace {

constexpr std::array<Colour, 3> kColours = {"red", "green", "blue"};
constexpr absl::string_view kLetters = "rgb";
constexpr std::array<const char*, 6> kFields = {"a1", "b1", "c1", "a2", "b2", "c2"};
constexpr std::array<int, 6> kPoints = {3, -2, 1, 2, 4, -1};

class Claims final : public State {
 public:
  static absl::StatusOr<std::unique_ptr<State>> Parse(absl::string_view text) {
    std::vector<std::string> parts = absl::StrSplit(absl::AsciiStrToLower(text), ' ');
    parts.resize(4);
    if (parts[0].size() != kFields.size() ||
        parts[0].find_first_not_of("rgb-") != std::string::npos || parts[1].size() != 1 ||
        kLetters.find(parts[1]) == std::string::npos || parts[2].size() != 1) {
      return Invalid("write OWNERS MOVER PASSES");
    }
    auto state = std::make_unique<Claims>();
    state->owners_ = parts[0];
    state->mover_ = kLetters.find(parts[1]);
    state->pass_count_ = parts[2][0] - '0';
    state->gone_ = parts[3];
    return state;
  }

  std::string Text() const override {
    return absl::StrCat(owners_, " ", kLetters.substr(mover_, 1), " ", pass_count_,
                        gone_.empty() ? "" : " ", gone_);
  }
  std::string CanonicalKey() const override { return Text(); }

  std::vector<Pile> Piles() const override {
    std::vector<Pile> piles;
    for (size_t field = 0; field < kFields.size(); ++field) {
      if (owners_[field] != '-')
        piles.push_back({kFields[field], {kColours[kLetters.find(owners_[field])]}});
    }
    return piles;
  }

  Colour Player() const override { return IsOver() ? "" : kColours[mover_]; }

  std::optional<Outcome> Result() const override {
    if (!IsOver()) return std::nullopt;
    Outcome outcome = {gone_.size() == 2 ? "resignation" : "no_moves"};
    for (size_t seat = 0; seat < kColours.size(); ++seat) {
      const auto count = static_cast<int>(std::ranges::count(owners_, kLetters[seat]));
      outcome.results.push_back({kColours[seat], Shares()[seat], count, PointsOf(seat)});
    }
    return outcome;
  }

  std::vector<LegalMove> LegalMoves() const override {
    if (IsOver()) return {};
    std::vector<LegalMove> moves = {{.move = std::string(kPass)}};
    for (size_t field = 0; field < kFields.size(); ++field) {
      if (owners_[field] == '-') moves.push_back({.move = kFields[field], .to = kFields[field]});
    }
    std::ranges::sort(moves, {}, &LegalMove::move);
    return moves;
  }

  absl::StatusOr<std::string> Apply(absl::string_view action) override {
    const size_t field = std::ranges::find(kFields, action) - kFields.begin();
    if (action != kPass && (field == kFields.size() || owners_[field] != '-'))
      return Invalid("is no free field");
    if (action != kPass) owners_[field] = kLetters[mover_];
    pass_count_ = action == kPass ? pass_count_ + 1 : 0;
    HandOn();
    return std::string(action);
  }

  absl::Status Resign(Colour colour) override {
    if (HasLeft(kLetters.find(colour[0]))) return Invalid("is for a colour that has left already");
    gone_ += colour[0];
    if (HasLeft(mover_)) HandOn();
    return absl::OkStatus();
  }

  uint64_t Perft(int depth) const override {
    uint64_t leaves = depth == 0 ? 1 : 0;
    for (const LegalMove& move : depth > 0 ? LegalMoves() : std::vector<LegalMove>())
      leaves += After(move.move).Perft(depth - 1);
    return leaves;
  }

  // By the points as they stand after it.
  Candidate Judge(const std::string& move) const {
    const Claims after = After(move);
    return {.move = move,
            .score = after.PointsOf(mover_),
            .expected_shares = after.Shares(),
            .line = {move}};
  }

 private:
  bool HasLeft(size_t seat) const { return gone_.find(kLetters[seat]) != std::string::npos; }
  bool IsOver() const {
    return gone_.size() == 2 || pass_count_ >= 3 || owners_.find('-') == std::string::npos;
  }

  Claims After(const std::string& move) const {
    Claims after = *this;
    after.Apply(move).IgnoreError();
    return after;
  }

  void HandOn() {
    do {
      mover_ = (mover_ + 1) % kColours.size();
    } while (HasLeft(mover_));
  }

  int PointsOf(size_t seat) const {
    int points = 0;
    for (size_t field = 0; field < kFields.size(); ++field)
      points += owners_[field] == kLetters[seat] ? kPoints[field] : 0;
    return HasLeft(seat) ? -10 : points;
  }

  std::vector<double> Shares() const {
    const std::array points = {PointsOf(0), PointsOf(1), PointsOf(2)};
    const int most = std::ranges::max(points);
    std::vector<double> shares(points.size());
    std::ranges::transform(points, shares.begin(), [&](int own) {
      return own == most ? 1 / static_cast<double>(std::ranges::count(points, most)) : 0;
    });
    return shares;
  }

  std::string owners_ = "------";
  size_t mover_ = 0;
  int pass_count_ = 0;
  std::string gone_;
};

class OnePly final : public Searcher {
 public:
  Analysis Search(const State& state, const SearchRequest& request,
                  SearchControl& /*control*/) override {
    Analysis analysis = {.depth = 1, .stop_reason = StopReason::kDepth};
    for (const LegalMove& move : state.LegalMoves())
      analysis.candidates.push_back(static_cast<const Claims&>(state).Judge(move.move));
    std::ranges::stable_sort(analysis.candidates, std::greater(), &Candidate::score);
    analysis.expected_shares = analysis.candidates[0].expected_shares;
    if (request.played_move.empty() && std::ssize(analysis.candidates) > request.candidate_count)
      analysis.candidates.resize(request.candidate_count);
    return analysis;
  }
  void Forget() override {}
};

class ClaimsRules final : public Rules {
 public:
  std::string Key() const override { return "claims"; }
  std::vector<Colour> Colours() const override { return {kColours.begin(), kColours.end()}; }
  Layout BoardLayout() const override {
    Layout layout;
    for (const char* name : kFields)
      layout.fields.push_back({name, 1.0 * (name[0] - 'a'), 1.0 * (name[1] - '1')});
    return layout;
  }
  absl::StatusOr<std::unique_ptr<State>> NewState(absl::string_view text) const override {
    return Claims::Parse(text.empty() ? "------ r 0" : text);
  }
  std::unique_ptr<Searcher> NewSearcher(size_t /*table_bytes*/) const override {
    return std::make_unique<OnePly>();
  }
};

class ClaimsType final : public GameType {
 public:
  const GameInfo& Info() const override { return info_; }
  uint64_t WeightsChecksum() const override { return 0; }
  absl::StatusOr<std::shared_ptr<const Rules>> NewRules(const Options& /*options*/) const override {
    return std::make_shared<ClaimsRules>();
  }
  absl::Status LoadWeights(const WeightsFile& /*file*/) override {
    return Invalid("it has no weights");
  }

 private:
  const GameInfo info_ = {.name = "claims",
                          .title = "Claims",
                          .levels = {{"4", "Takes the best field"}},
                          .score_unit = "point",
                          .rules_summary = {"Take a field or pass. Most points win."}};
};

const bool kIsRegistered = Registry::Add(
    [](Simd /*simd*/) -> std::unique_ptr<GameType> { return std::make_unique<ClaimsType>(); });

}  // namespace
}  // namespace brett::claims
