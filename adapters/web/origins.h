// Which sites' pages may use the gateway through their visitors' browsers.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "serving/http/messages.h"

namespace brett::web {

// As a browser would send it: in lower case, and without a default port or a last "/".
absl::StatusOr<std::string> ParseOrigin(const std::string& text);

class Origins {
 public:
  // A caller that is no browser counts as the gateway's own.
  enum class Site { kOwn, kAllowed };

  // `allowed` are from ParseOrigin.
  Origins(std::vector<std::string> host_names, bool is_loopback, std::vector<std::string> allowed)
      : host_names_(std::move(host_names)),
        is_loopback_(is_loopback),
        allowed_(std::move(allowed)) {}

  // The Host must be localhost, one of the names, or an address: no foreign site can own those,
  // whatever it makes DNS say. With `is_loopback` the address must be on loopback.
  absl::Status CheckHost(const HttpRequest& head) const;

  // Whose page has made the request. An error if it is any other site's.
  absl::StatusOr<Site> SiteOf(const HttpRequest& head) const;

  // What lets an allowed site's page read the reply, whatever that is.
  HttpHeaders HeadersFor(const HttpRequest& head) const;

 private:
  bool Allows(const std::string& origin) const;

  const std::vector<std::string> host_names_;
  const bool is_loopback_;
  const std::vector<std::string> allowed_;
};

// A browser asks this before it lets another site's page send anything but a plain form.
bool IsPreflight(const HttpRequest& head);
HttpReply AnswerPreflight(const HttpRequest& head);

}  // namespace brett::web
