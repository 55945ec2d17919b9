// The three services. Each only checks and converts; the work is done by code that knows no gRPC.
#pragma once

#include <grpcpp/impl/service_type.h>

#include <memory>

#include "daemon/games/series_host.h"
#include "daemon/search/suggester.h"

namespace brett::daemon {

// The arguments must outlive the services.
std::unique_ptr<grpc::Service> NewRulesService(const Registry& registry, GameHost& host);
std::unique_ptr<grpc::Service> NewGameService(GameHost& host, SeriesHost& series_host);
std::unique_ptr<grpc::Service> NewSuggestionService(const Registry& registry, GameHost& host,
                                                    Suggester& suggester);

}  // namespace brett::daemon
