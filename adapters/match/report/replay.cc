#include "adapters/match/report/replay.h"

#include <algorithm>
#include <span>

#include "absl/strings/str_join.h"
#include "adapters/render/markup.h"
#include "base/status.h"

namespace brett::match {
namespace {

// So that no reply nears gRPC's limit.
constexpr size_t kActionsPerCall = 500;

}  // namespace

absl::StatusOr<Replayer> Replayer::Create(client::Client& daemon, const std::string& rules_word) {
  v1::Position start;
  BRETT_ASSIGN_OR_RETURN(*start.mutable_rules(), client::ParseRules(rules_word));
  BRETT_ASSIGN_OR_RETURN(v1::Board board, daemon.GetBoard(start.rules()));
  Replayer replayer(daemon, start.rules(), std::move(board));
  BRETT_ASSIGN_OR_RETURN(const v1::ListLegalMovesResponse listing,
                         daemon.ListLegalMoves(start, client::Detail::kFull));
  replayer.start_ = replayer.PilesOf(listing.state());
  if (replayer.NeedsSteps()) return replayer;
  for (const v1::Field& field : replayer.board_.fields()) {
    v1::LegalMove move;
    move.set_to_field(field.name());
    replayer.KeyOfMark(move);
  }
  return replayer;
}

int Replayer::SeatOf(const std::string& colour) const {
  return static_cast<int>(std::ranges::find(board_.colours(), colour) - board_.colours().begin());
}

Replayer::Piles Replayer::PilesOf(const v1::State& state) {
  Piles piles;
  for (const v1::Pile& pile : state.piles()) {
    std::string& text = piles[pile.field()];
    if (!text.empty()) text += ',';
    for (const std::string& colour : pile.colours())
      text += static_cast<char>('a' + SeatOf(colour));
  }
  for (const auto& entry : piles) {
    AddPart("piles " + entry.second, [&] {
      std::vector<v1::Pile> here;
      for (const v1::Pile& pile : state.piles()) {
        if (pile.field() == entry.first) here.push_back(pile);
      }
      return picture_.DrawPiles(here);
    });
  }
  return piles;
}

std::string Replayer::KeyOfMark(const v1::LegalMove& move) {
  std::string key = move.route().empty()
                        ? move.to_field()
                        : move.from_field() + " " + absl::StrJoin(move.route(), " ");
  AddPart("mark " + key, [&] { return picture_.DrawLastMove(move); });
  return key;
}

void Replayer::AddPart(const std::string& key, const std::function<std::string()>& draw) {
  if (!drawn_keys_.insert(key).second) return;
  absl::StrAppend(&drawn_parts_, "<g data-part='", render::Escaped(key), "'>", draw(), "</g>\n");
}

std::string Replayer::Markup() const {
  return absl::StrCat(picture_.Draw({.title = "The board"}), "<svg>", drawn_parts_, "</svg>");
}

absl::StatusOr<nlohmann::json> Replayer::Steps(const std::vector<std::string>& moves) {
  nlohmann::json steps = nlohmann::json::array();
  v1::BatchApplyMovesRequest batch;
  v1::ApplyMovesRequest& request = *batch.add_requests();
  *request.mutable_position()->mutable_rules() = rules_;
  request.set_all_states(true);
  request.set_all_details(true);
  Piles before = start_;
  for (std::span rest(moves); !rest.empty();) {
    const std::span part = rest.first(std::min(rest.size(), kActionsPerCall));
    rest = rest.subspan(part.size());
    request.mutable_moves()->Assign(part.begin(), part.end());
    BRETT_ASSIGN_OR_RETURN(const v1::BatchApplyMovesResponse reply,
                           daemon_->BatchApplyMoves(batch));
    const v1::ApplyMovesResult& result = reply.results(0);
    if (result.has_error()) return Invalid(result.error().message());
    for (const v1::Step& step : result.response().steps()) {
      Piles after = PilesOf(step.state());
      Piles changes;
      std::ranges::set_difference(after, before, std::inserter(changes, changes.end()));
      for (const auto& [field, piles] : before) {
        if (!after.contains(field)) changes[field] = "";
      }
      steps.push_back(nlohmann::json::array(
          {SeatOf(step.player()), step.kind() == v1::ACTION_KIND_ROLL ? 1 : 0, changes}));
      if (step.kind() == v1::ACTION_KIND_MOVE) steps.back().push_back(KeyOfMark(step.details()));
      before = std::move(after);
    }
    request.mutable_position()->set_start(result.response().state().text());
  }
  return steps;
}

}  // namespace brett::match
