#include <google/protobuf/util/time_util.h>

#include "brett/v1/game_service.grpc.pb.h"
#include "daemon/rpc/convert.h"
#include "daemon/rpc/services.h"
#include "daemon/rpc/stream.h"

namespace brett::daemon {
namespace {

google::protobuf::Timestamp ToTimestamp(std::chrono::system_clock::time_point time) {
  return google::protobuf::util::TimeUtil::NanosecondsToTimestamp(
      std::chrono::nanoseconds(time.time_since_epoch()).count());
}

void DescribeGame(const HostedGame& game, v1::Game& out) {
  const GameRecord& record = game.record;
  out.set_name(record.name);
  ToProto(record.position, *out.mutable_position());
  ToProto(game.playthrough.state(), *out.mutable_state());
  for (const Seat& seat : record.seats) {
    v1::Seat& added = *out.add_seats();
    added.set_colour(seat.colour);
    added.set_participant(seat.participant);
  }
  out.set_physical_die(record.dice.is_physical);
  for (const std::vector<Roll>& rolls : record.dice.roll_off) {
    v1::RollOffRound& round = *out.add_roll_off();
    for (const Roll& roll : rolls) {
      v1::Roll& added = *round.add_rolls();
      added.set_colour(roll.colour);
      added.set_face(roll.face);
    }
  }
  out.set_etag(EtagOf(record));
  *out.mutable_create_time() = ToTimestamp(record.create_time);
  *out.mutable_update_time() = ToTimestamp(record.update_time);
}

grpc::Status Reply(const absl::StatusOr<HostedGame>& game, v1::Game* response) {
  if (game.ok()) DescribeGame(*game, *response);
  return ToGrpc(game.status());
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
    DescribeGame(game, message);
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
  explicit GameService(GameHost& host) : host_(host) {}

  grpc::Status CreateGame(grpc::ServerContext* /*context*/, const v1::CreateGameRequest* request,
                          v1::Game* response) override {
    NewGame game = {.position = FromProto(request->game().position()),
                    .request_id = request->request_id(),
                    .has_physical_die = request->game().physical_die()};
    if (request->has_seed()) game.seed = request->seed();
    for (const v1::Seat& seat : request->game().seats()) {
      game.seats.push_back({seat.colour(), seat.participant()});
    }
    return Reply(host_.Create(game), response);
  }

  grpc::Status GetGame(grpc::ServerContext* /*context*/, const v1::GetGameRequest* request,
                       v1::Game* response) override {
    return Reply(host_.Get(request->name()), response);
  }

  grpc::Status ListGames(grpc::ServerContext* /*context*/, const v1::ListGamesRequest* request,
                         v1::ListGamesResponse* response) override {
    const absl::StatusOr<GamePage> page = host_.List(request->page_size(), request->page_token());
    if (!page.ok()) return ToGrpc(page.status());
    for (const HostedGame& game : page->games) DescribeGame(game, *response->add_games());
    response->set_next_page_token(page->next_page_token);
    return grpc::Status::OK;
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

 private:
  GameHost& host_;
};

}  // namespace

std::unique_ptr<grpc::Service> NewGameService(GameHost& host) {
  return std::make_unique<GameService>(host);
}

}  // namespace brett::daemon
