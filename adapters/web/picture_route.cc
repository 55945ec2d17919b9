#include "adapters/web/picture_route.h"

#include <algorithm>
#include <array>
#include <functional>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "adapters/client/client.h"
#include "adapters/records/judge.h"
#include "adapters/records/reader.h"
#include "adapters/render/position_picture.h"
#include "adapters/web/replies.h"
#include "base/status.h"
#include "base/text.h"
#include "serving/settings_file.h"

namespace brett::web {
namespace {

struct PictureQuery {
  int number = 0;
  std::optional<v1::SuggestMoveRequest> search;
};

// 0 if it is absent.
absl::StatusOr<int64_t> CountIn(const HttpRequest& request, const std::string& name, int64_t most) {
  int64_t count = 0;
  const std::string text = request.Parameter(name);
  if (!request.parameters.contains(name) ||
      (absl::SimpleAtoi(text, &count) && count >= 1 && count <= most)) {
    return count;
  }
  return Invalid(name, " is a whole number from 1 to ", most, ", not ", Quote(text));
}

absl::Status CheckNames(const HttpRequest& request) {
  constexpr auto kKnown = std::to_array<absl::string_view>(
      {"position", "name", "game", "from", "encoding", "side", "column", "number", "values", "top",
       "depth", "nodes", "time"});
  for (const auto& [name, value] : request.parameters) {
    if (std::ranges::find(kKnown, name) == kKnown.end())
      return Invalid(Quote(name), " is no parameter; there are ", absl::StrJoin(kKnown, ", "));
  }
  const size_t source_count = request.parameters.count("position") +
                              request.parameters.count("name") + (request.body.empty() ? 0 : 1);
  BRETT_RETURN_IF_ERROR(CheckNoRepeats(request));
  if (source_count > 1) return Invalid("give only one of a position, a name and a body");
  // It goes into a message of the API.
  if (const std::string name = request.Parameter("name"); Printable(name) != name)
    return Invalid(Quote(name), " is no name of a game");
  return absl::OkStatus();
}

absl::StatusOr<PictureQuery> ReadQuery(const HttpRequest& request) {
  BRETT_RETURN_IF_ERROR(CheckNames(request));
  BRETT_ASSIGN_OR_RETURN(const int64_t number, CountIn(request, "number", 2'000'000'000));
  BRETT_ASSIGN_OR_RETURN(const int64_t top, CountIn(request, "top", client::kAllMoves));
  BRETT_ASSIGN_OR_RETURN(const int64_t depth, CountIn(request, "depth", 128));
  client::SearchOptions limits = {.depth = static_cast<int>(depth)};
  BRETT_ASSIGN_OR_RETURN(limits.node_count, CountIn(request, "nodes", 1'000'000'000'000'000));
  if (request.parameters.contains("time")) {
    limits.seconds = ParseSeconds(request.Parameter("time"));
    if (!limits.seconds || *limits.seconds > 300)
      return Invalid("time is up to 300 seconds, or a number and a unit, such as 250ms");
  }
  bool has_values = top > 0 || depth > 0 || limits.node_count > 0 || limits.seconds.has_value();
  if (const std::string text = request.Parameter("values");
      request.parameters.contains("values") &&
      !absl::SimpleAtob(text.empty() ? "true" : text, &has_values)) {
    return Invalid("values is true or false, not ", Quote(text));
  }
  PictureQuery query = {static_cast<int>(number)};
  if (!has_values) return query;
  *query.search.emplace().mutable_limits() = client::LimitsFor(limits);
  query.search->set_candidate_count(top > 0 ? static_cast<int>(top) : client::kAllMoves);
  return query;
}

absl::StatusOr<records::Record> ChooseRecord(const HttpRequest& request, const v1::Rules& rules,
                                             int number) {
  const std::string text = request.body + request.Parameter("position");
  if (text.empty() && request.method != "POST") return records::Record();
  records::Record chosen;
  int count = 0;
  const auto choose = [&](records::Record record) {
    if (++count == std::max(number, 1)) chosen = std::move(record);
    return count < (number > 0 ? number : 2);
  };
  BRETT_RETURN_IF_ERROR(records::ReadRecords(text, rules.game_type(), choose,
                                             {.format = request.Parameter("from"),
                                              .encoding = request.Parameter("encoding"),
                                              .side = request.Parameter("side"),
                                              .column = request.Parameter("column"),
                                              .note = [](const std::string& /*text*/) {}}));
  if (count == 0) return Invalid("that holds no game or position");
  if (count < number) return Invalid("that has no game ", number, "; it holds ", count);
  if (count > 1 && number == 0) return Invalid("a picture shows one game; choose it with number");
  BRETT_RETURN_IF_ERROR(chosen.problem);
  return chosen;
}

// A record is a stranger's text, so no file that it names is opened.
absl::StatusOr<v1::Position> ReadPosition(const HttpRequest& request, int number) {
  const std::string word = request.Parameter("game");
  BRETT_ASSIGN_OR_RETURN(const v1::Rules rules, client::ParseRules(word, BoardFiles::kRefuse));
  records::JudgedGame game;
  BRETT_ASSIGN_OR_RETURN(game.record, ChooseRecord(request, rules, number));
  BRETT_ASSIGN_OR_RETURN(game.rules,
                         client::ParseRules(game.record.rules.empty() ? word : game.record.rules,
                                            BoardFiles::kRefuse));
  if (!game.record.board.empty()) (*game.rules.mutable_options())["board"] = game.record.board;
  games::ProfileOf(game.rules.game_type()).DropIdleMoves(game.record);
  return game.EndPosition();
}

// Asks the daemon for one fact after another, and then draws. It lives as long as a call does.
class PictureJob : public std::enable_shared_from_this<PictureJob> {
 public:
  PictureJob(Gateway& gateway, std::shared_ptr<HttpExchange> exchange, std::string authorization,
             PictureQuery query)
      : gateway_(gateway),
        exchange_(std::move(exchange)),
        authorization_(std::move(authorization)),
        query_(std::move(query)) {}

  // With a seat's name and no token, the daemon takes only calls that have that name in them.
  void BeginWithName(const std::string& name) {
    board_request_.set_game_name(name);
    game_request_.set_game_name(name);
    AskForGame();
  }

  // Only a caller whom the daemon would take gets a file read.
  void BeginWithRecord() {
    Ask("RulesService/ListGameTypes", v1::ListGameTypesRequest(), game_types_,
        &PictureJob::ReadRecord);
  }

 private:
  void Ask(const char* method, const google::protobuf::Message& request,
           google::protobuf::Message& reply, void (PictureJob::*then)()) {
    gateway_.Call(
        {absl::StrCat("/brett.v1.", method), authorization_, request.SerializeAsString()},
        exchange_.get(),
        [job = shared_from_this(), &reply, then](const grpc::Status& status, std::string bytes) {
          if (!status.ok()) return job->exchange_->Finish(ReplyOf(status), "");
          job->exchange_->Offload([job, &reply, then, own = std::move(bytes)] {
            if (!reply.ParseFromString(own)) reply.Clear();
            std::invoke(then, *job);
          });
        });
  }

  void ReadRecord() {
    absl::StatusOr<v1::Position> position = ReadPosition(exchange_->request(), query_.number);
    if (!position.ok()) return exchange_->Finish(ReplyOf(RecordRefusal(position.status())), "");
    *board_request_.mutable_rules() = position->rules();
    *game_request_.mutable_position() = *std::move(position);
    AskForGame();
  }

  void AskForGame() {
    game_request_.set_all_details(true);
    Ask("RulesService/ApplyMoves", game_request_, facts_.game, &PictureJob::AskForBoard);
  }

  void AskForBoard() {
    const bool has_values = query_.search && !facts_.game.state().has_outcome();
    Ask("RulesService/GetBoard", board_request_, facts_.board,
        has_values ? &PictureJob::AskForValues : &PictureJob::Draw);
  }

  // By the position, since a stored game may have moved on.
  void AskForValues() {
    *query_.search->mutable_position() = facts_.game.position();
    Ask("SuggestionService/SuggestMove", *query_.search, facts_.values, &PictureJob::AskForMoves);
  }

  void AskForMoves() {
    v1::ListLegalMovesRequest request;
    *request.mutable_position() = facts_.game.position();
    Ask("RulesService/ListLegalMoves", request, facts_.listing, &PictureJob::Draw);
  }

  void Draw() { exchange_->Finish({200, "image/svg+xml", render::DrawPosition(facts_)}, ""); }

  Gateway& gateway_;
  const std::shared_ptr<HttpExchange> exchange_;
  const std::string authorization_;
  PictureQuery query_;
  v1::ListGameTypesResponse game_types_;
  v1::GetBoardRequest board_request_;
  v1::ApplyMovesRequest game_request_;
  render::PositionFacts facts_;
};

}  // namespace

void AnswerWithPicture(Gateway& gateway, const std::shared_ptr<HttpExchange>& exchange,
                       const std::string& authorization) {
  const HttpRequest& request = exchange->request();
  absl::StatusOr<PictureQuery> query = ReadQuery(request);
  if (!query.ok()) return exchange->Finish(ReplyOf(BadQuery(query.status())), "");
  const auto job =
      std::make_shared<PictureJob>(gateway, exchange, authorization, *std::move(query));
  request.parameters.contains("name") ? job->BeginWithName(request.Parameter("name"))
                                      : job->BeginWithRecord();
}

}  // namespace brett::web
