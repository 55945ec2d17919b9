#include "daemon/access/listeners.h"

#include <fcntl.h>
#include <grpcpp/security/server_credentials.h>
#include <sys/file.h>
#include <sys/un.h>
#include <unistd.h>

#include <filesystem>

#include "absl/strings/strip.h"
#include "base/files.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::daemon {

Listeners::~Listeners() {
  for (const int lock : locks_) close(lock);
}

absl::Status Listeners::AddTo(grpc::ServerBuilder& builder,
                              const std::vector<std::string>& addresses,
                              const AccessOptions& access) {
  if (addresses.empty()) return absl::OkStatus();
  auto credentials = grpc::InsecureServerCredentials();
  if (access.HasTls()) {
    BRETT_ASSIGN_OR_RETURN(credentials, certificates_.emplace(access, log_).Watch());
  }
  for (const std::string& address : addresses) {
    Listener& listener = listeners_.emplace_back();
    if (absl::string_view path = address; absl::ConsumePrefix(&path, "unix:")) {
      absl::ConsumePrefix(&path, "//");
      BRETT_RETURN_IF_ERROR(
          WithContext("cannot listen on " + Quote(address), LockSocket(std::string(path))));
      listener.socket = absl::StrCat("unix:", path);
      builder.AddListeningPort(listener.socket, grpc::InsecureServerCredentials());
      continue;
    }
    BRETT_ASSIGN_OR_RETURN(listener.port, ListenAddress::Check(address, MayListenWidely(access)));
    builder.AddListeningPort(listener.port.Text(), credentials, &listener.port.port);
  }
  return absl::OkStatus();
}

// gRPC would take the path away from a daemon that is using it.
absl::Status Listeners::LockSocket(const std::string& path) {
  constexpr size_t kLongest = sizeof(sockaddr_un::sun_path) - 1;
  if (path.empty() || path.size() > kLongest)
    return Invalid("a socket's path has 1 to ", kLongest, " bytes");
  std::error_code ignored;
  if (std::filesystem::exists(path, ignored) && !std::filesystem::is_socket(path, ignored)) {
    return Invalid("it exists and is no socket");
  }
  const std::string lock_path = path + ".lock";
  const int lock = open(lock_path.c_str(), O_CREAT | O_RDWR | O_CLOEXEC | O_NOFOLLOW, 0600);
  if (lock < 0) return FileError(lock_path);
  locks_.push_back(lock);
  return flock(lock, LOCK_EX | LOCK_NB) == 0 ? absl::OkStatus()
                                             : Invalid("another daemon is using it");
}

std::vector<std::string> Listeners::Addresses() const {
  std::vector<std::string> addresses;
  for (const Listener& listener : listeners_) {
    addresses.push_back(listener.socket.empty() ? listener.port.Text() : listener.socket);
  }
  return addresses;
}

}  // namespace brett::daemon
