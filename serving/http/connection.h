// One connection of an HTTP server: its requests in turn, their replies, and its time limits.
#pragma once

#include <array>
#include <atomic>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/http/dynamic_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <deque>
#include <set>
#include <utility>

#include "serving/http/messages.h"

namespace brett {

class HttpConnection;

// What a server's connections share.
struct HttpSite {
  HttpService& service;
  size_t room_for_bodies;  // Bytes.
  std::optional<boost::asio::ssl::context> tls;
  std::set<HttpConnection*> connections;  // Those that are open.
  boost::asio::io_context io;  // With no hint of one thread, which would reorder what is posted.
  boost::asio::io_context* workers = &io;
};

// For the thread that runs the site's `io`. It lives as long as it waits for anything.
class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  explicit HttpConnection(HttpSite& site) : site_(site), socket_(site.io), timer_(site.io) {}

  void Start(int descriptor);
  void CloseWhenIdle();

 private:
  class Exchange;
  enum class Stage { kHead, kBody, kAnswering, kStreaming, kClosing, kClosed };
  struct Output {
    std::string bytes;
    std::shared_ptr<void> held;
    size_t written = 0;
  };

  void Enter(Stage stage);
  void SetTimer();
  void AwaitTimeout();
  void OnTimeout();
  void Close();

  void Read();
  void Parse();
  bool ReadHead();
  void OnHead();
  bool TakeRoom(size_t body_bytes);
  void OnBody();
  void Refuse(HttpService::Fault::Kind kind, const std::string& why);

  std::string HeadOf(const HttpReply& reply, bool is_stream) const;
  bool MayBreakSilence() const;
  void BeginStream();
  void Reply(const HttpReply& reply);
  void Send(const std::string& text, std::shared_ptr<void> held);
  void Finish(const HttpReply& reply, const std::string& last_text);
  void EndRequest();
  void Write(std::string bytes, std::shared_ptr<void> held = nullptr);
  void WriteSome();

  HttpSite& site_;
  boost::asio::ip::tcp::socket socket_;
  std::optional<boost::asio::ssl::stream<boost::asio::ip::tcp::socket&>> tls_;
  boost::asio::steady_timer timer_;
  bool is_timer_set_ = false;
  std::chrono::steady_clock::time_point timeout_;
  Stage stage_ = Stage::kHead;
  std::chrono::steady_clock::time_point stage_start_;
  std::atomic<bool> is_closed_ = false;  // For other threads.

  std::array<char, 4096> chunk_{};
  std::string input_;
  bool is_reading_ = false;
  std::deque<Output> output_;

  // These are about the request at hand.
  struct Turn {
    boost::beast::http::request_parser<boost::beast::http::dynamic_body> parser;
    HttpRequest head;
    size_t body_bytes = 0;  // Taken from the site's room.
    bool is_last = true;
    HttpReply stream_head = {.status = 0};
    std::vector<std::function<void()>> on_abandoned;
  };
  std::unique_ptr<Turn> turn_;
  int64_t turn_number_ = 0;
  bool takes_more_ = true;
};

}  // namespace brett
