// Who could take what with the next roll.
#pragma once

#include <array>

#include "engine/hatt/rules/position.h"

namespace brett::hatt {

// A table, since not every CPU can count bits quickly.
inline int CountFaces(FaceSet faces) {
  static constexpr std::array<uint8_t, 1 << kFaceCount> kCounts = [] {
    std::array<uint8_t, 1 << kFaceCount> counts{};
    for (size_t set = 1; set < counts.size(); ++set) counts[set] = counts[set / 2] + set % 2;
    return counts;
  }();
  return kCounts[faces];
}

inline float ChanceOf(FaceSet faces) {
  return static_cast<float>(CountFaces(faces)) * (1.0F / kFaceCount);
}

class Threats {
 public:
  Threats(const Setup& setup, const Position& position) : setup_(setup) {
    for (int colour = 0; colour < kColourCount; ++colour) {
      std::array<FaceSet, kMaxFields> all{};
      for (const Stack& stack : position.stacks[colour]) {
        const auto& strikes = setup.board->Strikes(colour, stack.field, setup.sweep);
        for (int field = 0; field < kMaxFields; ++field) all[field] |= strikes[field];
      }
      strikes_[colour] = all;
    }
  }

  // The faces with which `attacker` would take an unprotected opposing pile on `field`.
  FaceSet Reach(int attacker, Field field) const { return strikes_[attacker][field]; }

  // The faces with which `attacker` takes a pile of `victim`'s on `field`.
  FaceSet By(int attacker, int victim, Field field) const {
    return Holds(setup_.Exposure(attacker, victim), field) ? strikes_[attacker][field] : 0;
  }

  // The faces with which some opponent does.
  FaceSet ByAnyone(int victim, Field field) const {
    FaceSet faces = 0;
    for (int attacker = 0; attacker < kColourCount; ++attacker)
      faces |= By(attacker, victim, field);
    return faces;
  }

  // The chance that it is taken if each opponent rolls once, and takes it where possible.
  float Risk(int victim, Field field) const {
    float survival = 1;
    for (int attacker = 0; attacker < kColourCount; ++attacker) {
      survival *= 1 - ChanceOf(By(attacker, victim, field));
    }
    return 1 - survival;
  }

 private:
  const Setup& setup_;
  std::array<std::array<FaceSet, kMaxFields>, kColourCount> strikes_;
};

}  // namespace brett::hatt
