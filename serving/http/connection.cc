#include "serving/http/connection.h"

#include <netinet/tcp.h>

#include <boost/asio/post.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/http/status.hpp>
#include <boost/url/parse.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "serving/http/content_coding.h"

namespace brett {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using ErrorCode = boost::system::error_code;
using Clock = std::chrono::steady_clock;
using FaultKind = HttpService::Fault::Kind;

constexpr auto kTimeForHead = std::chrono::seconds(75);
constexpr auto kTimeForBody = std::chrono::minutes(5);
constexpr auto kLongestStall = std::chrono::seconds(30);
constexpr auto kLongestSilence = std::chrono::seconds(5);
constexpr auto kTimeToHangUp = std::chrono::seconds(5);
constexpr int kSecondsBetweenProbes = 30;
constexpr size_t kMaxHeadBytes = 32 << 10;
constexpr size_t kLeastBytesToCompress = 1 << 10;

// Compresses it, if the caller takes that.
HttpReply Packed(HttpReply reply, const HttpRequest& request) {
  if (reply.body.size() < kLeastBytesToCompress ||
      !absl::StrContains(request.Header("accept-encoding"), "gzip")) {
    return reply;
  }
  reply.body = Gzip(reply.body);
  reply.headers.insert(reply.headers.end(),
                       {{"Content-Encoding", "gzip"}, {"Vary", "Accept-Encoding"}});
  return reply;
}

// Browsers and curl send some bytes as they are, which a URL may hold only when they are encoded.
std::string EncodedTarget(boost::beast::string_view target) {
  std::string encoded;
  for (size_t i = 0; i < target.size(); ++i) {
    const char byte = target[i];
    const bool has_digits = i + 2 < target.size() && absl::ascii_isxdigit(target[i + 1]) &&
                            absl::ascii_isxdigit(target[i + 2]);
    const bool is_stray = byte == '%' && !has_digits;
    if (!is_stray && absl::ascii_isgraph(byte) && !absl::StrContains("\"#<>[\\]^`{|}", byte)) {
      encoded += byte;
    } else {
      absl::StrAppend(&encoded, "%", absl::Hex(static_cast<uint8_t>(byte), absl::kZeroPad2));
    }
  }
  return encoded;
}

}  // namespace

// The service's end of a request. It hands each call over to the connection's thread.
class HttpConnection::Exchange final : public HttpExchange,
                                       public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(std::shared_ptr<HttpConnection> connection, HttpRequest request)
      : connection_(std::move(connection)),
        number_(connection_->turn_number_),
        request_(std::move(request)) {}

  void Begin() {
    HttpService& service = connection_->site_.service;
    absl::StatusOr<std::string> body = Decompress(request_.Header("content-encoding"),
                                                  std::move(request_.body), kMaxHttpBodyBytes);
    if (!body.ok()) {
      const auto fault =
          absl::IsOutOfRange(body.status()) ? FaultKind::kBodyTooLarge : FaultKind::kMalformed;
      return Finish(service.Refuse({fault, request_}, std::string(body.status().message())), "");
    }
    request_.body = *std::move(body);
    if (request_.headers.contains("content-encoding"))
      Post([size = request_.body.size()](HttpConnection& own) { own.TakeRoom(size); });
    service.Answer(shared_from_this());
  }

  const HttpRequest& request() const override { return request_; }

  void OnAbandoned(std::function<void()> stop) override {
    Post([stop](HttpConnection& own) { own.turn_->on_abandoned.push_back(stop); }, stop);
  }

  void Offload(std::function<void()> work) override {
    asio::post(*connection_->site_.workers, [own = connection_, run = std::move(work)] {
      if (!own->is_closed_) run();
    });
  }

  void PrepareStream(HttpReply head) override {
    Post([kept = std::move(head)](HttpConnection& own) {
      own.turn_->stream_head = kept;
      own.SetTimer();
    });
  }

  void Send(std::string text, std::shared_ptr<void> held) override {
    Post([sent = std::move(text), kept = std::move(held)](HttpConnection& own) {
      own.Send(sent, kept);
    });
  }

  void Finish(HttpReply reply, std::string last_text) override {
    Post([packed = Packed(std::move(reply), request_),
          last = std::move(last_text)](HttpConnection& own) {
      own.Finish(packed, last);
      own.Parse();
    });
  }

 private:
  // `act` runs if this is still the connection's request, and `otherwise` if it is not.
  void Post(std::function<void(HttpConnection&)> act, std::function<void()> otherwise = nullptr) {
    asio::post(connection_->site_.io, [own = connection_, number = number_, run = std::move(act),
                                       run_instead = std::move(otherwise)] {
      if (own->turn_ != nullptr && own->turn_number_ == number) return run(*own);
      if (run_instead) run_instead();
    });
  }

  const std::shared_ptr<HttpConnection> connection_;
  const int64_t number_;
  HttpRequest request_;
};

void HttpConnection::Start(int descriptor) {
  // The family matters only for asking about addresses, which nothing does.
  ErrorCode failure;
  socket_.assign(asio::ip::tcp::v6(), descriptor, failure);
  if (failure) {
    close(descriptor);
    return;
  }
  site_.connections.insert(this);
  Enter(Stage::kHead);
  if (!site_.tls) return Read();
  tls_.emplace(socket_, *site_.tls)
      .async_handshake(
          asio::ssl::stream_base::server,
          [this, own = shared_from_this()](ErrorCode error) { error ? Close() : Read(); });
}

void HttpConnection::CloseWhenIdle() {
  takes_more_ = false;
  if (stage_ != Stage::kAnswering && stage_ != Stage::kStreaming && output_.empty()) Close();
}

void HttpConnection::Enter(Stage stage) {
  stage_ = stage;
  stage_start_ = Clock::now();
  SetTimer();
}

void HttpConnection::SetTimer() {
  const Clock::time_point now = Clock::now();
  Clock::time_point end = Clock::time_point::max();
  if (stage_ == Stage::kHead) end = stage_start_ + kTimeForHead;
  if (stage_ == Stage::kBody) end = std::min(stage_start_ + kTimeForBody, now + kLongestStall);
  if (stage_ == Stage::kClosing) end = stage_start_ + kTimeToHangUp;
  if (MayBreakSilence()) end = now + kLongestSilence;
  if (!output_.empty()) end = now + kLongestStall;
  timeout_ = end;
  // Each request moves it on several times, so the timer is left to ring early and be set again.
  if (!is_timer_set_ || end < timer_.expiry()) AwaitTimeout();
}

void HttpConnection::AwaitTimeout() {
  is_timer_set_ = true;
  timer_.expires_at(timeout_);
  timer_.async_wait([this, own = shared_from_this()](ErrorCode error) {
    if (error || stage_ == Stage::kClosed) return;
    is_timer_set_ = false;
    timeout_ <= Clock::now() ? OnTimeout() : AwaitTimeout();
  });
}

void HttpConnection::OnTimeout() {
  output_.empty() && MayBreakSilence() ? Send(turn_->stream_head.body, nullptr) : Close();
}

void HttpConnection::Close() {
  if (std::exchange(stage_, Stage::kClosed) == Stage::kClosed) return;
  is_closed_ = true;
  site_.connections.erase(this);
  // Or OpenSSL would not let the session be resumed.
  if (tls_) SSL_set_shutdown(tls_->native_handle(), SSL_SENT_SHUTDOWN | SSL_RECEIVED_SHUTDOWN);
  ErrorCode ignored;
  socket_.close(ignored);
  timer_.cancel();
  if (const std::unique_ptr<Turn> turn = std::move(turn_)) {
    site_.room_for_bodies += turn->body_bytes;
    for (const auto& stop : turn->on_abandoned) stop();
  }
  for (Output& output : output_) output.held.reset();
}

// It reads on while a request is answered, since that is how it learns that the caller has left.
void HttpConnection::Read() {
  if (is_reading_ || stage_ == Stage::kClosed || input_.size() > 2 * kMaxHeadBytes) return;
  is_reading_ = true;
  const auto on_read = [this, own = shared_from_this()](ErrorCode error, size_t size) {
    is_reading_ = false;
    if (error) return Close();
    if (stage_ != Stage::kClosing) input_.append(chunk_.data(), size);
    if (stage_ == Stage::kBody) SetTimer();
    Parse();
  };
  tls_ ? tls_->async_read_some(asio::buffer(chunk_), on_read)
       : socket_.async_read_some(asio::buffer(chunk_), on_read);
}

void HttpConnection::Parse() {
  // A caller that reads no replies gets no more of them.
  while (((stage_ == Stage::kHead && output_.empty()) || stage_ == Stage::kBody) &&
         !input_.empty()) {
    if (turn_ == nullptr) {
      turn_ = std::make_unique<Turn>();
      turn_->parser.header_limit(kMaxHeadBytes);
      turn_->parser.body_limit(kMaxHttpBodyBytes);
    }
    ErrorCode error;
    input_.erase(0, turn_->parser.put(asio::buffer(input_), error));
    if (error == http::error::need_more && input_.size() <= kMaxHeadBytes) break;
    if (error && stage_ == Stage::kHead) ReadHead();
    if (error == http::error::body_limit) {
      Refuse(FaultKind::kBodyTooLarge, "");
    } else if (error) {
      Refuse(FaultKind::kMalformed, "this is no HTTP request: " + error.message());
    } else {
      stage_ == Stage::kHead ? OnHead() : OnBody();
    }
  }
  Read();
}

// Takes what the parser has so far, and says whether that has a URL.
bool HttpConnection::ReadHead() {
  const auto& message = turn_->parser.get();
  HttpRequest& head = turn_->head;
  head.method = message.method_string();
  for (const auto& field : message)
    head.headers.emplace(absl::AsciiStrToLower(std::string(field.name_string())), field.value());
  const std::string target = EncodedTarget(message.target());
  const auto url = boost::urls::parse_origin_form(target);
  if (!url) return false;
  head.path = url->path();
  for (const auto& parameter : url->params())
    head.parameters.emplace(parameter.key, parameter.value);
  return true;
}

void HttpConnection::OnHead() {
  if (!ReadHead()) return Refuse(FaultKind::kMalformed, "the request's path is no URL");
  const HttpRequest& head = turn_->head;
  const bool is_whole = turn_->parser.is_done();
  if (std::optional<HttpReply> reply = site_.service.AnswerHead(head)) {
    // A body that is not read must not be taken for the next request.
    turn_->is_last = !is_whole || !turn_->parser.get().keep_alive();
    return Reply(Packed(*std::move(reply), head));
  }
  Enter(Stage::kBody);
  if (is_whole) return OnBody();
  if (absl::EqualsIgnoreCase(head.Header("expect"), "100-continue"))
    Write("HTTP/1.1 100 Continue\r\n\r\n");
}

// In place of what the request had. A small body needs none, so large ones cannot shut the rest
// out.
bool HttpConnection::TakeRoom(size_t body_bytes) {
  const size_t wanted = body_bytes > kSmallMessageBytes ? body_bytes : 0;
  if (wanted > site_.room_for_bodies + turn_->body_bytes) return false;
  site_.room_for_bodies += std::exchange(turn_->body_bytes, wanted);
  site_.room_for_bodies -= wanted;
  return true;
}

void HttpConnection::OnBody() {
  auto& message = turn_->parser.get();
  // Until it is unpacked, a packed body counts as the largest.
  const bool is_packed =
      turn_->parser.is_done() && turn_->head.headers.contains("content-encoding");
  const size_t size = is_packed ? kMaxHttpBodyBytes : message.body().size();
  if (!TakeRoom(size)) return Refuse(FaultKind::kNoRoomForBody, "");
  if (!turn_->parser.is_done()) return;

  turn_->is_last = !message.keep_alive();
  HttpRequest request = turn_->head;
  request.body = boost::beast::buffers_to_string(message.body().data());
  message.body() = {};
  const auto exchange = std::make_shared<Exchange>(shared_from_this(), std::move(request));
  Enter(Stage::kAnswering);
  size <= kSmallMessageBytes ? exchange->Begin()
                             : exchange->Offload([exchange] { exchange->Begin(); });
}

void HttpConnection::Refuse(FaultKind kind, const std::string& why) {
  Reply(site_.service.Refuse({kind, turn_->head}, why));
}

std::string HttpConnection::HeadOf(const HttpReply& reply, bool is_stream) const {
  std::string head = absl::StrCat(
      "HTTP/1.1 ", reply.status, " ",
      std::string(http::obsolete_reason(static_cast<http::status>(reply.status))),
      "\r\nConnection: ", turn_->is_last || !takes_more_ ? "close" : "keep-alive", "\r\n");
  if (reply.status != static_cast<int>(http::status::no_content)) {
    absl::StrAppend(&head, "Content-Type: ", reply.media_type, "\r\n",
                    is_stream ? "Transfer-Encoding: chunked"
                              : absl::StrCat("Content-Length: ", reply.body.size()),
                    "\r\n");
  }
  const HttpHeaders shared = site_.service.HeadersFor(turn_->head);
  for (const HttpHeaders* headers : {&shared, &reply.headers}) {
    for (const auto& [name, value] : *headers) absl::StrAppend(&head, name, ": ", value, "\r\n");
  }
  return head + "\r\n";
}

void HttpConnection::Reply(const HttpReply& reply) {
  Write(HeadOf(reply, /*is_stream=*/false) + (turn_->head.method == "HEAD" ? "" : reply.body));
  EndRequest();
}

bool HttpConnection::MayBreakSilence() const {
  return turn_ != nullptr && turn_->stream_head.status != 0 &&
         (stage_ != Stage::kStreaming || !turn_->stream_head.body.empty());
}

void HttpConnection::BeginStream() {
  stage_ = Stage::kStreaming;
  Write(HeadOf(turn_->stream_head, /*is_stream=*/true));
  if (!turn_->stream_head.body.empty()) return;
  // With nothing to send meanwhile, only TCP can find out that the caller has vanished.
  ErrorCode ignored;
  socket_.set_option(asio::socket_base::keep_alive(true), ignored);
  for (const int option : {TCP_KEEPIDLE, TCP_KEEPINTVL})
    setsockopt(socket_.native_handle(), IPPROTO_TCP, option, &kSecondsBetweenProbes, sizeof(int));
}

void HttpConnection::Send(const std::string& text, std::shared_ptr<void> held) {
  if (stage_ != Stage::kStreaming) BeginStream();
  // An empty chunk would end the stream.
  if (text.empty()) return;
  Write(absl::StrCat(absl::Hex(text.size()), "\r\n", text, "\r\n"), std::move(held));
}

void HttpConnection::Finish(const HttpReply& reply, const std::string& last_text) {
  if (stage_ != Stage::kStreaming) return Reply(reply);
  Send(last_text, nullptr);
  Write("0\r\n\r\n");
  EndRequest();
}

void HttpConnection::EndRequest() {
  const std::unique_ptr<Turn> ended = std::move(turn_);
  site_.room_for_bodies += ended->body_bytes;
  ++turn_number_;
  if (ended->is_last) input_.clear();
  Enter(ended->is_last ? Stage::kClosing : Stage::kHead);
}

void HttpConnection::Write(std::string bytes, std::shared_ptr<void> held) {
  output_.push_back({std::move(bytes), std::move(held)});
  if (output_.size() == 1) WriteSome();
}

void HttpConnection::WriteSome() {
  SetTimer();
  const auto on_written = [this, own = shared_from_this()](ErrorCode error, size_t size) {
    if (error || stage_ == Stage::kClosed) return Close();
    output_.front().written += size;
    if (output_.front().written == output_.front().bytes.size()) output_.pop_front();
    if (!output_.empty()) return WriteSome();
    Enter(stage_);
    // Closing at once could reset the connection, and lose the reply, while the caller still sends.
    if (stage_ == Stage::kClosing) socket_.shutdown(asio::socket_base::shutdown_send, error);
    takes_more_ ? Parse() : CloseWhenIdle();
  };
  const auto rest = asio::buffer(output_.front().bytes) + output_.front().written;
  tls_ ? tls_->async_write_some(rest, on_written) : socket_.async_write_some(rest, on_written);
}

}  // namespace brett
