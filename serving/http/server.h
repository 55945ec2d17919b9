// An HTTP/1.1 server. One thread serves all connections, so an idle or slow one costs only memory.
#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "serving/acceptor.h"
#include "serving/http/messages.h"
#include "serving/listen_address.h"

namespace brett {

class HttpServer {
 public:
  struct Options {
    ListenAddress address;
    Acceptor::Purpose purpose;
    AccessOptions access;  // For its TLS files.
    int worker_count = 0;  // For large messages; with none, the one thread does all.
  };

  // `service` must outlive the server, and let go of every exchange before the server ends.
  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(const Options& options,
                                                           HttpService& service);

  // Gives the replies under way a second to be written.
  virtual ~HttpServer() = default;

  // With the port that it really has.
  virtual const ListenAddress& address() const = 0;
};

}  // namespace brett
