// Error plumbing shared by every layer: early returns and machine-readable details.
#pragma once

#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

#define BRETT_RETURN_IF_ERROR(expression) \
  if (absl::Status brett_status = (expression); !brett_status.ok()) return brett_status

#define BRETT_ASSIGN_OR_RETURN(target, expression) \
  BRETT_ASSIGN_VIA(BRETT_PASTE(brett_result_, __LINE__), target, expression)

#define BRETT_PASTE(a, b) BRETT_PASTE_NOW(a, b)
#define BRETT_PASTE_NOW(a, b) a##b
// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define BRETT_ASSIGN_VIA(result, target, expression) \
  auto result = (expression);                        \
  if (!result.ok()) return result.status();          \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

namespace brett {

// What a program needs to act on an error without parsing its message.
struct ErrorDetail {
  std::string reason;       // UPPER_SNAKE_CASE; docs/api.md lists them.
  std::string field;        // The request field at fault, if it is one field.
  int move_number = 0;      // From 1, if a move is at fault.
  std::string legal_moves;  // Split by spaces, if a move is at fault.
};

absl::Status WithDetail(absl::Status status, const ErrorDetail& detail);
ErrorDetail DetailOf(const absl::Status& status);

// INVALID_ARGUMENT, with the parts joined as its message.
template <class... Parts>
absl::Status Invalid(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

// INVALID_ARGUMENT with the message "FIELD: PROBLEM".
absl::Status InvalidField(absl::string_view field, absl::string_view problem);

// InvalidField if `text` has more than `max_bytes`.
absl::Status CheckLength(absl::string_view field, absl::string_view text, size_t max_bytes);

// The same error, its message led by "CONTEXT: ".
absl::Status WithContext(absl::string_view context, const absl::Status& status);

}  // namespace brett
