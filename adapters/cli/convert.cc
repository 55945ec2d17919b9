#include "adapters/cli/commands.h"
#include "adapters/cli/input.h"
#include "adapters/cli/output.h"
#include "adapters/records/writer.h"
#include "adapters/render/position_picture.h"
#include "base/status.h"

namespace brett::cli {
namespace {

absl::StatusOr<std::string> PictureOf(client::Client& client, const records::JudgedGame& game,
                                      const ConvertOptions& options) {
  render::PositionFacts facts;
  BRETT_ASSIGN_OR_RETURN(facts.board, client.GetBoard(game.rules));
  v1::ApplyMovesRequest replay;
  *replay.mutable_position() = game.EndPosition();
  replay.set_all_details(true);
  BRETT_ASSIGN_OR_RETURN(facts.game, client.ApplyMoves(replay));
  const client::SearchOptions& limits = options.client.search;
  const bool has_values = options.has_values || options.value_count > 0 || limits.depth > 0 ||
                          limits.node_count > 0 || limits.seconds;
  if (has_values && !game.end.has_outcome()) {
    v1::AnalyzePositionRequest search = client::RequestFor(limits);
    *search.mutable_position() = replay.position();
    search.set_candidate_count(options.value_count > 0 ? options.value_count : client::kAllMoves);
    BRETT_ASSIGN_OR_RETURN(facts.values, client.Analyze(search, nullptr, {}));
    BRETT_ASSIGN_OR_RETURN(facts.listing,
                           client.ListLegalMoves(replay.position(), client::Detail::kFull));
  }
  return render::DrawPosition(facts);
}

absl::Status PrintPicture(client::Client& client, const ConvertOptions& options) {
  return ForEachGame(client, options.input, options.client.rules,
                     [&](const records::JudgedGame& game, bool is_alone) -> absl::Status {
                       if (!is_alone)
                         return Invalid("a picture shows one game; choose it with --number");
                       BRETT_RETURN_IF_ERROR(game.record.problem);
                       BRETT_ASSIGN_OR_RETURN(const std::string svg,
                                              PictureOf(client, game, options));
                       return PrintResult(svg);
                     });
}

}  // namespace

absl::Status Convert(const ConvertOptions& options) {
  constexpr size_t kBytesPerWrite = 64 << 10;
  BRETT_ASSIGN_OR_RETURN(const auto client, client::Client::Open(options.client));
  if (options.format == kPictureFormat) return PrintPicture(*client, options);
  Failures failures;
  std::string unwritten;
  std::string last_heading;
  const absl::Status read = ForEachGoodGame(
      *client, options.input, options.client.rules, failures,
      [&](const records::JudgedGame& game, bool /*is_alone*/) {
        BRETT_ASSIGN_OR_RETURN(const std::string text,
                               records::WriteRecord(game.record, game.end.text(), options.format));
        std::string heading = records::HeadingFor(game.record, options.format);
        if (heading != last_heading) unwritten += last_heading = std::move(heading);
        unwritten += text;
        return unwritten.size() < kBytesPerWrite ? absl::OkStatus()
                                                 : PrintResult(std::exchange(unwritten, ""));
      },
      [&] {
        failures.ReportFirst();
        return PrintResult(std::exchange(unwritten, ""));
      });
  BRETT_RETURN_IF_ERROR(PrintResult(unwritten));
  return failures.Finish(read);
}

}  // namespace brett::cli
