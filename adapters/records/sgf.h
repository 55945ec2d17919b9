// SGF, in the dialects of Quarry, Edax and GoGui.
#pragma once

#include <span>
#include <string>

#include "adapters/records/game_tree.h"

namespace brett::records {

absl::Status ReadSgf(std::span<const Property> properties, Record& record);

// In Quarry's dialect, which leaves passes out. The record has every pass.
std::string ToSgf(const Record& record);

}  // namespace brett::records
