#include "daemon/rpc/launch.h"

#include "daemon/games/archive.h"

namespace brett::daemon {

Started StartSearch(const Backend& backend, SuggestionTask task, Playthrough game,
                    bool wants_interims, const std::function<void(v1::SuggestMoveResponse)>& send) {
  task.game = std::make_shared<const Playthrough>(std::move(game));
  task.on_final = [send, searched = task.game](const Suggestion& suggestion) {
    v1::SuggestMoveResponse response;
    ToProto(suggestion, *searched, response);
    send(std::move(response));
  };
  if (wants_interims) task.on_interim = task.on_final;
  return backend.suggester.Start(std::move(task));
}

void Launch::FromPosition(const v1::Position& position) const {
  if (!IsLight(position)) return ReplayInTurn(FromProto(position));
  absl::StatusOr<Playthrough> game = Playthrough::Replay(backend_.registry, FromProto(position));
  Follow(game.ok() ? begin_(*std::move(game)) : game.status());
}

void Launch::FromStore(const std::string& name, History history) const {
  PostWork(backend_.workers, owner_, errand_, [*this, name, history]() -> absl::Status {
    BRETT_ASSIGN_OR_RETURN(HostedGame game, backend_.games.Get(name, owner_, history));
    game.parts.empty() ? Follow(begin_(std::move(game.playthrough)))
                       : ReplayInTurn(WholePosition(game));
    return absl::OkStatus();
  });
}

void Launch::ReplayInTurn(Position position) const {
  ReplayTask task = replay_;
  task.work = [*this, own = std::move(position)](Pace& pace) -> absl::Status {
    BRETT_ASSIGN_OR_RETURN(Playthrough game, Replay(backend_.registry, own, pace));
    Follow(begin_(std::move(game)));
    return absl::OkStatus();
  };
  task.on_end = [errand = errand_](const absl::Status& status) {
    if (!status.ok()) errand->End(status);
  };
  Follow(backend_.suggester.StartReplay(std::move(task)));
}

void Launch::Follow(const Started& job) const {
  if (!job.ok()) return errand_->End(job.status());
  errand_->OnClose([ticket = *job] { ticket->Cancel(); });
}

}  // namespace brett::daemon
