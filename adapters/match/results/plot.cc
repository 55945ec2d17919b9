#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "adapters/match/results/report.h"

namespace brett::match {
namespace {

constexpr double kLeft = 60;
constexpr double kRight = 700;
constexpr double kTop = 30;
constexpr double kBottom = 350;
constexpr int kLegendRow = 20;
// Told apart by the colour-blind too.
constexpr std::array kInks = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};

using History = std::vector<std::pair<int, Estimate>>;

struct Axes {
  double games = 1;
  double low = 0;
  double high = 0;

  double X(double game) const { return kLeft + (kRight - kLeft) * game / games; }
  double Y(double value) const {
    return kBottom - (kBottom - kTop) * (std::clamp(value, low, high) - low) / (high - low);
  }
};

// 1, 2 or 5 times a power of ten, giving about six ticks.
double TickStep(double range) {
  const double power = std::pow(10, std::floor(std::log10(range / 4)));
  for (const double factor : {1, 2}) {
    if (range / (power * factor) <= 8) return power * factor;
  }
  return power * 5;
}

// The first tenth of a match swings too widely to set the scale.
Axes AxesFor(const std::vector<History>& histories) {
  Axes axes;
  for (const History& history : histories) {
    for (const auto& [games, estimate] : history) {
      axes.games = std::max<double>(axes.games, games);
      if (games < history.back().first / 10) continue;
      axes.low = std::min(axes.low, estimate.low);
      axes.high = std::max(axes.high, estimate.high);
    }
  }
  const double padding = 1 + (axes.high - axes.low) / 20;
  return {axes.games, axes.low - padding, axes.high + padding};
}

std::string Label(double x, double y, absl::string_view anchor, absl::string_view text,
                  const char* ink = "#333") {
  return absl::StrFormat("<text x='%.1f' y='%.1f' text-anchor='%s' fill='%s'>%s</text>\n", x, y,
                         anchor, ink,
                         absl::StrReplaceAll(text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}}));
}

std::string DrawAxes(const Axes& axes) {
  std::string svg;
  const double step = TickStep(axes.high - axes.low);
  for (int64_t tick = std::llround(std::ceil(axes.low / step));
       static_cast<double>(tick) * step <= axes.high; ++tick) {
    const double value = static_cast<double>(tick) * step;
    absl::StrAppendFormat(&svg, "<path d='M%g %.1fH%g' stroke='%s'/>\n", kLeft, axes.Y(value),
                          kRight, tick == 0 ? "#333" : "#ddd");
    svg += Label(kLeft - 6, axes.Y(value) + 4, "end", absl::StrFormat("%g", value));
  }
  const int game_step = std::max(1, static_cast<int>(TickStep(axes.games)));
  for (int games = 0; games <= axes.games; games += game_step) {
    svg += Label(axes.X(games), kBottom + 18, "middle", std::to_string(games));
  }
  return svg + Label((kLeft + kRight) / 2, kBottom + 36, "middle", "games");
}

std::string DrawHistory(const History& history, const Axes& axes, const char* ink) {
  const auto points = [&](auto begin, auto end, double Estimate::*part) {
    std::string text;
    for (auto each = begin; each != end; ++each) {
      absl::StrAppendFormat(&text, "%.1f,%.1f ", axes.X(each->first), axes.Y(each->second.*part));
    }
    return text;
  };
  return absl::StrFormat(
      "<polygon points='%s%s' fill='%s' fill-opacity='0.15'/>\n"
      "<polyline points='%s' fill='none' stroke='%s' stroke-width='2'/>\n",
      points(history.begin(), history.end(), &Estimate::high),
      points(history.rbegin(), history.rend(), &Estimate::low), ink,
      points(history.begin(), history.end(), &Estimate::value), ink);
}

}  // namespace

std::string PlotSvg(const Standings& standings) {
  std::vector<History> histories;
  for (const Matchup& matchup : standings.matchups()) {
    History& history = histories.emplace_back(matchup.history);
    if (!history.empty()) history.emplace_back(matchup.games(), standings.Measure(matchup));
  }
  const Axes axes = AxesFor(histories);
  const double legend_top = kBottom + 56;
  std::string svg = absl::StrFormat(
      "<svg xmlns='http://www.w3.org/2000/svg' width='%g' height='%g' font-family='sans-serif' "
      "font-size='13'>\n<rect width='100%%' height='100%%' fill='white'/>\n",
      kRight + 30, legend_top + kLegendRow * static_cast<double>(histories.size()));
  svg +=
      Label(kLeft, kTop - 12, "start",
            standings.plan().side_count == 2 ? "Elo, with its 95% interval"
                                             : "Share of wins in percent, with its 95% interval");
  svg += DrawAxes(axes);
  for (size_t i = 0; i < histories.size(); ++i) {
    const Matchup& matchup = standings.matchups()[i];
    const char* ink = kInks[i % kInks.size()];
    svg += DrawHistory(histories[i], axes, ink);
    svg += Label(kLeft, legend_top + kLegendRow * static_cast<double>(i), "start",
                 standings.plan().names[matchup.engine] + " against " + matchup.opponents, ink);
  }
  return svg + "</svg>\n";
}

}  // namespace brett::match
