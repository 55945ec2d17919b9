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
    {.name = "random", .script = kRandomScript},
    {.name = "greedy", .script = kGreedyScript},
    {.name = "careful", .script = kCarefulScript},
    {.name = "sloppy", .script = kSloppyScript},
});

}  // namespace brett::hatt
