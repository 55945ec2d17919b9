#include "adapters/match/results/report.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace brett::match {
namespace {

using Row = std::vector<std::string>;

std::string Columns(const std::vector<Row>& rows) {
  std::vector<int> widths(rows.front().size());
  for (const Row& row : rows) {
    for (size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], static_cast<int>(row[i].size()));
  }
  std::string text;
  for (const Row& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i)
      absl::StrAppendFormat(&line, "%-*s  ", widths[i], row[i]);
    absl::StrAppend(&text, absl::StripTrailingAsciiWhitespace(line), "\n");
  }
  return text;
}

std::string EloText(const MeanScore& sets) {
  const Estimate elo = sets.Elo();
  return sets.count() == 0 ? "-"
                           : absl::StrFormat("%+.0f [%+.0f, %+.0f]", elo.value, elo.low, elo.high);
}

std::string ShareText(const MeanScore& sets) {
  const Estimate share = sets.Share();
  if (sets.count() == 0) return "-";
  return absl::StrFormat("%.1f%% [%.1f, %.1f]", 100 * share.value, 100 * share.low,
                         100 * share.high);
}

std::string MatchupTable(const Standings& standings) {
  const bool is_duel = standings.plan().side_count == 2;
  std::vector<Row> rows = {{"engine", "against", "games", "wins", "draws", "losses", "share"}};
  if (is_duel) rows[0].insert(rows[0].end(), {"Elo", "pairs"});
  if (standings.keeps_score()) rows[0].emplace_back("discs a game");
  for (const Matchup& matchup : standings.matchups()) {
    Row row = {standings.plan().names[matchup.engine], matchup.opponents};
    for (const int count : {matchup.games(), matchup.wins, matchup.draws, matchup.losses})
      row.push_back(absl::StrCat(count));
    row.push_back(ShareText(matchup.sets));
    if (is_duel) row.insert(row.end(), {EloText(matchup.sets), absl::StrJoin(matchup.pairs, "-")});
    if (standings.keeps_score()) {
      row.push_back(absl::StrFormat(
          "%+.1f", static_cast<double>(matchup.margin) / std::max(matchup.games(), 1)));
    }
    rows.push_back(std::move(row));
  }
  return Columns(rows);
}

std::string EngineTable(const Standings& standings) {
  std::vector<Row> rows = {{"engine", "games", "points", "CPU time", "forfeits"}};
  if (standings.keeps_score()) rows[0].insert(rows[0].begin() + 3, "series total");
  for (size_t i = 0; i < standings.engines().size(); ++i) {
    const EngineTotals& totals = standings.engines()[i];
    Row row = {
        standings.plan().names[i], absl::StrCat(totals.games),
        absl::StrFormat("%.1f", totals.points), absl::StrFormat("%.2f s", totals.cpu_seconds),
        totals.forfeits.empty() ? "none"
                                : absl::StrJoin(totals.forfeits, ", ", absl::PairFormatter(" "))};
    if (standings.keeps_score()) row.insert(row.begin() + 3, absl::StrCat(totals.discs));
    rows.push_back(std::move(row));
  }
  return Columns(rows);
}

}  // namespace

std::string ProgressText(const Standings& standings, int planned_count) {
  std::string text = absl::StrCat(standings.game_count(), " of ", planned_count, " games");
  if (standings.matchups().size() > 1) return text;
  const Matchup& matchup = standings.matchups().front();
  absl::StrAppend(
      &text, ": +", matchup.wins, " =", matchup.draws, " -", matchup.losses, ", ",
      standings.plan().side_count == 2 ? "Elo " + EloText(matchup.sets) : ShareText(matchup.sets));
  if (standings.plan().sprt)
    absl::StrAppendFormat(&text, ", LLR %.2f", standings.log_likelihood_ratio());
  return text;
}

std::string TableText(const Standings& standings) {
  std::string text = absl::StrCat(MatchupTable(standings), "\n", EngineTable(standings));
  if (const std::optional<SprtBounds>& sprt = standings.plan().sprt) {
    const char* verdict = "no verdict yet";
    if (standings.verdict()) verdict = *standings.verdict() ? "H1 accepted" : "H0 accepted";
    absl::StrAppendFormat(&text, "\nSPRT of H0 %+g against H1 %+g Elo: %s, LLR %.2f [%.2f, %.2f]\n",
                          sprt->elo0, sprt->elo1, verdict, standings.log_likelihood_ratio(),
                          sprt->Lower(), sprt->Upper());
  }
  return text;
}

}  // namespace brett::match
