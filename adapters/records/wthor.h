// The French federation's database of tournament games.
#pragma once

#include <string>

#include "adapters/records/byte_stream.h"
#include "adapters/records/record.h"

namespace brett::records {

inline constexpr size_t kWthorHeaderBytes = 16;

// The contents of the two name files. Either may be empty.
struct WthorNames {
  std::string players;
  std::string tournaments;
};

bool BeginsWthor(absl::string_view bytes);

// From the .JOU and .TRN files in the folder of `path`. None for an empty path.
WthorNames WthorNamesBeside(const std::string& path);

absl::Status ReadWthor(ByteStream& bytes, const WthorNames& names, const Sink& sink);

}  // namespace brett::records
