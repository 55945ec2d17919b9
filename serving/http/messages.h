// What an HTTP server and the service behind it hand each other.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace brett {

struct HttpRequest {
  // Each is the first of that name, or empty. A header's name is in lower case.
  std::string Header(const std::string& name) const { return ValueIn(headers, name); }
  std::string Parameter(const std::string& name) const { return ValueIn(parameters, name); }

  std::string method;
  std::string path;  // Decoded, as are the parameters and the body.
  std::multimap<std::string, std::string> parameters;
  std::map<std::string, std::string> headers;
  std::string body;

 private:
  template <class Values>
  static std::string ValueIn(const Values& values, const std::string& name) {
    return values.contains(name) ? values.lower_bound(name)->second : "";
  }
};

using HttpHeaders = std::vector<std::pair<std::string, std::string>>;

struct HttpReply {
  int status = 200;
  std::string media_type;
  std::string body;
  HttpHeaders headers;
};

// One request, to be answered once. Any thread may call, and no call waits.
class HttpExchange {
 public:
  virtual ~HttpExchange() = default;

  virtual const HttpRequest& request() const = 0;
  // `stop` is called if the caller leaves before the reply has ended.
  virtual void OnAbandoned(std::function<void()> stop) = 0;
  // Runs work that takes long on a thread that serves no connection, unless the caller has left.
  virtual void Offload(std::function<void()> work) = 0;

  // The stream begins with the first Send, or after five silent seconds. It then repeats the body
  // of `head`, if that has one, whenever it has been silent that long.
  virtual void PrepareStream(HttpReply head) = 0;
  // `held` is let go once the text is written, or never will be.
  virtual void Send(std::string text, std::shared_ptr<void> held) = 0;

  // If a stream has begun, it ends with `last_text` instead.
  virtual void Finish(HttpReply reply, std::string last_text) = 0;
};

// Thread-safe.
class HttpService {
 public:
  struct Fault {
    enum class Kind { kMalformed, kBodyTooLarge, kNoRoomForBody };
    Kind kind;
    const HttpRequest& head;  // As much of it as could be read.
  };

  virtual ~HttpService() = default;

  // The reply, if the request's head alone settles it. It must be quick.
  virtual std::optional<HttpReply> AnswerHead(const HttpRequest& head) = 0;
  // Otherwise this follows, once the body is there. It must be quick if that is small.
  virtual void Answer(const std::shared_ptr<HttpExchange>& exchange) = 0;
  virtual HttpReply Refuse(Fault fault, const std::string& why) = 0;
  // What any reply to this request has besides its own. It must be quick.
  virtual HttpHeaders HeadersFor(const HttpRequest& /*head*/) const { return {}; }
};

inline constexpr size_t kMaxHttpBodyBytes = size_t{4} << 20;
// Up to this size a message is converted in well under a millisecond.
inline constexpr size_t kSmallMessageBytes = 8 << 10;

}  // namespace brett
