// Any game in the API's own notation: "START; ACTION ACTION ...", where either part may be left
// out.
#pragma once

#include "adapters/records/record.h"

namespace brett::records {

Record ParseActionList(int line_number, absl::string_view line);

}  // namespace brett::records
