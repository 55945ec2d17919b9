#include "engine/core/review.h"

#include <algorithm>
#include <map>

namespace brett {
namespace {

constexpr size_t kWorstMoveCount = 3;

class Reviewer {
 public:
  Reviewer(Playthrough& game, SearchRequest request, Searcher& searcher, SearchControl& control)
      : game_(game), request_(std::move(request)), searcher_(searcher), control_(control) {
    request_.limits.no_book = true;
    summary_.players.resize(colours_.size());
  }

  ActionReview Play(const std::string& action) {
    const State& state = game_.state();
    ActionReview review = {
        .number = ++count_, .player = state.Player(), .action = action, .position = state.Text()};
    const bool is_roll = !IsDeparture(action) && !state.ChanceOutcomes().empty();
    if (is_roll) {
      review.luck = Glimpse();
    } else if (!IsDeparture(action)) {
      Judge(review);
    }
    game_.Play(action).IgnoreError();
    review.player = game_.actions().back().player;
    if (is_roll) AddLuck(review.luck);
    review.opening = state.OpeningName();
    if (!review.opening.empty()) summary_.opening = review.opening;
    return review;
  }

  ReviewSummary Finish() && {
    for (const auto& [loss, mistake] : mistakes_) {
      std::vector<int>& worst = summary_.players[mistake.seat].worst_moves;
      if (worst.size() < kWorstMoveCount) worst.push_back(mistake.number);
    }
    return std::move(summary_);
  }

 private:
  struct Mistake {
    size_t seat;
    int number;
  };

  // The chances at one ply. Before a roll they are the mean of those after it, so luck evens out.
  std::vector<double> Glimpse() {
    return searcher_.Search(game_.state(), {.limits = {.depth = 1}}, control_).expected_shares;
  }

  // Turns the chances before the roll that was just made into their change.
  void AddLuck(std::vector<double>& luck) {
    const std::vector<double> after = Glimpse();
    for (size_t seat = 0; seat < luck.size(); ++seat) {
      luck[seat] = after[seat] - luck[seat];
      summary_.players[seat].luck += luck[seat];
    }
  }

  void Judge(ActionReview& review) {
    request_.played_move = review.action;
    request_.start = SteadyClock::now();
    Analysis analysis = searcher_.Search(game_.state(), request_, control_);
    const size_t seat = std::ranges::find(colours_, review.player) - colours_.begin();
    const auto worth = [&](const Candidate& move) {
      return move.score.value_or(move.expected_shares[seat]);
    };

    summary_.node_count += analysis.node_count;
    review.depth = analysis.depth;
    review.best = std::move(analysis.candidates);
    const auto found = std::ranges::find(review.best, review.action, &Candidate::move);
    const Candidate& played = review.played.emplace(*found);
    if (worth(played) >= worth(review.best.front()))
      std::rotate(review.best.begin(), found, found + 1);
    review.best.resize(std::min<size_t>(review.best.size(), request_.candidate_count));

    const Candidate& best = review.best.front();
    ReviewSummary::Player& player = summary_.players[seat];
    review.share_loss = std::max(0.0, best.expected_shares[seat] - played.expected_shares[seat]);
    player.share_loss += review.share_loss;
    const double loss = worth(best) - worth(played);
    if (best.score) {
      review.loss = loss;
      player.loss = player.loss.value_or(0) + loss;
    }
    if (loss > 0) mistakes_.emplace(loss, Mistake{seat, review.number});
  }

  Playthrough& game_;
  SearchRequest request_;
  Searcher& searcher_;
  SearchControl& control_;
  const std::vector<Colour> colours_ = game_.rules().Colours();
  int count_ = 0;
  ReviewSummary summary_;
  std::multimap<double, Mistake, std::greater<>> mistakes_;
};

}  // namespace

ReviewSummary Review(Playthrough& game, std::span<const std::string> actions, SearchRequest request,
                     Searcher& searcher, SearchControl& control,
                     const std::function<void(const ActionReview&)>& on_action) {
  Reviewer reviewer(game, std::move(request), searcher, control);
  for (const std::string& action : actions) {
    const ActionReview review = reviewer.Play(action);
    // A search that was broken off must not pass for a verdict.
    if (const auto reason = control.Checkpoint(TimePoint::max())) return {.interruption = reason};
    on_action(review);
  }
  return std::move(reviewer).Finish();
}

}  // namespace brett
