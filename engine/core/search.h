// What a search is asked, how it is steered, and what it answers, for any game.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/game.h"

namespace brett {

using SteadyClock = std::chrono::steady_clock;
using Duration = std::chrono::nanoseconds;
using TimePoint = SteadyClock::time_point;

// The mover's clock.
struct GameClock {
  Duration remaining{};
  Duration increment{};
  int moves_to_go = 0;  // Moves that `remaining` must last; 0 for the rest of the game.
  Duration overtime{};  // The period that follows `remaining`, if any.
  int overtime_moves = 0;
};

// The first limit reached ends a search. With none, it runs until stopped or solved.
struct Limits {
  std::optional<Duration> time;
  std::optional<int> depth;
  std::optional<int64_t> node_count;
  std::optional<GameClock> clock;
  std::string level;   // One of the game's levels; empty for full strength.
  bool exact = false;  // Head straight for a proof.
};

struct SearchRequest {
  Limits limits;
  int candidate_count = 1;
  uint64_t seed = 0;
  TimePoint start = SteadyClock::now();  // Time limits count from here.
};

enum class StopReason {
  kSolved,
  kDepth,
  kNodes,
  kTime,
  kLevel,
  kOnlyMove,
  kDeadline,
  kCancelled,
  kShutdown,
};

enum class Certainty {
  kEstimate,  // The search stopped short of the end of the game.
  kProbable,  // It reached the end, but skipped lines that looked hopeless.
  kExact,
};

// Something that a move does, which a player can check.
struct Reason {
  std::string code;
  std::string text;
};

struct Candidate {
  std::string move;
  std::optional<double> score;
  std::vector<double> expected_shares;  // For each colour, in turn order.
  std::vector<std::string> line;        // Begins with `move`.
  Certainty certainty = Certainty::kEstimate;
  std::vector<Reason> reasons;
};

struct Analysis {
  std::vector<Candidate> candidates;    // The move to play comes first. None if a roll is due.
  std::vector<double> expected_shares;  // Of the position itself.
  int depth = 0;
  int64_t node_count = 0;
  std::optional<StopReason> stop_reason;  // Absent in an interim result.
};

// A running search's link to whoever started it. This base class never interferes.
class SearchControl {
 public:
  virtual ~SearchControl() = default;

  // Called about every millisecond; returns a reason if the search must stop. It may block to let
  // another search run, but not beyond `wake_by`.
  virtual std::optional<StopReason> Checkpoint(TimePoint /*wake_by*/) { return std::nullopt; }

  // Interim results cost time, so a search makes them only if this says so.
  virtual bool WantsReports() const { return false; }
  virtual void Report(const Analysis& /*interim*/) {}
};

// Searches positions of one game, one at a time, and remembers what it found in its table.
class Searcher {
 public:
  virtual ~Searcher() = default;

  // `state` is unfinished. However early the search stops, the result is playable.
  virtual Analysis Search(const State& state, const SearchRequest& request,
                          SearchControl& control) = 0;

  // From here on, behaves exactly like a new searcher.
  virtual void Forget() = 0;
};

}  // namespace brett
