// What standard GTP has no word for.
#include <algorithm>
#include <array>

#include "absl/strings/str_join.h"
#include "adapters/gtp/session.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::gtp {
namespace {

Reply SetUp(Session& session, Arguments arguments) {
  session::Table& table = session.table;
  BRETT_RETURN_IF_ERROR(table.NewGame(table.position().rules(), absl::StrJoin(arguments, " ")));
  return "";
}

Reply PositionText(Session& session, Arguments /*arguments*/) {
  return session.table.state().text();
}

Reply LegalMoves(Session& session, Arguments /*arguments*/) {
  return absl::StrJoin(session.table.LegalMoves(), " ");
}

Reply Roll(Session& session, Arguments arguments) {
  const auto& faces = session.table.state().chance_outcomes();
  if (faces.empty()) return absl::FailedPreconditionError("no roll is due");
  const std::string face =
      arguments.empty() ? faces[std::uniform_int_distribution(0, faces.size() - 1)(session.die)]
                        : arguments[0];
  if (std::ranges::count(faces, face) == 0) {
    return Invalid("the die has no face ", Quote(face), "; it has: ", absl::StrJoin(faces, " "));
  }
  BRETT_RETURN_IF_ERROR(session.table.Play({face}));
  return face;
}

constexpr auto kBrettCommands = std::to_array<Command>({
    {"brett-setup", "POSITION", 1, kAnyNumber, SetUp},
    {"brett-position", "", 0, 0, PositionText},
    {"brett-legal_moves", "", 0, 0, LegalMoves},
    {"brett-roll", "[FACE]", 0, 1, Roll},
});

}  // namespace

std::span<const Command> BrettCommands() { return kBrettCommands; }

}  // namespace brett::gtp
