// POST /records and below: reads and writes game files, so that no script need know their formats.
#pragma once

#include "serving/http/messages.h"

namespace brett::web {

// Reads syntax only; the API judges the moves.
HttpReply AnswerWithRecords(const HttpRequest& request);

}  // namespace brett::web
