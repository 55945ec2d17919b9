// A libFuzzer target for each parser, chosen by -DBRETT_FUZZED=FUNCTION; see .ci/fuzz.
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "adapters/othello/formats/formats.h"
#include "adapters/records/action_list.h"
#include "adapters/records/json_games.h"
#include "adapters/records/reader.h"

#ifndef BRETT_FUZZED
#define BRETT_FUZZED ReadAnything
#endif

namespace brett::records {

void ReadAnything(ByteStream& bytes, const Sink& sink) {
  ReadRecords(bytes.Ahead(kMaxRecordBytes), "othello", sink).IgnoreError();
}

void ReadWthorWithItselfAsNames(ByteStream& bytes, const Sink& sink) {
  const std::string all(bytes.Ahead(kMaxRecordBytes));
  if (BeginsWthor(all)) ReadWthor(bytes, {all, all}, sink).IgnoreError();
}

}  // namespace brett::records

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace records = brett::records;
  std::string input(reinterpret_cast<const char*>(data), size);
  records::ByteStream stream([&] { return std::exchange(input, ""); });
  records::BRETT_FUZZED(stream, [](const records::Record& record) {
    // The judge relies on these.
    const bool is_in_step =
        (record.movers.empty() || record.movers.size() == record.moves.size()) &&
        (record.move_seconds.empty() || record.move_seconds.size() == record.moves.size());
    if (!is_in_step) std::abort();
    return true;
  });
  return 0;
}
