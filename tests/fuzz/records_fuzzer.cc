// A libFuzzer target for each parser, chosen by -DBRETT_FUZZED=FUNCTION; see .ci/fuzz.
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "adapters/othello/formats/formats.h"
#include "adapters/records/json_games.h"
#include "adapters/records/reader.h"
#include "adapters/records/table.h"

#ifndef BRETT_FUZZED
#define BRETT_FUZZED ReadAnything
#endif

namespace brett::records {

void ReadAnything(ByteStream& bytes, const ReadOptions& options, const Sink& sink) {
  ReadRecords(bytes.Ahead(kMaxRecordBytes), "othello", sink, options).IgnoreError();
}

void ReadLinesOf(const char* game, ByteStream& text, const ReadOptions& options, const Sink& sink) {
  const auto reader = games::ProfileOf(game).new_line_reader(options, sink);
  for (int number = 1; const auto line = text.ReadLine(); ++number) {
    reader->AddLine(number, *line);
    if (line->size() % 7 == 6) reader->Pause();
  }
  reader->Finish();
}

void ReadOthelloLines(ByteStream& text, const ReadOptions& options, const Sink& sink) {
  ReadLinesOf("othello", text, options, sink);
}

void ReadActionLists(ByteStream& text, const ReadOptions& options, const Sink& sink) {
  ReadLinesOf("hatt", text, options, sink);
}

void ReadOthelloTable(ByteStream& text, const ReadOptions& options, const Sink& sink) {
  ReadTable(text, games::ProfileOf("othello"), options, sink);
}

void ReadWthorWithItselfAsNames(ByteStream& bytes, const ReadOptions& /*options*/,
                                const Sink& sink) {
  const std::string all(bytes.Ahead(kMaxRecordBytes));
  if (BeginsWthor(all)) ReadWthor(bytes, {all, all}, sink).IgnoreError();
}

}  // namespace brett::records

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace games = brett::games;
  namespace records = brett::records;
  std::string input(reinterpret_cast<const char*>(data), size);
  records::ByteStream stream([&] { return std::exchange(input, ""); });
  records::BRETT_FUZZED(
      stream, {.wants_variations = true, .note = [](const std::string& /*text*/) {}},
      [](const records::Record& record) {
        // The judge relies on these.
        const bool is_in_step =
            (record.movers.empty() || record.movers.size() == record.moves.size()) &&
            (record.move_seconds.empty() || record.move_seconds.size() == record.moves.size());
        if (!is_in_step) std::abort();
        games::ProfileOf("othello").KeysAlong(record);
        return true;
      });
  return 0;
}
