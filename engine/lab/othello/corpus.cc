#include "engine/lab/othello/corpus.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstring>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/files.h"
#include "base/status.h"
#include "engine/othello/kernels/portable.h"

namespace brett::lab {
namespace {

constexpr absl::string_view kHeader = "Brett Othello corpus 1\n";
constexpr size_t kMaxCorpusBytes = size_t{16} << 30;

absl::Status NotACorpus(const std::string& path) {
  return absl::InvalidArgumentError(absl::StrCat(path, ": not an Othello corpus of format 1"));
}

}  // namespace

absl::StatusOr<int64_t> AppendToCorpus(const std::string& path, std::span<const CorpusGame> games) {
  const int file = open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (file < 0) return FileError(path);
  const absl::Cleanup closer = [file] { close(file); };

  const off_t size = lseek(file, 0, SEEK_END);
  if (size == 0) {
    if (!WriteAll(file, kHeader)) return FileError(path);
  } else {
    std::string header(kHeader.size(), '\0');
    if (pread(file, header.data(), header.size(), 0) < 0) return FileError(path);
    if (header != kHeader) return NotACorpus(path);
    const auto torn = static_cast<off_t>((size - kHeader.size()) % sizeof(CorpusGame));
    if (ftruncate(file, size - torn) != 0) return FileError(path);
  }
  if (!WriteAll(file, {reinterpret_cast<const char*>(games.data()), games.size_bytes()})) {
    return FileError(path);
  }
  return (lseek(file, 0, SEEK_END) - kHeader.size()) / sizeof(CorpusGame);
}

absl::StatusOr<std::vector<CorpusGame>> ReadCorpus(const std::string& path) {
  BRETT_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, kMaxCorpusBytes));
  if (!absl::StartsWith(bytes, kHeader)) return NotACorpus(path);
  std::vector<CorpusGame> games((bytes.size() - kHeader.size()) / sizeof(CorpusGame));
  for (size_t i = 0; i < games.size(); ++i) {
    std::memcpy(&games[i], &bytes[kHeader.size() + i * sizeof(CorpusGame)], sizeof(CorpusGame));
    if (BoardsOf(games[i]).size() != games[i].move_count) {
      return absl::InvalidArgumentError(absl::StrCat(path, ": game ", i + 1, " is damaged"));
    }
  }
  return games;
}

std::vector<othello::Board> BoardsOf(const CorpusGame& game) {
  namespace kernels = othello::portable;
  std::vector<othello::Board> boards;
  boards.reserve(CorpusGame::kMaxMoves);
  othello::Board board = othello::kStartBoard;
  for (const CorpusGame::Move& move : game.moves) {
    if (boards.size() == game.move_count || move.square >= othello::kSquareCount) break;
    if (kernels::LegalMoves(board) == 0) board = board.AfterPass();
    const othello::Bitboard flips = kernels::Flips(board, move.square);
    if (flips == 0 || (board.Empties() & othello::Bit(move.square)) == 0) break;
    boards.push_back(board);
    board = board.After(move.square, flips);
  }
  return boards;
}

}  // namespace brett::lab
