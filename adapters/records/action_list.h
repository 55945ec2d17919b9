// Any game in the API's own notation: "START; ACTION ACTION ...", where either part may be left
// out.
#pragma once

#include <memory>

#include "adapters/records/text_lines.h"

namespace brett::records {

// A game on each line. `sink` must outlive the reader.
std::unique_ptr<LineReader> NewActionListReader(const ReadOptions& options, const Sink& sink);

// One line, without its newline.
std::string ToActionList(const Record& record);

}  // namespace brett::records
