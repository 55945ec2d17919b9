// Drop-out expansion: the next position to search is the one that the two players reach by giving
// up the fewest discs between them. Scores flow back from the leaves by negamax.
#include "engine/othello/training/book_builder.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "base/files.h"
#include "base/progress_line.h"
#include "base/status.h"
#include "engine/othello/book/book.h"
#include "engine/othello/kernels/portable.h"
#include "engine/othello/training/analyst.h"
#include "engine/support/parallel.h"

namespace brett::othello {
namespace {

constexpr int kMovesPerPosition = 3;
constexpr size_t kPositionsPerRound = 32;
// Without a price on length, the book would be one endless line.
constexpr Score kCostPerPly = kDisc / 2;

// By canonical board, the better move first.
using Positions = std::map<Board, std::vector<BookEntry>>;

Board ChildOf(const BookEntry& entry) {
  return Canonical(portable::Play(entry.board(), entry.move));
}

std::vector<BookEntry> SearchForBook(Analyst& analyst, Board board, int depth) {
  int symmetry_count = 0;
  for (int symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
    if (Reflect(board, symmetry) == board) ++symmetry_count;
  }
  analyst.Forget();
  std::vector<BookEntry> entries;
  std::set<Board> children;
  for (const RootMove& move : analyst.Search(
           board, {.depth = depth, .candidate_count = kMovesPerPosition * symmetry_count})) {
    const BookEntry entry = {board.mover, board.opponent, static_cast<int16_t>(move.score),
                             static_cast<uint8_t>(move.move), static_cast<uint8_t>(depth)};
    if (children.insert(ChildOf(entry)).second) entries.push_back(entry);
  }
  return entries;
}

void BackUpScores(Positions& positions) {
  std::multimap<int, std::vector<BookEntry>*> by_empties;
  for (auto& [board, entries] : positions) {
    by_empties.emplace(Count(board.Empties()), &entries);
  }
  for (const auto& [empties, entries] : by_empties) {
    for (BookEntry& entry : *entries) {
      const auto child = positions.find(ChildOf(entry));
      if (child != positions.end())
        entry.score = static_cast<int16_t>(-child->second.front().score);
    }
    std::ranges::stable_sort(*entries, std::greater(),
                             [](const BookEntry& entry) { return Score{entry.score}; });
  }
}

// The cheapest positions to reach that are not yet in the book. A pass ends a line.
std::vector<Board> CheapestLeaves(const Positions& positions, size_t count) {
  std::set<std::pair<Score, Board>> frontier = {{0, Canonical(kStartBoard)}};
  std::set<Board> seen;
  std::vector<Board> leaves;
  while (!frontier.empty() && leaves.size() < count) {
    const auto [cost, board] = frontier.extract(frontier.begin()).value();
    if (!seen.insert(board).second || portable::LegalMoves(board) == 0) continue;
    const auto known = positions.find(board);
    if (known == positions.end()) {
      leaves.push_back(board);
      continue;
    }
    for (const BookEntry& entry : known->second) {
      const Score loss = known->second.front().score - entry.score;
      frontier.emplace(cost + kCostPerPly + loss, ChildOf(entry));
    }
  }
  return leaves;
}

absl::StatusOr<Positions> LoadBook(const std::string& path) {
  Positions positions;
  if (access(path.c_str(), F_OK) != 0) return positions;
  BRETT_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, kMaxWeightsFileBytes));
  const absl::StatusOr<Book> book = Book::Parse(bytes);
  if (!book.ok()) return WithContext(path, book.status());
  for (const BookEntry& entry : book->entries()) positions[entry.board()].push_back(entry);
  return positions;
}

absl::Status SaveBook(const std::string& path, const Positions& positions) {
  std::string payload;
  for (const auto& [board, entries] : positions) {
    payload.append(reinterpret_cast<const char*>(entries.data()), std::span(entries).size_bytes());
  }
  return WriteFile(path, PackWeights(Book::kFileKind, Book::kFormatVersion, payload));
}

}  // namespace

absl::Status GrowBook(const BookOptions& options) {
  BRETT_ASSIGN_OR_RETURN(const Simd simd, ChooseSimd());
  BRETT_ASSIGN_OR_RETURN(const auto weights, LoadOthelloWeights(options.weights_file));
  BRETT_ASSIGN_OR_RETURN(Positions positions, LoadBook(options.out));
  const ProgressLine progress;
  while (std::ssize(positions) < options.position_count) {
    // A young book takes small steps, since each result can change what is worth searching next.
    const std::vector<Board> leaves =
        CheapestLeaves(positions, std::min({kPositionsPerRound, positions.size() / 4 + 1,
                                            options.position_count - positions.size()}));
    if (leaves.empty()) break;
    std::vector<std::vector<BookEntry>> found(leaves.size());
    std::atomic<size_t> next = 0;
    RunOnThreads(options.thread_count, [&](int /*thread*/) {
      Analyst analyst(PathFor(simd), *weights, size_t{32} << 20);
      for (size_t i = next++; i < leaves.size(); i = next++) {
        found[i] = SearchForBook(analyst, leaves[i], options.depth);
      }
    });
    for (size_t i = 0; i < leaves.size(); ++i) positions[leaves[i]] = found[i];
    BackUpScores(positions);
    BRETT_RETURN_IF_ERROR(SaveBook(options.out, positions));
    progress.Show(absl::StrCat(positions.size(), " of ", options.position_count, " positions"));
  }
  return absl::OkStatus();
}

}  // namespace brett::othello
