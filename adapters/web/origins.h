// Keeps other sites' pages from using the gateway through the user's browser.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"

namespace brett::web {

// The Host must be localhost, one of `names`, or an address: no foreign site can own those,
// whatever it makes DNS say. With `is_loopback` the address must be on loopback. An Origin must be
// that Host.
absl::Status CheckOrigin(const std::string& host, const std::string& origin,
                         const std::vector<std::string>& names, bool is_loopback);

}  // namespace brett::web
