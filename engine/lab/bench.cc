#include "engine/lab/bench.h"

#include "absl/strings/str_format.h"
#include "base/status.h"
#include "engine/core/playthrough.h"
#include "engine/core/search.h"
#include "engine/support/random.h"

namespace brett::lab {
namespace {

constexpr size_t kTableBytes = size_t{16} << 20;

struct BenchCase {
  Position start;
  int action_count;  // How far into a game the position lies.
  int depth;
};

std::vector<BenchCase> BenchCases() {
  const Position othello = {.game_type = "othello"};
  const Position hatt = {.game_type = "hatt", .options = {{"players", "2"}, {"quiet", "200"}}};
  const Position duel = {.game_type = "hatt", .options = {{"players", "2"}}};
  const Position variants = {.game_type = "hatt",
                             .options = {{"teams", ""}, {"sweep", ""}, {"lap", ""}}};
  return {{othello, 8, 14},  {othello, 16, 14},  {othello, 22, 14}, {othello, 28, 14},
          {othello, 34, 14}, {othello, 40, 60},  {othello, 40, 60}, {othello, 41, 60},
          {othello, 41, 60}, {othello, 42, 60},  {othello, 42, 60}, {othello, 44, 60},
          {hatt, 60, 4},     {variants, 120, 4}, {duel, 60, 4}};
}

// Random play, so that the positions stay the same when the search or the weights change.
absl::Status PlayAtRandom(Playthrough& game, int action_count, Random random) {
  for (int i = 0; i < action_count || !game.state().ChanceOutcomes().empty(); ++i) {
    BRETT_RETURN_IF_ERROR(game.CheckUnfinished());
    std::vector<std::string> actions = game.state().ChanceOutcomes();
    for (const LegalMove& move : game.state().LegalMoves()) actions.push_back(move.move);
    BRETT_RETURN_IF_ERROR(game.Play(actions[random.Below(static_cast<int>(actions.size()))]));
  }
  return game.CheckUnfinished();
}

}  // namespace

absl::Status Bench(const Registry& registry, std::ostream& out) {
  int64_t total_nodes = 0;
  std::chrono::duration<double> total_time{};
  uint64_t seed = 0;
  for (const BenchCase& bench_case : BenchCases()) {
    BRETT_ASSIGN_OR_RETURN(Playthrough game, Playthrough::Begin(registry, bench_case.start));
    BRETT_RETURN_IF_ERROR(PlayAtRandom(game, bench_case.action_count, Random(++seed)));
    const SearchRequest request = {.limits = {.depth = bench_case.depth}};
    SearchControl control;
    const Analysis analysis =
        game.rules().NewSearcher(kTableBytes)->Search(game.state(), request, control);
    total_time += SteadyClock::now() - request.start;
    total_nodes += analysis.node_count;
    out << absl::StrFormat("%-8s depth %2d  %-8s %10d nodes\n", bench_case.start.game_type,
                           analysis.depth, analysis.candidates.front().move, analysis.node_count);
  }
  out << absl::StrFormat("%s: %.3f s, %.1f million nodes a second\nsignature %d\n",
                         NameOf(registry.simd()), total_time.count(),
                         static_cast<double>(total_nodes) / total_time.count() / 1e6, total_nodes);
  return absl::OkStatus();
}

}  // namespace brett::lab
