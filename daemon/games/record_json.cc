// The names of the members listed here are the stored format. Times are in nanoseconds.
#include "daemon/games/record_json.h"

#include <nlohmann/json.hpp>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "daemon/store/store_errors.h"

template <class Type>
struct nlohmann::adl_serializer<std::optional<Type>> {
  static void to_json(json& out, const std::optional<Type>& value) {
    out = value ? json(*value) : json();
  }
  static std::optional<Type> from_json(const json& in) { return in.get<Type>(); }
};

template <>
struct nlohmann::adl_serializer<brett::Duration> {
  static void to_json(json& out, brett::Duration time) { out = time.count(); }
  static brett::Duration from_json(const json& in) { return brett::Duration(in.get<int64_t>()); }
};

template <>
struct nlohmann::adl_serializer<brett::daemon::WallTime> {
  static void to_json(json& out, brett::daemon::WallTime time) { out = time.time_since_epoch(); }
  static auto from_json(const json& in) {
    return brett::daemon::WallTime(in.get<brett::Duration>());
  }
};

// Moves hold no space, and are far cheaper as one string.
template <>
struct nlohmann::adl_serializer<brett::Position> {
  static void to_json(json& out, const brett::Position& position) {
    out = {{"game_type", position.game_type},
           {"options", position.options},
           {"start", position.start},
           {"moves", absl::StrJoin(position.moves, " ")}};
  }
  static brett::Position from_json(const json& in) {
    return {in.value("game_type", ""), in.value("options", brett::Options()), in.value("start", ""),
            absl::StrSplit(in.value("moves", ""), ' ', absl::SkipEmpty())};
  }
};

namespace brett {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Limits, time, depth, node_count, level, exact,
                                                no_book, thread_count, selectivity)
}  // namespace brett

namespace brett::daemon {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Seat, colour, participant, ai, seat_name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Roll, colour, face)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Dice, seed, physical, roll_off, log)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TimeControl, initial, increment, per_move)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Clocks, control, remaining, paid_length)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Archive, action_count, roll_count, state, version)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(GameRecord, create_time, update_time,
                                                create_request_id, recent_request_ids, labels,
                                                seats, archive, position, turn, dice, clocks,
                                                max_ai_seconds, series, round_number, round_count,
                                                has_sequel, shared_name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SeriesRecord, create_time, update_time,
                                                create_request_id, recent_request_ids, labels,
                                                seats, start, round_count, by_count, seed,
                                                physical_die, time_control, games)

namespace {

using Json = nlohmann::json;

// What is absent or empty is not stored. Labels and options are the caller's, and stay whole.
void DropEmptyMembers(Json& json) {
  for (auto item = json.begin(); item != json.end();) {
    const bool is_member = json.is_object();
    if (item->is_structured() &&
        !(is_member && (item.key() == "labels" || item.key() == "options")))
      DropEmptyMembers(*item);
    item = is_member && (item->empty() || *item == "") ? json.erase(item) : std::next(item);
  }
}

std::string WriteJson(Json json) {
  DropEmptyMembers(json);
  return json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

template <class Kind>
bool ReadJson(const std::string& body, Kind& record) {
  try {
    Json::parse(body).get_to(record);
    return record.version > 0 && !record.seats.empty();
  } catch (const Json::exception&) {
    return false;
  }
}

bool IsSound(const Archive& archive) {
  return archive.roll_count >= 0 && archive.roll_count <= archive.action_count &&
         archive.action_count <= kMaxHistoryLength;
}

absl::Status Unreadable(const Record& record) {
  return StoreDamaged(record.name + " cannot be read");
}

}  // namespace

std::string BodyOf(const GameRecord& game) {
  Json json = game;
  if (game.archive.action_count == 0) json.erase("archive");
  if (game.series.empty()) {
    for (const char* member : {"round_number", "round_count", "has_sequel"}) json.erase(member);
  }
  return WriteJson(std::move(json));
}

std::string BodyOf(const ArchivePart& part) {
  return WriteJson({{"before", part.before}, {"moves", absl::StrJoin(part.moves, " ")}});
}

std::optional<ArchivePart> ReadPart(const Part& stored) {
  try {
    const Json json = Json::parse(stored.body);
    ArchivePart part = {json.at("before").get<Archive>(),
                        absl::StrSplit(json.at("moves").get_ref<const std::string&>(), ' '),
                        stored.key.version};
    if (IsSound(part.before) &&
        part.before.action_count + std::ssize(part.moves) == stored.key.place)
      return part;
    return std::nullopt;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

std::string BodyOf(const SeriesRecord& series) { return WriteJson(series); }

absl::Status ReadBody(const std::string& body, GameRecord& game) {
  const bool is_whole = ReadJson(body, game) && IsSound(game.archive) &&
                        game.turn.value_or(0) < game.seats.size() &&
                        (!game.clocks || game.clocks->remaining.size() == game.seats.size());
  return is_whole ? absl::OkStatus() : Unreadable(game);
}

absl::Status ReadBody(const std::string& body, SeriesRecord& series) {
  return ReadJson(body, series) ? absl::OkStatus() : Unreadable(series);
}

}  // namespace brett::daemon
