#include "engine/core/game.h"

#include <algorithm>

#include "base/status.h"
#include "base/text.h"

namespace brett {

absl::Status CheckLevel(const GameInfo& game, const std::string& level) {
  if (level.empty() || std::ranges::count(game.levels, level, &GameInfo::Level::name) > 0) {
    return absl::OkStatus();
  }
  std::string known;
  for (const GameInfo::Level& each : game.levels) absl::StrAppend(&known, " ", each.name);
  return InvalidField("limits.level",
                      absl::StrCat(game.name, " has no level ", Quote(level), "; known:", known));
}

}  // namespace brett
