#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "adapters/cli/commands.h"
#include "adapters/cli/input.h"
#include "adapters/cli/output.h"
#include "adapters/cli/side_by_side.h"
#include "adapters/review/player_summaries.h"
#include "adapters/review/review_page.h"
#include "adapters/review/review_text.h"
#include "base/files.h"
#include "base/progress_line.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::cli {
namespace {

std::string ProgressBar(size_t done, size_t total) {
  constexpr size_t kWidth = 30;
  const size_t filled = kWidth * done / std::max<size_t>(total, 1);
  return absl::StrFormat("[%-*s] %d of %d", kWidth, std::string(filled, '#'), done, total);
}

// What a line of JSON has in place of its closing brace: the players' names by colour, if any.
std::string LineEndFor(const records::Record& record) {
  nlohmann::json names;
  for (const auto& [colour, name] : record.names) {
    if (!name.empty()) names[colour] = name;
  }
  if (names.empty()) return "}\n";
  return ",\"names\":" + names.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) +
         "}\n";
}

// Is told of each step of a review: its line of JSON, if that is wanted, and how many are done.
using OnStep = std::function<absl::Status(const std::string& json, size_t done)>;

absl::StatusOr<review::ReviewedGame> RunReview(client::Client& client,
                                               const records::JudgedGame& judged,
                                               const ReviewOptions& options, const OnStep& on_step,
                                               const std::stop_token& stop) {
  BRETT_RETURN_IF_ERROR(judged.record.problem);
  if (judged.record.moves.empty())
    return Invalid("there is no move to review; for a position, use `brett suggest`");
  review::ReviewedGame game = {.record = judged.record};
  BRETT_ASSIGN_OR_RETURN(game.board, client.GetBoard(judged.rules));
  v1::ReviewGameRequest request;
  *request.mutable_position() = judged.EndPosition();
  *request.mutable_limits() = client::LimitsFor(options.client.search);
  request.set_tag(absl::StrCat(game.record.number));
  request.set_given_move_count(static_cast<int>(game.record.GivenLength()));
  const std::string line_end = LineEndFor(game.record);
  absl::Status printed;
  const auto on_part = [&](const v1::ReviewGameResponse& part) {
    if (part.has_move()) game.Add(part.move());
    if (part.has_summary()) game.summary = part.summary();
    std::string json = options.json ? client::JsonOf(part) : "";
    if (options.json) json = json.substr(0, json.rfind('}')) + line_end;
    printed.Update(on_step(json, game.actions.size()));
  };
  const absl::Status reviewed = client.Review(request, on_part, stop);
  if (stop.stop_requested()) return OutputIsGone();
  BRETT_RETURN_IF_ERROR(reviewed);
  BRETT_RETURN_IF_ERROR(printed);
  return game;
}

absl::Status WritePage(client::Client& client, const records::JudgedGame& judged,
                       const review::ReviewedGame& game, const std::string& path) {
  review::TurningPoints points;
  for (const v1::PlayerReview& player : game.summary.players()) {
    for (const int number : player.worst_moves()) {
      BRETT_ASSIGN_OR_RETURN(points[number], client.ListLegalMoves(judged.PositionAfter(number - 1),
                                                                   client::Detail::kFull));
    }
  }
  return WriteFile(path, review::ReviewPage(game, points));
}

absl::StatusOr<std::string> KeyOfMove(client::Client& client, const v1::Rules& rules,
                                      const v1::MoveReview& action) {
  v1::Position position;
  *position.mutable_rules() = rules;
  position.set_start(action.position_text());
  BRETT_ASSIGN_OR_RETURN(const v1::ApplyMovesResponse before, client.ApplyMoves(position));
  position.add_moves(action.move());
  BRETT_ASSIGN_OR_RETURN(const v1::ApplyMovesResponse after, client.ApplyMoves(position));
  return absl::StrCat(before.state().canonical_key(), " ", after.state().canonical_key());
}

// `--html games.txt`, with the page's own name forgotten, must not cost the games.
absl::Status CheckMayOverwrite(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored) || absl::EndsWithIgnoreCase(path, ".html"))
    return absl::OkStatus();
  std::string first_word;
  std::ifstream(path) >> first_word;
  if (first_word.empty() || first_word == "<!DOCTYPE") return absl::OkStatus();
  return Invalid(Printable(path), " exists and is no web page; give --html another name");
}

// A lone game is shown as it goes. Several are reviewed side by side, and printed in order.
class Reviewer {
 public:
  Reviewer(client::Client& client, const ReviewOptions& options, const std::stop_token& stop)
      : client_(client),
        options_(options),
        stop_(stop),
        reviews_(SlotCount(options.client.host), stop) {}

  absl::Status Run() {
    int game_count = 0;
    const auto visit = [&](records::JudgedGame judged, bool is_alone) {
      ++game_count;
      if (is_alone) return failures_.Note(judged.record, ReviewAlone(judged));
      if (options_.html_file.empty()) return ReviewAmongOthers(std::move(judged));
      return Invalid("a page shows one game; choose it with --number");
    };
    absl::Status status = ForEachGame(client_, options_.input, options_.client.rules, visit, [&] {
      absl::Status printed = Drain();
      failures_.ReportFirst();
      return printed;
    });
    if (!absl::IsUnavailable(status)) status.Update(Drain());
    progress_.Show("");
    if (game_count == 0) status.Update(Invalid("no game fits --player and --years"));
    if (summaries_.game_count() > 1 && !absl::IsUnavailable(status)) {
      status.Update(PrintResult(summaries_.Text(
          [&](const std::string& name) { return options_.input.filter.AdmitsName(name); })));
    }
    return failures_.Finish(status);
  }

 private:
  absl::Status ReviewAlone(const records::JudgedGame& judged) {
    const auto show = [&](const std::string& json, size_t done) {
      progress_.Show("");
      absl::Status printed = PrintResult(json);
      progress_.Show(ProgressBar(done, judged.record.moves.size()));
      return printed;
    };
    const absl::StatusOr<review::ReviewedGame> game =
        RunReview(client_, judged, options_, show, stop_);
    progress_.Show("");
    BRETT_RETURN_IF_ERROR(game.status());
    BRETT_RETURN_IF_ERROR(Print(judged, *game, review::ReviewText(*game)));
    return options_.html_file.empty() ? absl::OkStatus()
                                      : WritePage(client_, judged, *game, options_.html_file);
  }

  absl::Status ReviewAmongOthers(records::JudgedGame judged) {
    struct Work {
      records::JudgedGame judged;
      review::ReviewedGame game;
      std::string json;
    };
    const auto work = std::make_shared<Work>(Work{std::move(judged)});
    const auto run = [this, work](const std::stop_token& stop) -> absl::Status {
      work->json.clear();
      const auto keep = [&](const std::string& json, size_t /*done*/) {
        work->json += json;
        return absl::OkStatus();
      };
      BRETT_ASSIGN_OR_RETURN(work->game, RunReview(client_, work->judged, options_, keep, stop));
      return absl::OkStatus();
    };
    const auto finish = [this, work](absl::Status status) {
      const records::Record& record = work->judged.record;
      progress_.Show("");
      status.Update(PrintResult(work->json));
      if (status.ok()) {
        status = Print(work->judged, work->game,
                       absl::StrCat(NameOf(record), "\n", review::ReviewText(work->game), "\n"));
      }
      BRETT_RETURN_IF_ERROR(failures_.Note(record, status));
      progress_.Show("reviewing the games after " + NameOf(record));
      return absl::OkStatus();
    };
    return reviews_.Add({run, finish});
  }

  absl::Status Print(const records::JudgedGame& judged, const review::ReviewedGame& game,
                     const std::string& text) {
    if (options_.json) return absl::OkStatus();
    BRETT_RETURN_IF_ERROR(PrintResult(text));
    return summaries_.Add(game, [&](const v1::MoveReview& action) {
      return KeyOfMove(client_, judged.rules, action);
    });
  }

  absl::Status Drain() {
    absl::Status status = reviews_.Drain();
    progress_.Show("");
    return status;
  }

  client::Client& client_;
  const ReviewOptions& options_;
  const std::stop_token& stop_;
  const ProgressLine progress_;
  Failures failures_;
  review::PlayerSummaries summaries_;
  SideBySide reviews_;  // Last, since its threads use the rest.
};

}  // namespace

absl::Status Review(const ReviewOptions& options) {
  BRETT_RETURN_IF_ERROR(CheckMayOverwrite(options.html_file));
  BRETT_ASSIGN_OR_RETURN(const auto client, client::Client::Open(options.client));
  return WhileOutputIsOpen(
      [&](const std::stop_token& stop) { return Reviewer(*client, options, stop).Run(); });
}

}  // namespace brett::cli
