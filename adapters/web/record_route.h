// POST /records: the games in a file of any format, as the API's messages.
#pragma once

#include <httplib.h>

#include <string>

namespace brett::web {

// Reads syntax only; the API judges the moves.
void AnswerWithRecords(const httplib::Request& request, const std::string& body,
                       httplib::Response& response);

}  // namespace brett::web
