#include "adapters/review/figures.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "adapters/render/markup.h"
#include "adapters/render/picture.h"

namespace brett::review {
namespace {

using render::Escaped;

constexpr double kGraphWidth = 720;
constexpr double kGraphHeight = 220;

}  // namespace

std::string GraphFigure(const Graph& graph, const std::vector<int>& marked) {
  const auto x_of = [&](size_t index) {
    return kGraphWidth * static_cast<double>(index) /
           std::max(static_cast<double>(graph.numbers.size()) - 1, 1.0);
  };
  const auto y_of = [&](double value) {
    return kGraphHeight * (graph.highest - value) / (graph.highest - graph.lowest);
  };
  std::string svg =
      absl::StrFormat(R"(<svg class="graph" viewBox="-44 -36 %g %g" role="img" aria-label="%s">)",
                      kGraphWidth + 64, kGraphHeight + 64, Escaped(graph.title));
  for (int step = 0; step <= 4; ++step) {
    const double value = graph.lowest + (graph.highest - graph.lowest) * step / 4;
    absl::StrAppendFormat(&svg, R"(<path class="%s" d="M0 %gH%g"/><text x="-22" y="%g">%s</text>)",
                          value == 0 ? "axis" : "rule", y_of(value), kGraphWidth, y_of(value),
                          graph.Label(value));
  }
  bool is_raised = false;  // Every other label, so that neighbours do not collide.
  for (size_t index = 0; index < graph.numbers.size(); ++index) {
    const int number = graph.numbers[index];
    const int label = graph.labels[index];
    if ((index + 1) % (10 * (graph.numbers.size() / 100 + 1)) == 0) {
      absl::StrAppendFormat(&svg, R"(<text x="%g" y="%g">%d</text>)", x_of(index),
                            kGraphHeight + 16, label);
    }
    if (std::ranges::count(marked, number) == 0) continue;
    absl::StrAppendFormat(
        &svg,
        R"(<a href="#move-%d"><path class="turn" d="M%g 0V%g"/><text x="%g" y="%d">%d</text></a>)",
        number, x_of(index), kGraphHeight, x_of(index),
        std::exchange(is_raised, !is_raised) ? -26 : -11, label);
  }
  for (const Graph::Line& line : graph.lines) {
    absl::StrAppendFormat(&svg, R"(<polyline stroke="%s" points=")",
                          graph.lines.size() > 1 ? render::PaintOf(line.colour) : "currentColor");
    for (size_t index = 0; index < line.values.size(); ++index) {
      absl::StrAppendFormat(&svg, "%.1f,%.1f ", x_of(index), y_of(line.values[index]));
    }
    svg += R"("/>)";
    if (graph.lines.size() == 1 || line.values.empty()) continue;
    absl::StrAppendFormat(&svg, R"(<text x="%g" y="%g">%s</text>)", kGraphWidth + 12,
                          y_of(line.values.back()),
                          Escaped(absl::AsciiStrToUpper(line.colour.substr(0, 1))));
  }
  return svg + "</svg>";
}

std::string BoardFigure(const v1::Board& board, const v1::ListLegalMovesResponse& before,
                        const v1::MoveReview& action, int number) {
  using Kind = render::Scene::Note::Kind;
  render::Scene scene = {.state = before.state(),
                         .title = absl::StrCat("The board before move ", number)};
  for (const auto& [kind, text] :
       {std::pair(Kind::kBest, action.best().move()), std::pair(Kind::kPlayed, action.move())}) {
    const auto move = std::ranges::find(before.moves(), text, &v1::LegalMove::move);
    if (move != before.moves().end()) scene.notes.push_back({kind, *move});
  }
  return render::BoardPicture(board).Draw(scene);
}

}  // namespace brett::review
