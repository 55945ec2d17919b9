#include "daemon/rpc/convert_review.h"

#include "daemon/rpc/convert.h"
#include "daemon/rpc/convert_search.h"

namespace brett::daemon {

void ToProto(const ActionReview& review, const Rules& rules, v1::MoveReview& out) {
  const std::vector<Colour> colours = rules.Colours();
  out.set_number(review.number);
  out.set_player(std::string(review.player));
  out.set_move(review.action);
  out.set_kind(ToProto(review.kind));
  out.set_position_text(review.position);
  out.set_opening(review.opening);
  for (const Candidate& candidate : review.best) {
    ToProto(candidate, colours, out.has_best() ? *out.add_runners_up() : *out.mutable_best());
  }
  if (review.played) ToProto(*review.played, colours, *out.mutable_played());
  if (review.loss) out.set_loss(*review.loss);
  out.set_share_loss(review.share_loss);
  out.set_depth(review.depth);
  SetShares(colours, review.luck, *out.mutable_luck());
}

void ToProto(const ReviewSummary& summary, const Playthrough& game, v1::ReviewSummary& out) {
  const std::vector<Colour> colours = game.rules().Colours();
  for (size_t seat = 0; seat < colours.size(); ++seat) {
    const ReviewSummary::Player& player = summary.players[seat];
    v1::PlayerReview& added = *out.add_players();
    added.set_colour(std::string(colours[seat]));
    if (player.loss) added.set_loss(*player.loss);
    added.set_share_loss(player.share_loss);
    added.set_luck(player.luck);
    added.mutable_worst_moves()->Add(player.worst_moves.begin(), player.worst_moves.end());
    added.set_move_count(player.move_count);
    if (!player.balance) continue;
    v1::Balance& balance = *added.mutable_balance();
    balance.set_start_share(player.balance->start);
    balance.set_luck(player.luck);
    balance.set_own_errors(player.balance->own_errors);
    balance.set_others_errors(player.balance->others_errors);
    balance.set_end_share(player.balance->end);
  }
  out.set_opening(summary.opening);
  if (const auto outcome = game.Result()) ToProto(*outcome, *out.mutable_outcome());
  out.set_engine_id(EngineIdOf(game.type()));
}

}  // namespace brett::daemon
