#include "daemon/rpc/convert_search.h"

#include <google/protobuf/util/time_util.h>

#include <cmath>
#include <limits>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/version.h"

namespace brett::daemon {
namespace {

using google::protobuf::util::TimeUtil;

constexpr int64_t kMaxSeconds = int64_t{30} * 24 * 60 * 60;
constexpr int kMaxDepth = 128;
constexpr int kMaxThreads = 1024;

absl::StatusOr<GameClock> ReadClock(const v1::Clock& message) {
  GameClock clock = {.moves_to_go = message.moves_to_go(),
                     .overtime_moves = message.overtime_moves()};
  // A flag that has fallen is no error: the caller still wants a move.
  if (message.remaining().seconds() >= 0 && message.remaining().nanos() >= 0) {
    BRETT_ASSIGN_OR_RETURN(clock.remaining,
                           ReadDuration("limits.clock.remaining", message.remaining()));
  }
  BRETT_ASSIGN_OR_RETURN(clock.increment,
                         ReadDuration("limits.clock.increment", message.increment()));
  BRETT_ASSIGN_OR_RETURN(clock.overtime, ReadDuration("limits.clock.overtime", message.overtime()));
  if (message.has_lag()) {
    BRETT_ASSIGN_OR_RETURN(clock.lag, ReadDuration("limits.clock.lag", message.lag()));
  }
  BRETT_RETURN_IF_ERROR(
      CheckRange("limits.clock.moves_to_go", clock.moves_to_go, kMaxHistoryLength));
  BRETT_RETURN_IF_ERROR(
      CheckRange("limits.clock.overtime_moves", clock.overtime_moves, kMaxHistoryLength));
  return clock;
}

v1::CandidateKind KindOf(Certainty certainty) {
  switch (certainty) {
    case Certainty::kEstimate:
      return v1::CANDIDATE_KIND_ESTIMATE;
    case Certainty::kProbable:
      return v1::CANDIDATE_KIND_PROBABLE;
    case Certainty::kExact:
      return v1::CANDIDATE_KIND_EXACT;
    case Certainty::kBound:
      return v1::CANDIDATE_KIND_BOUND;
    case Certainty::kBook:
      return v1::CANDIDATE_KIND_BOOK;
  }
  return v1::CANDIDATE_KIND_UNSPECIFIED;
}

v1::StopReason ReasonOf(StopReason reason) {
  switch (reason) {
    case StopReason::kSolved:
      return v1::STOP_REASON_SOLVED;
    case StopReason::kDepth:
      return v1::STOP_REASON_DEPTH;
    case StopReason::kNodes:
      return v1::STOP_REASON_NODES;
    case StopReason::kTime:
      return v1::STOP_REASON_TIME;
    case StopReason::kLevel:
      return v1::STOP_REASON_LEVEL;
    case StopReason::kOnlyMove:
      return v1::STOP_REASON_ONLY_MOVE;
    case StopReason::kBook:
      return v1::STOP_REASON_BOOK;
    case StopReason::kDeadline:
      return v1::STOP_REASON_DEADLINE;
    case StopReason::kCancelled:
      return v1::STOP_REASON_CANCELLED;
    case StopReason::kShutdown:
      return v1::STOP_REASON_SHUTDOWN;
  }
  return v1::STOP_REASON_UNSPECIFIED;
}

}  // namespace

absl::Status CheckRange(absl::string_view field, int64_t value, int64_t maximum) {
  if (value >= 0 && value <= maximum) return absl::OkStatus();
  return InvalidField(field, absl::StrCat(value, " is not from 0 to ", maximum));
}

absl::StatusOr<Duration> ReadDuration(absl::string_view field,
                                      const google::protobuf::Duration& time) {
  if (time.seconds() < 0 || time.nanos() < 0) return InvalidField(field, "must not be negative");
  if (time.seconds() > kMaxSeconds) return InvalidField(field, "must not exceed 30 days");
  return std::chrono::seconds(time.seconds()) + Duration(time.nanos());
}

google::protobuf::Duration ToProto(Duration time) {
  return TimeUtil::NanosecondsToDuration(time.count());
}

absl::StatusOr<Limits> FromProto(const v1::Limits& limits) {
  BRETT_RETURN_IF_ERROR(CheckRange("limits.depth", limits.depth(), kMaxDepth));
  BRETT_RETURN_IF_ERROR(
      CheckRange("limits.node_count", limits.node_count(), std::numeric_limits<int64_t>::max()));
  BRETT_RETURN_IF_ERROR(CheckRange("limits.thread_count", limits.thread_count(), kMaxThreads));
  BRETT_RETURN_IF_ERROR(CheckRange("limits.selectivity", limits.selectivity(), 100));

  Limits result = {.level = absl::AsciiStrToLower(limits.level()),
                   .exact = limits.exact(),
                   .infinite = limits.infinite(),
                   .no_book = limits.no_book(),
                   .thread_count = std::max(limits.thread_count(), 1)};
  if (limits.selectivity() > 0) result.selectivity = limits.selectivity();
  if (limits.has_window()) {
    result.window = Window{limits.window().lower(), limits.window().upper()};
    if (!std::isless(result.window->lower, result.window->upper)) {
      return InvalidField("limits.window", "lower must be less than upper");
    }
  }
  if (limits.depth() > 0) result.depth = limits.depth();
  if (limits.node_count() > 0) result.node_count = limits.node_count();
  if (limits.has_time()) {
    BRETT_ASSIGN_OR_RETURN(result.time, ReadDuration("limits.time", limits.time()));
  }
  if (limits.has_clock()) {
    BRETT_ASSIGN_OR_RETURN(result.clock, ReadClock(limits.clock()));
  }
  return result;
}

void ToProto(const Limits& limits, v1::Limits& out) {
  if (limits.time) *out.mutable_time() = ToProto(*limits.time);
  out.set_depth(limits.depth.value_or(0));
  out.set_node_count(limits.node_count.value_or(0));
  out.set_level(limits.level);
  out.set_exact(limits.exact);
  out.set_no_book(limits.no_book);
  if (limits.thread_count > 1) out.set_thread_count(limits.thread_count);
  out.set_selectivity(limits.selectivity.value_or(0));
}

void SetShares(const std::vector<Colour>& colours, const std::vector<double>& shares,
               google::protobuf::Map<std::string, double>& out) {
  for (size_t i = 0; i < shares.size(); ++i) out[std::string(colours[i])] = shares[i];
}

void ToProto(const Candidate& candidate, const std::vector<Colour>& colours, v1::Candidate& out) {
  out.set_move(candidate.move);
  out.set_kind(KindOf(candidate.certainty));
  out.mutable_line()->Add(candidate.line.begin(), candidate.line.end());
  SetShares(colours, candidate.expected_shares, *out.mutable_expected_shares());
  for (const Reason& reason : candidate.reasons) {
    v1::Reason& message = *out.add_reasons();
    message.set_code(reason.code);
    message.set_text(reason.text);
  }
  if (candidate.score) out.set_score(*candidate.score);
  if (candidate.lower_bound) out.set_lower_bound(*candidate.lower_bound);
  if (candidate.upper_bound) out.set_upper_bound(*candidate.upper_bound);
}

std::string EngineIdOf(const GameType& type) {
  return absl::StrCat("brett ", kVersion, ", weights ",
                      absl::Hex(type.WeightsChecksum(), absl::kZeroPad16));
}

void ToProto(const Suggestion& suggestion, const Playthrough& game, v1::SuggestMoveResponse& out) {
  const Analysis& analysis = suggestion.analysis;
  const std::vector<Colour> colours = game.rules().Colours();
  for (const Candidate& candidate : analysis.candidates) {
    ToProto(candidate, colours, *out.add_candidates());
  }
  SetShares(colours, analysis.expected_shares, *out.mutable_expected_shares());
  out.set_depth(analysis.depth);
  out.set_selectivity(analysis.selectivity.value_or(0));
  out.set_node_count(analysis.node_count);
  *out.mutable_elapsed() = ToProto(suggestion.elapsed);
  *out.mutable_cpu_time() = ToProto(suggestion.cpu_time);
  out.set_final(analysis.stop_reason.has_value());
  if (analysis.stop_reason) out.set_stop_reason(ReasonOf(*analysis.stop_reason));
  out.set_engine_id(EngineIdOf(game.type()));
}

}  // namespace brett::daemon
