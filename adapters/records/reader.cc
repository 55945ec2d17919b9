#include "adapters/records/reader.h"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "adapters/records/json_games.h"
#include "adapters/records/text_lines.h"
#include "base/files.h"
#include "base/status.h"

namespace brett::records {
namespace {

constexpr size_t kChunkBytes = 64 << 10;

// The first line that is no title or comment decides.
games::Profile::Reader ReaderFor(absl::string_view text, absl::string_view game_type) {
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    line = absl::StripLeadingAsciiWhitespace(line);
    if (line.empty() || IsCommentLine(line)) continue;
    const absl::string_view rest = text.substr(line.data() - text.data());
    if (BeginsJson(rest)) return ReadJsonGames;
    for (const games::Profile* game : games::Profiles()) {
      if (const games::Profile::Reader reader = game->ReaderFor(line, rest)) return reader;
    }
    if (!games::IsTitle(line)) break;
  }
  return games::ProfileOf(game_type).read_lines;
}

absl::Status ReadStream(ByteStream& bytes, const std::string& path, absl::string_view game_type,
                        const Sink& sink) {
  int count = 0;
  const Sink numbered = [&](Record record) {
    record.number = ++count;
    return sink(std::move(record));
  };
  for (const games::Profile* game : games::Profiles()) {
    if (const auto read = game->ReadBinary(bytes, path, numbered))
      return read->ok() ? bytes.status() : *read;
  }
  ByteStream text(DecodedText(bytes));
  ReaderFor(text.Ahead(kChunkBytes), game_type)(text, numbered);
  return text.status();
}

}  // namespace

absl::Status ReadRecords(absl::string_view bytes, absl::string_view game_type, const Sink& sink) {
  ByteStream stream([&]() -> absl::StatusOr<std::string> {
    std::string chunk(bytes.substr(0, kChunkBytes));
    bytes.remove_prefix(chunk.size());
    return chunk;
  });
  return ReadStream(stream, "", game_type, sink);
}

absl::Status ReadRecordFile(const std::string& path, absl::string_view game_type,
                            const Sink& sink) {
  std::error_code ignored;
  if (std::filesystem::exists(path + "/games.jsonl", ignored)) {
    return ReadRecordFile(path + "/games.jsonl", game_type, sink);
  }
  const int file = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return FileError(path);
  const absl::Cleanup closer = [file] { close(file); };
  ByteStream stream([&]() -> absl::StatusOr<std::string> {
    std::string chunk(kChunkBytes, '\0');
    const ssize_t size = TEMP_FAILURE_RETRY(read(file, chunk.data(), chunk.size()));
    if (size < 0) return Invalid(std::generic_category().message(errno));
    chunk.resize(size);
    return chunk;
  });
  return WithContext(path == "-" ? "the input" : path,
                     ReadStream(stream, path == "-" ? "" : path, game_type, sink));
}

absl::StatusOr<std::vector<Record>> ReadRecords(absl::string_view bytes,
                                                absl::string_view game_type) {
  std::vector<Record> records;
  BRETT_RETURN_IF_ERROR(ReadRecords(bytes, game_type, [&](Record record) {
    records.push_back(std::move(record));
    return true;
  }));
  return records;
}

}  // namespace brett::records
