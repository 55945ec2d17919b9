#pragma once

#include "absl/strings/string_view.h"
#include "engine/othello/notation.h"

namespace brett::othello {

// The customary name of this very position, however it is turned and was reached; mostly empty.
absl::string_view OpeningNameOf(const ColouredBoard& position);

}  // namespace brett::othello
