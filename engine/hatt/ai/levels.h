// The named ways of playing below full strength.
#pragma once

#include <array>
#include <optional>

#include "absl/strings/string_view.h"
#include "engine/hatt/ai/baselines.h"
#include "engine/hatt/ai/temper.h"

namespace brett::hatt {

// With neither a temper nor a script, it plays what its search finds.
struct Level {
  absl::string_view name;
  int depth = 1;
  std::optional<Temper> temper;
  std::optional<Script> script;
  absl::string_view manner;  // Of the script, in words.
};

inline constexpr auto kLevels = std::to_array<Level>({
    {.name = "1", .temper = Temper{kLeastPatience, 100, 50, 45}},
    {.name = "2", .temper = Temper{kLeastPatience, 100, 40, 25}},
    {.name = "3", .temper = Temper{kLeastPatience, 90, 30, 10}},
    {.name = "4", .temper = Temper{kLeastPatience, 70, 20}},
    {.name = "5", .temper = Temper{kLeastPatience, 44, 10}},
    {.name = "6", .temper = Temper{kLeastPatience, 25, 5}},
    {.name = "7", .temper = Temper{kLeastPatience, 12}},
    {.name = "8", .depth = 1},
    {.name = "9", .depth = 2},
    {.name = "10", .depth = 3},
    {.name = "random", .script = kRandomScript, .manner = "Plays at random"},
    {.name = "greedy",
     .script = kGreedyScript,
     .manner = "Takes all that it can, whatever the danger"},
    {.name = "careful",
     .script = kCarefulScript,
     .manner = "Takes what it can, and keeps out of reach"},
    {.name = "sloppy",
     .script = kSloppyScript,
     .manner = "Is careful, but greedy on one turn in ten"},
});

}  // namespace brett::hatt
