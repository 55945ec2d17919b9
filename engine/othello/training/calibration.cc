#include "engine/othello/training/calibration.h"

#include <atomic>
#include <cmath>
#include <numbers>

#include "engine/othello/kernels/portable.h"
#include "engine/othello/training/analyst.h"
#include "engine/othello/training/curve.h"
#include "engine/support/parallel.h"
#include "engine/support/random.h"

namespace brett::othello {
namespace {

constexpr int kDeepestMeasured = 9;
constexpr int kLargestMeasuredSolve = 20;
constexpr int kFewestEmpties = 4;
constexpr int kMostEmpties = 54;
// Pruning matters where the score is near the window, and games are decided near zero.
constexpr int kLargestMargin = 24;
// The games whose results tell what a lead is worth.
constexpr size_t kMostPlayOuts = 2000;
constexpr int kPlayOutPly = 10;
constexpr int kPlayOutDepth = 6;
constexpr int kPlayOutSolve = 12;

// The logarithm of an error is taken to be linear in these.
Curve::Terms TermsFor(int empties, int depth) {
  const double stage = std::clamp(empties, kFewestEmpties, kMostEmpties) / 30.0 - 1;
  // Errors level off, and depths far beyond those measured should not run away.
  const double reach = 1 / std::sqrt(depth + 1.0);
  return {1, stage, stage * stage, reach, reach * stage, depth == empties ? 1.0 : 0.0};
}

struct Gaps {
  std::vector<Curve::Point> probcut;
  std::vector<Curve::Point> static_eval;
};

Gaps MeasureGaps(Analyst& analyst, Board board) {
  const int empties = Count(board.Empties());
  const Assessment assessment = analyst.Assess(board);
  const double to_usual = 1.0 * kUsualDoubt / assessment.doubt;
  ByEmpties<Score> scores = {assessment.score};
  Gaps gaps;
  analyst.Forget();
  for (int depth = 1; depth <= empties; ++depth) {
    if (depth == empties ? depth > kLargestMeasuredSolve : depth > kDeepestMeasured) continue;
    const Goal goal = {.depth = depth, .confidence = Confidence::kFull, .is_direct = true};
    scores[depth] = analyst.Search(board, goal).front().score;
    const auto gap_to = [&](int shallow) {
      return Curve::Point{TermsFor(empties, depth),
                          to_usual * std::abs(scores[depth] - scores[shallow])};
    };
    gaps.static_eval.push_back(gap_to(0));
    if (depth > 3) gaps.probcut.push_back(gap_to(ProbCutDepth(depth, empties)));
  }
  return gaps;
}

void Tabulate(const std::vector<Curve::Point>& gaps, ByEmpties<ByEmpties<int16_t>>& errors) {
  const Curve mean_gap(gaps, 4 * kDisc);
  const double deviation_per_mean = std::sqrt(std::numbers::pi / 2);
  for (int empties = 0; empties <= kSquareCount; ++empties) {
    for (int depth = 0; depth <= empties; ++depth) {
      const double error = deviation_per_mean * mean_gap.At(TermsFor(empties, depth));
      errors[empties][depth] = static_cast<int16_t>(std::clamp(error, 1.0, 32.0 * kDisc));
    }
  }
}

// By empties and margin: the points won from such positions, and their number.
struct Results {
  double points = 0;
  double count = 0;
};
using ResultsByMargin = std::array<Results, 2 * kLargestMargin + 1>;

// Plays on from `board` with no random move. Returns the points of its mover.
double PlayOut(Analyst& analyst, Board board, ByEmpties<ResultsByMargin>& results) {
  if (portable::IsOver(board))
    return 0.5 + std::clamp(FinalMargin(board, EmptiesRule::kWinner), -1, 1) / 2.0;
  if (portable::LegalMoves(board) == 0) return 1 - PlayOut(analyst, board.AfterPass(), results);
  const int empties = Count(board.Empties());
  const auto [move, score] =
      analyst.Glance(board, empties <= kPlayOutSolve ? empties : kPlayOutDepth);
  const double points = 1 - PlayOut(analyst, portable::Play(board, move), results);
  if (const int margin = WholeDiscs(score + kDisc / 2); std::abs(margin) <= kLargestMargin) {
    Results& cell = results[empties][margin + kLargestMargin];
    cell = {cell.points + points, cell.count + 1};
  }
  return points;
}

// The games' own results would mislead, since it is mostly their leaders who stray.
ByEmpties<ResultsByMargin> CountResults(Analyst& analyst, std::span<const CorpusGame> games) {
  ByEmpties<ResultsByMargin> results{};
  for (const CorpusGame& game : games.first(std::min(games.size(), kMostPlayOuts))) {
    if (game.move_count <= kPlayOutPly) continue;
    analyst.Forget();
    PlayOut(analyst, BoardsOf(game)[kPlayOutPly], results);
  }
  return results;
}

// The spread of the logistic curve under which the results near `empties` are likeliest.
int16_t FitWinSpread(const ByEmpties<ResultsByMargin>& results, int empties) {
  empties = std::min(empties, CorpusGame::kMaxMoves - kPlayOutPly);
  Score best = 0;
  double least_loss = INFINITY;
  for (Score spread = kDisc; spread <= 16 * kDisc; ++spread) {
    double loss = 0;
    for (int near = std::max(empties - 2, 0); near <= empties + 2; ++near) {
      for (int margin = -kLargestMargin; margin <= kLargestMargin; ++margin) {
        const Results& cell = results[near][margin + kLargestMargin];
        const double log_odds = 1.0 * margin * kDisc / spread;
        loss += cell.count * std::log1p(std::exp(log_odds)) - cell.points * log_odds;
      }
    }
    if (loss < least_loss) {
      least_loss = loss;
      best = spread;
    }
  }
  return static_cast<int16_t>(best);
}

}  // namespace

void Calibrate(const CpuPath& path, Weights& weights, std::span<const CorpusGame> games,
               int position_count, int thread_count) {
  std::vector<Board> boards;
  Random random(1);
  for (const CorpusGame& game : games) {
    if (std::ssize(boards) == position_count) break;
    const int ply =
        CorpusGame::kMaxMoves - kMostEmpties + random.Below(kMostEmpties - kFewestEmpties);
    if (ply < game.move_count && std::abs(game.moves[ply].margin) <= kLargestMargin) {
      boards.push_back(BoardsOf(game)[ply]);
    }
  }

  std::vector<Gaps> measured(boards.size());
  std::atomic<size_t> next = 0;
  RunOnThreads(thread_count, [&](int /*thread*/) {
    Analyst analyst(path, weights, size_t{8} << 20);
    for (size_t i = next++; i < boards.size(); i = next++) {
      measured[i] = MeasureGaps(analyst, boards[i]);
    }
  });
  Gaps all;
  for (const Gaps& gaps : measured) {
    all.probcut.insert(all.probcut.end(), gaps.probcut.begin(), gaps.probcut.end());
    all.static_eval.insert(all.static_eval.end(), gaps.static_eval.begin(), gaps.static_eval.end());
  }

  Calibration& calibration = weights.calibration;
  Tabulate(all.probcut, calibration.probcut_error);
  Tabulate(all.static_eval, calibration.static_error);
  Analyst player(path, weights, size_t{1} << 20);
  const auto results = CountResults(player, games);
  for (int empties = 0; empties <= kSquareCount; ++empties) {
    calibration.win_spread[empties] = FitWinSpread(results, empties);
  }
}

}  // namespace brett::othello
