// Input of any length, of which a reader sees a window at a time.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace brett::records {

class ByteStream {
 public:
  // Gives the next piece; an empty one at the end.
  using Source = std::function<absl::StatusOr<std::string>()>;

  explicit ByteStream(Source source) : source_(std::move(source)) {}

  // The next `size` bytes, or all that are left. Valid until the next Ahead or ReadLine.
  absl::string_view Ahead(size_t size);
  void Skip(size_t size);

  // Without its newline. A line of more than kMaxRecordBytes ends the stream with an error.
  std::optional<absl::string_view> ReadLine();

  int line_number() const { return line_number_; }
  // Why the stream ended early, if it did.
  const absl::Status& status() const { return status_; }
  // Ends the stream.
  void Fail(absl::Status status);

 private:
  Source source_;
  std::string buffer_;
  size_t position_ = 0;
  int line_number_ = 1;
  bool ended_ = false;
  absl::Status status_;
};

// The text in `bytes` as DecodeText gives it. Binary data is an error.
ByteStream::Source DecodedText(ByteStream& bytes);

}  // namespace brett::records
