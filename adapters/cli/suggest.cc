#include <map>

#include "absl/strings/str_cat.h"
#include "adapters/cli/commands.h"
#include "adapters/cli/input.h"
#include "adapters/cli/output.h"
#include "adapters/cli/side_by_side.h"
#include "adapters/client/client.h"
#include "adapters/render/drawing.h"
#include "base/progress_line.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::cli {
namespace {

v1::SuggestMoveRequest SearchFor(const records::JudgedGame& game, const SuggestOptions& options) {
  v1::SuggestMoveRequest request;
  *request.mutable_position() = game.EndPosition();
  request.set_tag(absl::StrCat(game.record.number));
  request.set_candidate_count(options.candidate_count);
  if (options.client.search.seed) request.set_seed(*options.client.search.seed);
  v1::Limits& limits = *request.mutable_limits() = client::LimitsFor(options.client.search);
  limits.set_exact(options.exact);
  limits.set_selectivity(options.selectivity);
  if (options.window || options.win_draw_loss) {
    const auto [lower, upper] = options.window.value_or(std::pair(-1.0, 1.0));
    limits.mutable_window()->set_lower(lower);
    limits.mutable_window()->set_upper(upper);
  }
  return request;
}

// The two have the same fields.
v1::AnalyzePositionRequest AsAnalysis(const v1::SuggestMoveRequest& search) {
  v1::AnalyzePositionRequest analysis;
  if (!analysis.ParseFromString(search.SerializeAsString())) analysis.Clear();
  return analysis;
}

absl::Status CheckHasMove(const records::JudgedGame& game) {
  BRETT_RETURN_IF_ERROR(game.record.problem);
  if (!game.end.has_outcome()) return absl::OkStatus();
  return absl::FailedPreconditionError("the game is over: " +
                                       render::DescribeOutcome(game.end.outcome()));
}

std::string AnswerText(const v1::SuggestMoveResponse& response, const records::JudgedGame& game,
                       const SuggestOptions& options) {
  return options.json ? JsonLine(response)
                      : "\n" + render::DrawCandidates(response, game.end.player()) + "\n";
}

// Shows the board at once, and how the search goes.
absl::Status AnswerAlone(client::Client& client, const records::JudgedGame& game,
                         const SuggestOptions& options, const std::stop_token& stop) {
  if (game.record.problem.ok() && !options.json) {
    BRETT_ASSIGN_OR_RETURN(const v1::Board board, client.GetBoard(game.rules));
    BRETT_ASSIGN_OR_RETURN(const v1::ListLegalMovesResponse listing,
                           client.ListLegalMoves(game.EndPosition(), client::Detail::kFull));
    BRETT_RETURN_IF_ERROR(PrintResult(render::DrawBoard(board, listing.state()) + "\n"));
  }
  BRETT_RETURN_IF_ERROR(CheckHasMove(game));
  const ProgressLine progress;
  const auto show = [&](const v1::SuggestMoveResponse& interim) {
    if (interim.candidates().empty()) return;
    const v1::Candidate& best = interim.candidates(0);
    progress.Show(absl::StrCat(best.move(), " ", render::DescribeValue(best, game.end.player()),
                               ", ", render::DescribeEffort(interim)));
  };
  BRETT_ASSIGN_OR_RETURN(const v1::SuggestMoveResponse response,
                         client.Analyze(AsAnalysis(SearchFor(game, options)), show, stop));
  progress.Show("");
  return PrintResult(AnswerText(response, game, options));
}

// Client::BatchSuggest for a daemon that is too old for it.
absl::Status SearchOneByOne(client::Client& client, const v1::BatchSuggestMovesRequest& batch,
                            int at_once, const client::Client::OnResult& on_result,
                            const std::stop_token& stop) {
  std::vector<v1::BatchSuggestMovesResponse> results(batch.requests_size());
  SideBySide searches(at_once, stop);
  for (int i = 0; i < batch.requests_size(); ++i) {
    const auto work = [&, i](const std::stop_token& give_up) -> absl::Status {
      BRETT_ASSIGN_OR_RETURN(*results[i].mutable_response(),
                             client.Analyze(AsAnalysis(batch.requests(i)), nullptr, give_up));
      return absl::OkStatus();
    };
    const auto finish = [&, i](const absl::Status& status) {
      if (stop.stop_requested()) return absl::CancelledError();
      if (absl::IsUnavailable(status)) return status;
      results[i].set_index(i);
      if (!status.ok()) {
        results[i].mutable_error()->set_code(static_cast<int>(status.code()));
        results[i].mutable_error()->set_message(std::string(status.message()));
      }
      on_result(std::move(results[i]));
      return absl::OkStatus();
    };
    BRETT_RETURN_IF_ERROR(searches.Add({work, finish}));
  }
  return searches.Drain();
}

// Has the daemon search many games side by side, on however many slots it has, which uses them
// better than sharing out each search. An answer is printed as soon as those before it are.
class AnswerQueue {
 public:
  AnswerQueue(client::Client& client, const SuggestOptions& options, Failures& failures,
              const std::stop_token& stop)
      : client_(client),
        options_(options),
        failures_(failures),
        pass_on_(stop, [this] { give_up_.request_stop(); }) {}

  absl::Status Add(records::JudgedGame game) {
    Answer& answer = answers_.emplace_back(std::move(game));
    if (const absl::Status searchable = CheckHasMove(answer.game); searchable.ok()) {
      byte_count_ += (*batch_.add_requests() = SearchFor(answer.game, options_)).ByteSizeLong();
      places_.push_back(answers_.size() - 1);
    } else {
      answer.status = searchable;
    }
    return answers_.size() < kBatchGames && byte_count_ < kBatchBytes ? absl::OkStatus() : Flush();
  }

  absl::Status Flush() {
    absl::Status status = DrawBoards();
    if (status.ok()) status = Search();
    answers_.clear();
    places_.clear();
    batch_.Clear();
    byte_count_ = printed_count_ = 0;
    return status;
  }

 private:
  // Slots stand idle only at the end of a batch. A request may have 4 MiB, and a game 1 MiB.
  static constexpr size_t kBatchGames = 4000;
  static constexpr size_t kBatchBytes = size_t{1} << 20;

  struct Answer {
    explicit Answer(records::JudgedGame judged) : game(std::move(judged)) {}
    records::JudgedGame game;
    std::string text;
    std::optional<absl::Status> status;  // Once it is known.
  };

  absl::Status DrawBoards() {
    if (options_.json) return absl::OkStatus();
    v1::BatchApplyMovesRequest replays;
    for (const Answer& answer : answers_) {
      if (!answer.game.record.problem.ok()) continue;
      v1::ApplyMovesRequest& replay = *replays.add_requests();
      *replay.mutable_position() = answer.game.EndPosition();
      replay.set_changes_only(true);
    }
    BRETT_ASSIGN_OR_RETURN(const v1::BatchApplyMovesResponse ends,
                           client_.BatchApplyMoves(replays));
    std::map<std::pair<std::string, std::string>, v1::Board> boards;
    for (int i = 0; Answer & answer : answers_) {
      const records::Record& record = answer.game.record;
      if (!record.problem.ok()) continue;
      v1::Board& board = boards[{record.rules, record.board}];
      if (board.fields().empty()) {
        BRETT_ASSIGN_OR_RETURN(board, client_.GetBoard(answer.game.rules));
      }
      answer.text =
          absl::StrCat(std::exchange(is_first_, false) ? "" : "\n", NameOf(record), "\n",
                       render::DrawBoard(board, ends.results(i++).response().state()), "\n");
    }
    return absl::OkStatus();
  }

  absl::Status Search() {
    absl::Status printed = PrintWhatIsDue();
    if (!printed.ok() || places_.empty()) return printed;
    const auto on_result = [&](const v1::BatchSuggestMovesResponse& result) {
      Answer& answer = answers_[places_[result.index()]];
      answer.status = absl::Status(static_cast<absl::StatusCode>(result.error().code()),
                                   Printable(result.error().message()));
      if (result.has_response())
        answer.text += AnswerText(result.response(), answer.game, options_);
      if (printed.ok()) printed = PrintWhatIsDue();
      if (!printed.ok()) give_up_.request_stop();
    };
    absl::Status searched = client_.BatchSuggest(batch_, on_result, give_up_.get_token());
    if (absl::IsUnimplemented(searched)) {
      searched = SearchOneByOne(client_, batch_, SlotCount(options_.client.host), on_result,
                                give_up_.get_token());
    }
    progress_.Show("");
    if (!printed.ok() || printed_count_ == answers_.size()) return printed;
    return give_up_.stop_requested() ? OutputIsGone() : searched;
  }

  absl::Status PrintWhatIsDue() {
    for (; printed_count_ < answers_.size(); ++printed_count_) {
      const Answer& answer = answers_[printed_count_];
      if (!answer.status) {
        progress_.Show("searching " + NameOf(answer.game.record));
        break;
      }
      progress_.Show("");
      BRETT_RETURN_IF_ERROR(PrintResult(answer.text));
      BRETT_RETURN_IF_ERROR(failures_.Note(answer.game.record, *answer.status));
    }
    return absl::OkStatus();
  }

  client::Client& client_;
  const SuggestOptions& options_;
  Failures& failures_;
  const ProgressLine progress_;
  bool is_first_ = true;
  std::stop_source give_up_;
  const std::stop_callback<std::function<void()>> pass_on_;

  std::vector<Answer> answers_;
  v1::BatchSuggestMovesRequest batch_;
  std::vector<size_t> places_;  // Of each of its requests, among the answers.
  size_t byte_count_ = 0;
  size_t printed_count_ = 0;
};

}  // namespace

absl::Status Suggest(const SuggestOptions& options) {
  BRETT_ASSIGN_OR_RETURN(const auto client, client::Client::Open(options.client));
  return WhileOutputIsOpen([&](const std::stop_token& stop) {
    Failures failures;
    AnswerQueue queue(*client, options, failures, stop);
    absl::Status status = ForEachGame(
        *client, options.input, options.client.rules,
        [&](records::JudgedGame game, bool is_alone) {
          if (!is_alone) return queue.Add(std::move(game));
          return failures.Note(game.record, AnswerAlone(*client, game, options, stop));
        },
        [&] {
          absl::Status printed = queue.Flush();
          failures.ReportFirst();
          return printed;
        });
    if (!absl::IsUnavailable(status)) status.Update(queue.Flush());
    return failures.Finish(status);
  });
}

}  // namespace brett::cli
