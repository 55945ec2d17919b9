// Remembers what a search found. Two rolls in either order often lead to the same position.
#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/hatt/ai/evaluator.h"
#include "engine/support/random.h"
#include "engine/support/table_memory.h"

namespace brett::hatt {

struct Verdict : Prospect {
  bool is_proven = false;  // Every line ended, and none was left out.
};

class Table {
 public:
  struct Entry {
    uint64_t key;
    Verdict verdict;
  };

  explicit Table(size_t bytes) : memory_(std::clamp(bytes, sizeof(Entry), kMostBytes)) {}

  // In constant time.
  void Forget() { ++generation_; }

  // The depth is a part of the key, so that moves are always compared at one depth.
  struct Slot {
    Entry& entry;
    uint64_t key;
  };
  Slot SlotFor(const Position& position, int patience, int depth) {
    uint64_t hash = Mix(uint64_t{1} << 63 | static_cast<uint64_t>(position.quiet) << 24 |
                        position.resigned << 16 | position.mover << 8 | depth);
    hash = Mix(hash + patience);
    for (uint64_t colour = 0; colour < kColourCount; ++colour) {
      const Lap& lap = position.laps[colour];
      const uint64_t owner = colour << 40 | uint64_t{lap.steps} << 32 | (lap.direction + 1) << 24;
      // A sum, since the piles stand in no order.
      for (const Stack& stack : position.stacks[colour]) {
        hash += Mix(owner | stack.under.bits() << 8 | stack.field);
      }
    }
    const auto index = static_cast<size_t>(__uint128_t{hash} * entry_count_ >> 64);
    return {static_cast<Entry*>(memory_.data())[index], hash ^ Mix(generation_)};
  }

 private:
  // A larger table would only miss the CPU's cache more often.
  static constexpr size_t kMostBytes = 8 << 20;

  static uint64_t Mix(uint64_t bits) { return Random(bits).Next(); }

  TableMemory memory_;
  const size_t entry_count_ = memory_.size() / sizeof(Entry);
  uint64_t generation_ = 0;
};

}  // namespace brett::hatt
