#include "adapters/client/judge.h"

#include <algorithm>
#include <map>

#include "absl/strings/match.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::client {
namespace {

using records::Record;
using records::Result;

// Far more than any game has, and few enough for one call.
constexpr size_t kMostMoves = 100'000;

// Othello's own formats say nothing of how empty squares count, so the user's choice stands.
std::string RulesWordFor(const Record& record, const std::string& users_word) {
  const bool is_users_game =
      record.rules == "othello" && absl::StartsWithIgnoreCase(users_word, "othello");
  return record.rules.empty() || is_users_game ? users_word : record.rules;
}

// Takes over the moves with every pass, and checks that each fell to the colour that the file
// names.
absl::Status AdoptMoves(v1::Position& judged, Record& record) {
  std::vector<std::string> moves;
  std::vector<double> seconds;
  moves.reserve(judged.moves_size());
  size_t given = 0;
  for (std::string& move : *judged.mutable_moves()) {
    const bool is_given =
        move != "pass" || (given < record.moves.size() && record.moves[given] == "pass");
    const bool is_blacks = (moves.size() % 2 == 0) == record.BlackBegins();
    if (is_given && given < record.movers.size() && (record.movers[given] == 'b') != is_blacks) {
      return Invalid("move ", given + 1, ", ", Quote(move), ", is marked as ",
                     is_blacks ? "White" : "Black", "'s, but the turn is ",
                     is_blacks ? "Black" : "White", "'s");
    }
    if (!record.move_seconds.empty()) seconds.push_back(is_given ? record.move_seconds[given] : 0);
    if (is_given) ++given;
    moves.push_back(std::move(move));
  }
  record.moves = std::move(moves);
  record.move_seconds = std::move(seconds);
  record.movers.clear();
  return absl::OkStatus();
}

// The board's verdict replaces a result that says less, or that leaves out the empty squares. Any
// other stands: there may have been komi, or a fallen flag.
void CompleteResult(const v1::Outcome& outcome, Result& result) {
  if (outcome.results_size() != 2 || !outcome.results(0).has_score()) return;
  const Result shown = Result::Of(outcome.results(0).score() - outcome.results(1).score());
  const int disc_margin = outcome.results(0).count() - outcome.results(1).count();
  const bool agrees =
      result.winner == Result::Winner::kUnknown ||
      (result.winner == shown.winner && result.black_margin.value_or(disc_margin) == disc_margin);
  if (agrees && result.ending == Result::Ending::kPlayedOut) result = shown;
}

void Accept(v1::ApplyMovesResponse& response, JudgedGame& game) {
  game.record.start = response.position().start();
  game.rules.set_game_type(response.position().rules().game_type());
  game.record.problem = AdoptMoves(*response.mutable_position(), game.record);
  game.end = std::move(*response.mutable_state());
  Record& record = game.record;
  // Othello's formats have a resignation or a loss on time as a result, not as a move.
  const std::string& reason = game.end.outcome().reason();
  if (record.problem.ok() && game.rules.game_type() == "othello" &&
      (reason == "resignation" || reason == "timeout")) {
    const bool is_on_time = reason == "timeout" || record.result.ending == Result::Ending::kTime;
    record.result = Result::Of(record.moves.back().ends_with(":black") ? -64 : 64,
                               is_on_time ? Result::Ending::kTime : Result::Ending::kResignation);
    record.moves.pop_back();
  }
  CompleteResult(game.end.outcome(), record.result);
}

void FillRequest(const JudgedGame& game, v1::ApplyMovesRequest& request) {
  request.set_brief(true);
  *request.mutable_position() = game.EndPosition();
}

// Match runners for Go write passes after the end of the game.
bool DropIdlePass(const v1::Error& error, Record& record) {
  if (error.code() != static_cast<int>(absl::StatusCode::kFailedPrecondition) ||
      record.moves.empty() || record.moves.back() != "pass") {
    return false;
  }
  while (!record.moves.empty() && record.moves.back() == "pass") record.moves.pop_back();
  return true;
}

absl::Status JudgeInPlace(Client& client, const std::vector<JudgedGame*>& games) {
  if (games.empty()) return absl::OkStatus();
  v1::BatchApplyMovesRequest request;
  for (const JudgedGame* game : games) FillRequest(*game, *request.add_requests());
  BRETT_ASSIGN_OR_RETURN(v1::BatchApplyMovesResponse response, client.BatchApplyMoves(request));
  std::vector<JudgedGame*> again;
  for (int i = 0; i < response.results_size(); ++i) {
    v1::ApplyMovesResult& result = *response.mutable_results(i);
    if (result.has_response()) {
      Accept(*result.mutable_response(), *games[i]);
    } else if (DropIdlePass(result.error(), games[i]->record)) {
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

absl::StatusOr<std::vector<JudgedGame>> Judge(Client& client, std::vector<Record> records,
                                              const std::string& rules_word) {
  std::vector<JudgedGame> games(records.size());
  std::vector<JudgedGame*> readable;
  std::map<std::string, absl::StatusOr<v1::Rules>> known_rules;
  for (size_t i = 0; i < games.size(); ++i) {
    Record& record = games[i].record = std::move(records[i]);
    record.rules = RulesWordFor(record, rules_word);
    if (!known_rules.contains(record.rules)) known_rules[record.rules] = ParseRules(record.rules);
    const absl::StatusOr<v1::Rules>& rules = known_rules[record.rules];
    record.problem.Update(rules.status());
    if (record.moves.size() > kMostMoves)
      record.problem.Update(Invalid("a game holds at most ", kMostMoves, " moves and rolls"));
    if (!record.problem.ok()) continue;
    games[i].rules = *rules;
    if (!record.board.empty()) (*games[i].rules.mutable_options())["board"] = record.board;
    readable.push_back(&games[i]);
  }
  BRETT_RETURN_IF_ERROR(JudgeInPlace(client, readable));
  return games;
}

absl::StatusOr<JudgedGame> JudgeOne(Client& client, Record record, const std::string& rules_word) {
  BRETT_ASSIGN_OR_RETURN(std::vector<JudgedGame> games,
                         Judge(client, {std::move(record)}, rules_word));
  BRETT_RETURN_IF_ERROR(games[0].record.problem);
  return std::move(games[0]);
}

}  // namespace brett::client
