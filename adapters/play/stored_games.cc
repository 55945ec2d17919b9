#include "adapters/play/stored_games.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "base/text.h"

namespace brett::play {
namespace {

constexpr size_t kRandomIdLength = 32;
constexpr size_t kShortIdLength = 6;

std::string IdOf(const v1::Game& game) { return game.name().substr(game.name().find('/') + 1); }

// Gives `take` page after page, newest first. It says how many items each held.
template <class Method, class Request, class Take>
absl::Status ListNewest(StoredGames& games, Method method, Request request, int count,
                        const Take& take) {
  request.set_newest_first(true);
  do {
    request.set_page_size(count);
    BRETT_ASSIGN_OR_RETURN(const auto page, games.Call(method, request));
    count -= take(page);
    request.set_page_token(page.next_page_token());
  } while (count > 0 && !request.page_token().empty());
  return absl::OkStatus();
}

bool IsBetweenRounds(const v1::Series& series) {
  return series.winners().empty() && !series.rounds().empty() &&
         series.rounds().rbegin()->has_outcome();
}

}  // namespace

absl::StatusOr<v1::Game> StoredGames::Await(const std::string& name,
                                            const std::function<bool(const v1::Game&)>& condition) {
  v1::WatchGameRequest request;
  request.set_name(name);
  v1::Game game;
  BRETT_RETURN_IF_ERROR(connection_.Attempt(/*patience=*/0, [&](grpc::ClientContext& context) {
    const auto reader = stub_.WatchGame(&context, request);
    bool is_met = false;
    while (!is_met && reader->Read(&game)) is_met = condition(game);
    if (is_met) context.TryCancel();
    const grpc::Status status = reader->Finish();
    return is_met ? grpc::Status::OK : status;
  }));
  return game;
}

absl::StatusOr<std::vector<v1::Game>> StoredGames::Unfinished(int reach) {
  std::vector<v1::Game> games;
  v1::ListGamesRequest active;
  active.set_status(v1::GAME_STATUS_ACTIVE);
  BRETT_RETURN_IF_ERROR(ListNewest(*this, &Stub::ListGames, active, reach, [&](const auto& page) {
    games.insert(games.end(), page.games().begin(), page.games().end());
    return page.games_size();
  }));

  std::vector<std::string> last_rounds;
  const auto take_series = [&](const v1::ListSeriesResponse& page) {
    for (const v1::Series& series : page.series()) {
      if (IsBetweenRounds(series)) last_rounds.push_back(series.rounds().rbegin()->game_name());
    }
    return page.series_size();
  };
  BRETT_RETURN_IF_ERROR(
      ListNewest(*this, &Stub::ListSeries, v1::ListSeriesRequest(), reach, take_series));
  for (const std::string& name : last_rounds) {
    BRETT_ASSIGN_OR_RETURN(games.emplace_back(), CallOn(name, &Stub::GetGame));
  }
  std::ranges::stable_sort(games, std::greater(), [](const v1::Game& game) {
    return std::pair(game.update_time().seconds(), game.update_time().nanos());
  });
  return games;
}

absl::StatusOr<v1::Game> StoredGames::Find(const std::string& typed, const std::string& ignored) {
  const std::string text = Printable(typed);
  if (absl::StrContains(text, '/')) return CallOn(text, &Stub::GetGame);
  absl::StatusOr<v1::Game> exact = CallOn("games/" + text, &Stub::GetGame);
  if (!absl::IsNotFound(exact.status())) return exact;

  BRETT_ASSIGN_OR_RETURN(std::vector<v1::Game> games, Unfinished());
  std::erase_if(games, [&](const v1::Game& game) {
    return text.empty() ? game.name() == ignored : !IdOf(game).starts_with(text);
  });
  if (games.size() == 1 || (text.empty() && !games.empty())) return games.front();
  if (text.empty()) return Invalid("there is no unfinished game");
  return Invalid(games.empty() ? "no" : "more than one",
                 " unfinished game has an id that begins with ", Quote(text));
}

std::string ShortIdOf(const v1::Game& game) {
  if (!game.name().starts_with("games/")) return game.name();
  const std::string id = IdOf(game);
  return id.size() == kRandomIdLength ? id.substr(0, kShortIdLength) : id;
}

}  // namespace brett::play
