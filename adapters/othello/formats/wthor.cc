
#include <filesystem>

#include "absl/strings/ascii.h"
#include "adapters/othello/formats/formats.h"
#include "adapters/othello/formats/othello_text.h"
#include "adapters/records/details.h"
#include "base/files.h"
#include "base/plain_text.h"
#include "base/status.h"

namespace brett::records {
namespace {

constexpr size_t kWthorGameBytes = 68;
constexpr size_t kPlayerNameBytes = 20;
constexpr size_t kTournamentNameBytes = 26;
constexpr size_t kMaxNameFileBytes = size_t{2} << 20;

uint32_t LittleEndian(absl::string_view bytes, size_t offset, size_t size) {
  uint32_t number = 0;
  while (size-- > 0) number = number << 8 | static_cast<uint8_t>(bytes[offset + size]);
  return number;
}

std::string WthorName(absl::string_view file, size_t index, size_t size) {
  const absl::string_view field =
      file.substr(std::min(kWthorHeaderBytes + index * size, file.size()), size);
  return ReadName(DecodeText(field.substr(0, field.find('\0'))).value_or(""));
}

Record ReadWthorGame(absl::string_view bytes, uint32_t year, const WthorNames& names) {
  Record record = {
      .rules = "othello",
      .names = {{"black", WthorName(names.players, LittleEndian(bytes, 2, 2), kPlayerNameBytes)},
                {"white", WthorName(names.players, LittleEndian(bytes, 4, 2), kPlayerNameBytes)}},
      .event = WthorName(names.tournaments, LittleEndian(bytes, 0, 2), kTournamentNameBytes),
      .date = year != 0 ? absl::StrCat(year) : ""};
  if (const uint32_t count = LittleEndian(bytes, 6, 1); count <= 64)
    record.result = Result::Of(2.0 * count - 64);
  absl::string_view codes = bytes.substr(8);
  codes = codes.substr(0, codes.find_last_not_of('\0') + 1);
  record.moves.reserve(codes.size());
  for (const unsigned char code : codes) {
    record.moves.push_back(
        {static_cast<char>('a' + code % 10 - 1), static_cast<char>('0' + code / 10)});
    if (IsSquare(record.moves.back())) continue;
    return {.problem = Invalid("move ", record.moves.size(), " has the code ", int{code},
                               ", which is no square")};
  }
  return record;
}

}  // namespace

// There is no magic number, but no text begins with the century of the file's date.
bool BeginsWthor(absl::string_view bytes) {
  return bytes.size() >= kWthorHeaderBytes && bytes[0] >= 19 && bytes[0] <= 21 &&
         LittleEndian(bytes, 2, 1) <= 12 && LittleEndian(bytes, 3, 1) <= 31;
}

// Only the length of a name tells the two apart.
bool WthorNames::Take(absl::string_view file) {
  if (!BeginsWthor(file) || LittleEndian(file, 4, 4) != 0) return false;
  const size_t count = LittleEndian(file, 8, 2);
  const size_t name_bytes = count == 0 ? 0 : (file.size() - kWthorHeaderBytes) / count;
  if (name_bytes != kPlayerNameBytes && name_bytes != kTournamentNameBytes) return false;
  (name_bytes == kPlayerNameBytes ? players : tournaments) = std::string(file);
  return true;
}

WthorNames WthorNamesBeside(const std::string& path) {
  WthorNames names;
  if (path.empty()) return names;
  std::error_code error;
  std::filesystem::directory_iterator file(std::filesystem::absolute(path, error).parent_path(),
                                           error);
  for (; !error && file != end(file); file.increment(error)) {
    const std::string name = absl::AsciiStrToLower(file->path().filename().string());
    const bool is_players = name == "wthor.jou" || name == "wth.jou";
    if (!is_players && name != "wthor.trn" && name != "wth.trn") continue;
    (is_players ? names.players : names.tournaments) =
        ReadFile(file->path(), kMaxNameFileBytes).value_or("");
  }
  return names;
}

absl::Status ReadWthor(ByteStream& bytes, const WthorNames& names, const Sink& sink,
                       bool is_whole_file) {
  const std::string header(bytes.Ahead(kWthorHeaderBytes));
  bytes.Skip(kWthorHeaderBytes);
  const uint32_t promised = LittleEndian(header, 4, 4);
  if (header[13] == 1) return Invalid("this is a WTHOR file of puzzles, not of games");
  if (promised == 0 && LittleEndian(header, 8, 2) != 0) {
    return Invalid("this is a WTHOR file of names; give a .wtb file that lies beside it");
  }
  if (header[12] != 0)
    BRETT_RETURN_IF_ERROR(CheckBoardSize(absl::StrCat(LittleEndian(header, 12, 1))));

  uint32_t count = 0;
  absl::string_view game;
  for (; (game = bytes.Ahead(kWthorGameBytes)).size() == kWthorGameBytes; ++count) {
    Record record = ReadWthorGame(game, LittleEndian(header, 10, 2), names);
    record.offset = kWthorHeaderBytes + count * kWthorGameBytes;
    if (!sink(std::move(record))) return absl::OkStatus();
    bytes.Skip(kWthorGameBytes);
  }
  if ((count == promised || !is_whole_file) && game.empty()) return absl::OkStatus();
  return Invalid("the WTHOR header promises ", promised, " games, but the file holds ", count,
                 game.empty() ? "" : " and part of another");
}

}  // namespace brett::records
