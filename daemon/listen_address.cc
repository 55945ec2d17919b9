#include "daemon/listen_address.h"

#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/text.h"

namespace brett::daemon {
namespace {

// 0, or the errno that says why `address` cannot be bound.
int TryToBind(const addrinfo& address) {
  const int probe = socket(address.ai_family, address.ai_socktype, address.ai_protocol);
  if (probe < 0) return errno;
  const absl::Cleanup closer = [probe] { close(probe); };
  const int yes = 1;
  setsockopt(probe, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  return bind(probe, address.ai_addr, address.ai_addrlen) == 0 ? 0 : errno;
}

}  // namespace

absl::StatusOr<ListenAddress> ListenAddress::Check(const std::string& text) {
  const auto refuse = [&](absl::string_view why) {
    return absl::InvalidArgumentError(absl::StrCat("cannot listen on ", Quote(text), ": ", why));
  };
  const size_t colon = text.rfind(':');
  ListenAddress address = {.host = text.substr(0, colon)};
  if (colon == std::string::npos || colon == 0 ||
      !absl::SimpleAtoi(text.substr(colon + 1), &address.port) || address.port < 0 ||
      address.port > 65535) {
    return refuse("give HOST:PORT, such as 127.0.0.1:6464");
  }

  const std::string host(absl::StripSuffix(absl::StripPrefix(address.host, "["), "]"));
  const addrinfo hints = {.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  const int failure =
      getaddrinfo(host.c_str(), std::to_string(address.port).c_str(), &hints, &found);
  if (failure != 0) return refuse(gai_strerror(failure));
  const absl::Cleanup freer = [found] { freeaddrinfo(found); };

  int error = EADDRNOTAVAIL;
  for (const addrinfo* each = found; each != nullptr && error != EADDRINUSE; each = each->ai_next) {
    const int result = TryToBind(*each);
    if (error != 0 || result == EADDRINUSE) error = result;
  }
  if (error != 0) return refuse(std::generic_category().message(error));
  return address;
}

}  // namespace brett::daemon
