#include "engine/lab/perft.h"

#include "absl/strings/str_format.h"
#include "base/rules_word.h"
#include "base/status.h"
#include "engine/core/playthrough.h"
#include "engine/core/search.h"

namespace brett::lab {

absl::Status Perft(const Registry& registry, const PerftOptions& options, std::ostream& out) {
  BRETT_ASSIGN_OR_RETURN(const RulesWord rules, ParseRulesWord(options.rules));
  BRETT_ASSIGN_OR_RETURN(
      const Playthrough game,
      Playthrough::Begin(registry, {rules.game_type, rules.options, options.position}));
  const TimePoint start = SteadyClock::now();
  const uint64_t leaves = game.state().Perft(options.depth);
  const std::chrono::duration<double> time = SteadyClock::now() - start;
  out << absl::StrFormat("%.3f s, %.1f million leaves a second\n%d\n", time.count(),
                         static_cast<double>(leaves) / time.count() / 1e6, leaves);
  return absl::OkStatus();
}

}  // namespace brett::lab
