#include "adapters/records/reader.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <filesystem>
#include <iostream>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "adapters/records/json_games.h"
#include "adapters/records/table.h"
#include "base/files.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::records {
namespace {

// How far down a table's header may stand.
constexpr int kMostTitleLines = 100;
constexpr int kMostNotes = 100;

// The reader of the format that the next line begins, or that the user has named.
games::Profile::Reader ReaderFor(ByteStream& text, absl::string_view line,
                                 absl::string_view format) {
  std::string longer;
  if (!line.empty() && line.size() <= 2 && absl::StrContains("{[(", line[0])) {
    longer = Undressed(text.Ahead(64));
    line = absl::StripLeadingAsciiWhitespace(longer);
  }
  if (BeginsJson(line) || absl::StartsWith(format, "json")) return ReadJsonGames;
  for (const games::Profile* game : games::Profiles()) {
    if (const games::Profile::Reader reader = game->ReaderFor(line, format)) return reader;
  }
  return nullptr;
}

// Such a record does not say its rules, and several may fit its moves.
absl::Status CheckIsNoOtherGame(absl::string_view line, const games::Profile& expected) {
  for (const games::Profile* game : games::Profiles()) {
    if (game == &expected || game->is_unmistakable == nullptr || !game->is_unmistakable(line))
      continue;
    return WithDetail(
        Invalid("this is ", game->title,
                ", and it does not say its rules; give them, such as --game ", game->example_rules),
        {.reason = "RULES_NEEDED"});
  }
  return absl::OkStatus();
}

// Text is in the plain notation of `game` until a line begins another format.
absl::Status ReadText(ByteStream& text, const games::Profile& game, const ReadOptions& options,
                      const Sink& sink, const int& count, const bool& wants_more) {
  const bool must_be_table = options.format == "csv" || !options.column.empty();
  const std::unique_ptr<LineReader> lines = game.new_line_reader(options, sink);
  Record words;  // They are no error, unless there is nothing else.
  for (int number = 1; wants_more && text.PeekLine(); ++number) {
    const std::string whole = Undressed(*text.PeekLine());
    const absl::string_view line = absl::StripAsciiWhitespace(whole);
    const bool is_comment = IsCommentLine(line);
    const bool may_be_header = count == 0 && number <= kMostTitleLines;
    if (const auto read = is_comment ? nullptr : ReaderFor(text, line, options.format)) {
      lines->Finish();
      read(text, options, sink);
      return text.status();
    }
    // "#" may head a column of numbers.
    if (may_be_header && (!is_comment || line.find_first_of(",;\t") == 1) &&
        IsTableHeader(whole, options)) {
      lines->Finish();
      ReadTable(text, game, options, sink);
      return text.status();
    }
    if (!text.ReadLine() || must_be_table) continue;
    if (may_be_header && !is_comment) BRETT_RETURN_IF_ERROR(CheckIsNoOtherGame(line, game));
    if (words.line_number == 0 && !is_comment && !line.empty())
      words = {.line_number = number, .problem = Invalid(Quote(line), " is no game or position")};
    lines->AddLine(number, whole);
    if (text.IsWaiting()) lines->Pause();
  }
  lines->Finish();
  BRETT_RETURN_IF_ERROR(text.status());
  if (!options.column.empty()) return Invalid("no table has the column ", Quote(options.column));
  if (must_be_table) return Invalid("no column is headed moves or board; name one with --column");
  if (count == 0 && words.line_number > 0) sink(words);
  return absl::OkStatus();
}

// As SGF or a mail's header states it. UTF-8 needs no stating, and editors save such files in
// others.
std::string EncodingStatedIn(absl::string_view bytes) {
  static const LazyRE2 kStatement = {R"((?i)(?:[;\]\s]CA\[|Content-Type:.*charset="?)([\w-]+))",
                                     RE2::Latin1};
  std::string name;
  const bool may_state = bytes.find_first_of("[=") != absl::string_view::npos;
  return may_state && Matches(bytes, kStatement, &name) && !absl::StartsWithIgnoreCase(name, "UTF")
             ? name
             : "";
}

absl::Status ReadStream(ByteStream& bytes, const std::string& path, absl::string_view game_type,
                        const Sink& sink, ReadOptions options) {
  int note_count = 0;
  options.note = [&, tell = options.note](const std::string& text) {
    if (++note_count > kMostNotes + 1) return;
    const std::string note = note_count > kMostNotes ? "further notes are left out" : text;
    if (tell) return tell(note);
    std::cerr << absl::StrCat("brett: ", Printable(path), path.empty() ? "" : ": ", note, "\n");
  };
  int count = 0;
  bool wants_more = true;
  const Sink numbered = [&](Record record) {
    record.number = ++count;
    return wants_more = wants_more && sink(std::move(record));
  };
  for (const games::Profile* game : games::Profiles()) {
    if (const auto read = game->ReadBinary(bytes, path, options, numbered))
      return read->ok() ? bytes.status() : *read;
  }
  if (!options.format.empty() && std::ranges::count(kReadFormats, options.format) == 0)
    return Invalid("the format ", Quote(options.format), " is not known");
  if (options.format == "wthor") return Invalid("this is no WTHOR file");
  TextDecoder decoder(options.encoding.empty() ? EncodingStatedIn(bytes.Arrived(kPieceBytes))
                                               : options.encoding);
  ByteStream text = DecodedText(bytes, decoder);
  BRETT_RETURN_IF_ERROR(
      ReadText(text, games::ProfileOf(game_type), options, numbered, count, wants_more));
  note_count = 0;  // This one must not be among those left out.
  if (!decoder.doubt().empty())
    options.note(decoder.doubt() + "; if names look wrong, give the file's own with --encoding");
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadRecords(absl::string_view bytes, absl::string_view game_type, const Sink& sink,
                         const ReadOptions& options) {
  ByteStream stream([&]() -> absl::StatusOr<std::string> {
    std::string piece(bytes.substr(0, kPieceBytes));
    bytes.remove_prefix(piece.size());
    return piece;
  });
  return ReadStream(stream, "", game_type, sink, options);
}

absl::Status ReadRecordFile(const std::string& path, absl::string_view game_type, const Sink& sink,
                            const ReadOptions& options) {
  std::error_code ignored;
  if (std::filesystem::exists(path + "/games.jsonl", ignored)) {
    return ReadRecordFile(path + "/games.jsonl", game_type, sink, options);
  }
  const int file = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return FileError(path);
  const absl::Cleanup closer = [file] { close(file); };
  // A writer that has once stopped for long is taken to wait for answers.
  int patience_ms = 200;
  const auto is_silent = [&] {
    pollfd input = {.fd = file, .events = POLLIN};
    if (!options.before_waiting || poll(&input, 1, patience_ms) != 0) return false;
    patience_ms = 2;
    return true;
  };
  bool has_begun = false;
  const auto source = [&]() -> absl::StatusOr<std::string> {
    if (std::exchange(has_begun, true) && is_silent()) options.before_waiting();
    std::string piece(kPieceBytes, '\0');
    const ssize_t size = TEMP_FAILURE_RETRY(read(file, piece.data(), piece.size()));
    if (size < 0) return Invalid(std::generic_category().message(errno));
    piece.resize(size);
    return piece;
  };
  ByteStream stream(source, is_silent);
  return WithContext(path == "-" ? "the input" : path,
                     ReadStream(stream, path == "-" ? "" : path, game_type, sink, options));
}

absl::StatusOr<std::vector<Record>> ReadRecords(absl::string_view bytes,
                                                absl::string_view game_type) {
  std::vector<Record> records;
  const auto keep = [&](Record record) {
    records.push_back(std::move(record));
    return true;
  };
  // A GUI may take standard error for part of its protocol.
  const auto ignore = [](const std::string& /*text*/) {};
  BRETT_RETURN_IF_ERROR(ReadRecords(bytes, game_type, keep, {.note = ignore}));
  return records;
}

}  // namespace brett::records
