#include "adapters/web/origins.h"

#include <arpa/inet.h>
#include <re2/re2.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::web {
namespace {

constexpr const char* kBehindProxy =
    "a proxy must pass the browser's Host on (in nginx: proxy_set_header Host $http_host)";

// A tunnel or proxy may change the port.
std::string NameIn(const std::string& host) {
  if (host.starts_with('[')) return host.substr(1, host.find(']') - 1);
  return host.substr(0, host.find(':'));
}

bool IsOwnAddress(const std::string& name, bool is_loopback) {
  in6_addr address{};
  if (inet_pton(AF_INET, name.c_str(), &address) == 1)
    return !is_loopback || name.starts_with("127.");
  return inet_pton(AF_INET6, name.c_str(), &address) == 1 &&
         (!is_loopback || IN6_IS_ADDR_LOOPBACK(&address));
}

// An image, a link or a blind fetch is a GET without an Origin. Its page can hide the Referer, but
// cannot forge it.
std::string OriginOf(const HttpRequest& head) {
  if (head.headers.contains("origin") || head.method == "POST") return head.Header("origin");
  const std::string page = head.Header("referer");
  return page.substr(0, page.find_first_of("/?", page.find("://") + 3));
}

}  // namespace

absl::StatusOr<std::string> ParseOrigin(const std::string& text) {
  if (absl::StrContains(text, '*') || text == "null")
    return Invalid(Quote(text), " would let in sites that you do not know; name each one");
  static const RE2 form(
      R"(([a-z][a-z0-9+.-]*)://([a-z0-9._-]+|\[[0-9a-f:.]+\])(?::(\d{1,5}))?([/?#].*)?)");
  std::string scheme, host, digits, rest;
  int port = 0;
  if (!RE2::FullMatch(absl::AsciiStrToLower(text), form, &scheme, &host, &digits, &rest) ||
      (absl::SimpleAtoi(digits, &port) && (port < 1 || port > 65535))) {
    return Invalid(Quote(text), " is no origin; give a scheme, a host in ASCII and perhaps a port,",
                   " such as https://club.example or http://localhost:8000");
  }
  const bool is_usual =
      digits.empty() || (scheme == "http" && port == 80) || (scheme == "https" && port == 443);
  std::string origin = absl::StrCat(scheme, "://", host, is_usual ? "" : absl::StrCat(":", port));
  if (rest.empty() || rest == "/") return origin;
  return Invalid(Quote(text), " has a path, but a browser tells only the site; give ", origin);
}

absl::Status Origins::CheckHost(const HttpRequest& head) const {
  const std::string name = NameIn(head.Header("host"));
  const auto is_name = [&](const std::string& own) { return absl::EqualsIgnoreCase(own, name); };
  if (is_name("localhost") || std::ranges::any_of(host_names_, is_name) ||
      IsOwnAddress(name, is_loopback_)) {
    return absl::OkStatus();
  }
  return Invalid("the Host ", Quote(name),
                 " is foreign; if it is this server's name, give it with --host, and ",
                 kBehindProxy);
}

absl::StatusOr<Origins::Site> Origins::SiteOf(const HttpRequest& head) const {
  const std::string host = head.Header("host");
  const std::string origin = OriginOf(head);
  const std::string relation = head.Header("sec-fetch-site");
  const bool may_be_own = relation != "cross-site" && relation != "same-site";
  if (may_be_own && (origin.empty() || origin == "http://" + host || origin == "https://" + host))
    return Site::kOwn;
  if (Allows(origin)) return Site::kAllowed;
  if (origin.empty()) {
    return Invalid("this comes from another site's page, which does not say whose it is; a site ",
                   "given with --allow-origin must send an Origin or a Referer");
  }
  return Invalid("the Origin ", Quote(origin), " is foreign to the Host ", Quote(host),
                 "; another site must be given with --allow-origin, ", kBehindProxy,
                 ", and its name be given with --host");
}

HttpHeaders Origins::HeadersFor(const HttpRequest& head) const {
  const std::string origin = head.Header("origin");
  if (!Allows(origin)) return {{"Vary", "Origin"}};
  // There are no cookies, but a browser counts its certificate for mutual TLS as a credential.
  return {{"Vary", "Origin"},
          {"Access-Control-Allow-Origin", origin},
          {"Access-Control-Allow-Credentials", "true"},
          {"Access-Control-Expose-Headers",
           "grpc-status, grpc-message, grpc-status-details-bin, www-authenticate"}};
}

bool Origins::Allows(const std::string& origin) const {
  return std::ranges::find(allowed_, origin) != allowed_.end();
}

bool IsPreflight(const HttpRequest& head) {
  return head.method == "OPTIONS" && head.headers.contains("origin") &&
         head.headers.contains("access-control-request-method");
}

HttpReply AnswerPreflight(const HttpRequest& head) {
  HttpReply reply = {.status = 204,
                     .headers = {{"Access-Control-Allow-Methods", "GET, POST"},
                                 {"Access-Control-Max-Age", "7200"},
                                 {"Vary", "Access-Control-Request-Headers"}}};
  // Clients and tracers add headers of their own, which the gateway ignores.
  if (const std::string wanted = head.Header("access-control-request-headers"); !wanted.empty())
    reply.headers.emplace_back("Access-Control-Allow-Headers", Printable(wanted));
  if (head.Header("access-control-request-private-network") == "true")
    reply.headers.emplace_back("Access-Control-Allow-Private-Network", "true");
  return reply;
}

}  // namespace brett::web
