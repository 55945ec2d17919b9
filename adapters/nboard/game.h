// The game that the GUI has set, with its clocks.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "adapters/client/table.h"
#include "adapters/records/record.h"

namespace brett::nboard {

class Game {
 public:
  Game(client::Client& client, std::string rules_word)
      : client_(client), rules_word_(std::move(rules_word)), table_(client) {}

  // After a failure of either, the game is unknown until the next Set.
  absl::Status Set(absl::string_view ggf);
  absl::Status Move(absl::string_view move_with_time);

  // An error if the game is unknown, or if it must be unfinished and is not.
  absl::Status Check(bool must_be_unfinished) const;

  const client::Table& table() const { return table_; }
  int EmptyCount() const { return table_.board().fields_size() - table_.state().piles_size(); }
  std::optional<v1::Clock> MoversClock() const;

 private:
  absl::Status Load(absl::string_view ggf);
  void Charge(const std::string& colour, double seconds);

  client::Client& client_;
  const std::string rules_word_;
  client::Table table_;
  std::map<std::string, records::Clock> clocks_;  // Only those that run.
  absl::Status problem_;
};

}  // namespace brett::nboard
