// The transposition table, which the threads of one search share without locks.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <cstdint>

#include "engine/othello/board.h"
#include "engine/othello/score.h"
#include "engine/othello/search/selectivity.h"
#include "engine/support/table_memory.h"

namespace brett::othello {

// How much a result can be trusted, as one number: by depth first, then by confidence.
using Draft = int;

constexpr Draft DraftOf(int depth, Confidence confidence) {
  return depth * 8 + static_cast<int>(confidence);
}

class Table {
 public:
  // What is known of a position. It fits one word, which a thread writes at once.
  class Entry {
   public:
    Entry() = default;
    explicit Entry(uint64_t word) : word_(word) {}
    Entry(Score lower, Score upper, Square move, Draft draft, int generation)
        : word_(uint64_t{static_cast<uint16_t>(lower)} |
                uint64_t{static_cast<uint16_t>(upper)} << 16 | static_cast<uint64_t>(move) << 32 |
                static_cast<uint64_t>(draft) << 39 | static_cast<uint64_t>(generation) << 48) {}

    explicit operator bool() const { return word_ != 0; }
    uint64_t word() const { return word_; }
    Score lower() const { return static_cast<int16_t>(word_); }
    Score upper() const { return static_cast<int16_t>(word_ >> 16); }
    Square move() const { return static_cast<Square>(word_ >> 32 & 0x7f); }
    Draft draft() const { return static_cast<Draft>(word_ >> 39 & 0x1ff); }
    int depth() const { return draft() / 8; }
    int generation() const { return static_cast<int>(word_ >> 48); }

    bool Covers(Draft wanted) const { return draft() >= wanted && (draft() & 7) >= (wanted & 7); }
    // Whether it tells a search of that draft on which side of alpha the score lies.
    bool Settles(Draft wanted, Score alpha) const {
      return Covers(wanted) && (lower() > alpha || upper() <= alpha);
    }
    Score BoundFor(Score alpha) const { return lower() > alpha ? lower() : upper(); }

   private:
    uint64_t word_ = 0;
  };

  // The check is stored XORed with the entry, so halves written by two threads match no position.
  struct Slot {
    std::atomic<uint64_t> sealed_check;
    std::atomic<uint64_t> entry;
  };

  struct alignas(64) Bucket {
    std::array<Slot, 4> slots;
  };

  // Where a position belongs, and what tells it from the others there. The two come from
  // independent hashes, so a false match has a chance of 2^-62 whatever the size of the table.
  struct Key {
    Bucket* bucket;
    uint64_t check;
  };

  // It starts small, and grows to at most `bytes`.
  explicit Table(size_t bytes);

  // Marks older entries as the first to be replaced.
  void BeginSearch() {
    if (++generation_ == 0) {
      memory_.Zero();
      generation_ = oldest_valid_ = 1;
    }
  }

  // Empties the table as of the next BeginSearch, and gives back what it has grown by.
  void Forget();

  // Makes room for a search that has come so far, and keeps the entries. Other threads may go on
  // using the table meanwhile.
  void GrowFor(int64_t node_count);
  size_t bytes_in_use() const { return BucketCount() * sizeof(Bucket); }

  // Also starts to fetch the bucket from memory.
  [[gnu::always_inline]] Key KeyOf(Board board) const {
    const uint64_t place = Fold(board.mover ^ 0x9e3779b97f4a7c15, 0xd1342543de82ef95) +
                           Fold(board.opponent ^ 0xbf58476d1ce4e5b9, 0xaf251af3b0f025b5);
    Bucket* bucket = buckets_ + static_cast<size_t>((__uint128_t{place} * BucketCount()) >> 64);
    __builtin_prefetch(bucket);
    return {bucket,
            Fold(Fold(board.mover ^ 0x94d049bb133111eb, 0xe7037ed1a0b428db) ^ board.opponent,
                 0x8ebc6af09c88c6e3)};
  }

  // An empty entry if there is none.
  [[gnu::always_inline]] Entry Find(Key key) const {
    uint64_t found = 0;
#pragma GCC unroll 4
    for (int index = 3; index >= 0; --index) {  // Forgotten entries come after all others.
      const Slot& slot = key.bucket->slots[index];
      const uint64_t word = slot.entry.load(kRelaxed);
      found = (slot.sealed_check.load(kRelaxed) ^ word) == key.check ? word : found;
    }
    return Entry(Entry(found).generation() >= oldest_valid_ ? found : 0);
  }

  // Records that a search with the window (alpha, beta) gave `score`.
  [[gnu::always_inline]] void Store(Key key, Draft draft, Score alpha, Score beta, Score score,
                                    Square move) {
    Entry fresh(score > alpha ? score : -kMaxScore, score < beta ? score : kMaxScore,
                score > alpha ? move : kNoMove, draft, generation_);
    int least_worth = INT32_MAX;  // With the slot's index in its lowest bits.
#pragma GCC unroll 4
    for (int index = 0; index < 4; ++index) {
      Slot& slot = key.bucket->slots[index];
      const Entry known(slot.entry.load(kRelaxed));
      if ((slot.sealed_check.load(kRelaxed) ^ known.word()) == key.check &&
          known.generation() >= oldest_valid_) {
        Write(slot, key, Merge(known, fresh));
        return;
      }
      least_worth = std::min(least_worth, Worth(known) * 4 + index);
    }
    Write(key.bucket->slots[least_worth & 3], key, fresh);
  }

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;

  size_t BucketCount() const { return bucket_count_.load(kRelaxed); }
  size_t BucketsFor(int64_t node_count) const;

  static uint64_t Fold(uint64_t a, uint64_t b) {
    const __uint128_t product = __uint128_t{a} * b;
    return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
  }

  static void Write(Slot& slot, Key key, Entry entry) {
    assert(entry.lower() <= entry.upper());
    slot.entry.store(entry.word(), kRelaxed);
    slot.sealed_check.store(key.check ^ entry.word(), kRelaxed);
  }

  int Worth(Entry entry) const {
    const int worth = entry.draft() + (entry.generation() == generation_ ? 513 : 1);
    return worth * static_cast<int>(entry.generation() >= oldest_valid_);
  }

  static Entry Merge(Entry known, Entry fresh) {
    if (fresh.draft() < known.draft()) {
      return {known.lower(), known.upper(), known.move(), known.draft(), fresh.generation()};
    }
    // Selective searches may contradict each other; the newer one then stands alone.
    const bool agree = fresh.draft() == known.draft() && fresh.lower() <= known.upper() &&
                       known.lower() <= fresh.upper();
    return {agree ? std::max(fresh.lower(), known.lower()) : fresh.lower(),
            agree ? std::min(fresh.upper(), known.upper()) : fresh.upper(),
            fresh.move() == kNoMove ? known.move() : fresh.move(), fresh.draft(),
            fresh.generation()};
  }

  TableMemory memory_;
  Bucket* buckets_;
  std::atomic<size_t> bucket_count_;
  uint16_t generation_ = 0;
  int oldest_valid_ = 1;
};

}  // namespace brett::othello
