#pragma once

#include <gmock/gmock.h>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"

namespace brett {

inline const absl::Status& StatusOf(const absl::Status& status) { return status; }
template <class Value>
const absl::Status& StatusOf(const absl::StatusOr<Value>& result) {
  return result.status();
}

// For EXPECT_TRUE: whether `result` is an error with this code, whose message holds `words`.
template <class Result>
testing::AssertionResult Fails(const Result& result, absl::StatusCode code,
                               absl::string_view words) {
  const absl::Status& status = StatusOf(result);
  if (status.code() == code && absl::StrContains(status.message(), words)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "the status is " << status;
}

template <class Result>
testing::AssertionResult IsRefused(const Result& result, absl::string_view words) {
  return Fails(result, absl::StatusCode::kInvalidArgument, words);
}

}  // namespace brett
