#include "serving/http/server.h"

#include <algorithm>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <future>

#include "base/threads.h"
#include "serving/http/connection.h"
#include "serving/resources.h"
#include "serving/tls_files.h"

namespace brett {
namespace {

constexpr int64_t kMostBytesInBodies = int64_t{256} << 20;
constexpr auto kTimeToFinishReplies = std::chrono::seconds(1);

absl::Status SetUpTls(const AccessOptions& access, boost::asio::ssl::context& tls) {
  BRETT_RETURN_IF_ERROR(
      CheckTlsFiles(access.certificate_file, access.key_file, access.client_ca_file));
  SSL_CTX* const context = tls.native_handle();
  SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
  SSL_CTX_use_certificate_chain_file(context, access.certificate_file.c_str());
  SSL_CTX_use_PrivateKey_file(context, access.key_file.c_str(), SSL_FILETYPE_PEM);
  // Without one, OpenSSL fails the handshake of a caller who resumes a session with a certificate.
  constexpr std::array<unsigned char, 5> kSessionContext = {'b', 'r', 'e', 't', 't'};
  SSL_CTX_set_session_id_context(context, kSessionContext.data(), kSessionContext.size());
  if (!access.client_ca_file.empty()) {
    SSL_CTX_load_verify_locations(context, access.client_ca_file.c_str(), nullptr);
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
  }
  return absl::OkStatus();
}

class AsioServer final : public HttpServer {
 public:
  AsioServer(const Options& options, HttpService& service)
      : address_(options.address),
        site_{service, static_cast<size_t>(
                           std::min(kMostBytesInBodies, Resources::Own().memory_bytes / 16))},
        acceptor_(options.purpose) {}

  ~AsioServer() override {
    acceptor_.Stop();
    boost::asio::post(site_.io, [this] {
      for (HttpConnection* connection : std::set(site_.connections)) connection->CloseWhenIdle();
    });
    keeps_serving_.reset();
    if (!threads_.empty()) served_.get_future().wait_for(kTimeToFinishReplies);
    site_.io.stop();
    workers_.stop();
  }

  absl::Status Serve(const Options& options) {
    if (options.access.HasTls()) {
      BRETT_RETURN_IF_ERROR(
          SetUpTls(options.access, site_.tls.emplace(boost::asio::ssl::context::tls_server)));
    }
    BRETT_ASSIGN_OR_RETURN(const std::vector<int> listeners, address_.Listen());
    acceptor_.Add(listeners, [this](int /*listener*/, int socket) {
      boost::asio::post(site_.io,
                        [this, socket] { std::make_shared<HttpConnection>(site_)->Start(socket); });
    });
    if (options.worker_count > 0) site_.workers = &workers_;
    BRETT_RETURN_IF_ERROR(Employ([this] {
      site_.io.run();
      served_.set_value();
    }));
    for (int i = 0; i < options.worker_count; ++i)
      BRETT_RETURN_IF_ERROR(Employ([this] { workers_.run(); }));
    return acceptor_.Start(nullptr);
  }

  const ListenAddress& address() const override { return address_; }

 private:
  using WorkGuard = boost::asio::executor_work_guard<boost::asio::io_context::executor_type>;

  absl::Status Employ(const std::function<void()>& work) {
    BRETT_ASSIGN_OR_RETURN(std::jthread thread, StartThread(work));
    threads_.push_back(std::move(thread));
    return absl::OkStatus();
  }

  ListenAddress address_;
  HttpSite site_;
  // Asio would make this only for the first connection, when descriptors may have run out.
  const boost::asio::steady_timer keeps_reactor_{site_.io};
  boost::asio::io_context workers_;
  WorkGuard keeps_serving_{site_.io.get_executor()};
  const WorkGuard keeps_working_{workers_.get_executor()};
  std::promise<void> served_;
  std::vector<std::jthread> threads_;
  Acceptor acceptor_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(const Options& options,
                                                              HttpService& service) {
  auto server = std::make_unique<AsioServer>(options, service);
  BRETT_RETURN_IF_ERROR(server->Serve(options));
  return server;
}

}  // namespace brett
