#include "engine/lab/duel.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "absl/strings/str_format.h"
#include "base/rules_word.h"
#include "base/status.h"
#include "engine/core/playthrough.h"
#include "engine/core/search.h"
#include "engine/support/parallel.h"
#include "engine/support/random.h"

namespace brett::lab {
namespace {

constexpr size_t kDuelTableBytes = 2 << 20;
constexpr int kDeciles = 10;
constexpr int kRandomOpeningTurns = 8;

struct Tally {
  double count = 0;
  double predicted = 0;
  double won = 0;
};

struct DuelGame {
  absl::Status status;
  std::string ending = "unfinished";
  double share = 0;
  double luck = 0;
  int turn_count = 0;
  int search_count = 0;
  Duration search_time{};
  std::array<Tally, kDeciles> forecasts{};
};

bool AreCopies(const DuelOptions& options) {
  return options.opponent.empty() && options.opponent_weights_files.empty();
}

// The sum of `shares` over the side of `colour`.
double SideShare(const Rules& rules, Colour colour, const std::vector<double>& shares) {
  const std::vector<Colour> colours = rules.Colours();
  double sum = 0;
  for (size_t i = 0; i < colours.size(); ++i)
    sum += rules.AreAllies(colour, colours[i]) ? shares[i] : 0;
  return sum;
}

// What the face at index `rolled` is worth to the side of `hero`, over the mean of all faces. That
// is zero on average, however poorly `judge` judges.
absl::StatusOr<double> LuckOfRoll(const Playthrough& game, size_t rolled, const Colour& hero,
                                  Searcher& judge) {
  const std::vector<std::string> faces = game.state().ChanceOutcomes();
  double luck = 0;
  for (size_t face = 0; face < faces.size(); ++face) {
    BRETT_ASSIGN_OR_RETURN(const auto state, game.rules().NewState(game.state().Text()));
    BRETT_RETURN_IF_ERROR(state->Apply(faces[face]).status());
    SearchControl control;
    const Analysis analysis = judge.Search(*state, {.limits = {.depth = 1}}, control);
    luck += SideShare(game.rules(), hero, analysis.expected_shares) *
            ((face == rolled ? 1 : 0) - 1 / static_cast<double>(faces.size()));
  }
  return luck;
}

class Duellist {
 public:
  Duellist(const Registry& registry, const Rules& opponent_rules, const DuelOptions& options,
           Position start)
      : registry_(registry),
        opponent_rules_(opponent_rules),
        options_(options),
        start_(std::move(start)) {
    player_.level = options.level;
    if (options.depth > 0) player_.depth = options.depth;
    if (options.node_count > 0) player_.node_count = options.node_count;
    if (options.seconds > 0) {
      player_.time = std::chrono::round<Duration>(std::chrono::duration<double>(options.seconds));
    }
    opponent_ = options.opponent.empty() ? player_ : Limits{.level = options.opponent};
  }

  absl::Status Play(int number, DuelGame& result) const {
    BRETT_ASSIGN_OR_RETURN(Playthrough game, Playthrough::Begin(registry_, start_));
    const Rules& rules = game.rules();
    const std::vector<Colour> colours = rules.Colours();
    const Colour hero = colours[number % colours.size()];
    // Copies of one player would only repeat a game over the same dice.
    Random dice(options_.seed, AreCopies(options_) ? number : number / colours.size());
    Random whims(~options_.seed, number);
    const std::array searchers = {rules.NewSearcher(kDuelTableBytes),
                                  opponent_rules_.NewSearcher(kDuelTableBytes)};
    const auto judge = options_.weighs_luck ? rules.NewSearcher(kDuelTableBytes) : nullptr;
    // Without a die, the same players would repeat the same game.
    const int random_turns = game.type().Info().die_face_count == 0 ? kRandomOpeningTurns : 0;
    std::vector<std::pair<Colour, double>> forecasts;
    SearchControl control;

    for (; !game.state().Player().empty() && result.turn_count < options_.max_turns;
         ++result.turn_count) {
      if (result.turn_count < random_turns) {
        const std::vector<LegalMove> moves = game.state().LegalMoves();
        BRETT_RETURN_IF_ERROR(game.Play(moves[dice.Below(static_cast<int>(moves.size()))].move));
        continue;
      }
      if (const std::vector<std::string> faces = game.state().ChanceOutcomes(); !faces.empty()) {
        const int rolled = dice.Below(static_cast<int>(faces.size()));
        if (options_.weighs_luck) {
          BRETT_ASSIGN_OR_RETURN(const double luck, LuckOfRoll(game, rolled, hero, *judge));
          result.luck += luck;
        }
        BRETT_RETURN_IF_ERROR(game.Play(faces[rolled]));
      }
      const Colour mover = game.state().Player();
      const bool is_hero = rules.AreAllies(hero, mover);
      const SearchRequest request = {.limits = is_hero ? player_ : opponent_, .seed = whims.Next()};
      const Candidate best =
          searchers[is_hero ? 0 : 1]->Search(game.state(), request, control).candidates.front();
      if (is_hero) {
        result.search_time += SteadyClock::now() - request.start;
        ++result.search_count;
      }
      forecasts.emplace_back(mover, SideShare(rules, mover, best.expected_shares));
      BRETT_RETURN_IF_ERROR(game.Play(best.move));
    }

    const std::optional<Outcome> outcome = game.state().Result();
    if (!outcome) return absl::OkStatus();
    std::vector<double> shares;
    for (const Outcome::Result& each : outcome->results) shares.push_back(each.share);
    result.ending = outcome->reason;
    result.share = SideShare(rules, hero, shares);
    for (const auto& [mover, chance] : forecasts) {
      Tally& tally = result.forecasts[std::min(static_cast<int>(chance * kDeciles), kDeciles - 1)];
      tally = {tally.count + 1, tally.predicted + chance,
               tally.won + SideShare(rules, mover, shares)};
    }
    return absl::OkStatus();
  }

 private:
  const Registry& registry_;
  const Rules& opponent_rules_;  // The same rules, with the others' weights.
  const DuelOptions& options_;
  const Position start_;
  Limits player_;
  Limits opponent_;
};

// The mean in percent, with its 95% margin.
template <class Value>
std::string MeanOf(const std::vector<DuelGame>& games, Value value) {
  const auto count = static_cast<double>(games.size());
  double mean = 0;
  double mean_square = 0;
  for (const DuelGame& game : games) {
    mean += value(game) / count;
    mean_square += value(game) * value(game) / count;
  }
  const double margin = 1.96 * std::sqrt(std::max(0.0, mean_square - mean * mean) / count);
  return absl::StrFormat("%.1f%% +- %.1f", 100 * mean, 100 * margin);
}

void PrintScore(const std::vector<DuelGame>& games, std::ostream& out) {
  const auto count = static_cast<double>(games.size());
  double search_count = 0;
  std::chrono::duration<double, std::milli> search_time{};
  std::map<std::string, Tally> by_ending;
  std::vector<int> lengths;
  for (const DuelGame& game : games) {
    search_count += game.search_count;
    search_time += game.search_time;
    ++by_ending[game.ending].count;
    by_ending[game.ending].won += game.share;
    lengths.push_back(game.turn_count);
  }
  out << absl::StrFormat("%d games: share of wins %s, at %.3f ms a move\n", games.size(),
                         MeanOf(games, [](const DuelGame& game) { return game.share; }),
                         search_time.count() / std::max(search_count, 1.0));
  for (const auto& [ending, tally] : by_ending) {
    out << absl::StrFormat("  %.1f%% by %s, which ended %.0f games\n", 100 * tally.won / count,
                           ending, tally.count);
  }
  std::ranges::sort(lengths);
  out << absl::StrFormat("turns: median %d, 99%% within %d, longest %d\n",
                         lengths[lengths.size() / 2], lengths[(lengths.size() - 1) * 99 / 100],
                         lengths.back());
}

void PrintCalibration(const std::vector<DuelGame>& games, std::ostream& out) {
  out << "decile  games    moves  predicted     won\n";
  for (int decile = 0; decile < kDeciles; ++decile) {
    Tally all;
    int game_count = 0;
    for (const DuelGame& game : games) {
      const Tally& tally = game.forecasts[decile];
      all = {all.count + tally.count, all.predicted + tally.predicted, all.won + tally.won};
      game_count += tally.count > 0 ? 1 : 0;
    }
    if (game_count == 0) continue;
    out << absl::StrFormat("%6d %6d %8.0f %9.1f%% %6.1f%%\n", decile + 1, game_count, all.count,
                           100 * all.predicted / all.count, 100 * all.won / all.count);
  }
}

}  // namespace

absl::Status Duel(const DuelOptions& options, std::ostream& out) {
  BRETT_ASSIGN_OR_RETURN(const auto registry, Registry::Create(options.weights_files));
  BRETT_ASSIGN_OR_RETURN(
      const auto opponents,
      Registry::Create(options.opponent_weights_files.empty() ? options.weights_files
                                                              : options.opponent_weights_files));
  BRETT_ASSIGN_OR_RETURN(RulesWord rules, ParseRulesWord(options.rules));
  BRETT_ASSIGN_OR_RETURN(const GameType* type, registry->Find(rules.game_type));
  BRETT_RETURN_IF_ERROR(CheckLevel(type->Info(), options.level));
  BRETT_RETURN_IF_ERROR(CheckLevel(type->Info(), options.opponent));
  if (options.level.empty() && options.depth == 0 && options.node_count == 0 &&
      options.seconds == 0) {
    return Invalid("give the player a --level, --depth, --nodes or --time");
  }
  for (const auto& [name, value] : type->Info().unattended_options) {
    if (!rules.options.emplace(name, value).second) continue;
    out << absl::StrFormat("Adding %s=%s so that games end; give %s in --game to choose.\n", name,
                           value, name);
  }

  BRETT_ASSIGN_OR_RETURN(const auto opponent_rules,
                         opponents->NewRules(rules.game_type, rules.options));
  const Duellist duellist(*registry, *opponent_rules, options, {rules.game_type, rules.options});
  std::vector<DuelGame> games(options.game_count);
  ForEachOnThreads(games.size(), options.thread_count, [&](size_t i) {
    games[i].status = duellist.Play(static_cast<int>(i), games[i]);
  });
  for (const DuelGame& game : games) BRETT_RETURN_IF_ERROR(game.status);
  PrintScore(games, out);
  if (options.weighs_luck) {
    out << "without luck: "
        << MeanOf(games, [](const DuelGame& game) { return game.share - game.luck; }) << "\n";
  }
  if (AreCopies(options)) PrintCalibration(games, out);
  return absl::OkStatus();
}

}  // namespace brett::lab
