// Streaming analysis, as Leela Zero and KataGo have it for Go.
#include <array>
#include <cmath>
#include <condition_variable>
#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "adapters/gtp/arguments.h"
#include "adapters/gtp/session.h"
#include "base/mutex.h"
#include "base/status.h"

namespace brett::gtp {
namespace {

enum class Flavour { kLeela, kKata };

struct AnalysisOptions {
  std::string colour;
  int centiseconds = 100;
  int move_count = client::kAllMoves;
};

absl::StatusOr<AnalysisOptions> ParseAnalysisOptions(const Session& session, Arguments arguments) {
  AnalysisOptions options = {session.table.state().player()};
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::string key = absl::AsciiStrToLower(arguments[i]);
    if (absl::ascii_isdigit(key[0])) {
      BRETT_ASSIGN_OR_RETURN(options.centiseconds, ParseCount(key));
    } else if ((key == "interval" || key == "minmoves" || key == "maxmoves") &&
               i + 1 < arguments.size()) {
      BRETT_ASSIGN_OR_RETURN(const int number, ParseCount(arguments[++i]));
      if (key == "interval") options.centiseconds = number;
      if (key == "maxmoves") options.move_count = std::clamp(number, 1, client::kAllMoves);
    } else {
      BRETT_ASSIGN_OR_RETURN(options.colour, ParseColour(session, key));
    }
  }
  return options;
}

// An alpha-beta search has neither visits nor priors: the nodes are shared out evenly.
std::string InfoLine(const v1::SuggestMoveResponse& response, const std::string& colour,
                     Flavour flavour) {
  const auto fraction = [&](double value) {
    return flavour == Flavour::kLeela ? absl::StrCat(std::lround(10'000 * value))
                                      : absl::StrFormat("%.4f", value);
  };
  std::string line;
  for (int order = 0; const v1::Candidate& move : response.candidates()) {
    const std::string chance = fraction(move.expected_shares().at(colour));
    absl::StrAppend(&line, order > 0 ? " " : "", "info move ", Vertex(move.move()), " visits ",
                    response.node_count() / response.candidates_size() + 1, " winrate ", chance);
    if (flavour == Flavour::kKata)
      absl::StrAppendFormat(&line, " scoreMean %.2f scoreLead %.2f", move.score(), move.score());
    absl::StrAppend(&line, " prior ", fraction(1.0 / response.candidates_size()), " lcb ", chance,
                    " order ", order++, " pv");
    for (const std::string& step : move.line()) absl::StrAppend(&line, " ", Vertex(step));
  }
  return line + "\n";
}

// Writes the latest line at every interval, and once at the end if it has written none.
class Ticker {
 public:
  Ticker(session::Console& console, std::chrono::milliseconds interval)
      : thread_([this, &console, interval](const std::stop_token& stop) {
          std::condition_variable_any never;
          Lock lock(mutex_);
          for (bool has_written = false; !stop.stop_requested() || !has_written;) {
            never.wait_for(lock, stop, interval, [] { return false; });
            if (!stop.stop_requested() || !has_written) console.Write(line_);
            has_written = stop.stop_requested() || !line_.empty();
          }
        }) {}

  void Show(std::string line) {
    const Lock lock(mutex_);
    line_ = std::move(line);
  }

 private:
  Mutex mutex_;
  std::string line_ ABSL_GUARDED_BY(mutex_);
  std::jthread thread_;
};

template <Flavour kFlavour>
Reply StreamAnalysis(Session& session, Arguments arguments) {
  if (session.table.state().has_outcome()) return absl::FailedPreconditionError("the game is over");
  BRETT_ASSIGN_OR_RETURN(const AnalysisOptions options, ParseAnalysisOptions(session, arguments));
  BRETT_RETURN_IF_ERROR(CheckRolled(session.table));
  BRETT_ASSIGN_OR_RETURN(const std::vector<std::string> passes,
                         LeadIn(session.table, options.colour));
  v1::AnalyzePositionRequest request = session.NewEndlessRequest();
  request.mutable_position()->mutable_moves()->Add(passes.begin(), passes.end());
  request.set_candidate_count(options.move_count);

  session.OpenReply();
  Ticker ticker(session.console,
                std::chrono::milliseconds(int64_t{10} * std::max(options.centiseconds, 1)));
  const auto show = [&](const v1::SuggestMoveResponse& result) {
    ticker.Show(InfoLine(result, options.colour, kFlavour));
  };
  BRETT_ASSIGN_OR_RETURN(const v1::SuggestMoveResponse last, session.Search(request, show));
  show(last);
  if (last.final()) session.console.AwaitLine();
  return "";
}

constexpr auto kAnalysisCommands = std::to_array<Command>({
    {"lz-analyze", "[COLOUR] [CENTISECONDS] [maxmoves N]", 0, 8, StreamAnalysis<Flavour::kLeela>},
    {"kata-analyze", "[COLOUR] [CENTISECONDS] [maxmoves N]", 0, 8, StreamAnalysis<Flavour::kKata>},
    {"stop", "", 0, 0, [](Session&, Arguments) -> Reply { return ""; }},
});

}  // namespace

std::span<const Command> AnalysisCommands() { return kAnalysisCommands; }

}  // namespace brett::gtp
