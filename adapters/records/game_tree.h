// The bracket syntax that SGF and GGF share.
#pragma once

#include <vector>

#include "adapters/records/byte_stream.h"
#include "adapters/records/record.h"

namespace brett::records {

inline constexpr int kMaxTreeDepth = 1000;

// One with several values appears once for each.
struct Property {
  std::string name;         // In upper case.
  absl::string_view value;  // With its escapes.
};

// Where the first "(;" is, or npos.
size_t FindGameTree(absl::string_view text);

// Reads the main line of each game. The two formats may be mixed.
void ReadGameTrees(ByteStream& text, const Sink& sink);

}  // namespace brett::records
