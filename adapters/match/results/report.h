// A match's results for people.
#pragma once

#include <string>

#include "adapters/match/results/standings.h"

namespace brett::match {

// Short enough for one line of a terminal.
std::string ProgressText(const Standings& standings, int planned_count);

std::string TableText(const Standings& standings);

// Elo, or the share of wins, with its interval as the games came in.
std::string PlotSvg(const Standings& standings);

}  // namespace brett::match
