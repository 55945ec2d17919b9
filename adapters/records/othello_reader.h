// Reads Othello's line-based formats, which may be mixed in one file.
#pragma once

#include "adapters/records/byte_stream.h"
#include "adapters/records/record.h"

namespace brett::records {

void ReadOthelloLines(ByteStream& text, const Sink& sink);

}  // namespace brett::records
