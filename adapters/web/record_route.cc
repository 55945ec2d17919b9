#include "adapters/web/record_route.h"

#include <google/protobuf/util/json_util.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "adapters/client/client.h"
#include "adapters/records/details.h"
#include "adapters/records/json_games.h"
#include "adapters/records/judge.h"
#include "adapters/records/pages.h"
#include "adapters/records/reader.h"
#include "adapters/records/variations.h"
#include "adapters/records/writer.h"
#include "adapters/web/replies.h"
#include "base/status.h"
#include "base/text.h"
#include "brett/v1/game_service.pb.h"

namespace brett::web {
// Other files of the gateway are compiled together with this one.
namespace record_routes {
namespace {

using Json = nlohmann::ordered_json;
using records::Record;

constexpr size_t kMostVariationsInAReply = 50'000;
constexpr size_t kMostWholeGames = 200;
constexpr size_t kMostListedGames = 10'000;
constexpr size_t kMostCompanions = 8;

grpc::Status BadRecord(const absl::Status& problem) {
  const bool needs_rules = DetailOf(problem).reason == "RULES_NEEDED";
  return Refusal(grpc::INVALID_ARGUMENT, needs_rules ? "RULES_NEEDED" : "INVALID_RECORD",
                 problem.message());
}

// A record is a stranger's text, so no file that it names is opened.
absl::StatusOr<v1::Rules> RulesIn(const std::string& word) {
  return client::ParseRules(word, BoardFiles::kRefuse);
}

absl::StatusOr<size_t> NumberIn(absl::string_view name, absl::string_view text, size_t most) {
  size_t number = 0;
  if (text.empty() || (absl::SimpleAtoi(text, &number) && number <= most)) return number;
  return Invalid(name, " is ", Quote(text), "; give a number from 0 to ", most);
}

// Reading a file.

absl::StatusOr<v1::Game> GameOf(Record& record, const std::string& default_rules) {
  BRETT_RETURN_IF_ERROR(record.problem);
  BRETT_RETURN_IF_ERROR(records::CheckVariationCount(record));
  v1::Game game;
  v1::Position& position = *game.mutable_position();
  BRETT_ASSIGN_OR_RETURN(*position.mutable_rules(),
                         RulesIn(record.rules.empty() ? default_rules : record.rules));
  if (!record.board.empty()) (*position.mutable_rules()->mutable_options())["board"] = record.board;
  position.set_start(record.start);
  const bool goes_on = std::ranges::any_of(record.variations, [&](const records::Variation& each) {
    return each.parent == 0 && each.after == record.moves.size();
  });
  if (!goes_on) games::ProfileOf(position.rules().game_type()).DropIdleMoves(record);
  position.mutable_moves()->Add(record.moves.begin(), record.moves.end());
  for (const auto& [colour, name] : record.names) {
    v1::Seat& seat = *game.add_seats();
    seat.set_colour(colour);
    seat.set_participant(name);
  }
  return game;
}

void AddDetails(const Record& record, Json& entry) {
  for (const auto& [key, value] : {std::pair("event", record.event),
                                   {"site", record.site},
                                   {"date", record.date},
                                   {"result", records::ResultText(record.result)}}) {
    if (!value.empty()) entry[key] = value;
  }
}

Json WholeEntry(Record& record, const std::string& rules_word) {
  const absl::StatusOr<v1::Game> game = GameOf(record, rules_word);
  if (!game.ok()) return {{"error", Json::parse(ErrorJson(BadRecord(game.status())))}};
  Json entry = {{"game", Json::parse(client::JsonOf(*game))}};
  if (record.given_count > 0) entry["givenCount"] = record.given_count;
  AddDetails(record, entry);
  if (!record.variations.empty()) entry["variations"] = records::JsonOf(record.variations);
  return entry;
}

// Four bytes each, the lowest first, in Base64.
std::string Packed(const std::vector<uint32_t>& keys) {
  std::string bytes;
  for (const uint32_t key : keys) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(key >> shift);
  }
  return absl::Base64Escape(bytes);
}

Json ListedEntry(Record& record, const std::string& rules_word) {
  Json entry = {{"line", record.line_number}};
  if (!record.problem.ok()) {
    entry["problem"] = std::string(record.problem.message());
    return entry;
  }
  const games::Profile& game = games::ProfileOf(record.rules.empty() ? rules_word : record.rules);
  entry["length"] = record.moves.size();
  for (const auto& [colour, name] : record.names) {
    if (!name.empty()) entry["names"][colour] = name;
  }
  AddDetails(record, entry);
  using Winner = records::Result::Winner;
  if (record.result.winner != Winner::kUnknown) {
    const Winner winner = record.result.winner;
    entry["winner"] = winner == Winner::kNeither ? ""
                      : winner == Winner::kBlack ? "black"
                                                 : "white";
  }
  if (const std::vector<uint32_t> keys = game.KeysAlong(record); !keys.empty())
    entry["keys"] = Packed(keys);
  return entry;
}

// Takes them off the front of the body.
absl::Status TakeCompanions(const std::string& lengths, absl::string_view& body,
                            records::ReadOptions& options) {
  for (const absl::string_view text : absl::StrSplit(lengths, ',', absl::SkipEmpty())) {
    if (options.companions.size() == kMostCompanions)
      return Invalid("a file has at most ", kMostCompanions, " companions");
    BRETT_ASSIGN_OR_RETURN(const size_t length,
                           NumberIn("a companion's length", text, body.size()));
    options.companions.emplace_back(body.substr(0, length));
    body.remove_prefix(length);
  }
  return absl::OkStatus();
}

absl::StatusOr<Json> ReadGames(const HttpRequest& request, bool is_list) {
  std::vector<std::string> notes;
  const std::string part = request.Parameter("part");
  if (!part.empty() && part != "cut" && part != "last")
    return Invalid("part is ", Quote(part), "; give cut or last");
  records::ReadOptions options = {.format = request.Parameter("from"),
                                  .encoding = request.Parameter("encoding"),
                                  .side = request.Parameter("side"),
                                  .column = request.Parameter("column"),
                                  .wants_variations = !is_list,
                                  .is_whole_file = part.empty(),
                                  .note = [&](const std::string& text) { notes.push_back(text); }};
  absl::string_view bytes = request.body;
  BRETT_RETURN_IF_ERROR(TakeCompanions(request.Parameter("companions"), bytes, options));
  const auto is_companion = [&](const games::Profile* game) { return game->IsCompanion(bytes); };
  if (is_list && std::ranges::any_of(games::Profiles(), is_companion))
    return Json{{"records", Json::array()}, {"more", false}, {"isCompanion", true}};

  const size_t most = is_list ? kMostListedGames : kMostWholeGames;
  BRETT_ASSIGN_OR_RETURN(const size_t count, NumberIn("count", request.Parameter("count"), most));
  BRETT_ASSIGN_OR_RETURN(const size_t skip,
                         NumberIn("skip", request.Parameter("skip"), kMaxHttpBodyBytes));
  std::string rules_word = request.Parameter("game");
  if (rules_word.empty()) rules_word = games::kDefaultGame;
  BRETT_ASSIGN_OR_RETURN(const v1::Rules rules, RulesIn(rules_word));
  records::Page page = records::ReadPage(bytes, rules.game_type(),
                                         {skip, count == 0 ? most : count, part == "cut"}, options);
  // In a list, the games before a damaged part still count.
  if (!is_list || page.records.empty()) BRETT_RETURN_IF_ERROR(page.damage);
  if (!page.damage.ok()) notes.emplace(notes.begin(), page.damage.message());
  if (page.records.empty() && skip == 0) return Invalid("that holds no game or position");

  size_t variation_count = 0;
  for (const Record& record : page.records) variation_count += record.variations.size();
  if (page.records.size() > 1 && variation_count > kMostVariationsInAReply) {
    return Invalid("these games have more than ", kMostVariationsInAReply,
                   " variations together; ask for fewer with count");
  }

  Json reply = {{"records", Json::array()}, {"more", page.next.has_value()}};
  for (Record& record : page.records)
    reply["records"].push_back((is_list ? ListedEntry : WholeEntry)(record, rules_word));
  if (const auto& next = page.next)
    reply["next"] = {{"head", next->head}, {"offset", next->offset}, {"skip", next->skip}};
  if (!notes.empty()) reply["notes"] = notes;
  return reply;
}

// The routes whose body is JSON. A value of the wrong type throws.

template <class Message>
absl::StatusOr<Message> MessageAt(const nlohmann::json& body, const char* key) {
  Message message;
  const auto status = google::protobuf::util::JsonStringToMessage(
      body.value(key, nlohmann::json::object()).dump(), &message);
  if (!status.ok()) return Invalid(key, ": ", Printable(status.ToString()));
  return message;
}

absl::StatusOr<const games::Profile*> ProfileIn(const nlohmann::json& body) {
  BRETT_ASSIGN_OR_RETURN(const v1::Rules rules, MessageAt<v1::Rules>(body, "rules"));
  return &games::ProfileOf(rules.game_type().empty() ? games::kDefaultGame : rules.game_type());
}

absl::StatusOr<Record> RecordIn(const nlohmann::json& body, v1::Game game) {
  v1::Rules& rules = *game.mutable_position()->mutable_rules();
  if (rules.game_type().empty()) rules.set_game_type(games::kDefaultGame);
  Record record = records::RecordOf(game);
  record.given_count = body.value("givenCount", 0);
  record.variations = records::VariationsIn(body);
  record.event = records::TextAt(body, "event");
  record.site = records::TextAt(body, "site");
  record.date = records::ReadDate(records::TextAt(body, "date"));
  record.result = records::ReadResult(records::TextAt(body, "result"));
  for (auto& [colour, name] : record.names) name = records::ReadName(name);
  BRETT_RETURN_IF_ERROR(records::AdoptVerdict(game.position(), game.state(), record));
  BRETT_RETURN_IF_ERROR(records::CheckVariations(record));
  BRETT_RETURN_IF_ERROR(games::ProfileOf(record.rules).CheckSpelling(record));
  return record;
}

absl::StatusOr<Json> WriteGame(const nlohmann::json& body) {
  BRETT_ASSIGN_OR_RETURN(const v1::Game game, MessageAt<v1::Game>(body, "game"));
  BRETT_ASSIGN_OR_RETURN(const Record record, RecordIn(body, game));
  const std::string& end = game.state().text();
  Json files = Json::array();
  for (const char* format : records::kWrittenFormats) {
    const absl::StatusOr<std::string> row = records::WriteRecord(record, end, format);
    if (!row.ok()) continue;
    const std::string text = records::HeadingFor(record, format) + *row;
    files.push_back({{"format", format},
                     {"ending", records::EndingFor(format)},
                     {"text", text},
                     {"leftOut", records::LeftOutOf(text, record)}});
  }
  const std::string transcript =
      records::WriteRecord(record, end, "transcript").value_or(records::ToActionList(record));
  return Json{{"files", files}, {"transcript", transcript.substr(0, transcript.find('\n'))}};
}

absl::StatusOr<Json> SpellPosition(const nlohmann::json& body) {
  BRETT_ASSIGN_OR_RETURN(const games::Profile* game, ProfileIn(body));
  BRETT_ASSIGN_OR_RETURN(const v1::State state, MessageAt<v1::State>(body, "state"));
  if (game->text_of == nullptr) return Invalid("a position of this game must be given as text");
  const auto check = [&](const std::string& colour) {
    const bool is_known = std::ranges::count(game->colours, colour) > 0;
    return is_known ? absl::OkStatus() : Invalid(Quote(colour), " is no colour of this game");
  };
  BRETT_RETURN_IF_ERROR(check(state.player()));
  games::Profile::Arrangement arrangement = {.player = state.player(), .die = state.die()};
  for (const v1::Pile& pile : state.piles()) {
    for (const std::string& colour : pile.colours()) BRETT_RETURN_IF_ERROR(check(colour));
    arrangement.piles.push_back({pile.field(), {pile.colours().begin(), pile.colours().end()}});
  }
  BRETT_ASSIGN_OR_RETURN(const std::string text, game->text_of(arrangement));
  return Json{{"text", text}};
}

absl::StatusOr<Json> FindKeys(const nlohmann::json& body) {
  BRETT_ASSIGN_OR_RETURN(const games::Profile* game, ProfileIn(body));
  const auto moves = body.value("moves", std::vector<std::string>());
  if (std::ssize(moves) > client::kAllMoves)
    return Invalid("give at most ", client::kAllMoves, " moves");
  Record record = {.start = body.value("start", "")};
  const std::vector<uint32_t> here = game->KeysAlong(record);
  if (here.empty()) return Json::object();
  Json after = Json::object();
  for (const std::string& move : moves) {
    record.moves = {move};
    if (const auto keys = game->KeysAlong(record); keys.size() == 2) after[move] = keys[1];
  }
  return Json{{"key", here[0]}, {"after", after}};
}

absl::StatusOr<Json> WithBody(const std::string& text,
                              absl::StatusOr<Json> (*answer)(const nlohmann::json&)) try {
  if (records::JsonDepthOf(text) > records::kMaxJsonDepth)
    return Invalid("the JSON is nested more than 64 deep");
  return answer(nlohmann::json::parse(text));
} catch (const nlohmann::json::exception& error) {
  return Invalid("the body is not as expected: ", Printable(error.what()).substr(0, 200));
}

std::optional<absl::StatusOr<Json>> Route(const HttpRequest& request) {
  if (request.path == "/records") return ReadGames(request, /*is_list=*/false);
  if (request.path == "/records/list") return ReadGames(request, /*is_list=*/true);
  if (request.path == "/records/write") return WithBody(request.body, WriteGame);
  if (request.path == "/records/position") return WithBody(request.body, SpellPosition);
  if (request.path == "/records/keys") return WithBody(request.body, FindKeys);
  return std::nullopt;
}

}  // namespace
}  // namespace record_routes

HttpReply AnswerWithRecords(const HttpRequest& request) {
  const auto json = record_routes::Route(request);
  if (!json) {
    return ReplyOf(Refusal(grpc::NOT_FOUND, "UNKNOWN_ROUTE",
                           "under /records there are list, write, position and keys"));
  }
  if (!json->ok()) return ReplyOf(record_routes::BadRecord(json->status()));
  return {200, "application/json",
          (*json)->dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n"};
}

}  // namespace brett::web
