#include "adapters/match/plan.h"

#include <algorithm>
#include <numeric>

#include "base/status.h"
#include "base/text.h"

namespace brett::match {
namespace {

constexpr int kMaxEngines = 64;
constexpr int kMaxSides = 16;
constexpr int kMaxGames = 100'000'000;

}  // namespace

std::vector<std::vector<int>> Plan::LineUps() const {
  const auto engine_count = static_cast<int>(names.size());
  std::vector<std::vector<int>> line_ups;
  if (format == "table") {
    line_ups.emplace_back(engine_count);
    std::iota(line_ups[0].begin(), line_ups[0].end(), 0);
    return line_ups;
  }
  // With more than two sides, one engine meets copies of the other.
  for (int first = 0; first < (format == "gauntlet" ? 1 : engine_count); ++first) {
    for (int second = first + 1; second < engine_count; ++second) {
      line_ups.emplace_back(side_count, second).front() = first;
    }
  }
  return line_ups;
}

int Plan::GamesInShard() const {
  int count = 0;
  for (int game = 0; game < game_count; ++game) count += IsInShard(game) ? 1 : 0;
  return count;
}

absl::Status Plan::Validate() const {
  if (names.size() < 2 || names.size() > kMaxEngines) {
    return Invalid("a match needs from 2 to ", kMaxEngines, " engines");
  }
  for (const std::string& name : names) {
    if (std::ranges::count(names, name) > 1)
      return Invalid("two engines are named ", Quote(name), "; give each a name=");
  }
  if (game_count < 1 || game_count > kMaxGames)
    return Invalid("a match has from 1 to ", kMaxGames, " games");
  if (side_count < 2 || side_count > kMaxSides)
    return Invalid("no game has ", side_count, " sides");
  if (format == "table" && std::ssize(names) != side_count) {
    return Invalid("a table needs one engine for each of the game's ", side_count, " sides");
  }
  if (shard < 1 || shard > shard_count || shard_count > SetCount()) {
    return Invalid("a shard is K/N, with K from 1 to N, and N at most ", SetCount(),
                   " for these games");
  }
  if (!sprt) return absl::OkStatus();
  if (names.size() != 2 || side_count != 2)
    return Invalid("an SPRT needs two engines and two sides");
  if (shard_count > 1)
    return Invalid("an SPRT cannot be sharded: no shard would know when to stop");
  return sprt->Validate();
}

Fixture FixtureOf(const Plan& plan, int game) {
  const std::vector<std::vector<int>> line_ups = plan.LineUps();
  const auto count = static_cast<int>(line_ups.size());
  Fixture fixture = {.line_up = plan.SetOf(game) % count, .round = plan.SetOf(game) / count};
  fixture.engines = line_ups[fixture.line_up];
  std::rotate(fixture.engines.rbegin(), fixture.engines.rbegin() + game % plan.side_count,
              fixture.engines.rend());
  return fixture;
}

}  // namespace brett::match
