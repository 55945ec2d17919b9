#include "base/status.h"

#include <vector>

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace brett {
namespace {

constexpr absl::string_view kDetailKey = "brett/ErrorDetail";

}  // namespace

absl::Status WithDetail(absl::Status status, const ErrorDetail& detail) {
  status.SetPayload(kDetailKey,
                    absl::Cord(absl::StrCat(detail.reason, "\n", detail.field, "\n",
                                            detail.move_number, "\n", detail.legal_moves)));
  return status;
}

ErrorDetail DetailOf(const absl::Status& status) {
  const auto payload = status.GetPayload(kDetailKey);
  if (!payload) return {.reason = absl::StatusCodeToString(status.code())};
  const std::vector<std::string> parts = absl::StrSplit(std::string(*payload), '\n');
  return {parts[0], parts[1], std::stoi(parts[2]), parts[3]};
}

absl::Status InvalidField(absl::string_view field, absl::string_view problem) {
  return WithDetail(absl::InvalidArgumentError(absl::StrCat(field, ": ", problem)),
                    {.reason = "INVALID_FIELD", .field = std::string(field)});
}

absl::Status CheckLength(absl::string_view field, absl::string_view text, size_t max_bytes) {
  if (text.size() <= max_bytes) return absl::OkStatus();
  return InvalidField(field, absl::StrCat("has ", text.size(), " bytes; the limit is ", max_bytes));
}

absl::Status WithContext(absl::string_view context, const absl::Status& status) {
  if (status.ok()) return status;
  return WithDetail({status.code(), absl::StrCat(context, ": ", status.message())},
                    DetailOf(status));
}

}  // namespace brett
