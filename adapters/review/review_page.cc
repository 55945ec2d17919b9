#include "adapters/review/review_page.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "adapters/render/drawing.h"
#include "adapters/render/markup.h"
#include "adapters/review/figures.h"

namespace brett::review {
namespace {

using render::Escaped;

constexpr absl::string_view kPageHead = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --ink: #1d2421; --faint: #66706b; --rule: #d9dedb;
  --paper: #fbfbf9; --bad: #c0392b; }
@media (prefers-color-scheme: dark) { :root { --ink: #e6eae8; --faint: #9aa5a0; --rule: #39413d;
  --paper: #171b19; --bad: #ff7b6b; } }
body { font: 16px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper);
  max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h2 { margin-top: 2rem; font-size: 1.15rem; }
a { color: inherit; }
.facts, .why, footer { color: var(--faint); }
.points { display: grid; gap: 1.5rem;
  grid-template-columns: repeat(auto-fill, minmax(min(var(--least, 17rem), 100%), 1fr)); }
.tracks { --least: 26rem; }
figure { margin: 0; } figcaption div { font-size: .9rem; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
th, td { padding: .15rem .6rem; text-align: left; border-bottom: 1px solid var(--rule); }
.wide { overflow-x: auto; } .number { text-align: right; } .mistake { color: var(--bad); }
.board { width: 100%; height: auto; }
.graph text { font-size: 13px; text-anchor: middle; dominant-baseline: central; fill: var(--faint); }
.rule { stroke: var(--rule); } .axis { stroke: var(--faint); }
.turn { stroke: var(--bad); stroke-dasharray: 3 3; } .graph a text { fill: var(--bad); }
.graph polyline { fill: none; stroke-width: 2; stroke-linejoin: round; }
</style>
)";

std::string Explanation(absl::string_view sign, const v1::Candidate& move) {
  if (move.reasons().empty()) return "";
  return absl::StrFormat(R"(<div class="why">%s %s: %s</div>)", sign, Escaped(move.move()),
                         Escaped(render::DescribeReasons(move)));
}

std::string TurningPointSection(const ReviewedGame& game, const TurningPoints& points) {
  if (points.empty()) return "";
  std::string html = absl::StrFormat(
      R"(<h2>Turning points</h2><p class="facts">✗ was played; ✓ was best.</p><div class="%s">)",
      game.board.edges().empty() ? "points" : "points tracks");
  for (const auto& [number, before] : points) {
    const v1::MoveReview& action = game.actions[number - 1];
    absl::StrAppendFormat(
        &html,
        "<figure id=\"move-%d\">%s<figcaption><b>%s</b><div>%s</div>%s%s</figcaption></figure>\n",
        number, BoardFigure(game.board, before, action, game.NumberOf(action)),
        Escaped(game.Title(action.player())), Escaped(DescribeMistake(game, action)),
        Explanation("✗", action.played()), Explanation("✓", action.best()));
  }
  return html + "</div>";
}

std::string MoveSection(const ReviewedGame& game, const TurningPoints& points) {
  const std::vector<Row> rows = RowsOf(game);
  const bool has_dice = std::ranges::any_of(rows, [](const Row& row) { return !row.die.empty(); });
  const auto cell = [](absl::string_view text) { return "<td>" + Escaped(text); };
  const auto number_cell = [](absl::string_view text) {
    return R"(<td class="number">)" + Escaped(text);
  };
  std::string html =
      absl::StrCat(R"(<h2>Every move</h2><div class="wide"><table><tr><th><th>Player)",
                   has_dice ? "<th>Die<th>Luck" : "", "<th>Move<th>Value<th>Best<th>Loss<th>\n");
  for (const Row& row : rows) {
    const int number = row.action->number();
    absl::StrAppend(
        &html, row.mark.empty() ? "<tr>" : R"(<tr class="mistake">)", R"(<td class="number">)",
        points.contains(number)
            ? absl::StrFormat(R"(<a href="#move-%d">%s</a>)", number, row.number)
            : row.number,
        cell(row.action->player()), has_dice ? number_cell(row.die) + number_cell(row.luck) : "",
        cell(row.action->move() + row.mark), number_cell(row.value), cell(row.best),
        number_cell(row.loss), cell(row.note), "\n");
  }
  return html + "</table></div>";
}

}  // namespace

std::string ReviewPage(const ReviewedGame& game, const TurningPoints& turning_points) {
  std::vector<std::string> titles;
  std::string players;
  for (const v1::PlayerReview& player : game.summary.players()) {
    titles.push_back(Escaped(game.Title(player.colour())));
    absl::StrAppend(&players, "<li><b>", titles.back(),
                    "</b>: ", Escaped(DescribePlay(player, game)));
  }
  std::vector<int> marked;
  for (const auto& [number, before] : turning_points) marked.push_back(number);
  const std::string title = absl::StrJoin(titles, " v ");
  const Graph graph = GraphOf(game);
  return absl::StrCat(kPageHead, "<title>", title, "</title>\n<h1>", title, "</h1>\n",
                      R"(<p class="facts">)", Escaped(absl::StrJoin(FactsOf(game), " · ")),
                      "</p>\n<ul>", players, "</ul>\n<h2>", Escaped(graph.title), "</h2>\n",
                      GraphFigure(graph, marked), "\n", TurningPointSection(game, turning_points),
                      MoveSection(game, turning_points), "\n<footer><p>Reviewed by ",
                      Escaped(game.summary.engine_id()), "</footer>\n</html>\n");
}

}  // namespace brett::review
