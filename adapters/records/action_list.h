// Any game in the API's own notation: "START; ACTION ACTION ...", where either part may be left
// out.
#pragma once

#include "adapters/records/byte_stream.h"
#include "adapters/records/record.h"

namespace brett::records {

// A game on each line.
void ReadActionLists(ByteStream& text, const Sink& sink);

}  // namespace brett::records
