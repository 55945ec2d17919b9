#include "daemon/telemetry/metrics_port.h"

#include "serving/http_server.h"

namespace brett::daemon {
namespace {

class HttpMetricsPort final : public MetricsPort {
 public:
  explicit HttpMetricsPort(std::unique_ptr<HttpServer> server) : server_(std::move(server)) {}
  std::string Address() const override { return server_->address().Text(); }

 private:
  const std::unique_ptr<HttpServer> server_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<MetricsPort>> MetricsPort::Open(const ListenAddress& address,
                                                               std::function<std::string()> metrics,
                                                               std::function<bool()> is_serving) {
  auto server = std::make_unique<httplib::Server>();
  server->set_read_timeout(1);
  // Before any body is read.
  server->set_pre_routing_handler(
      [text = std::move(metrics), is_well = std::move(is_serving)](const httplib::Request& request,
                                                                   httplib::Response& response) {
        if (request.path == "/metrics") {
          response.set_content(text(), "text/plain; version=0.0.4");
        } else if (request.path == "/healthz") {
          response.status = is_well() ? 200 : 503;
          response.set_content(response.status == 200 ? "serving\n" : "draining\n", "text/plain");
        } else {
          response.status = 404;
          response.set_content("try /metrics or /healthz\n", "text/plain");
        }
        return httplib::Server::HandlerResponse::Handled;
      });
  BRETT_ASSIGN_OR_RETURN(auto running,
                         HttpServer::Start(std::move(server), address, /*thread_count=*/8));
  return std::make_unique<HttpMetricsPort>(std::move(running));
}

}  // namespace brett::daemon
