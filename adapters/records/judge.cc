#include "adapters/records/judge.h"

#include <map>

#include "absl/strings/str_join.h"
#include "adapters/games/profile.h"
#include "base/status.h"

namespace brett::records {
namespace {

// Far more than any game has, and few enough for one call.
constexpr size_t kMostMoves = 100'000;
constexpr size_t kRoomForDepartures = 16;

std::string RulesWordFor(const Record& record, const std::string& users_word) {
  const games::Profile& users_game = games::ProfileOf(users_word);
  const bool is_left_open =
      users_game.has_formats_without_options && record.rules == users_game.name;
  return record.rules.empty() || is_left_open ? users_word : record.rules;
}

void Accept(v1::ApplyMovesResponse& response, JudgedGame& game) {
  game.record.start = response.position().start();
  game.rules.set_game_type(response.position().rules().game_type());
  game.end = std::move(*response.mutable_state());
  game.record.problem = AdoptVerdict(response.position(), game.end, game.record);
}

// All but a board, which one word cannot hold.
std::string RulesWordOf(const v1::Rules& rules) {
  std::map<std::string, std::string> options(rules.options().begin(), rules.options().end());
  options.erase("board");
  return absl::StrCat(rules.game_type(), options.empty() ? "" : ":",
                      absl::StrJoin(options, ",", absl::PairFormatter("=")));
}

void FillRequest(const JudgedGame& game, v1::ApplyMovesRequest& request) {
  request.set_brief(true);
  *request.mutable_position() = game.EndPosition();
}

bool DropIdleMoves(const v1::Error& error, JudgedGame& game) {
  return error.code() == static_cast<int>(absl::StatusCode::kFailedPrecondition) &&
         games::ProfileOf(game.rules.game_type()).DropIdleMoves(game.record);
}

absl::Status JudgeInPlace(client::Client& client, const std::vector<JudgedGame*>& games) {
  if (games.empty()) return absl::OkStatus();
  v1::BatchApplyMovesRequest request;
  for (const JudgedGame* game : games) FillRequest(*game, *request.add_requests());
  BRETT_ASSIGN_OR_RETURN(v1::BatchApplyMovesResponse response, client.BatchApplyMoves(request));
  std::vector<JudgedGame*> again;
  for (int i = 0; i < response.results_size(); ++i) {
    v1::ApplyMovesResult& result = *response.mutable_results(i);
    if (result.has_response()) {
      Accept(*result.mutable_response(), *games[i]);
    } else if (DropIdleMoves(result.error(), *games[i])) {
      again.push_back(games[i]);
    } else {
      games[i]->record.problem = absl::InvalidArgumentError(result.error().message());
    }
  }
  return JudgeInPlace(client, again);
}

}  // namespace

v1::Position JudgedGame::PositionAfter(size_t move_count) const {
  v1::Position position;
  *position.mutable_rules() = rules;
  position.set_start(record.start);
  position.mutable_moves()->Assign(record.moves.begin(),
                                   record.moves.begin() + static_cast<ptrdiff_t>(move_count));
  return position;
}

Record RecordOf(const v1::Game& game) {
  const v1::Position& position = game.position();
  Record record = {.number = 1,
                   .rules = RulesWordOf(position.rules()),
                   .start = position.start(),
                   .moves = {position.moves().begin(), position.moves().end()}};
  const auto& options = position.rules().options();
  if (options.contains("board")) record.board = options.at("board");
  for (const v1::Seat& seat : game.seats()) record.names[seat.colour()] = seat.participant();
  return record;
}

absl::Status AdoptVerdict(const v1::Position& position, const v1::State& end, Record& record) {
  games::Profile::Ending ending = {end.outcome().reason()};
  for (const v1::ColourResult& result : end.outcome().results()) {
    if (result.has_score()) ending.scores.push_back(result.score());
    ending.counts.push_back(result.count());
  }
  return games::ProfileOf(position.rules().game_type())
      .Adopt({position.moves().begin(), position.moves().end()}, ending, record);
}

absl::StatusOr<std::vector<JudgedGame>> Judge(client::Client& client, std::vector<Record> records,
                                              const std::string& rules_word) {
  std::vector<JudgedGame> games(records.size());
  std::vector<JudgedGame*> readable;
  std::map<std::string, absl::StatusOr<v1::Rules>> known_rules;
  for (size_t i = 0; i < games.size(); ++i) {
    Record& record = games[i].record = std::move(records[i]);
    record.rules = RulesWordFor(record, rules_word);
    if (!known_rules.contains(record.rules))
      known_rules[record.rules] = client::ParseRules(record.rules);
    const absl::StatusOr<v1::Rules>& rules = known_rules[record.rules];
    record.problem.Update(rules.status());
    if (record.moves.size() > kMostMoves + kRoomForDepartures)
      record.problem.Update(Invalid("a game holds at most ", kMostMoves, " moves and rolls"));
    if (!record.problem.ok()) continue;
    games[i].rules = *rules;
    if (!record.board.empty()) (*games[i].rules.mutable_options())["board"] = record.board;
    readable.push_back(&games[i]);
  }
  BRETT_RETURN_IF_ERROR(JudgeInPlace(client, readable));
  return games;
}

absl::StatusOr<JudgedGame> JudgeOne(client::Client& client, Record record,
                                    const std::string& rules_word) {
  BRETT_ASSIGN_OR_RETURN(std::vector<JudgedGame> games,
                         Judge(client, {std::move(record)}, rules_word));
  BRETT_RETURN_IF_ERROR(games[0].record.problem);
  return std::move(games[0]);
}

}  // namespace brett::records
