#include "adapters/records/json_games.h"

#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "adapters/games/profile.h"
#include "adapters/records/details.h"
#include "adapters/records/text_lines.h"
#include "adapters/records/variations.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::records {
namespace {

using Json = nlohmann::json;

// A game of Hatt over Hatt can be far longer than one of Othello.
constexpr size_t kMaxObjectBytes = 2 * kMaxRecordBytes;

struct Extent {
  size_t length = 0;
  int depth = 0;
  bool is_closed = false;
};

// Of the object at the front. With `is_cut_short`, it ends where a line begins another.
Extent MeasureObject(absl::string_view text, bool is_cut_short) {
  Extent extent;
  int depth = 0;
  bool in_string = false;
  size_t& at = extent.length;
  for (; at < text.size() && (at == 0 || depth > 0); ++at) {
    const char mark = text[at];
    if (mark == '\n' && (in_string || (is_cut_short && absl::StartsWith(text.substr(at), "\n{\""))))
      break;
    if (depth > kMaxJsonDepth && !is_cut_short) break;
    if (mark == '"') in_string = !in_string;
    if (in_string && mark == '\\' && at + 1 < text.size()) ++at;
    if (!in_string && (mark == '{' || mark == '[')) extent.depth = std::max(extent.depth, ++depth);
    if (!in_string && (mark == '}' || mark == ']')) --depth;
  }
  extent.is_closed = depth == 0;
  return extent;
}

Record ReadOwnGame(const Json& json, const ReadOptions& options) {
  if (const int version = json.value("version", 1); version < 1 || version > kJsonGameVersion) {
    return {.problem = Invalid("a game of format ", json.at("version").dump(),
                               "; this Brett reads up to format ", kJsonGameVersion)};
  }
  Record record = {.rules = TextAt(json, "rules"),
                   .start = Printable(TextAt(json, "start")),
                   .event = TextAt(json, "event"),
                   .site = TextAt(json, "site"),
                   .date = ReadDate(TextAt(json, "date")),
                   .result = ReadResult(TextAt(json, "result"))};
  if (!json.value("board", Json()).is_null()) record.board = json.at("board").get<std::string>();
  if (json.contains("margin")) record.result.black_margin = json.at("margin").get<double>();
  if (!json.at("moves").is_array()) return {.problem = Invalid("\"moves\" must be a list")};
  for (const Json& move : json.at("moves"))
    record.moves.push_back(Printable(move.get<std::string>()));
  if (const Json opening = json.value("opening", Json()); opening.is_array()) {
    record.given_count =
        static_cast<int>(std::ssize(opening) - std::ranges::count(opening, Json("pass")));
  }
  for (const char* colour : {"black", "white"}) {
    if (json.value(colour, Json()).is_string()) record.names[colour] = TextAt(json, colour);
  }
  for (const Json& seat : json.value("seats", Json::array())) {
    record.names[TextAt(seat, "colour")] = TextAt(seat, seat.contains("name") ? "name" : "engine");
    if (TextAt(seat, "forfeit") == "time") record.result.ending = Result::Ending::kTime;
  }
  if (options.wants_variations) record.variations = VariationsIn(json);
  return record;
}

Record ReadJsonGame(const Json& json, const ReadOptions& options) try {
  for (const games::Profile* game : games::Profiles()) {
    if (std::optional<Record> record = game->ReadJson(json)) return *std::move(record);
  }
  if (json.contains("moves")) return ReadOwnGame(json, options);
  return {.problem = Invalid("this JSON holds no game: it has no \"moves\"")};
} catch (const Json::exception& error) {
  return {.problem = Invalid("this JSON is no game: ", Printable(error.what()).substr(0, 200))};
}

std::vector<Record> GamesInObject(absl::string_view text, int depth, const ReadOptions& options) {
  if (depth > kMaxJsonDepth) return {{.problem = Invalid("the JSON is nested more than 64 deep")}};
  const Json json = Json::parse(text.begin(), text.end(), nullptr, /*allow_exceptions=*/false);
  if (json.is_discarded()) return {{.problem = Invalid("the JSON is damaged or cut short")}};
  const auto list = json.find(json.contains("args") ? "args" : "games");
  if (list == json.end() || !list->is_array()) return {ReadJsonGame(json, options)};
  std::vector<Record> records;
  for (const Json& game : *list) records.push_back(ReadJsonGame(game, options));
  return records;
}

}  // namespace

std::string TextAt(const Json& object, const char* key) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? "" : ReadName(found->get<std::string>());
}

bool BeginsJson(absl::string_view text) {
  if (absl::ConsumePrefix(&text, "[")) text = absl::StripLeadingAsciiWhitespace(text);
  return absl::ConsumePrefix(&text, "{") &&
         absl::StartsWith(absl::StripLeadingAsciiWhitespace(text), "\"");
}

int JsonDepthOf(absl::string_view text) {
  const size_t start = std::min(text.find_first_of("{["), text.size());
  return MeasureObject(text.substr(start), /*is_cut_short=*/false).depth;
}

void ReadJsonGames(ByteStream& text, const ReadOptions& options, const Sink& sink) {
  for (absl::string_view ahead; !(ahead = text.Arrived(kMaxObjectBytes + 1)).empty();) {
    if (ahead[0] != '{') {
      const bool is_comment = IsCommentLine(absl::StripLeadingAsciiWhitespace(
          ahead.substr(0, std::min<size_t>(ahead.substr(0, 80).find('\n'), 80))));
      const absl::string_view between =
          ahead.substr(0, ahead.find_first_of(is_comment ? "\n" : "{\n"));
      const bool is_lost =
          !is_comment && (absl::StrContains(between, "\":") || !games::IsTitle(between));
      if (is_lost && !sink({.line_number = text.line_number(),
                            .problem = Invalid(Quote(between), " stands outside any JSON object")}))
        return;
      text.Skip(std::max<size_t>(between.size(), 1));
      continue;
    }
    Extent extent = MeasureObject(ahead, /*is_cut_short=*/false);
    if (!extent.is_closed && extent.length == ahead.size() && ahead.size() <= kMaxObjectBytes) {
      if (text.AwaitMore()) continue;
      ahead = text.Arrived(kMaxObjectBytes);
    }
    if (!extent.is_closed) extent = MeasureObject(ahead, /*is_cut_short=*/true);
    if (extent.length > kMaxObjectBytes) {
      text.Fail(Invalid("line ", text.line_number(), ": the JSON object is longer than 2 MiB"));
      return;
    }
    for (Record& record : GamesInObject(ahead.substr(0, extent.length), extent.depth, options)) {
      record.line_number = text.line_number();
      if (!sink(std::move(record))) return;
    }
    text.Skip(extent.length);
  }
}

std::string ToJsonLine(const Record& record) {
  // Version 2 only adds the opening, so a game without one stays readable for every release.
  nlohmann::ordered_json json = {{"version", record.given_count > 0 ? kJsonGameVersion : 1},
                                 {"game", record.number}};
  for (const auto& [key, value] : {std::pair("rules", record.rules),
                                   {"board", record.board},
                                   {"event", record.event},
                                   {"site", record.site},
                                   {"date", record.date},
                                   {"result", ResultText(record.result)},
                                   {"start", record.start}}) {
    if (!value.empty()) json[key] = value;
  }
  if (record.result.black_margin) json["margin"] = *record.result.black_margin;
  for (const auto& [colour, name] : record.names) {
    if (!name.empty()) json["seats"].push_back({{"colour", colour}, {"name", name}});
  }
  for (size_t i = 0, length = record.GivenLength(); i < length; ++i)
    json["opening"].push_back(record.moves[i]);
  json["moves"] = record.moves;
  // No new version: a release that does not know this key still reads the game rightly.
  if (!record.variations.empty()) json["variations"] = JsonOf(record.variations);
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace brett::records
