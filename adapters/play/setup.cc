#include "adapters/play/setup.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "adapters/cli/input.h"
#include "base/plain_text.h"
#include "base/text.h"

namespace brett::play {
namespace {

// A fair game for somebody who knows the rules.
constexpr const char* kDefaultLevel = "4";

v1::Limits DefaultAi(const client::SearchOptions& search) {
  v1::Limits limits = client::LimitsFor(search);
  if (search.level.empty() && search.depth == 0 && search.node_count == 0 && !search.seconds)
    limits.set_level(kDefaultLevel);
  return limits;
}

absl::StatusOr<v1::Seat> ParseSeat(const std::string& typed, const client::SearchOptions& search) {
  BRETT_ASSIGN_OR_RETURN(const std::string decoded, DecodeText(typed));
  absl::string_view who = absl::StripAsciiWhitespace(decoded);
  v1::Seat seat;
  if (const size_t equals = who.find('='); equals != absl::string_view::npos) {
    seat.set_colour(std::string(who.substr(0, equals)));
    who.remove_prefix(equals + 1);
  }
  if (absl::EqualsIgnoreCase(who, "ai")) {
    *seat.mutable_ai() = DefaultAi(search);
  } else if (absl::StartsWithIgnoreCase(who, "ai:")) {
    seat.mutable_ai()->set_level(
        absl::EqualsIgnoreCase(who, "ai:best") ? "" : std::string(who.substr(3)));
  } else {
    seat.set_participant(std::string(who));
  }
  return seat;
}

// The seats that are left over go to the AI.
absl::StatusOr<std::vector<v1::Seat>> SeatsFor(const PlayOptions& options, int colour_count) {
  std::vector<std::string> typed = options.seats;
  if (typed.empty()) typed.emplace_back("You");
  while (std::ssize(typed) < colour_count) typed.emplace_back("ai");
  std::vector<v1::Seat> seats;
  for (const std::string& word : typed) {
    BRETT_ASSIGN_OR_RETURN(seats.emplace_back(), ParseSeat(word, options.client.search));
  }
  const auto ai_count = std::ranges::count_if(seats, &v1::Seat::has_ai);
  for (int number = 0; v1::Seat & seat : seats) {
    if (seat.has_ai())
      seat.set_participant(ai_count == 1 ? "Brett" : absl::StrCat("Brett ", ++number));
  }
  return seats;
}

absl::StatusOr<v1::Position> StartOf(const PlayOptions& options, client::Client& daemon) {
  v1::Position position;
  BRETT_ASSIGN_OR_RETURN(*position.mutable_rules(), client::ParseRules(options.client.rules));
  cli::InputOptions input = options.input;
  if (input.words.empty()) return position;
  input.number = std::max(input.number, 1);
  BRETT_RETURN_IF_ERROR(cli::ForEachGame(daemon, input, options.client.rules,
                                         [&](const records::JudgedGame& game, bool /*is_alone*/) {
                                           position = game.EndPosition();
                                           return game.record.problem;
                                         }));
  return position;
}

template <class Request, class Wanted>
void FillCommon(const PlayOptions& options, const std::vector<v1::Seat>& seats, Request& request,
                Wanted& wanted) {
  wanted.mutable_seats()->Add(seats.begin(), seats.end());
  wanted.set_physical_die(options.has_real_die);
  if (options.client.search.seed) request.set_seed(*options.client.search.seed);
}

}  // namespace

absl::StatusOr<v1::Game> StartGame(const PlayOptions& options, client::Client& daemon,
                                   StoredGames& games) {
  BRETT_ASSIGN_OR_RETURN(const v1::Position position, StartOf(options, daemon));
  BRETT_ASSIGN_OR_RETURN(const v1::Board board, daemon.GetBoard(position.rules()));
  BRETT_ASSIGN_OR_RETURN(const std::vector<v1::Seat> seats,
                         SeatsFor(options, board.colours_size()));
  if (options.round_count == 0) {
    v1::CreateGameRequest request;
    FillCommon(options, seats, request, *request.mutable_game());
    *request.mutable_game()->mutable_position() = position;
    return games.Call(&StoredGames::Stub::CreateGame, request);
  }
  v1::CreateSeriesRequest request;
  FillCommon(options, seats, request, *request.mutable_series());
  *request.mutable_series()->mutable_rules() = position.rules();
  request.mutable_series()->set_round_count(options.round_count);
  BRETT_ASSIGN_OR_RETURN(const v1::Series series,
                         games.Call(&StoredGames::Stub::CreateSeries, request));
  return games.CallOn(series.name(), &StoredGames::Stub::StartRound);
}

absl::StatusOr<v1::Game> StartRematch(const v1::Game& earlier, StoredGames& games) {
  v1::CreateGameRequest request;
  v1::Game& game = *request.mutable_game() = earlier;
  game.mutable_position()->clear_moves();
  // The roll-off wrote its winner there.
  if (!earlier.roll_off().empty())
    game.mutable_position()->mutable_rules()->mutable_options()->erase("first");
  return games.Call(&StoredGames::Stub::CreateGame, request);
}

}  // namespace brett::play
