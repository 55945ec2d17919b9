#pragma once

#include <array>
#include <optional>

#include "absl/strings/string_view.h"

namespace brett::hatt {

// A colour is a number from 0 to 3, in turn order.
inline constexpr int kColourCount = 4;
inline constexpr int kNoColour = -1;
inline constexpr std::array<absl::string_view, kColourCount> kColourNames = {"red", "green", "blue",
                                                                             "yellow"};

// A bit for each colour.
using ColourSet = unsigned;

constexpr ColourSet Only(int colour) { return 1U << colour; }
constexpr bool Has(ColourSet colours, int colour) { return (colours & Only(colour)) != 0; }

// By its name or its first letter, in lower case.
inline std::optional<int> FindColour(absl::string_view name) {
  for (int colour = 0; colour < kColourCount; ++colour) {
    if (name == kColourNames[colour] || name == kColourNames[colour].substr(0, 1)) return colour;
  }
  return std::nullopt;
}

}  // namespace brett::hatt
