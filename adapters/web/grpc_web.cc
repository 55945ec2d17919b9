// gRPC-Web, as doc/PROTOCOL-WEB.md of gRPC defines it.
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "adapters/client/client.h"
#include "adapters/web/api_messages.h"
#include "adapters/web/dialect.h"
#include "adapters/web/replies.h"
#include "base/text.h"

namespace brett::web {
namespace {

constexpr const char* kBinaryType = "application/grpc-web";
constexpr const char* kTextType = "application/grpc-web-text";
// A frame begins with a byte of flags and four of length.
constexpr size_t kFramePrefixBytes = 5;
constexpr char kDataFrame = 0;
constexpr char kCompressedFrame = 1;
constexpr char kTrailerFrame = '\x80';
// nginx takes 4 KiB for all of a reply's headers.
constexpr size_t kMostStatusBytesInHeaders = 2 << 10;

grpc::Status BadFrame(absl::string_view why) {
  return Refusal(grpc::INVALID_ARGUMENT, "INVALID_BODY", why);
}

// A sender may pad wherever it has flushed.
std::optional<std::string> FromPiecesOfBase64(absl::string_view text) {
  std::string bytes;
  for (std::string piece; !text.empty(); bytes += piece) {
    const size_t end = std::min(text.find_first_not_of('=', text.find('=')), text.size());
    if (!absl::Base64Unescape(text.substr(0, end), &piece)) return std::nullopt;
    text.remove_prefix(end);
  }
  return bytes;
}

HttpHeaders TrailersOf(const grpc::Status& status) {
  if (status.ok()) return {{"grpc-status", "0"}};
  const v1::Error error = ErrorOf(status);
  std::string message;
  for (const char letter : error.message()) message += letter == '%' ? "%25" : std::string{letter};
  return {{"grpc-status", absl::StrCat(error.code())},
          {"grpc-message", message},
          {"grpc-status-details-bin", absl::Base64Escape(error.SerializeAsString())}};
}

class GrpcWebDialect final : public Dialect {
 public:
  GrpcWebDialect(bool reads_text, bool writes_text, std::string codec)
      : reads_text_(reads_text), writes_text_(writes_text), codec_(std::move(codec)) {}

  grpc::Status ReadRequest(const HttpRequest& request,
                           google::protobuf::Message& message) const override {
    if (!IsJson() && !codec_.empty() && codec_ != "+proto") {
      return Refusal(grpc::UNIMPLEMENTED, "INVALID_BODY",
                     "the content type ends in +proto, +json or nothing, not " + Quote(codec_));
    }
    const std::optional<std::string> frame =
        reads_text_ ? FromPiecesOfBase64(request.body) : request.body;
    if (!frame) return BadFrame("the body is no base64, as its content type says");
    if (frame->size() < kFramePrefixBytes) return BadFrame("the body holds no frame of gRPC-Web");
    if (frame->front() == kCompressedFrame) {
      return Refusal(grpc::UNIMPLEMENTED, "INVALID_BODY",
                     "a frame cannot be compressed; compress the body, with Content-Encoding");
    }
    const std::string payload = frame->substr(kFramePrefixBytes);
    if (!frame->starts_with(PrefixOf(kDataFrame, payload)))
      return BadFrame("the body must be one whole frame of gRPC-Web, with the request in it");
    if (IsJson()) return ReadJson(payload, message);
    if (message.ParseFromString(payload)) return grpc::Status::OK;
    return BadFrame(absl::StrCat("the frame holds no ", message.GetDescriptor()->name()));
  }

  HttpReply Refuse(const grpc::Status& status) const override {
    if (std::string ending = Ending(status); ending.size() > kMostStatusBytesInHeaders)
      return {200, MediaType(), std::move(ending)};
    return {200, MediaType(), "", TrailersOf(status)};
  }

  HttpReply Reply(const Type& type, const std::string& message) const override {
    return {200, MediaType(), Event(type, message) + Ending(grpc::Status::OK)};
  }

  // The protocol has nothing that could be sent just to break a silence.
  HttpReply StreamHead() const override { return {200, MediaType()}; }

  std::string Event(const Type& type, const std::string& message) const override {
    return Frame(kDataFrame, IsJson() ? client::JsonOf(*NewMessage(type, message)) : message);
  }

  std::string Ending(const grpc::Status& status) const override {
    std::string lines;
    for (const auto& [name, value] : TrailersOf(status))
      absl::StrAppend(&lines, name, ":", value, "\r\n");
    return Frame(kTrailerFrame, lines);
  }

 private:
  static std::string PrefixOf(char flags, const std::string& payload) {
    std::string prefix = {flags};
    for (const int shift : {24, 16, 8, 0}) prefix += static_cast<char>(payload.size() >> shift);
    return prefix;
  }

  std::string Frame(char flags, const std::string& payload) const {
    const std::string frame = PrefixOf(flags, payload) + payload;
    return writes_text_ ? absl::Base64Escape(frame) : frame;
  }

  bool IsJson() const { return codec_ == "+json"; }
  std::string MediaType() const {
    return absl::StrCat(writes_text_ ? kTextType : kBinaryType, IsJson() ? "+json" : "+proto");
  }

  const bool reads_text_;
  const bool writes_text_;
  const std::string codec_;  // What follows the name of the protocol in the content type.
};

}  // namespace

std::unique_ptr<Dialect> NewGrpcWebDialect(const HttpRequest& head) {
  const std::string header = absl::AsciiStrToLower(head.Header("content-type"));
  absl::string_view type = absl::string_view(header).substr(0, header.find_first_of("; "));
  const bool is_text = absl::ConsumePrefix(&type, kTextType);
  if (!is_text && !absl::ConsumePrefix(&type, kBinaryType)) return nullptr;
  return std::make_unique<GrpcWebDialect>(
      is_text, is_text || absl::StrContains(head.Header("accept"), kTextType), std::string(type));
}

}  // namespace brett::web
