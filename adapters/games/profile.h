// What the adapters know of a game beyond what the API tells: the files and the habits of other
// programs. A game with neither needs no profile, and gets these defaults.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>

#include "adapters/games/default_game.h"
#include "adapters/records/action_list.h"
#include "adapters/records/byte_stream.h"

namespace brett::games {

struct Profile {
  using Record = records::Record;
  using Reader = void (*)(records::ByteStream& text, const records::ReadOptions& options,
                          const records::Sink& sink);
  // How the API says that a game ended; all empty if it has not.
  struct Ending {
    std::string reason;
    std::vector<int> scores;
    std::vector<int> counts;
  };

  // A position as a person lays it out.
  struct Arrangement {
    struct Pile {
      std::string field;
      std::vector<std::string> colours;  // The top one first.
    };
    std::vector<Pile> piles;
    std::string player;
    int die = 0;
  };

  virtual ~Profile() = default;

  // These three are for formats that are this game's alone, and give nothing for any other input.
  virtual std::optional<absl::Status> ReadBinary(records::ByteStream& /*bytes*/,
                                                 const std::string& /*path*/,
                                                 const records::ReadOptions& /*options*/,
                                                 const records::Sink& /*sink*/) const {
    return std::nullopt;
  }
  // `format` is the one that the user has named, if any.
  virtual Reader ReaderFor(absl::string_view /*line*/, absl::string_view /*format*/) const {
    return nullptr;
  }
  virtual std::optional<Record> ReadJson(const nlohmann::json& /*json*/) const {
    return std::nullopt;
  }
  // Whether a file holds no games, but something that others need.
  virtual bool IsCompanion(absl::string_view /*bytes*/) const { return false; }

  // Refuses a record that Write could not spell. One that the API has judged always passes.
  virtual absl::Status CheckSpelling(const Record& /*record*/) const { return absl::OkStatus(); }
  // None if the format is not one of this game's. `end` is the text of the last position.
  virtual std::optional<std::string> Write(const Record& /*record*/, const std::string& /*end*/,
                                           absl::string_view /*format*/) const {
    return std::nullopt;
  }

  // Takes off the moves that some programs write after the end, and says whether there were any.
  virtual bool DropIdleMoves(Record& /*record*/) const { return false; }
  // Gives the record the moves that the API has made of its own.
  virtual absl::Status Adopt(std::vector<std::string> moves, const Ending& /*ending*/,
                             Record& record) const {
    record.moves = std::move(moves);
    return absl::OkStatus();
  }

  // A hash of the start and of the position after each move, as far as they are legal. It is the
  // same for reflections, and on both sides of a forced pass. None where games seldom meet again.
  virtual std::vector<uint32_t> KeysAlong(const Record& /*record*/) const { return {}; }

  // How many moves a whole game has at most, and how many of them lie before `position`. Where this
  // is known, players number the moves without the passes.
  struct Stage {
    int moves_made;
    int most_moves;
  };
  virtual std::optional<Stage> StageOf(absl::string_view /*position*/) const {
    return std::nullopt;
  }

  absl::string_view name;
  absl::string_view title;
  absl::string_view example_rules;
  std::vector<std::string> colours;  // Those that a table has a column for.
  // For text that does not say whose it is.
  decltype(&records::NewActionListReader) new_line_reader = records::NewActionListReader;
  bool (*is_unmistakable)(absl::string_view line) = nullptr;     // As opposed to another game's.
  bool (*is_notation)(absl::string_view line) = nullptr;         // As opposed to a title.
  bool (*is_dashed_position)(absl::string_view word) = nullptr;  // As opposed to an option.
  // The position's text, for the API to judge. Without it, positions cannot be set up by hand.
  absl::StatusOr<std::string> (*text_of)(const Arrangement& arrangement) = nullptr;
  bool has_formats_without_options = false;  // So that the user's options stand.
  bool has_ggf = false;
  int gtp_board_size = 0;  // If there are GTP engines that play it without being told.
  // For `brett match check`.
  absl::string_view trial_options;
  absl::string_view illegal_move = "z99";
  absl::string_view opening_to_a_pass;  // After which the first colour must pass.
};

std::span<const Profile* const> Profiles();
// For a game's name, or rules as one word.
const Profile& ProfileOf(absl::string_view rules);
// Whether no game takes the line for its own.
bool IsTitle(absl::string_view line);
bool IsDashedPosition(absl::string_view word);

}  // namespace brett::games
