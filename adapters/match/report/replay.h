// What the report's script needs to show a game. report.js describes the JSON.
#pragma once

#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

#include "adapters/client/client.h"
#include "adapters/render/picture.h"

namespace brett::match {

class Replayer {
 public:
  using Piles = std::map<std::string, std::string>;

  static absl::StatusOr<Replayer> Create(client::Client& daemon, const std::string& rules_word);

  const Piles& start() const { return start_; }
  // The empty board, and a second picture with all that the steps so far have put on it.
  std::string Markup() const;
  size_t drawn_bytes() const { return drawn_parts_.size(); }

  // The script turns Othello's discs by itself, which lets a report hold far more games.
  bool NeedsSteps() const { return rules_.game_type() != "othello"; }
  absl::StatusOr<nlohmann::json> Steps(const std::vector<std::string>& moves);

 private:
  Replayer(client::Client& daemon, v1::Rules rules, v1::Board board)
      : daemon_(&daemon), rules_(std::move(rules)), board_(std::move(board)), picture_(board_) {}
  int SeatOf(const std::string& colour) const;
  void AddPart(const std::string& key, const std::function<std::string()>& draw);
  // These two draw what is new to them.
  Piles PilesOf(const v1::State& state);
  std::string KeyOfMark(const v1::LegalMove& move);

  client::Client* daemon_;
  v1::Rules rules_;
  v1::Board board_;
  render::BoardPicture picture_;
  Piles start_;
  std::set<std::string> drawn_keys_;
  std::string drawn_parts_;
};

}  // namespace brett::match
