// What is kept of a game and of a series.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "daemon/games/clocks.h"
#include "daemon/games/dice.h"
#include "daemon/store/store.h"
#include "engine/core/playthrough.h"

namespace brett::daemon {

using Labels = std::map<std::string, std::string>;

struct Seat {
  std::string colour;
  std::string participant;
  std::optional<Limits> ai;  // If the daemon plays here.
  std::string seat_name;     // If it is shared.
};

// What both have.
struct Record {
  std::string owner;
  std::string name;
  int64_t serial = 0;   // The store sets it.
  int64_t version = 1;  // Rises with every change.
  WallTime create_time;
  WallTime update_time;
  std::string create_request_id;
  std::vector<std::string> recent_request_ids;  // Of later changes, oldest first.
  Labels labels;
  std::vector<Seat> seats;  // In turn order; a series has those of its first round.
};

// Stands for the early actions of a long game, so that playing on need not read them.
struct Archive {
  PartKey LastPart() const { return {version, action_count}; }

  int action_count = 0;
  int roll_count = 0;
  std::string state;    // The text of the position after them.
  int64_t version = 0;  // Of the game when the last of them was put away.
};

// Some of those actions.
struct ArchivePart {
  Archive before;
  std::vector<std::string> moves;
  int64_t version = 0;  // Of the game when they were put away.
};

struct GameRecord : Record {
  static constexpr absl::string_view kKind = "game";
  static constexpr absl::string_view kNamePrefix = "games/";
  static constexpr absl::string_view kSharedPrefix = "shared/";

  size_t Length() const { return archive.action_count + position.moves.size(); }
  // Whether somebody is to act, and there is room in the history for that.
  bool IsRunning() const { return turn && Length() < kMaxHistoryLength; }
  bool IsAiTurn() const { return IsRunning() && seats[*turn].ai; }
  std::optional<WallTime> FlagTime() const {
    if (!IsRunning() || !clocks) return std::nullopt;
    return update_time + clocks->remaining[*turn];
  }
  // Null if no seat has that name, which is not empty.
  const Seat* SeatNamed(const std::string& seat_name) const {
    const auto seat = std::ranges::find(seats, seat_name, &Seat::seat_name);
    return seat == seats.end() ? nullptr : &*seat;
  }
  bool GoesBy(const std::string& given) const {
    return given == name || given == shared_name || SeatNamed(given) != nullptr;
  }

  Archive archive;
  Position position;  // Its moves, and the log of the dice, are only those after the archive.
  std::optional<size_t> turn;  // The seat that acts next; none once the game is over.
  Dice dice;
  std::optional<Clocks> clocks;  // As they stood at update_time.
  double max_ai_seconds = 0;     // The creator's limit on a search, or 0.
  std::string series;            // The name of the series that it is a round of, if any.
  int round_number = 0;          // From 1. Both are 0 in a round of schema 1 or 2.
  int round_count = 0;
  bool has_sequel = false;  // Whether its names will pass on to a round that has yet to begin.
  std::string shared_name;
};

// It holds no results: they are read from its games, so the two cannot disagree.
struct SeriesRecord : Record {
  static constexpr absl::string_view kKind = "series";
  static constexpr absl::string_view kNamePrefix = "series/";

  Position start;
  int round_count = 0;
  bool by_count = false;  // Otherwise by wins.
  std::optional<int64_t> seed;
  bool physical_die = false;
  std::optional<TimeControl> time_control;
  std::vector<std::string> games;  // Of the rounds begun.
};

// A record together with the state that it leads to.
struct HostedGame {
  GameRecord record;
  Playthrough playthrough;              // From the end of the archive.
  std::vector<ArchivePart> parts;       // The last of the archive's, as far back as was asked for.
  size_t kept_count = record.Length();  // The actions that the call at hand left as they were.
};

}  // namespace brett::daemon
