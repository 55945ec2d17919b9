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
    {.name = "1", .temper = Temper{200, 100, 50}},
    {.name = "2", .temper = Temper{200, 90, 35}},
    {.name = "3", .temper = Temper{200, 75, 25}},
    {.name = "4", .temper = Temper{200, 60, 15}},
    {.name = "5", .temper = Temper{200, 45, 10}},
    {.name = "6", .temper = Temper{200, 30, 5}},
    {.name = "7", .temper = Temper{200, 15, 0}},
    {.name = "8", .depth = 1},
    {.name = "9", .depth = 2},
    {.name = "10", .depth = 3},
    {.name = "random", .script = kRandomScript},
    {.name = "greedy", .script = kGreedyScript},
    {.name = "careful", .script = kCarefulScript},
    {.name = "sloppy", .script = kSloppyScript},
});

}  // namespace brett::hatt
