// /picture.svg: what `brett convert --to svg` draws, of a position, a file or a stored game.
#pragma once

#include <memory>
#include <string>

#include "adapters/web/gateway.h"

namespace brett::web {

// `authorization` is what the daemon is shown.
void AnswerWithPicture(Gateway& gateway, const std::shared_ptr<HttpExchange>& exchange,
                       const std::string& authorization);

}  // namespace brett::web
