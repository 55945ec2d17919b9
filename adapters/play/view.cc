#include "adapters/play/view.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/time/time.h"
#include "adapters/play/stored_games.h"
#include "adapters/play/terminal.h"
#include "adapters/render/drawing.h"

namespace brett::play {
namespace {

using Lines = std::vector<std::string>;

std::string Painted(const std::string& text, const std::string& style) {
  return style.empty() ? text : absl::StrCat("\x1b[", style, "m", text, "\x1b[0m");
}

// As parameters of the terminal's "select graphic rendition".
std::string InkOf(const std::string& colour) {
  static const std::map<std::string, std::string> inks = {
      {"black", "38;5;16"}, {"white", "38;5;231"}, {"red", "38;5;160"},
      {"green", "38;5;28"}, {"blue", "38;5;26"},   {"yellow", "38;5;136"}};
  return inks.contains(colour) ? inks.at(colour) : "38;5;240";
}

std::string WithSpaces(const std::string& code) { return absl::StrReplaceAll(code, {{"_", " "}}); }

std::string LocalTime(const google::protobuf::Timestamp& time, absl::string_view format) {
  return absl::FormatTime(format, absl::FromUnixSeconds(time.seconds()), absl::LocalTimeZone());
}

std::string DescribeSeat(const v1::Game& game, const v1::Seat& seat) {
  const std::string& level = seat.ai().level();
  return NameOf(game, seat.colour()) + (level.empty() ? "" : " at level " + level);
}

std::string DrawFields(const v1::Board& board, const v1::ListLegalMovesResponse& listing,
                       bool has_colour) {
  std::map<std::string, std::string> colours;
  for (const v1::Zone& zone : board.zones()) {
    for (int i = 0; !zone.colour().empty() && i < zone.fields_size(); ++i)
      colours[zone.fields(i)] = zone.colour();
  }
  std::set<std::string> occupied;
  for (const v1::Pile& pile : listing.state().piles()) {
    colours[pile.field()] = pile.colours(0);
    occupied.insert(pile.field());
  }
  std::set<std::string> targets;
  for (const v1::LegalMove& move : listing.moves()) targets.insert(move.to_field());
  targets.erase("");

  render::Grid grid = render::GridOf(board, listing.state());
  const bool has_paths = board.traits().board_style() == v1::BOARD_STYLE_TRACK;
  for (auto& row : grid.rows) {
    for (render::Grid::Cell& cell : row) {
      if (targets.contains(cell.field)) cell.mark = (cell.mark == "." ? "" : cell.mark) + "+";
      // Cells about twice as wide as they are high make the board look square.
      cell.mark.resize(std::max<size_t>(cell.mark.size(), 2), ' ');
    }
  }
  if (!has_colour) return render::DrawGrid(grid);
  return render::DrawGrid(grid, [&](const render::Grid::Cell& cell, std::string text) {
    const bool is_target = targets.contains(cell.field);
    const bool has_pile = occupied.contains(cell.field);
    if (has_paths)
      return Painted(text, absl::StrCat(has_pile ? "1;" : "", InkOf(colours[cell.field]),
                                        is_target ? ";48;5;228" : ";48;5;230"));
    if (has_pile) text.replace(1, 1, "●");
    return Painted(
        text, (has_pile ? InkOf(colours[cell.field]) : (is_target ? "1;38;5;228" : "38;5;22")) +
                  ";48;5;29");
  });
}

// What the drawing has no room for: the hats in a tower, and who shares a field.
void AddCrowdedFields(const v1::State& state, Lines& lines) {
  std::map<std::string, Lines> tops;
  for (const v1::Pile& pile : state.piles()) {
    tops[pile.field()].push_back(pile.colours(0));
    if (pile.colours_size() == 1) continue;
    lines.push_back(
        absl::StrCat("Tower on ", pile.field(), ": ", pile.colours(0), " over ",
                     absl::StrJoin(pile.colours().begin() + 1, pile.colours().end(), ", ")));
  }
  for (const auto& [field, colours] : tops) {
    if (std::ranges::count(colours, colours.front()) < std::ssize(colours))
      lines.push_back(absl::StrCat("Side by side on ", field, ": ", absl::StrJoin(colours, ", ")));
  }
}

}  // namespace

std::string NameOf(const v1::Game& game, const std::string& colour) {
  const auto seat = std::find_if(game.seats().begin(), game.seats().end(),
                                 [&](const v1::Seat& each) { return each.colour() == colour; });
  if (seat == game.seats().end() || seat->participant().empty()) return colour;
  return absl::StrCat(Harmless(seat->participant()), " (", colour, ")");
}

std::string DescribeTable(const v1::Game& game) {
  Lines seats;
  for (const v1::Seat& seat : game.seats()) seats.push_back(DescribeSeat(game, seat));
  Lines lines = {absl::StrCat("Game ", ShortIdOf(game), ": ", absl::StrJoin(seats, ", "))};
  for (const v1::RollOffRound& round : game.roll_off()) {
    Lines rolls;
    for (const v1::Roll& roll : round.rolls())
      rolls.push_back(absl::StrCat(roll.colour(), " ", roll.face()));
    lines.push_back("Roll-off: " + absl::StrJoin(rolls, ", "));
  }
  return absl::StrJoin(lines, "\n");
}

std::string DescribeSteps(const v1::Game& game, const v1::ApplyMovesResponse& history, int first) {
  Lines lines;
  bool is_after_roll = false;
  for (int i = first; i < history.steps_size(); ++i) {
    const v1::Step& step = history.steps(i);
    const bool is_roll = step.kind() == v1::ACTION_KIND_ROLL;
    std::string deed = absl::StrCat(is_roll ? "rolled " : "played ", step.move());
    if (step.kind() == v1::ACTION_KIND_PASS) deed = step.forced() ? "had to pass" : "passed";
    if (step.kind() == v1::ACTION_KIND_RESIGNATION) deed = "resigned";
    if (step.kind() == v1::ACTION_KIND_TIMEOUT) deed = "ran out of time";
    if (is_after_roll && history.steps(i - 1).player() == history.steps(i).player()) {
      lines.back() += " and " + deed;
    } else {
      lines.push_back(absl::StrCat(NameOf(game, history.steps(i).player()), " ", deed));
    }
    is_after_roll = is_roll;
  }
  return absl::StrJoin(lines, "\n");
}

std::string DrawPosition(const v1::Board& board, const v1::Game& game,
                         const v1::ListLegalMovesResponse& listing, bool has_colour) {
  const v1::State& state = listing.state();
  Lines counts;
  for (const std::string& colour : board.colours()) {
    counts.push_back(absl::StrCat(has_colour ? "" : render::SymbolOf(colour) + " ",
                                  NameOf(game, colour), " ", render::PileCount(state, colour)));
  }
  Lines lines = {"\n" + DrawFields(board, listing, has_colour) + absl::StrJoin(counts, "   ")};
  AddCrowdedFields(state, lines);
  if (game.has_flag_time()) {
    lines.push_back(absl::StrCat("The flag of ", state.player(), " falls at ",
                                 LocalTime(game.flag_time(), "%Y-%m-%d %H:%M:%S")));
  }
  for (const v1::Progress& progress : state.progress()) {
    lines.push_back(absl::StrCat(progress.colour(), progress.colour().empty() ? "" : "'s ",
                                 progress.kind(), ": ", progress.count(), " of ", progress.goal()));
  }
  return absl::StrJoin(lines, "\n");
}

std::string DescribeMoves(const v1::ListLegalMovesResponse& listing) {
  Lines lines = {"Moves:"};
  for (const v1::LegalMove& move : listing.moves()) {
    if (move.from_field().empty()) {
      lines.front() += " " + move.move();
      continue;
    }
    Lines notes;
    if (!move.captures().empty()) notes.push_back("takes " + absl::StrJoin(move.captures(), " "));
    for (const std::string& effect : move.effects()) notes.push_back(WithSpaces(effect));
    lines.push_back(absl::StrCat(absl::StrFormat("%3d  ", lines.size()), move.move(),
                                 notes.empty() ? "" : "  ", absl::StrJoin(notes, ", ")));
  }
  return absl::StrJoin(lines, "\n");
}

std::string DescribeEnd(const v1::Game& game) {
  const v1::Outcome& outcome = game.state().outcome();
  return absl::StrCat("Game over: ", render::DescribeOutcome(outcome), "; ",
                      WithSpaces(outcome.reason()));
}

std::string DescribeSeries(const v1::Series& series) {
  Lines totals;
  for (const v1::Total& total : series.totals())
    totals.push_back(absl::StrFormat("%s %.4g", Harmless(total.participant()), total.points()));
  std::string text = absl::StrCat("After round ", series.rounds_size(), " of ",
                                  series.round_count(), ": ", absl::StrJoin(totals, ", "));
  if (series.winners().empty()) return text;
  return absl::StrCat(text, "\nThe series goes to ",
                      Harmless(absl::StrJoin(series.winners(), " and ")));
}

std::string DescribeUnfinished(const std::vector<v1::Game>& games) {
  if (games.empty()) return "There is no unfinished game.";
  Lines lines;
  for (const v1::Game& game : games) {
    Lines seats;
    for (const v1::Seat& seat : game.seats()) seats.push_back(NameOf(game, seat.colour()));
    lines.push_back(absl::StrFormat(
        "%-6s  %s  %-7s  %s; %s", ShortIdOf(game), LocalTime(game.update_time(), "%Y-%m-%d %H:%M"),
        game.position().rules().game_type(), absl::StrJoin(seats, ", "),
        game.state().has_outcome() ? "the next round is due" : game.state().player() + " to move"));
  }
  return absl::StrJoin(lines, "\n");
}

}  // namespace brett::play
