#include "brett/v1/game_service.grpc.pb.h"
#include "daemon/rpc/convert.h"
#include "daemon/rpc/convert_stored.h"
#include "daemon/rpc/services.h"
#include "daemon/rpc/stream.h"

namespace brett::daemon {
namespace {

template <class Hosted, class Message>
grpc::Status Reply(const absl::StatusOr<Hosted>& result, Message* response) {
  if (result.ok()) ToProto(*result, *response);
  return ToGrpc(result.status());
}

template <class Hosted, class Response, class Messages>
grpc::Status ReplyWithPage(const absl::StatusOr<Page<Hosted>>& page, Response* response,
                           Messages* items) {
  if (!page.ok()) return ToGrpc(page.status());
  for (const Hosted& item : page->items) ToProto(item, *items->Add());
  response->set_next_page_token(page->next_page_token);
  return grpc::Status::OK;
}

template <class Request>
Change ChangeOf(const Request* request) {
  return {request->name(), request->etag(), request->request_id()};
}

class StreamWatcher final : public Watcher {
 public:
  explicit StreamWatcher(std::shared_ptr<Stream<v1::Game>> stream) : stream_(std::move(stream)) {}

  void OnChange(const HostedGame& game) override {
    v1::Game message;
    ToProto(game, message);
    const bool is_over = message.state().has_outcome();
    stream_->Send(std::move(message), game.record.version);
    if (is_over) stream_->End(grpc::Status::OK);
  }

  void OnEnd(const absl::Status& why) override { stream_->End(ToGrpc(why)); }

 private:
  const std::shared_ptr<Stream<v1::Game>> stream_;
};

// A watch is a callback method, so that it holds no thread.
class GameService final
    : public v1::GameService::WithCallbackMethod_WatchGame<v1::GameService::Service> {
 public:
  GameService(GameHost& host, SeriesHost& series_host) : host_(host), series_host_(series_host) {}

  grpc::Status CreateGame(grpc::ServerContext* /*context*/, const v1::CreateGameRequest* request,
                          v1::Game* response) override {
    return Reply(host_.Create(FromProto(*request)), response);
  }

  grpc::Status GetGame(grpc::ServerContext* /*context*/, const v1::GetGameRequest* request,
                       v1::Game* response) override {
    return Reply(host_.Get(request->name()), response);
  }

  grpc::Status ListGames(grpc::ServerContext* /*context*/, const v1::ListGamesRequest* request,
                         v1::ListGamesResponse* response) override {
    return ReplyWithPage(host_.List(request->page_size(), request->page_token()), response,
                         response->mutable_games());
  }

  grpc::Status DeleteGame(grpc::ServerContext* /*context*/, const v1::DeleteGameRequest* request,
                          google::protobuf::Empty* /*response*/) override {
    return ToGrpc(host_.Delete(request->name(), request->etag()));
  }

  grpc::Status RollDie(grpc::ServerContext* /*context*/, const v1::RollDieRequest* request,
                       v1::Game* response) override {
    return Reply(host_.RollDie(ChangeOf(request), request->face(), request->player()), response);
  }

  grpc::Status ApplyMove(grpc::ServerContext* /*context*/, const v1::ApplyMoveRequest* request,
                         v1::Game* response) override {
    return Reply(host_.Move(ChangeOf(request), request->move(), request->player()), response);
  }

  grpc::Status UndoMove(grpc::ServerContext* /*context*/, const v1::UndoMoveRequest* request,
                        v1::Game* response) override {
    return Reply(host_.Undo(ChangeOf(request)), response);
  }

  grpc::Status ResignGame(grpc::ServerContext* /*context*/, const v1::ResignGameRequest* request,
                          v1::Game* response) override {
    return Reply(host_.Resign(ChangeOf(request), request->player()), response);
  }

  grpc::ServerWriteReactor<v1::Game>* WatchGame(grpc::CallbackServerContext* /*context*/,
                                                const v1::WatchGameRequest* request) override {
    const auto stream = Stream<v1::Game>::Create(/*queue_length=*/4);
    const auto watcher = std::make_shared<StreamWatcher>(stream);
    stream->OnClose([this, watcher, name = request->name()] { host_.Unwatch(name, *watcher); });
    if (const absl::Status status = host_.Watch(request->name(), watcher); !status.ok()) {
      watcher->OnEnd(status);
    }
    return stream.get();
  }

  grpc::Status CreateSeries(grpc::ServerContext* /*context*/,
                            const v1::CreateSeriesRequest* request, v1::Series* response) override {
    const absl::StatusOr<NewSeries> series = FromProto(*request);
    return series.ok() ? Reply(series_host_.Create(*series), response) : ToGrpc(series.status());
  }

  grpc::Status GetSeries(grpc::ServerContext* /*context*/, const v1::GetSeriesRequest* request,
                         v1::Series* response) override {
    return Reply(series_host_.Get(request->name()), response);
  }

  grpc::Status ListSeries(grpc::ServerContext* /*context*/, const v1::ListSeriesRequest* request,
                          v1::ListSeriesResponse* response) override {
    return ReplyWithPage(series_host_.List(request->page_size(), request->page_token()), response,
                         response->mutable_series());
  }

  grpc::Status DeleteSeries(grpc::ServerContext* /*context*/,
                            const v1::DeleteSeriesRequest* request,
                            google::protobuf::Empty* /*response*/) override {
    return ToGrpc(series_host_.Delete(request->name(), request->etag()));
  }

  grpc::Status StartRound(grpc::ServerContext* /*context*/, const v1::StartRoundRequest* request,
                          v1::Game* response) override {
    return Reply(series_host_.StartRound(ChangeOf(request)), response);
  }

 private:
  GameHost& host_;
  SeriesHost& series_host_;
};

}  // namespace

std::unique_ptr<grpc::Service> NewGameService(GameHost& host, SeriesHost& series_host) {
  return std::make_unique<GameService>(host, series_host);
}

}  // namespace brett::daemon
