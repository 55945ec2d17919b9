#include "serving/listen_address.h"

#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/text.h"

namespace brett {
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

bool IsLoopback(const addrinfo& address) {
  if (address.ai_family == AF_INET6) {
    return IN6_IS_ADDR_LOOPBACK(&reinterpret_cast<const sockaddr_in6*>(address.ai_addr)->sin6_addr);
  }
  const uint32_t number =
      ntohl(reinterpret_cast<const sockaddr_in*>(address.ai_addr)->sin_addr.s_addr);
  return number >> 24 == IN_LOOPBACKNET;
}

}  // namespace

std::string ListenAddress::BareHost() const {
  return std::string(absl::StripSuffix(absl::StripPrefix(host, "["), "]"));
}

absl::StatusOr<ListenAddress> ListenAddress::Check(const std::string& text, bool may_be_wide) {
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

  const addrinfo hints = {.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  const int failure =
      getaddrinfo(address.BareHost().c_str(), std::to_string(address.port).c_str(), &hints, &found);
  if (failure != 0) return refuse(gai_strerror(failure));
  const absl::Cleanup freer = [found] { freeaddrinfo(found); };

  for (const addrinfo* each = found; each != nullptr; each = each->ai_next) {
    if (!IsLoopback(*each)) address.is_loopback = false;
  }
  if (!address.is_loopback && !may_be_wide) {
    return refuse("beyond loopback, give --tls-cert, --tls-key and --tokens, or else --insecure");
  }

  int error = EADDRNOTAVAIL;
  for (const addrinfo* each = found; each != nullptr && error != EADDRINUSE; each = each->ai_next) {
    const int result = TryToBind(*each);
    if (error != 0 || result == EADDRINUSE) error = result;
  }
  if (error != 0) return refuse(std::generic_category().message(error));
  return address;
}

}  // namespace brett
