// An httplib server that listens on a thread of its own.
#pragma once

#include <httplib.h>

#include <atomic>
#include <memory>
#include <thread>

#include "base/status.h"
#include "base/text.h"
#include "serving/listen_address.h"

namespace brett {

// Destroying it waits for the requests under way.
class HttpServer {
 public:
  // Each connection takes one of the threads.
  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(std::unique_ptr<httplib::Server> server,
                                                           ListenAddress address,
                                                           size_t thread_count) {
    server->new_task_queue = [thread_count] { return new httplib::ThreadPool(thread_count); };
    // httplib would take the unread body of a refused request for the next request.
    server->set_keep_alive_max_count(1);
    // A silent connection holds its thread, and the server's end, for this many seconds.
    server->set_keep_alive_timeout(2);
    server->set_tcp_nodelay(true);
    const auto socket = std::make_shared<int>();
    // httplib's own choice, SO_REUSEPORT, would let two servers share the port without a word.
    server->set_socket_options([socket](int made) {
      const int yes = 1;
      setsockopt(*socket = made, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    const bool is_bound = address.port == 0
                              ? (address.port = server->bind_to_any_port(address.BareHost())) > 0
                              : server->bind_to_port(address.BareHost(), address.port);
    if (!is_bound) return absl::UnavailableError("cannot listen on " + Quote(address.Text()));
    listen(*socket, SOMAXCONN);  // Debian's httplib lets only five connections wait.
    return std::make_unique<HttpServer>(std::move(server), std::move(address));
  }

  HttpServer(std::unique_ptr<httplib::Server> server, ListenAddress address)
      : server_(std::move(server)), address_(std::move(address)), thread_([this] {
          server_->listen_after_bind();
          has_ended_ = true;
        }) {}

  ~HttpServer() {
    // It would miss a stop that came before its start.
    while (!server_->is_running() && !has_ended_) std::this_thread::yield();
    server_->stop();
  }

  const ListenAddress& address() const { return address_; }

 private:
  const std::unique_ptr<httplib::Server> server_;
  const ListenAddress address_;
  std::atomic<bool> has_ended_ = false;
  std::jthread thread_;
};

}  // namespace brett
