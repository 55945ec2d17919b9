// The opening book: the best few moves of positions that good play leads to.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/othello/search/root_search.h"
#include "engine/support/random.h"

namespace brett::othello {

// A file's payload is an array of these, sorted by board, and the better move first.
struct [[gnu::packed]] BookEntry {
  Bitboard mover;  // Of the canonical board, to which `move` refers.
  Bitboard opponent;
  int16_t score;
  uint8_t move;
  uint8_t depth;

  Board board() const { return {mover, opponent}; }
};

class Book {
 public:
  static constexpr absl::string_view kFileKind = "othello-book";
  static constexpr int kFormatVersion = 1;
  // What a move chosen for variety may cost. None is chosen that scores below minus this.
  static constexpr Score kVarietyLoss = kDisc;

  explicit Book(std::span<const BookEntry> entries) : entries_(entries) {}
  // Checks a file. The book points into `bytes`.
  static absl::StatusOr<Book> Parse(absl::string_view bytes);
  static Book BuiltIn();

  std::span<const BookEntry> entries() const { return entries_; }

  // The moves known for `board`, with their lines, best first; often none.
  RootResult Look(Board board) const;

 private:
  struct Move {
    Square square;
    const BookEntry* entry;
  };
  std::vector<Move> MovesOf(Board board) const;

  std::span<const BookEntry> entries_;
};

// Moves to the front one of the moves that are about as good as the best.
void Vary(std::vector<RootMove>& moves, Random random);

}  // namespace brett::othello
