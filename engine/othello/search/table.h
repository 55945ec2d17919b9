// The transposition table.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/core/table_memory.h"
#include "engine/othello/board.h"
#include "engine/othello/score.h"
#include "engine/othello/search/selectivity.h"

namespace brett::othello {

// How much a result can be trusted, as one number: by depth first, then by confidence.
using Draft = uint8_t;

constexpr Draft DraftOf(int depth, Confidence confidence) {
  return static_cast<Draft>(depth * 4 + static_cast<int>(confidence));
}

class Table {
 public:
  struct Entry {
    uint64_t check;
    int16_t lower;
    int16_t upper;
    uint8_t move;
    Draft draft;
    uint16_t generation;

    bool Covers(Draft wanted) const { return draft >= wanted && draft % 4 >= wanted % 4; }
  };

  struct alignas(64) Bucket {
    std::array<Entry, 4> entries;
  };

  // Where a position belongs, and what tells it from the others there. The two come from
  // independent hashes, so a false match has a chance of 2^-62 whatever the size of the table.
  struct Key {
    Bucket* bucket;
    uint64_t check;
  };

  explicit Table(size_t bytes)
      : memory_(std::max(bytes, sizeof(Bucket))),
        buckets_(static_cast<Bucket*>(memory_.data())),
        bucket_count_(memory_.size() / sizeof(Bucket)) {}

  // Marks older entries as the first to be replaced.
  void BeginSearch() {
    if (++generation_ == 0) {
      memory_.Zero();
      generation_ = oldest_valid_ = 1;
    }
  }

  // Empties the table as of the next BeginSearch, in constant time.
  void Forget() { oldest_valid_ = generation_ + 1; }

  // Also starts to fetch the bucket from memory.
  Key KeyOf(Board board) const {
    const uint64_t place = Fold(board.mover ^ 0x9e3779b97f4a7c15, 0xd1342543de82ef95) +
                           Fold(board.opponent ^ 0xbf58476d1ce4e5b9, 0xaf251af3b0f025b5);
    Bucket* bucket = buckets_ + static_cast<size_t>((__uint128_t{place} * bucket_count_) >> 64);
    __builtin_prefetch(bucket);
    return {bucket,
            Fold(Fold(board.mover ^ 0x94d049bb133111eb, 0xe7037ed1a0b428db) ^ board.opponent,
                 0x8ebc6af09c88c6e3)};
  }

  const Entry* Find(Key key) const {
    for (const Entry& entry : key.bucket->entries) {
      if (entry.check == key.check && entry.generation >= oldest_valid_) return &entry;
    }
    return nullptr;
  }

  // Records that a search with the window (alpha, beta) gave `score`.
  void Store(Key key, Draft draft, Score alpha, Score beta, Score score, Square move) {
    Entry fresh = {.check = key.check,
                   .lower = static_cast<int16_t>(score > alpha ? score : -kMaxScore),
                   .upper = static_cast<int16_t>(score < beta ? score : kMaxScore),
                   .move = static_cast<uint8_t>(score > alpha ? move : kNoMove),
                   .draft = draft,
                   .generation = generation_};
    Entry* victim = key.bucket->entries.data();
    for (Entry& entry : key.bucket->entries) {
      if (entry.check == key.check && entry.generation >= oldest_valid_) {
        Update(entry, fresh);
        return;
      }
      if (Worth(entry) < Worth(*victim)) victim = &entry;
    }
    *victim = fresh;
  }

 private:
  static uint64_t Fold(uint64_t a, uint64_t b) {
    const __uint128_t product = __uint128_t{a} * b;
    return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
  }

  int Worth(const Entry& entry) const {
    if (entry.generation == generation_) return 256 + entry.draft;
    return entry.generation >= oldest_valid_ ? entry.draft : -1;
  }

  static void Update(Entry& known, Entry fresh) {
    known.generation = fresh.generation;
    if (fresh.draft < known.draft) return;
    if (fresh.move == kNoMove) fresh.move = known.move;
    // Selective searches may contradict each other; the newer one then stands alone.
    if (fresh.draft == known.draft && fresh.lower <= known.upper && known.lower <= fresh.upper) {
      fresh.lower = std::max(fresh.lower, known.lower);
      fresh.upper = std::min(fresh.upper, known.upper);
    }
    known = fresh;
  }

  TableMemory memory_;
  Bucket* buckets_;
  size_t bucket_count_;
  uint16_t generation_ = 0;
  int oldest_valid_ = 1;
};

}  // namespace brett::othello
