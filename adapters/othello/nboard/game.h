// The game that the GUI has set, with its clocks.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>

#include "adapters/records/record.h"
#include "adapters/session/lag_meter.h"
#include "adapters/session/table.h"

namespace brett::nboard {

class Game {
 public:
  Game(client::Client& client, std::string rules_word)
      : client_(client), rules_word_(std::move(rules_word)), table_(client) {}

  // These only note what the GUI said, for CatchUp.
  void Set(absl::string_view ggf);
  void Move(absl::string_view move_with_time);

  // Has the daemon judge what was noted. If it is away, that stays for the next try. After any
  // other error the game is unknown until the next Set.
  absl::Status CatchUp();
  absl::Status CheckUnfinished() const;

  const session::Table& table() const { return table_; }
  int EmptyCount() const { return table_.board().fields_size() - table_.state().piles_size(); }
  std::optional<v1::Clock> MoversClock() const;
  // The time that the GUI books for the next move, less this, is the lag.
  void NoteSearch(double seconds) { search_ = {table_.position().moves_size(), seconds}; }

 private:
  struct Search {
    int ply;
    double seconds;
  };

  absl::Status Load(absl::string_view ggf);
  absl::Status Play(absl::string_view move_with_time);
  void Charge(const std::string& colour, int ply, double seconds);

  client::Client& client_;
  const std::string rules_word_;
  session::Table table_;
  std::map<std::string, records::Clock> clocks_;  // Only those that run.
  std::optional<Search> search_;
  session::LagMeter lag_;
  std::optional<std::string> new_game_;
  std::deque<std::string> new_moves_;
  absl::Status problem_;
};

}  // namespace brett::nboard
