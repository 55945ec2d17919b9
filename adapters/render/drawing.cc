#include "adapters/render/drawing.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "adapters/client/client.h"

namespace brett::render {
namespace {

// For each field that is not plain and empty. "*" stands for piles of different colours.
std::map<std::string, std::string> MarksOf(const v1::Board& board, const v1::State& state) {
  std::map<std::string, std::string> marks;
  for (const v1::Zone& zone : board.zones()) {
    if (zone.colour().empty()) continue;
    for (const std::string& field : zone.fields()) marks[field] = zone.colour().substr(0, 1);
  }
  std::map<std::string, int> counts;
  for (const v1::Pile& pile : state.piles()) {
    const std::string symbol = SymbolOf(pile.colours(0));
    std::string& mark = marks[pile.field()];
    mark = counts[pile.field()] == 0 || mark == symbol ? symbol : "*";
    counts[pile.field()] += pile.colours_size();
  }
  for (const auto& [field, count] : counts) {
    if (count > 1) absl::StrAppend(&marks[field], count);
  }
  return marks;
}

int WidestMark(const Grid& grid) {
  size_t width = 1;
  for (const auto& row : grid.rows) {
    for (const Grid::Cell& cell : row) width = std::max(width, cell.mark.size());
  }
  return static_cast<int>(width);
}

// "STOP_REASON_ONLY_MOVE" without "STOP_REASON_" is "only move".
std::string Words(absl::string_view enum_name, absl::string_view prefix) {
  return absl::StrReplaceAll(absl::AsciiStrToLower(absl::StripPrefix(enum_name, prefix)),
                             {{"_", " "}});
}

std::string Percent(const google::protobuf::Map<std::string, double>& shares,
                    const std::string& player) {
  return absl::StrFormat("%.0f%%", shares.contains(player) ? 100 * shares.at(player) : 0);
}

}  // namespace

std::string SymbolOf(const std::string& colour) {
  if (colour == "black") return "X";
  if (colour == "white") return "O";
  return absl::AsciiStrToUpper(colour.substr(0, 1));
}

std::pair<std::string, std::string> LabelsOf(const std::string& field) {
  const size_t split = std::min(field.find_first_of("0123456789"), field.size());
  return {field.substr(0, split), field.substr(split)};
}

Grid GridOf(const v1::Board& board, const v1::State& state) {
  // Rows and columns that hold no field are left out.
  std::map<int64_t, size_t> rows;
  std::map<int64_t, size_t> columns;
  for (const v1::Field& field : board.fields()) {
    rows[std::llround(field.y())] = columns[std::llround(field.x())] = 0;
  }
  for (auto* places : {&rows, &columns}) {
    for (size_t index = 0; auto& place : *places) place.second = index++;
  }

  Grid grid;
  grid.rows.assign(rows.size(), std::vector<Grid::Cell>(columns.size()));
  const std::map<std::string, std::string> marks = MarksOf(board, state);
  for (const v1::Field& field : board.fields()) {
    const auto mark = marks.find(field.name());
    grid.rows[rows[std::llround(field.y())]][columns[std::llround(field.x())]] = {
        field.name(), mark != marks.end() ? mark->second : "."};
  }
  return grid;
}

int PileCount(const v1::State& state, const std::string& colour) {
  return static_cast<int>(std::ranges::count_if(
      state.piles(), [&](const v1::Pile& pile) { return pile.colours(0) == colour; }));
}

std::string DrawGrid(const Grid& grid, const Paint& paint) {
  const int width = WidestMark(grid);
  const auto pad = [width](const std::string& text) {
    return absl::StrFormat(" %-*s", width, text);
  };
  const auto line_of = [](const std::string& label, const std::string& cells) {
    return absl::StrCat(absl::StripTrailingAsciiWhitespace(absl::StrFormat("%2s%s", label, cells)),
                        "\n");
  };

  std::vector<std::string> column_labels(grid.rows.front().size());
  std::string body;
  for (const auto& row : grid.rows) {
    std::string row_label;
    std::string cells;
    for (size_t column = 0; column < row.size(); ++column) {
      const Grid::Cell& cell = row[column];
      if (!cell.field.empty()) std::tie(column_labels[column], row_label) = LabelsOf(cell.field);
      cells += paint ? paint(cell, pad(cell.mark)) : pad(cell.mark);
    }
    body += line_of(row_label, cells);
  }
  std::string heading;
  for (const std::string& label : column_labels) heading += pad(label);
  return line_of("", heading) + body;
}

std::string DescribeTurn(const v1::Board& board, const v1::State& state, bool has_symbols) {
  if (state.has_outcome()) return "game over: " + DescribeOutcome(state.outcome());
  std::string text = state.player() + (state.chance_outcomes().empty() ? " to move" : " to roll");
  if (state.die() > 0) absl::StrAppend(&text, " with a ", state.die());
  std::vector<std::string> counts;
  for (const std::string& colour : board.colours()) {
    counts.push_back(absl::StrCat(has_symbols ? SymbolOf(colour) + " " : "", colour, " ",
                                  PileCount(state, colour)));
  }
  return absl::StrCat(text, " (", absl::StrJoin(counts, ", "), ")");
}

std::string DrawBoard(const v1::Board& board, const v1::State& state) {
  const Grid grid = GridOf(board, state);
  // A mark cannot show what a tower holds, nor who shares a field.
  const bool hides_something = WidestMark(grid) > 1;
  return DrawGrid(grid) + (hides_something ? state.text() + "\n" : "") +
         DescribeTurn(board, state, /*has_symbols=*/true);
}

std::vector<std::string> WinnersOf(const v1::Outcome& outcome) {
  std::vector<std::string> winners;
  for (const v1::ColourResult& result : outcome.results()) {
    if (result.share() > 0) winners.push_back(result.colour());
  }
  return winners;
}

std::string DescribeOutcome(const v1::Outcome& outcome) {
  std::vector<v1::ColourResult> results(outcome.results().begin(), outcome.results().end());
  std::ranges::stable_sort(results, std::greater(), &v1::ColourResult::share);
  const std::vector<std::string> winners = WinnersOf(outcome);
  std::vector<int> scores;
  std::vector<int> counts;
  for (const v1::ColourResult& result : results) {
    if (result.has_score()) scores.push_back(result.score());
    counts.push_back(result.count());
  }
  std::string text =
      absl::StrJoin(winners, " and ") + (winners.size() == 1 ? " wins" : " share the win");
  if (scores.empty()) return text;
  absl::StrAppend(&text, " ", absl::StrJoin(scores, "-"));
  if (counts != scores) absl::StrAppend(&text, " (pieces ", absl::StrJoin(counts, "-"), ")");
  return text;
}

std::string DescribeValue(const v1::Candidate& candidate, const std::string& player) {
  if (!candidate.has_score()) return Percent(candidate.expected_shares(), player);
  const bool is_proven =
      candidate.kind() == v1::CANDIDATE_KIND_EXACT || candidate.kind() == v1::CANDIDATE_KIND_BOUND;
  std::string text = absl::StrFormat("%+.*f", is_proven ? 0 : 1, candidate.score());
  if (candidate.has_lower_bound() == candidate.has_upper_bound()) return text;
  return (candidate.has_lower_bound() ? ">=" : "<=") + text;
}

std::string DescribeChance(const v1::SuggestMoveResponse& response, const std::string& player) {
  return absl::StrCat(player, "'s chance to win is ", Percent(response.expected_shares(), player));
}

std::string DescribeReasons(const v1::Candidate& candidate) {
  return absl::StrJoin(candidate.reasons(), "; ",
                       [](std::string* out, const v1::Reason& reason) { *out += reason.text(); });
}

std::string DescribeEffort(const v1::SuggestMoveResponse& response) {
  const bool is_probable = !response.candidates().empty() &&
                           response.candidates(0).kind() == v1::CANDIDATE_KIND_PROBABLE &&
                           response.selectivity() > 0;
  std::string text =
      absl::StrFormat("depth %d%s, %d nodes, %.2f s", response.depth(),
                      is_probable ? absl::StrCat(" at ", response.selectivity(), "%") : "",
                      response.node_count(), client::SecondsOf(response.elapsed()));
  if (!response.final()) return text;
  if (response.stop_reason() == v1::STOP_REASON_BOOK) return "from the opening book";
  const bool solved = response.stop_reason() == v1::STOP_REASON_SOLVED;
  return absl::StrCat(text, solved ? ", " : ", stopped by ",
                      Words(v1::StopReason_Name(response.stop_reason()), "STOP_REASON_"));
}

std::string DrawCandidates(const v1::SuggestMoveResponse& response, const std::string& player) {
  if (response.candidates().empty())
    return "a roll is due; " + DescribeChance(response, player) + "\n" + DescribeEffort(response);
  int width = 4;
  for (const v1::Candidate& candidate : response.candidates()) {
    width = std::max(width, static_cast<int>(candidate.move().size()));
  }
  const auto draw_row = [&](absl::string_view move, absl::string_view score, absl::string_view win,
                            absl::string_view kind, absl::string_view line) {
    const std::string score_column =
        response.candidates(0).has_score() ? absl::StrFormat("  %5s", score) : "";
    return absl::StrFormat("%-*s%s  %4s  %-8s  %s\n", width, move, score_column, win, kind, line);
  };
  // Only a search for a score follows one line; with dice there is none beyond the move.
  const bool has_lines = response.candidates(0).has_score();
  std::string table =
      draw_row("move", "score", "win", "kind", has_lines ? "why, and the line" : "why");
  for (const v1::Candidate& candidate : response.candidates()) {
    table += draw_row(candidate.move(), DescribeValue(candidate, player),
                      Percent(candidate.expected_shares(), player),
                      Words(v1::CandidateKind_Name(candidate.kind()), "CANDIDATE_KIND_"),
                      DescribeReasons(candidate));
    if (has_lines) table += draw_row("", "", "", "", absl::StrJoin(candidate.line(), " "));
  }
  return table + DescribeEffort(response);
}

}  // namespace brett::render
