// Decides who may ask the gateway, and which of its parts answers.
#pragma once

#include <string>

#include "adapters/web/gateway.h"
#include "adapters/web/origins.h"

namespace brett::web {

class Routes final : public HttpService {
 public:
  // `own_authorization` is the token that the gateway was given. It stands in for a missing one,
  // but never for another site's page.
  Routes(Gateway& gateway, Origins origins, std::string own_authorization)
      : gateway_(gateway),
        origins_(std::move(origins)),
        own_authorization_(std::move(own_authorization)) {}

  std::optional<HttpReply> AnswerHead(const HttpRequest& head) override;
  void Answer(const std::shared_ptr<HttpExchange>& exchange) override;
  HttpReply Refuse(Fault fault, const std::string& why) override;
  HttpHeaders HeadersFor(const HttpRequest& head) const override;

 private:
  absl::Status CheckSender(const HttpRequest& head) const;
  std::string AuthorizationFor(const HttpRequest& request) const;

  Gateway& gateway_;
  const Origins origins_;
  const std::string own_authorization_;
};

}  // namespace brett::web
