// A moment in a game of Hatt over Hatt, as a small value that the search copies freely.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>

#include "engine/hatt/rules/setup.h"

namespace brett::hatt {

// How many hats there are of each colour. The order below the top of a tower has no effect.
class Hats {
 public:
  constexpr Hats() = default;
  static constexpr Hats One(int colour) { return Hats(1U << (4 * colour)); }

  constexpr int Of(int colour) const { return (nibbles_ >> (4 * colour)) & 0xf; }
  constexpr int Total() const {
    const int pairs = (nibbles_ & 0x0f0f) + (nibbles_ >> 4 & 0x0f0f);
    return (pairs + (pairs >> 8)) & 0xff;
  }
  constexpr int Among(ColourSet colours) const {
    const unsigned spread = (colours | colours << 3 | colours << 6 | colours << 9) & 0x1111;
    return Hats(nibbles_ & spread * 0xf).Total();
  }
  constexpr Hats Without(int colour) const { return Hats(nibbles_ & ~(0xfU << (4 * colour))); }

  constexpr unsigned bits() const { return nibbles_; }

  constexpr Hats& operator+=(Hats other) { return *this = Hats(nibbles_ + other.nibbles_); }
  constexpr bool operator==(const Hats&) const = default;

 private:
  constexpr explicit Hats(unsigned nibbles) : nibbles_(static_cast<uint16_t>(nibbles)) {}
  uint16_t nibbles_ = 0;
};

// A lone hat or a tower. The list that it stands in gives the colour of its top hat.
struct Stack {
  uint8_t field;
  Hats under;

  bool IsTower() const { return under != Hats(); }
  bool operator==(const Stack&) const = default;
};

// One colour's piles, in no order.
class Stacks {
 public:
  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Stack& operator[](int index) { return stacks_[index]; }
  const Stack& operator[](int index) const { return stacks_[index]; }
  Stack* begin() { return stacks_.data(); }
  Stack* end() { return stacks_.data() + size_; }
  const Stack* begin() const { return stacks_.data(); }
  const Stack* end() const { return stacks_.data() + size_; }

  void Add(Field field, Hats under = {}) {
    assert(size_ < kMaxHats);
    stacks_[size_++] = {static_cast<uint8_t>(field), under};
  }
  // The last pile takes the place of the removed one.
  void Remove(int index) { stacks_[index] = stacks_[--size_]; }

 private:
  std::array<Stack, kMaxHats> stacks_{};
  uint8_t size_ = 0;
};

struct Lap {
  int8_t direction = 0;  // 0 if none is being run.
  uint8_t steps = 0;
};

enum class Ending : uint8_t { kNone, kLastSide, kQuietLimit, kResignation };

struct Position {
  std::array<Stacks, kColourCount> stacks;
  std::array<Lap, kColourCount> laps;
  int quiet = 0;  // Moves since the last capture.
  uint8_t mover = 0;
  uint8_t die = 0;  // 0 before the roll.
  uint8_t resigned = 0;
  Ending ending = Ending::kNone;

  bool IsOver() const { return ending != Ending::kNone; }

  int FreeHats(ColourSet colours) const {
    int count = 0;
    for (int colour = 0; colour < kColourCount; ++colour) {
      count += Has(colours, colour) ? stacks[colour].size() : 0;
    }
    return count;
  }
};

// Whether none of `colours` has a free hat, or one that a partner could free.
inline bool AreOut(const Setup& setup, const Position& position, ColourSet colours) {
  Hats prisoners;
  for (const Stacks& stacks : position.stacks) {
    for (const Stack& stack : stacks) prisoners += stack.under;
  }
  return position.FreeHats(colours) == 0 && (!setup.teams || prisoners.Among(colours) == 0);
}

// The limit in force, or 0.
inline int QuietLimitIn(const Setup& setup, const Position& position) {
  if (setup.quiet_limit > 0 || setup.people == 0) return setup.quiet_limit;
  return AreOut(setup, position, setup.people) ? kUnattendedQuietLimit : 0;
}

// A number for each colour, such as its share of the win.
using Shares = std::array<float, kColourCount>;

inline float ShareOf(const Shares& shares, ColourSet colours) {
  float sum = 0;
  for (int colour = 0; colour < kColourCount; ++colour)
    sum += Has(colours, colour) ? shares[colour] : 0;
  return sum;
}

}  // namespace brett::hatt
