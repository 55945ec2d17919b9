#include "adapters/match/results/standings.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "absl/strings/str_cat.h"

namespace brett::match {
namespace {

// The history keeps this many points for each doubling of the number of sets.
constexpr uint64_t kPointsPerDoubling = 32;

double PointsOf(const PlayedGame& game, int side) {
  double points = 0;
  for (const PlayedSeat& seat : game.seats) points += seat.side == side ? seat.share : 0;
  return points;
}

}  // namespace

Standings::Standings(Plan plan) : plan_(std::move(plan)), engines_(plan_.names.size()) {
  for (int index = 0; const std::vector<int>& line_up : plan_.LineUps()) {
    if (plan_.format == "table" && plan_.side_count > 2) {
      for (const int engine : line_up) matchups_.push_back({index, engine, "the others"});
    } else {
      const std::string copies =
          plan_.side_count > 2 ? absl::StrCat(plan_.side_count - 1, " x ") : "";
      matchups_.push_back({index, line_up[0], copies + plan_.names[line_up[1]]});
    }
    ++index;
  }
}

void Standings::Add(const PlayedGame& game) {
  ++game_count_;
  const Fixture fixture = FixtureOf(plan_, game.number - 1);
  for (const PlayedSeat& seat : game.seats) {
    EngineTotals& totals = engines_[fixture.engines[seat.side]];
    keeps_score_ |= seat.score.has_value();
    totals.points += seat.share;
    // A round that is given up counts 0-64, whatever was on the board.
    totals.discs += game.reason == "resignation" ? seat.score.value_or(0) : seat.count;
    totals.seconds += seat.seconds;
    totals.cpu_seconds += seat.cpu_seconds;
    if (!seat.forfeit.empty()) ++totals.forfeits[seat.forfeit];
  }
  for (int engine = 0; engine < std::ssize(engines_); ++engine) {
    engines_[engine].games += std::ranges::count(fixture.engines, engine) > 0 ? 1 : 0;
  }
  for (size_t index = 0; index < matchups_.size(); ++index) {
    if (matchups_[index].line_up != fixture.line_up) continue;
    const auto side = std::ranges::find(fixture.engines, matchups_[index].engine);
    AddToMatchup(index, game, static_cast<int>(side - fixture.engines.begin()));
  }
}

void Standings::AddToMatchup(size_t index, const PlayedGame& game, int side) {
  Matchup& matchup = matchups_[index];
  const double points = PointsOf(game, side);
  matchup.points += points;
  if (points == 0) {
    ++matchup.losses;
  } else {
    ++(points > 0.99 ? matchup.wins : matchup.draws);
  }
  for (const PlayedSeat& seat : game.seats) {
    matchup.margin += seat.side == side ? seat.score.value_or(0) : -seat.score.value_or(0);
  }

  const std::pair key = {plan_.SetOf(game.number - 1), index};
  OpenSet& set = open_sets_[key];
  set.points += points;
  if (++set.games < plan_.side_count) return;
  CloseSet(matchup, set.points);
  open_sets_.erase(key);
}

void Standings::CloseSet(Matchup& matchup, double points) {
  matchup.sets.Add(points / plan_.side_count);
  if (plan_.side_count == 2) ++matchup.pairs[std::clamp<int64_t>(std::llround(2 * points), 0, 4)];
  const auto count = static_cast<uint64_t>(matchup.sets.count());
  if (count % std::max<uint64_t>(std::bit_floor(count) / kPointsPerDoubling, 1) == 0) {
    matchup.history.emplace_back(matchup.games(), Measure(matchup));
  }
  if (plan_.sprt && !verdict_) {
    log_likelihood_ratio_ = plan_.sprt->LogLikelihoodRatio(matchup.pairs);
    verdict_ = plan_.sprt->Verdict(log_likelihood_ratio_);
  }
}

Estimate Standings::Measure(const Matchup& matchup) const {
  if (plan_.side_count == 2) return matchup.sets.Elo();
  const Estimate share = matchup.sets.Share();
  return {100 * share.value, 100 * share.low, 100 * share.high};
}

}  // namespace brett::match
