#include "adapters/records/byte_stream.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "adapters/records/record.h"
#include "base/plain_text.h"
#include "base/status.h"

namespace brett::records {
namespace {

constexpr size_t kPieceBytes = 64 << 10;

// Where a full piece can be cut without parting a character, or a CR from its LF.
size_t SafeLength(absl::string_view piece, absl::string_view utf16_mark) {
  if (utf16_mark.empty()) {
    const auto is_safe_last = [](unsigned char byte) { return byte < 0x80 && byte != '\r'; };
    const size_t length = piece.rend() - std::find_if(piece.rbegin(), piece.rend(), is_safe_last);
    return length > 0 ? length : piece.size();
  }
  const size_t high = utf16_mark[0] == '\xff' ? 1 : 0;
  const absl::string_view last = piece.substr(piece.size() - 2);
  const bool is_first_half =
      (last[high] & 0xfc) == 0xd8 || (last[high] == 0 && last[1 - high] == '\r');
  return piece.size() - (is_first_half ? 2 : 0);
}

// A stray control character spoils one game; many, or any in the first line, mean that this is no
// text.
bool LooksBinary(absl::string_view text) {
  return std::ranges::any_of(text.substr(0, std::min<size_t>(text.find('\n'), 16)),
                             IsControlCharacter) ||
         25 * (std::ranges::count_if(text, IsControlCharacter) - 1) > std::ssize(text);
}

}  // namespace

absl::string_view ByteStream::Ahead(size_t size) {
  if (position_ > 2 * kMaxRecordBytes) buffer_.erase(0, std::exchange(position_, 0));
  while (!ended_ && buffer_.size() - position_ < size) {
    const absl::StatusOr<std::string> piece = source_();
    status_ = piece.status();
    ended_ = !piece.ok() || piece->empty();
    if (!ended_) buffer_ += *piece;
  }
  return absl::string_view(buffer_).substr(position_, size);
}

void ByteStream::Skip(size_t size) {
  const absl::string_view skipped = absl::string_view(buffer_).substr(position_, size);
  line_number_ += static_cast<int>(std::ranges::count(skipped, '\n'));
  position_ += skipped.size();
}

std::optional<absl::string_view> ByteStream::ReadLine() {
  const absl::string_view ahead = Ahead(kMaxRecordBytes + 1);
  const absl::string_view line = ahead.substr(0, ahead.find('\n'));
  if (line.size() > kMaxRecordBytes) Fail(Invalid("line ", line_number_, " is longer than 1 MiB"));
  if (ahead.empty() || line.size() > kMaxRecordBytes) return std::nullopt;
  Skip(line.size() + 1);
  return line;
}

void ByteStream::Fail(absl::Status status) {
  status_ = std::move(status);
  ended_ = true;
  position_ = buffer_.size();
}

ByteStream::Source DecodedText(ByteStream& bytes) {
  const absl::string_view mark = Utf16MarkFor(bytes.Ahead(2));
  return [&bytes, mark, is_first = true]() mutable -> absl::StatusOr<std::string> {
    while (true) {
      absl::string_view piece = bytes.Ahead(kPieceBytes);
      if (piece.empty())
        return bytes.status().ok() ? absl::StatusOr<std::string>("") : bytes.status();
      const bool is_last = piece.size() < kPieceBytes;
      if (!is_last) piece = piece.substr(0, SafeLength(piece, mark));
      if (!mark.empty() && piece.size() == 1)
        return Invalid("the UTF-16 text ends in half a character");
      if (!mark.empty()) piece.remove_suffix(piece.size() % 2);
      bytes.Skip(piece.size());
      BRETT_ASSIGN_OR_RETURN(std::string text, DecodeText(absl::StrCat(mark, piece)));
      // A crash can leave a file padded with zeros.
      if (is_last) text.resize(text.find_last_not_of('\0') + 1);
      if (std::exchange(is_first, false) && LooksBinary(text))
        return Invalid("this is binary data, not text");
      if (!text.empty()) return text;
    }
  };
}

}  // namespace brett::records
