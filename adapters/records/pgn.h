// PGN, as game sites, Edax and conversions of WTHOR write it for Othello.
#pragma once

#include <string>

#include "adapters/records/byte_stream.h"
#include "adapters/records/record.h"

namespace brett::records {

bool IsPgnTag(absl::string_view line);

void ReadPgn(ByteStream& text, const Sink& sink);

// Ends in a newline. The record has every pass.
std::string ToPgn(const Record& record);

}  // namespace brett::records
