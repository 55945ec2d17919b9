#include "brett/v1/game_service.grpc.pb.h"
#include "daemon/rpc/convert_stored.h"
#include "daemon/rpc/game_streams.h"

namespace brett::daemon {
namespace {

template <class Request>
History HistoryFor(const Request* request) {
  if constexpr (requires { request->changes_only(); }) {
    if (request->changes_only()) return History::kRecent;
  }
  return History::kWhole;
}

template <class Request>
void Describe(const HostedGame& game, const Request* request, v1::Game& out) {
  HistoryFor(request) == History::kWhole ? ToProto(game, out)
                                         : ToChangeProto(game, game.kept_count, out);
}

template <class Request>
void Describe(const HostedSeries& series, const Request* /*request*/, v1::Series& out) {
  ToProto(series, out);
}

template <class Hosted, class Request, class Message>
absl::Status Reply(const absl::StatusOr<Hosted>& result, const Request* request,
                   Message* response) {
  if (result.ok()) Describe(*result, request, *response);
  return result.status();
}

template <class Hosted, class Request, class Response, class Messages>
absl::Status ReplyWithPage(const absl::StatusOr<Page<Hosted>>& page, const Request* request,
                           Response* response, Messages* items) {
  if (!page.ok()) return page.status();
  for (const Hosted& item : page->items) Describe(item, request, *items->Add());
  response->set_next_page_token(page->next_page_token);
  return absl::OkStatus();
}

template <class Request>
Change ChangeOf(const Request* request, const Caller& caller) {
  Change change = {.name = caller.GameNamed(request->name()),
                   .owner = caller.owner,
                   .history = HistoryFor(request)};
  if (caller.seat) change.seat_name = caller.seat->seat_name;
  if constexpr (requires { request->etag(); }) change.etag = request->etag();
  if constexpr (requires { request->request_id(); }) change.request_id = request->request_id();
  return change;
}

// The colour that a change must be made for, if any.
absl::StatusOr<std::string> PlayerOf(const std::string& asked, const Caller& caller) {
  if (!caller.seat) return asked;
  const std::string& own = caller.seat->colour;
  if (asked.empty() || absl::EqualsIgnoreCase(asked, own)) return own;
  return WithDetail(absl::PermissionDeniedError("this seat plays only " + own),
                    {.reason = "NOT_YOUR_SEAT", .field = "player"});
}

// A watch is a callback method, so that it holds no thread.
class GameService final
    : public v1::GameService::WithCallbackMethod_WatchGame<
          v1::GameService::WithCallbackMethod_WatchGames<v1::GameService::Service>> {
 public:
  explicit GameService(const Backend& backend) : backend_(backend) {}

  grpc::Status CreateGame(grpc::ServerContext* context, const v1::CreateGameRequest* request,
                          v1::Game* response) override {
    return Serve(backend_, context, __func__, [&](const Caller& caller) -> absl::Status {
      BRETT_ASSIGN_OR_RETURN(const NewGame game, FromProto(*request, caller));
      const auto create = [&](Pace& pace) {
        return Reply(games_.Create(game, pace), request, response);
      };
      return IsLight(request->game().position())
                 ? create(unpaced)
                 : RunPaced(backend_, *context, caller, /*needs_store=*/true, create);
    });
  }

  grpc::Status GetGame(grpc::ServerContext* context, const v1::GetGameRequest* request,
                       v1::Game* response) override {
    return ServeGame(backend_, context, __func__, request->name(), [&](const Caller& caller) {
      absl::Status status =
          Reply(games_.GetFor(caller, request->name(), HistoryFor(request)), request, response);
      ShowAs(request->name(), *response);
      return status;
    });
  }

  grpc::Status ListGames(grpc::ServerContext* context, const v1::ListGamesRequest* request,
                         v1::ListGamesResponse* response) override {
    return Serve(backend_, context, __func__, [&](const Caller& caller) -> absl::Status {
      BRETT_ASSIGN_OR_RETURN(const GameFilter filter, FilterOf(*request));
      const PageRequest page = {caller.owner, request->page_size(), request->page_token(),
                                request->newest_first()};
      return ReplyWithPage(games_.List(page, filter, HistoryFor(request)), request, response,
                           response->mutable_games());
    });
  }

  grpc::Status DeleteGame(grpc::ServerContext* context, const v1::DeleteGameRequest* request,
                          google::protobuf::Empty* /*response*/) override {
    return Serve(backend_, context, __func__,
                 [&](const Caller& caller) { return games_.Delete(ChangeOf(request, caller)); });
  }

  grpc::Status RollDie(grpc::ServerContext* context, const v1::RollDieRequest* request,
                       v1::Game* response) override {
    return Act(context, __func__, request, response,
               [&](const Change& change, const std::string& player) {
                 return games_.RollDie(change, request->face(), player, request->overrule());
               });
  }

  grpc::Status ApplyMove(grpc::ServerContext* context, const v1::ApplyMoveRequest* request,
                         v1::Game* response) override {
    return Act(context, __func__, request, response,
               [&](const Change& change, const std::string& player) {
                 return games_.Move(change, request->move(), player);
               });
  }

  grpc::Status UndoMove(grpc::ServerContext* context, const v1::UndoMoveRequest* request,
                        v1::Game* response) override {
    return Serve(backend_, context, __func__, [&](const Caller& caller) {
      return Reply(games_.Undo(ChangeOf(request, caller), request->player()), request, response);
    });
  }

  grpc::Status ResignGame(grpc::ServerContext* context, const v1::ResignGameRequest* request,
                          v1::Game* response) override {
    return Act(context, __func__, request, response,
               [&](const Change& change, const std::string& player) {
                 return games_.Resign(change, player);
               });
  }

  grpc::Status ShareGame(grpc::ServerContext* context, const v1::ShareGameRequest* request,
                         v1::Game* response) override {
    return Serve(backend_, context, __func__, [&](const Caller& caller) {
      absl::Status status =
          Reply(series_.Share(ChangeOf(request, caller), request->colour(), !request->revoke()),
                request, response);
      for (const v1::Seat& seat : response->seats()) {
        if (!seat.seat_name().empty()) backend_.seat_door.Expect(seat.seat_name(), caller.owner);
      }
      return status;
    });
  }

  grpc::ServerWriteReactor<v1::Game>* WatchGame(grpc::CallbackServerContext* context,
                                                const v1::WatchGameRequest* request) override {
    const auto stream =
        Open<Stream<v1::Game>>(backend_, context, __func__, kStreamQueueLength, request->name());
    if (stream->admission().ok()) StartWatch(backend_, stream, *request);
    return stream.get();
  }

  grpc::ServerWriteReactor<v1::WatchGamesResponse>* WatchGames(
      grpc::CallbackServerContext* context, const v1::WatchGamesRequest* request) override {
    const auto stream = Open<Stream<v1::WatchGamesResponse>>(backend_, context, __func__, SIZE_MAX);
    if (stream->admission().ok()) StartWatch(backend_, stream, *request);
    return stream.get();
  }

  grpc::Status CreateSeries(grpc::ServerContext* context, const v1::CreateSeriesRequest* request,
                            v1::Series* response) override {
    return Serve(backend_, context, __func__, [&](const Caller& caller) -> absl::Status {
      BRETT_ASSIGN_OR_RETURN(const NewSeries series, FromProto(*request, caller));
      return Reply(series_.Create(series), request, response);
    });
  }

  grpc::Status GetSeries(grpc::ServerContext* context, const v1::GetSeriesRequest* request,
                         v1::Series* response) override {
    return Serve(backend_, context, __func__, [&](const Caller& caller) {
      return Reply(series_.Get(request->name(), caller.owner), request, response);
    });
  }

  grpc::Status ListSeries(grpc::ServerContext* context, const v1::ListSeriesRequest* request,
                          v1::ListSeriesResponse* response) override {
    return Serve(backend_, context, __func__, [&](const Caller& caller) {
      return ReplyWithPage(series_.List({caller.owner, request->page_size(), request->page_token(),
                                         request->newest_first()}),
                           request, response, response->mutable_series());
    });
  }

  grpc::Status DeleteSeries(grpc::ServerContext* context, const v1::DeleteSeriesRequest* request,
                            google::protobuf::Empty* /*response*/) override {
    return Serve(backend_, context, __func__,
                 [&](const Caller& caller) { return series_.Delete(ChangeOf(request, caller)); });
  }

  grpc::Status StartRound(grpc::ServerContext* context, const v1::StartRoundRequest* request,
                          v1::Game* response) override {
    return Serve(backend_, context, __func__, [&](const Caller& caller) {
      return Reply(series_.StartRound(ChangeOf(request, caller), caller.quota), request, response);
    });
  }

 private:
  // For what a seat may do too: `act(change, player)` gives the game.
  template <class Request, class Action>
  grpc::Status Act(grpc::ServerContext* context, const char* method, const Request* request,
                   v1::Game* response, Action act) {
    return ServeGame(
        backend_, context, method, request->name(), [&](const Caller& caller) -> absl::Status {
          BRETT_ASSIGN_OR_RETURN(const std::string player, PlayerOf(request->player(), caller));
          BRETT_RETURN_IF_ERROR(Reply(act(ChangeOf(request, caller), player), request, response));
          ShowAs(request->name(), *response);
          return absl::OkStatus();
        });
  }

  const Backend backend_;
  GameHost& games_ = backend_.games;
  SeriesHost& series_ = backend_.series;
};

}  // namespace

std::unique_ptr<grpc::Service> NewGameService(const Backend& backend) {
  return std::make_unique<GameService>(backend);
}

}  // namespace brett::daemon
