// The three services. Each only checks and converts; the work is done by code that knows no gRPC.
#pragma once

#include <grpcpp/impl/service_type.h>

#include <memory>

#include "daemon/access/seat_door.h"
#include "daemon/games/series_host.h"
#include "daemon/search/suggester.h"
#include "daemon/telemetry/telemetry.h"
#include "daemon/worker_pool.h"

namespace brett::daemon {

// What the services work with. It must outlive them.
struct Backend {
  const Registry& registry;
  GameHost& games;
  SeriesHost& series;
  Suggester& suggester;
  WorkerPool& workers;
  Gate& gate;
  SeatDoor& seat_door;
  Telemetry& telemetry;
};

std::unique_ptr<grpc::Service> NewRulesService(const Backend& backend);
std::unique_ptr<grpc::Service> NewGameService(const Backend& backend);
std::unique_ptr<grpc::Service> NewSuggestionService(const Backend& backend);

}  // namespace brett::daemon
