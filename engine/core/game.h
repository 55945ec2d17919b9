// The contract between a game and everything above it. Calls are virtual and moves are text here,
// at the boundary; inside a search each game uses its own value types.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace brett {

class Searcher;
struct WeightsFile;

// A colour's name, such as "black". It refers to static storage.
using Colour = absl::string_view;

// What a client needs to draw a board. x grows to the right and y downwards, one unit a field.
struct Layout {
  struct Field {
    std::string name;
    double x = 0;
    double y = 0;
  };
  struct Zone {
    std::string kind;
    Colour colour;  // Empty if it is nobody's.
    std::vector<std::string> fields;
  };
  std::vector<Field> fields;
  std::vector<std::pair<std::string, std::string>> edges;
  std::vector<Zone> zones;
};

// One piece, or a stack with its top piece first.
struct Pile {
  std::string field;
  std::vector<Colour> colours;
};

struct Outcome {
  struct Result {
    Colour colour;
    double share = 0;          // Of the win; the shares add up to 1.
    int count = 0;             // Pieces held at the end.
    std::optional<int> score;  // Only in games that keep one.
  };
  std::string reason;
  std::vector<Result> results;  // In turn order.
};

struct LegalMove {
  std::string move;
  std::string from;                   // Empty if a new piece is placed.
  std::string to;                     // Empty for a pass.
  std::vector<std::string> captures;  // Fields whose pieces it turns or takes.
  std::vector<std::string> route;     // The fields that a piece steps on, `to` last.
  std::vector<std::string> effects;   // Codes for what else it does, such as "ends_lap".
};

// A count that runs towards a goal, such as the steps of a lap.
struct Progress {
  std::string kind;
  Colour colour;  // Empty if it is nobody's.
  int count = 0;
  int goal = 0;
};

// Every game spells a pass so, whether it is forced or a choice.
inline constexpr absl::string_view kPass = "pass";

using Options = std::map<std::string, std::string>;

// A moment in a game. It must not outlive its Rules.
class State {
 public:
  virtual ~State() = default;

  virtual std::string Text() const = 0;
  // Equal for positions that a symmetry maps to each other.
  virtual std::string CanonicalKey() const = 0;
  virtual std::vector<Pile> Piles() const = 0;

  virtual std::vector<Progress> Progresses() const { return {}; }

  // The customary name of this position, if it has one.
  virtual std::string OpeningName() const { return ""; }

  // Who rolls or moves next; empty once the game is over.
  virtual Colour Player() const = 0;
  virtual std::optional<Outcome> Result() const = 0;

  // The roll that waits to be used, or 0.
  virtual int Die() const { return 0; }
  // The equally likely rolls, from "1" upwards, if one is due; otherwise none.
  virtual std::vector<std::string> ChanceOutcomes() const { return {}; }

  // Empty when a roll is due or the game is over.
  virtual std::vector<LegalMove> LegalMoves() const = 0;
  // Whether the rules force a pass, which a history may then leave out.
  virtual bool MustPass() const { return false; }

  // Makes a move or roll, given in lower case, in an unfinished game; returns its usual spelling.
  // An error changes nothing, and its message goes on from the move: "turns no disc".
  virtual absl::StatusOr<std::string> Apply(absl::string_view action) = 0;

  // Takes `colour`, one of the rules' colours, out of an unfinished game. Errors as for Apply.
  virtual absl::Status Resign(Colour colour) = 0;

  // Counts the leaves of the game tree `depth` plies down.
  virtual uint64_t Perft(int depth) const = 0;

  // If all of `people` are out of a game that might now never end: options that bound the rest of
  // it, and change nothing that was played while one of them was in.
  virtual Options OptionsOnceLeftBy(const std::vector<Colour>& /*people*/) const { return {}; }
};

// Everyone rolls and the highest begins; those tied for highest roll again.
struct RollOff {
  int face_count;
  std::string option;  // The option that names who begins.
};

// A game with every option settled. Immutable and thread-safe.
class Rules {
 public:
  virtual ~Rules() = default;

  // Equal exactly when two Rules play alike.
  virtual std::string Key() const = 0;
  // The colours in play, in turn order.
  virtual std::vector<Colour> Colours() const = 0;
  // Whether two colours win together, as a colour does with itself.
  virtual bool AreAllies(Colour a, Colour b) const { return a == b; }
  virtual Layout BoardLayout() const = 0;

  // Present if dice decide who begins, and the options have not settled that.
  virtual std::optional<RollOff> OpeningRollOff() const { return std::nullopt; }

  // The position that `text` describes, or the usual start if it is empty.
  virtual absl::StatusOr<std::unique_ptr<State>> NewState(absl::string_view text) const = 0;

  // A searcher with a table of at most `table_bytes`, for the states of any Rules with this Key.
  virtual std::unique_ptr<Searcher> NewSearcher(size_t table_bytes) const = 0;
};

struct GameInfo {
  struct Option {
    std::string name;
    std::string description;
    std::string default_value;
    std::vector<std::string> choices;  // Its values, where they are few.
    bool is_file_text = false;
  };
  struct Level {
    std::string name;
    std::string description;
  };
  std::string name;   // "othello"
  std::string title;  // "Othello"
  std::vector<Option> options;
  std::vector<Level> levels;
  // Defaults for a game with no person in it, which might otherwise never end.
  Options unattended_options;
  // The options under which a score is a plain count of pieces; none if the game keeps no score.
  std::optional<Options> counting_options;
  // For each move of a review that names no limit.
  int review_depth = 1;
  // The greatest depth at which a search takes only a moment.
  int quick_depth = 1;
  // The greatest depth at which a small table does as well as a large one.
  int small_table_depth = 0;

  std::string score_unit;  // "disc"; empty if the game keeps no score.
  int die_face_count = 0;  // 0 if it has no die.
  enum class BoardStyle { kGrid, kTrack } board_style = BoardStyle::kGrid;
  std::vector<std::string> rules_summary;  // A few plain sentences.
};

// INVALID_ARGUMENT unless `level` is empty or one of the game's.
absl::Status CheckLevel(const GameInfo& game, const std::string& level);

// One of the games that Brett plays, with the evaluation that it plays by. Thread-safe.
class GameType {
 public:
  virtual ~GameType() = default;

  virtual const GameInfo& Info() const = 0;
  // Tells this evaluation from any other.
  virtual uint64_t WeightsChecksum() const = 0;

  // `options` holds only names that Info() lists. The Rules must not outlive this object.
  virtual absl::StatusOr<std::shared_ptr<const Rules>> NewRules(const Options& options) const = 0;

  // Replaces the built-in evaluation by that of a file for this game. Call it before any other use.
  virtual absl::Status LoadWeights(const WeightsFile& file) = 0;
};

}  // namespace brett
