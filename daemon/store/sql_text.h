// Between a row's fields and SQL's values.
#pragma once

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "daemon/store/store.h"

namespace brett::daemon {

// Any bytes as printable ASCII, no two alike.
inline std::string AsKey(absl::string_view text) { return absl::CEscape(text); }
inline SqlValue KeyOrNull(const std::string& text) {
  return text.empty() ? SqlValue() : AsKey(text);
}

// Owners' names hold no space or star, so no owner's tag is another's.
inline std::string TagKey(const std::string& owner, const std::string& tag) {
  return AsKey(absl::StartsWith(tag, kUniqueTag) ? tag : absl::StrCat(owner, " ", tag));
}

inline SqlValue MicrosecondsOrNull(std::optional<WallTime> time) {
  if (!time) return {};
  return std::chrono::ceil<std::chrono::microseconds>(time->time_since_epoch()).count();
}

}  // namespace brett::daemon
