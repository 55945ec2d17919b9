// /brett.v1.Service/Method: any method of the API, in whichever dialect the caller speaks.
#pragma once

#include <memory>
#include <string>

#include "adapters/web/gateway.h"

namespace brett::web {

// `authorization` is what the daemon is shown.
void AnswerWithMethod(Gateway& gateway, const std::shared_ptr<HttpExchange>& exchange,
                      const std::string& authorization);

}  // namespace brett::web
