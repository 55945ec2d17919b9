#include "daemon/games/record_json.h"

#include <nlohmann/json.hpp>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "daemon/store/store_errors.h"

namespace brett::daemon {
namespace {

using Json = nlohmann::json;

// Each Fields lists a type's members once, for reading and for writing. These keys are the format.
template <class Type, class Wanted>
concept Is = std::same_as<std::remove_const_t<Type>, Wanted>;

void Fields(Is<Limits> auto& limits, auto& field) {
  field("time", limits.time);
  field("depth", limits.depth);
  field("node_count", limits.node_count);
  field("level", limits.level);
  field("exact", limits.exact);
  field("no_book", limits.no_book);
  field("thread_count", limits.thread_count);
  field("selectivity", limits.selectivity);
}

void Fields(Is<Seat> auto& seat, auto& field) {
  field("colour", seat.colour);
  field("participant", seat.participant);
  field("ai", seat.ai);
}

void Fields(Is<Roll> auto& roll, auto& field) {
  field("colour", roll.colour);
  field("face", roll.face);
}

void Fields(Is<Dice> auto& dice, auto& field) {
  field("seed", dice.seed);
  field("physical", dice.is_physical);
  field("roll_off", dice.roll_off);
  field("log", dice.log);
}

void Fields(Is<TimeControl> auto& control, auto& field) {
  field("initial", control.initial);
  field("increment", control.increment);
  field("per_move", control.per_move);
}

void Fields(Is<Clocks> auto& clocks, auto& field) {
  field("control", clocks.control);
  field("remaining", clocks.remaining);
  field("paid_length", clocks.paid_length);
}

// Moves hold no space, and are far cheaper as one string.
template <class Moves>
struct Words {
  Moves& words;
};

void Fields(Is<Position> auto& position, auto& field) {
  Words<std::remove_reference_t<decltype((position.moves))>> moves = {position.moves};
  field("game_type", position.game_type);
  field("options", position.options);
  field("start", position.start);
  field("moves", moves);
}

void CommonFields(auto& record, auto& field) {
  field("create_time", record.create_time);
  field("update_time", record.update_time);
  field("create_request_id", record.create_request_id);
  field("recent_request_ids", record.recent_request_ids);
  field("labels", record.labels);
  field("seats", record.seats);
}

void Fields(Is<GameRecord> auto& game, auto& field) {
  CommonFields(game, field);
  field("position", game.position);
  field("turn", game.turn);
  field("dice", game.dice);
  field("clocks", game.clocks);
  field("max_ai_seconds", game.max_ai_seconds);
  field("series", game.series);
  field("shared_name", game.shared_name);
}

void Fields(Is<SeriesRecord> auto& series, auto& field) {
  CommonFields(series, field);
  field("start", series.start);
  field("round_count", series.round_count);
  field("by_count", series.is_by_count);
  field("seed", series.seed);
  field("physical_die", series.has_physical_die);
  field("time_control", series.time_control);
  field("games", series.games);
}

template <class Type>
concept IsPlain = std::is_arithmetic_v<Type> || Is<Type, std::string> || Is<Type, Labels>;

// Times are in nanoseconds. What is absent or empty is left out.
struct JsonWriter {
  template <class Type>
  void operator()(const char* key, const Type& value) {
    if constexpr (requires { value.empty(); }) {
      if (value.empty()) return;
    }
    object[key] = Of(value);
  }
  template <class Type>
  void operator()(const char* key, const std::optional<Type>& value) {
    if (value) object[key] = Of(*value);
  }

  static Json Of(Duration time) { return time.count(); }
  static Json Of(WallTime time) { return Of(time.time_since_epoch()); }
  static Json Of(const Words<const std::vector<std::string>>& list) {
    return absl::StrJoin(list.words, " ");
  }
  template <class Type>
  static Json Of(const std::vector<Type>& values) {
    Json array = Json::array();
    for (const Type& value : values) array.push_back(Of(value));
    return array;
  }
  template <class Type>
  static Json Of(const Type& value) {
    if constexpr (IsPlain<Type>) {
      return value;
    } else {
      JsonWriter writer;
      Fields(value, writer);
      return std::move(writer.object);
    }
  }

  Json object = Json::object();
};

struct JsonReader {
  template <class Type>
  void operator()(const char* key, Type& value) {
    if (const auto found = object.find(key); found != object.end()) Read(*found, value);
  }

  static void Read(const Json& json, Duration& time) { time = Duration(json.get<int64_t>()); }
  static void Read(const Json& json, WallTime& time) {
    time = WallTime(Duration(json.get<int64_t>()));
  }
  static void Read(const Json& json, Words<std::vector<std::string>>& list) {
    list.words = absl::StrSplit(json.get_ref<const std::string&>(), ' ', absl::SkipEmpty());
  }
  template <class Type>
  static void Read(const Json& json, std::optional<Type>& value) {
    Read(json, value.emplace(Type{}));
  }
  template <class Type>
  static void Read(const Json& json, std::vector<Type>& values) {
    for (const Json& item : json.get_ref<const Json::array_t&>()) Read(item, values.emplace_back());
  }
  template <class Type>
  static void Read(const Json& json, Type& value) {
    if constexpr (IsPlain<Type>) {
      json.get_to(value);
    } else {
      JsonReader reader = {json};
      Fields(value, reader);
    }
  }

  const Json& object;
};

template <class Kind>
std::string WriteJson(const Kind& record) {
  return JsonWriter::Of(record).dump(-1, ' ', /*ensure_ascii=*/true,
                                     Json::error_handler_t::replace);
}

template <class Kind>
bool ReadJson(const std::string& body, Kind& record) {
  try {
    JsonReader::Read(Json::parse(body), record);
    return !record.seats.empty();
  } catch (const Json::exception&) {
    return false;
  }
}

absl::Status Unreadable(const Record& record) {
  return StoreDamaged(record.name + " cannot be read");
}

}  // namespace

std::string BodyOf(const GameRecord& game) { return WriteJson(game); }
std::string BodyOf(const SeriesRecord& series) { return WriteJson(series); }

absl::Status ReadBody(const std::string& body, GameRecord& game) {
  const bool is_whole = ReadJson(body, game) && game.turn.value_or(0) < game.seats.size() &&
                        (!game.clocks || game.clocks->remaining.size() == game.seats.size());
  return is_whole ? absl::OkStatus() : Unreadable(game);
}

absl::Status ReadBody(const std::string& body, SeriesRecord& series) {
  return ReadJson(body, series) ? absl::OkStatus() : Unreadable(series);
}

}  // namespace brett::daemon
