// The game service, as a board for people needs it.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "adapters/client/client.h"
#include "adapters/client/connection.h"
#include "base/system_random.h"
#include "brett/v1/game_service.grpc.pb.h"

namespace brett::play {

class StoredGames {
 public:
  using Stub = v1::GameService::Stub;

  explicit StoredGames(const client::Connection& connection)
      : connection_(connection), stub_(connection.channel()) {}

  // A change gets a request id, so that trying again is safe.
  template <class Request, class Response>
  absl::StatusOr<Response> Call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                             Response*),
                                Request request) {
    if constexpr (requires { request.request_id(); }) request.set_request_id(RandomId());
    return connection_.Call(stub_, method, request);
  }

  // The same, for the game or series of that name.
  template <class Request, class Response>
  absl::StatusOr<Response> CallOn(const std::string& name,
                                  grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                               Response*),
                                  Request request = {}) {
    request.set_name(name);
    return Call(method, std::move(request));
  }

  // Follows the game until it is over or meets the condition.
  absl::StatusOr<v1::Game> Await(const std::string& name,
                                 const std::function<bool(const v1::Game&)>& condition);

  // The one last played comes first. A series between two rounds stands there with its last.
  // Only the `reach` newest of each kind are looked at, since a daemon may hold a whole site's.
  absl::StatusOr<std::vector<v1::Game>> Unfinished(int reach = 5000);
  // By its name, its id, or the start of an unfinished game's id; the latest if `typed` is empty.
  // The game named `ignored` is not taken for the latest.
  absl::StatusOr<v1::Game> Find(const std::string& typed, const std::string& ignored);

 private:
  const client::Connection& connection_;
  Stub stub_;
};

// As much of the id as a person needs to type.
std::string ShortIdOf(const v1::Game& game);

}  // namespace brett::play
