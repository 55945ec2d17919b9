#include "adapters/othello/nboard/learning.h"

#include <algorithm>

#include "base/status.h"

namespace brett::nboard {
namespace {

// So that a move that turns out badly leaves others to choose from.
constexpr int kLearnedMoves = 3;

absl::StatusOr<std::vector<std::string>> KeysAfter(client::Client& client,
                                                   const v1::Position& position,
                                                   const std::vector<std::string>& moves) {
  v1::BatchApplyMovesRequest request;
  for (const std::string& move : moves) {
    v1::ApplyMovesRequest& one = *request.add_requests();
    *one.mutable_position() = position;
    if (!move.empty()) one.add_moves(move);
  }
  BRETT_ASSIGN_OR_RETURN(const v1::BatchApplyMovesResponse response,
                         client.BatchApplyMoves(request));
  std::vector<std::string> keys;
  for (const v1::ApplyMovesResult& result : response.results())
    keys.push_back(result.response().state().canonical_key());
  return keys;
}

absl::StatusOr<PersonalBook::Lesson> LessonOf(client::Client& client, v1::Position position,
                                              const v1::MoveReview& review) {
  std::vector<v1::Candidate> candidates = {review.played(), review.best()};
  candidates.insert(candidates.end(), review.runners_up().begin(), review.runners_up().end());
  std::vector<std::string> moves = {""};
  for (const v1::Candidate& candidate : candidates) moves.push_back(candidate.move());
  position.clear_moves();
  position.set_start(review.position_text());
  BRETT_ASSIGN_OR_RETURN(const std::vector<std::string> keys, KeysAfter(client, position, moves));

  const bool may_have_others = review.runners_up_size() + 1 == kLearnedMoves;
  PersonalBook::Lesson lesson = {
      keys[0],
      {.depth = review.depth(), .ceiling = may_have_others ? candidates.back().score() : -64}};
  for (size_t i = 0; i < candidates.size(); ++i)
    lesson.entry.scores[keys[i + 1]] = candidates[i].score();
  return lesson;
}

}  // namespace

absl::Status LearnGame(client::Client& client, const v1::Position& game, const v1::Limits& limits,
                       PersonalBook& book, const std::stop_token& stop) {
  v1::ReviewGameRequest request;
  *request.mutable_position() = game;
  *request.mutable_limits() = limits;
  request.set_candidate_count(kLearnedMoves);
  std::vector<v1::MoveReview> reviews;
  const auto keep = [&](const v1::ReviewGameResponse& part) {
    if (part.move().has_played()) reviews.push_back(part.move());
  };
  BRETT_RETURN_IF_ERROR(client.Review(request, keep, stop));
  std::vector<PersonalBook::Lesson> lessons;
  for (const v1::MoveReview& review : reviews) {
    BRETT_ASSIGN_OR_RETURN(lessons.emplace_back(), LessonOf(client, game, review));
  }
  return book.Learn(lessons);
}

const Knowledge::Move* Knowledge::Find(const std::string& move) const {
  const auto found = std::ranges::find(moves, move, &Move::move);
  return found != moves.end() ? &*found : nullptr;
}

absl::StatusOr<Knowledge> Consult(client::Client& client, const v1::Position& position,
                                  const PersonalBook& book) {
  BRETT_ASSIGN_OR_RETURN(const auto listing,
                         client.ListLegalMoves(position, client::Detail::kFull));
  const std::optional<PersonalBook::Entry> entry = book.Find(listing.state().canonical_key());
  if (!entry) return Knowledge();
  std::vector<std::string> moves;
  for (const v1::LegalMove& move : listing.moves()) moves.push_back(move.move());
  BRETT_ASSIGN_OR_RETURN(const std::vector<std::string> keys, KeysAfter(client, position, moves));

  Knowledge knowledge = {.depth = entry->depth, .ceiling = entry->ceiling};
  for (size_t i = 0; i < moves.size(); ++i) {
    const auto score = entry->scores.find(keys[i]);
    if (score == entry->scores.end()) continue;
    // A game that reached the next position by another way may have taught more.
    const std::optional<PersonalBook::Entry> next = book.Find(keys[i]);
    knowledge.moves.push_back(
        {moves[i], next ? 0 - next->Value() : score->second, next ? next->game_count : 0});
  }
  std::ranges::stable_sort(knowledge.moves, std::greater(), &Knowledge::Move::score);
  return knowledge;
}

}  // namespace brett::nboard
