#include "engine/othello/training/corpus.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "absl/cleanup/cleanup.h"
#include "base/files.h"
#include "base/status.h"
#include "engine/othello/kernels/portable.h"

namespace brett::othello {
namespace {

constexpr absl::string_view kHeader = "Brett Othello corpus 1\n";

off_t OffsetOf(int64_t game) {
  return static_cast<off_t>(kHeader.size() + game * sizeof(CorpusGame));
}

absl::StatusOr<int64_t> CountGamesIn(int file, const std::string& path) {
  std::string header(kHeader.size(), '\0');
  if (pread(file, header.data(), header.size(), 0) < 0) return FileError(path);
  if (header != kHeader) return Invalid(path, ": not an Othello corpus of format 1");
  return (lseek(file, 0, SEEK_END) - kHeader.size()) / sizeof(CorpusGame);
}

}  // namespace

absl::StatusOr<int64_t> AppendToCorpus(const std::string& path, std::span<const CorpusGame> games) {
  const int file = open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (file < 0) return FileError(path);
  const absl::Cleanup closer = [file] { close(file); };

  if (lseek(file, 0, SEEK_END) == 0 && !WriteAll(file, kHeader)) return FileError(path);
  BRETT_ASSIGN_OR_RETURN(const int64_t count, CountGamesIn(file, path));
  if (ftruncate(file, OffsetOf(count)) != 0 ||
      !WriteAll(file, {reinterpret_cast<const char*>(games.data()), games.size_bytes()})) {
    return FileError(path);
  }
  return count + std::ssize(games);
}

absl::StatusOr<int64_t> CountGames(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return FileError(path);
  const absl::Cleanup closer = [file] { close(file); };
  return CountGamesIn(file, path);
}

absl::StatusOr<std::vector<CorpusGame>> ReadCorpus(const std::string& path, int64_t first,
                                                   int64_t count) {
  BRETT_ASSIGN_OR_RETURN(const int64_t game_count, CountGames(path));
  std::vector<CorpusGame> games(std::clamp<int64_t>(game_count - first, 0, count));
  std::ifstream file(path, std::ios::binary);
  file.seekg(OffsetOf(first));
  if (!file.read(reinterpret_cast<char*>(games.data()),
                 std::ssize(std::as_bytes(std::span(games)))))
    return FileError(path);
  for (size_t i = 0; i < games.size(); ++i) {
    if (BoardsOf(games[i]).size() != games[i].move_count)
      return Invalid(path, ": game ", first + i + 1, " is damaged");
  }
  return games;
}

std::vector<Board> BoardsOf(const CorpusGame& game) {
  namespace kernels = portable;
  std::vector<Board> boards;
  boards.reserve(CorpusGame::kMaxMoves);
  Board board = kStartBoard;
  for (const CorpusGame::Move& move : game.moves) {
    if (boards.size() == game.move_count || move.square >= kSquareCount) break;
    if (kernels::LegalMoves(board) == 0) board = board.AfterPass();
    const Bitboard flips = kernels::Flips(board, move.square);
    if (flips == 0 || (board.Empties() & Bit(move.square)) == 0) break;
    boards.push_back(board);
    board = board.After(move.square, flips);
  }
  return boards;
}

}  // namespace brett::othello
