// Reads and checks the arguments that several commands take.
#pragma once

#include <string>
#include <vector>

#include "adapters/gtp/session.h"

namespace brett::gtp {

absl::Status SyntaxError(absl::string_view word, absl::string_view expected);

absl::StatusOr<double> ParseNumber(const std::string& word);
absl::StatusOr<int> ParseCount(const std::string& word);
// A colour's name or its first letter.
absl::StatusOr<std::string> ParseColour(const Session& session, const std::string& word);

// What must happen before `colour` can act: nothing, or a pass that the controller left out.
absl::StatusOr<std::vector<std::string>> LeadIn(const session::Table& table,
                                                const std::string& colour);

absl::Status CheckRolled(const session::Table& table);

}  // namespace brett::gtp
