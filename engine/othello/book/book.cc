#include "engine/othello/book/book.h"

#include <algorithm>

#include "base/embed.h"
#include "base/status.h"
#include "engine/othello/kernels/portable.h"
#include "engine/support/weights_file.h"

BRETT_EMBED(othello_book)

namespace brett::othello {
namespace {

std::span<const BookEntry> EntriesOf(const WeightsFile& file) {
  return {reinterpret_cast<const BookEntry*>(file.payload.data()),
          file.payload.size() / sizeof(BookEntry)};
}

}  // namespace

absl::StatusOr<Book> Book::Parse(absl::string_view bytes) {
  BRETT_ASSIGN_OR_RETURN(const WeightsFile file, UnpackWeights(bytes));
  const std::span<const BookEntry> entries = EntriesOf(file);
  BRETT_RETURN_IF_ERROR(file.Expect(kFileKind, kFormatVersion, entries.size_bytes()));
  const auto is_legal = [](const BookEntry& entry) {
    return entry.move < kSquareCount && (entry.mover & entry.opponent) == 0 &&
           (portable::LegalMoves(entry.board()) & Bit(entry.move)) != 0;
  };
  if (!std::ranges::is_sorted(entries, {}, &BookEntry::board) ||
      !std::ranges::all_of(entries, is_legal)) {
    return absl::InvalidArgumentError("the book is out of order or holds an illegal move");
  }
  return Book(entries);
}

Book Book::BuiltIn() { return Book(EntriesOf(*PeekWeights(BRETT_EMBEDDED(othello_book)))); }

std::vector<Book::Move> Book::MovesOf(Board board) const {
  const Board canonical = Canonical(board);
  std::vector<Move> moves;
  for (const BookEntry& entry :
       std::ranges::equal_range(entries_, canonical, {}, &BookEntry::board)) {
    // On a symmetric board, one entry stands for several moves.
    const Board reached = Canonical(portable::Play(canonical, entry.move));
    for (const Square square : Squares(portable::LegalMoves(board))) {
      if (Canonical(portable::Play(board, square)) == reached) moves.push_back({square, &entry});
    }
  }
  return moves;
}

RootResult Book::Look(Board board) const {
  RootResult result = {.complete = true};
  for (const Move& move : MovesOf(board)) {
    std::vector<Square> line = {move.square};
    for (Board ahead = portable::Play(board, move.square);;) {
      const std::vector<Move> next = MovesOf(ahead);
      if (next.empty()) break;
      line.push_back(next.front().square);
      ahead = portable::Play(ahead, line.back());
    }
    result.best.push_back({.move = move.square, .score = move.entry->score});
    result.best.back().line.Assign(line);
    result.iteration.depth = move.entry->depth;
  }
  return result;
}

void Vary(std::vector<RootMove>& moves, Random random) {
  const Score best = moves.front().score;
  const Score least = std::min(best, std::max(best - Book::kVarietyLoss, -Book::kVarietyLoss));
  const auto count =
      std::ranges::count_if(moves, [&](const RootMove& move) { return move.score >= least; });
  const auto choice = moves.begin() + random.Below(static_cast<int>(count));
  std::rotate(moves.begin(), choice, choice + 1);
}

}  // namespace brett::othello
