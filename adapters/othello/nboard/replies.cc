#include "adapters/othello/nboard/replies.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "base/text.h"

namespace brett::nboard {
namespace {

std::string MoveWord(const std::string& move) {
  return move == "pass" ? "PA" : absl::AsciiStrToUpper(move);
}

// Never "-0.00".
std::string ScoreWord(double score) { return absl::StrFormat("%.2f", score + 0.0); }

std::string DepthWord(const v1::SuggestMoveResponse& response) {
  const v1::CandidateKind kind = response.candidates(0).kind();
  if (kind == v1::CANDIDATE_KIND_EXACT) return "100%";
  if (kind == v1::CANDIDATE_KIND_PROBABLE)
    return absl::StrCat(std::min(response.selectivity(), 99), "%");
  return absl::StrCat(response.depth());
}

}  // namespace

std::string StatusLine(absl::string_view text) {
  return text.empty() ? "status\n" : absl::StrCat("status ", Printable(text), "\n");
}

std::string MoveLine(const std::string& move, double score, double seconds) {
  return absl::StrFormat("=== %s/%s/%.3f\n", MoveWord(move), ScoreWord(score), seconds);
}

std::string NodeLine(const v1::SuggestMoveResponse& response) {
  return absl::StrFormat("nodestats %d %.3f\n", response.node_count(),
                         client::SecondsOf(response.elapsed()));
}

std::string BookLines(const Knowledge& knowledge) {
  std::string lines;
  for (const Knowledge::Move& move : knowledge.moves) {
    absl::StrAppendFormat(&lines, "book %s %s %d %d\n", MoveWord(move.move), ScoreWord(move.score),
                          move.game_count, knowledge.depth);
  }
  return lines;
}

std::string HintLines(const v1::SuggestMoveResponse& response, const Knowledge& knowledge) {
  std::string lines;
  for (const v1::Candidate& candidate : response.candidates()) {
    const bool knows_better =
        response.depth() > knowledge.depth || candidate.kind() == v1::CANDIDATE_KIND_EXACT;
    if (!knows_better && knowledge.Find(candidate.move()) != nullptr) continue;
    lines += "search ";
    for (const std::string& move : candidate.line()) lines += MoveWord(move);
    absl::StrAppend(&lines, " ", ScoreWord(candidate.score()), " 0 ", DepthWord(response), "\n");
  }
  return lines + NodeLine(response);
}

std::string AnalysisLines(const v1::MoveReview& review, bool is_last) {
  const double sign = review.player() == "black" ? 1 : -1;
  std::string lines = absl::StrCat("analysis ", review.number() - 1, " ",
                                   ScoreWord(sign * review.best().score()), "\n");
  if (is_last)
    absl::StrAppend(&lines, "analysis ", review.number(), " ",
                    ScoreWord(sign * review.played().score()), "\n");
  return lines;
}

}  // namespace brett::nboard
