#include <google/protobuf/util/json_util.h>

#include <iostream>

#include "absl/strings/str_cat.h"
#include "adapters/cli/commands.h"
#include "adapters/cli/input.h"
#include "adapters/client/client.h"
#include "adapters/client/console.h"
#include "adapters/client/drawing.h"
#include "adapters/client/progress_line.h"
#include "base/status.h"

namespace brett::cli {
namespace {

class Adviser {
 public:
  Adviser(const SuggestOptions& options, client::Client& client, const v1::Rules& rules,
          v1::Board board)
      : options_(options),
        client_(client),
        board_(std::move(board)),
        request_(client::RequestFor(options.client.search)) {
    *request_.mutable_position()->mutable_rules() = rules;
    request_.mutable_limits()->set_exact(options.exact);
    request_.set_candidate_count(options.candidate_count);
  }

  absl::Status Answer(const records::Record& record, const std::string& heading) {
    BRETT_RETURN_IF_ERROR(record.problem);
    v1::Position& position = *request_.mutable_position();
    position.set_start(record.start);
    position.mutable_moves()->Assign(record.moves.begin(), record.moves.end());
    BRETT_ASSIGN_OR_RETURN(const auto listing,
                           client_.ListLegalMoves(position, client::Detail::kFull));
    const v1::State& state = listing.state();
    if (!options_.json) BRETT_RETURN_IF_ERROR(Print(heading + client::DrawBoard(board_, state)));
    if (state.has_outcome()) {
      return absl::FailedPreconditionError("the game is over: " +
                                           client::DescribeOutcome(state.outcome()));
    }

    BRETT_ASSIGN_OR_RETURN(const v1::SuggestMoveResponse response, Search(state.player()));
    std::string text;
    if (!options_.json) {
      text = "\n" + client::DrawCandidates(response, state.player());
    } else if (!google::protobuf::util::MessageToJsonString(response, &text).ok()) {
      return absl::InternalError("the answer has no JSON form");
    }
    return Print(text);
  }

 private:
  absl::Status Print(const std::string& text) {
    console_.Write(text + "\n");
    return console_.output_closed() ? absl::UnavailableError("standard output takes no more")
                                    : absl::OkStatus();
  }

  absl::StatusOr<v1::SuggestMoveResponse> Search(const std::string& player) {
    const client::ProgressLine progress;
    const auto show = [&](const v1::SuggestMoveResponse& interim) {
      if (interim.candidates().empty()) return;
      const v1::Candidate& best = interim.candidates(0);
      progress.Show(absl::StrCat(best.move(), " ", client::DescribeValue(best, player), ", ",
                                 client::DescribeEffort(interim)));
    };
    absl::StatusOr<v1::SuggestMoveResponse> result;
    console_.RunWatched(
        [&](const std::stop_token& stop) { result = client_.Analyze(request_, show, stop); },
        [] { return false; });
    return result;
  }

  const SuggestOptions& options_;
  client::Client& client_;
  const v1::Board board_;
  v1::AnalyzePositionRequest request_;
  client::Console console_{/*reads_input=*/false};
};

}  // namespace

absl::Status Suggest(const SuggestOptions& options) {
  BRETT_ASSIGN_OR_RETURN(const auto client, client::Client::Open(options.client));
  BRETT_ASSIGN_OR_RETURN(const v1::Rules rules, client::ParseRules(options.client.rules));
  BRETT_ASSIGN_OR_RETURN(v1::Board board, client->GetBoard(rules));
  BRETT_ASSIGN_OR_RETURN(const std::vector<records::Record> games,
                         ReadInput(options.input, rules.game_type()));
  Adviser adviser(options, *client, rules, std::move(board));
  if (games.size() == 1) return adviser.Answer(games.front(), "");

  int failure_count = 0;
  for (size_t i = 0; i < games.size(); ++i) {
    const std::string name = absl::StrCat("game ", i + 1, " (line ", games[i].line_number, ")");
    absl::Status status = adviser.Answer(games[i], absl::StrCat(i > 0 ? "\n" : "", name, "\n"));
    if (absl::IsUnavailable(status)) return status;
    if (status.ok()) continue;
    std::cerr << "brett: " << name << ": " << status.message() << "\n";
    ++failure_count;
  }
  if (failure_count == 0) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(failure_count, " of ", games.size(), " games got no answer"));
}

}  // namespace brett::cli
