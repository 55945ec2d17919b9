#include "adapters/othello/nboard/game.h"

#include "adapters/othello/formats/formats.h"
#include "adapters/records/judge.h"
#include "adapters/records/reader.h"
#include "base/status.h"

namespace brett::nboard {

void Game::Set(absl::string_view ggf) {
  new_game_ = std::string(ggf);
  new_moves_.clear();
  problem_ = absl::OkStatus();
}

void Game::Move(absl::string_view move_with_time) {
  constexpr size_t kLongestGame = 128;  // Any more are illegal, and so is the last of these.
  if (new_moves_.size() < kLongestGame) new_moves_.emplace_back(move_with_time);
}

absl::Status Game::CatchUp() {
  while (problem_.ok() && (new_game_ || !new_moves_.empty())) {
    absl::Status status = new_game_ ? Load(*new_game_) : Play(new_moves_.front());
    if (absl::IsUnavailable(status)) return status;
    problem_ = status;
    if (!std::exchange(new_game_, std::nullopt)) new_moves_.pop_front();
  }
  return problem_;
}

absl::Status Game::Load(absl::string_view ggf) {
  BRETT_ASSIGN_OR_RETURN(std::vector<records::Record> found, records::ReadRecords(ggf));
  if (found.size() != 1) return Invalid("set game needs one game");
  BRETT_ASSIGN_OR_RETURN(const records::JudgedGame game,
                         records::JudgeOne(client_, std::move(found[0]), rules_word_));
  if (game.rules.game_type() != "othello") return Invalid("NBoard is for Othello alone");
  BRETT_RETURN_IF_ERROR(table_.Load(game.EndPosition()));
  clocks_ = game.record.clocks;
  std::erase_if(clocks_, [](const auto& clock) {
    return clock.second.time == 0 && clock.second.increment == 0;
  });
  for (size_t ply = 0; ply < game.record.move_seconds.size(); ++ply) {
    Charge((ply % 2 == 0) == game.record.BlackBegins() ? "black" : "white", static_cast<int>(ply),
           game.record.move_seconds[ply]);
  }
  return absl::OkStatus();
}

absl::Status Game::Play(absl::string_view move_with_time) {
  const records::GgfMove move = records::ReadGgfMove(move_with_time);
  if (table_.MustPass() && move.move != "pass") BRETT_RETURN_IF_ERROR(table_.Play({"pass"}));
  const std::string mover = table_.state().player();
  BRETT_RETURN_IF_ERROR(table_.Play({move.move}));
  Charge(mover, table_.position().moves_size() - 1, move.seconds);
  return absl::OkStatus();
}

void Game::Charge(const std::string& colour, int ply, double seconds) {
  if (search_ && search_->ply == ply && seconds > 0)
    lag_.Note(seconds - std::exchange(search_, std::nullopt)->seconds);
  const auto found = clocks_.find(colour);
  if (found == clocks_.end()) return;
  records::Clock& clock = found->second;
  clock.time += clock.increment - seconds;
  if (clock.time < 0) clock.time += std::exchange(clock.grace, 0);
}

absl::Status Game::CheckUnfinished() const {
  return table_.state().has_outcome() ? Invalid("the game is over") : absl::OkStatus();
}

std::optional<v1::Clock> Game::MoversClock() const {
  const auto found = clocks_.find(table_.state().player());
  if (found == clocks_.end()) return std::nullopt;
  constexpr double kLongest = 30 * 24 * 60 * 60;
  v1::Clock clock;
  *clock.mutable_remaining() = client::DurationOf(std::min(found->second.time, kLongest));
  *clock.mutable_increment() = client::DurationOf(found->second.increment);
  if (lag_.estimate()) *clock.mutable_lag() = client::DurationOf(*lag_.estimate());
  return clock;
}

}  // namespace brett::nboard
