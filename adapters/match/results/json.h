// The JSON forms of a match's plan, games and results. docs/matches.md describes them.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adapters/match/results/standings.h"

namespace brett::match {

inline constexpr int kMatchFormatVersion = 1;

// Each is one line, without its newline.
std::string ToJson(const Plan& plan);
std::string ToJson(const PlayedGame& game);
std::string ToJson(const Standings& standings);

absl::StatusOr<Plan> PlanFromJson(const std::string& text);
absl::StatusOr<PlayedGame> GameFromJson(const std::string& text);

// "games (20, not 30)" for each setting in which `other` differs from `plan`.
std::vector<std::string> Differences(const Plan& plan, const Plan& other);

}  // namespace brett::match
