// GET /openapi.json: the gateway's routes, made from the protos and their comments.
#pragma once

#include <string>

namespace brett::web {

// In OpenAPI 3.0. It is made once.
const std::string& OpenApiDocument();

}  // namespace brett::web
