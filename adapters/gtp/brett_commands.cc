// What standard GTP has no word for.
#include <array>

#include "absl/strings/str_join.h"
#include "adapters/gtp/session.h"
#include "base/status.h"

namespace brett::gtp {
namespace {

Reply SetUp(Session& session, Arguments arguments) {
  client::Table& table = session.table;
  BRETT_RETURN_IF_ERROR(table.NewGame(table.position().rules(), absl::StrJoin(arguments, " ")));
  return "";
}

Reply PositionText(Session& session, Arguments /*arguments*/) {
  return session.table.state().text();
}

Reply LegalMoves(Session& session, Arguments /*arguments*/) {
  return absl::StrJoin(session.table.LegalMoves(), " ");
}

constexpr auto kBrettCommands = std::to_array<Command>({
    {"brett-setup", "POSITION", 1, kAnyNumber, SetUp},
    {"brett-position", "", 0, 0, PositionText},
    {"brett-legal_moves", "", 0, 0, LegalMoves},
});

}  // namespace

std::span<const Command> BrettCommands() { return kBrettCommands; }

}  // namespace brett::gtp
