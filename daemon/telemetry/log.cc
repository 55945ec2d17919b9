#include "daemon/telemetry/log.h"

#include <poll.h>
#include <spdlog/async_logger.h>
#include <spdlog/details/null_mutex.h>
#include <spdlog/details/thread_pool.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <nlohmann/json.hpp>

#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "base/files.h"

namespace brett::daemon {
namespace {

constexpr std::array<const char*, 4> kLevelNames = {"debug", "info", "warning", "error"};
constexpr size_t kQueuedLines = 4096;

}  // namespace

// Unlike spdlog's own sink, it gives up on a full pipe once the daemon wants to exit.
class StandardErrorSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
 public:
  void StopWaiting() { may_wait_ = false; }

 private:
  void sink_it_(const spdlog::details::log_msg& line) override {
    pollfd output = {.fd = STDERR_FILENO, .events = POLLOUT};
    while (poll(&output, 1, may_wait_ ? 100 : 0) <= 0) {
      if (!may_wait_) return;
    }
    WriteAll(STDERR_FILENO, {line.payload.data(), line.payload.size()});
  }
  void flush_() override {}

  std::atomic<bool> may_wait_ = true;
};

struct Log::Backend {
  std::shared_ptr<StandardErrorSink> sink = std::make_shared<StandardErrorSink>();
  std::shared_ptr<spdlog::details::thread_pool> writer =
      std::make_shared<spdlog::details::thread_pool>(kQueuedLines, 1);
  std::shared_ptr<spdlog::async_logger> logger = std::make_shared<spdlog::async_logger>(
      "brett", sink, writer, spdlog::async_overflow_policy::overrun_oldest);
};

Log::Log(const std::string& least_level)
    : least_level_(static_cast<int>(std::find(kLevelNames.begin(), kLevelNames.end(), least_level) -
                                    kLevelNames.begin())),
      backend_(Wants(Level::kError) ? std::make_unique<Backend>() : nullptr) {}

Log::~Log() {
  if (backend_) backend_->sink->StopWaiting();
}

void Log::Write(Level level, absl::string_view event, const Fields& fields) const {
  if (!Wants(level)) return;
  nlohmann::ordered_json line = {
      {"time", absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::Now(), absl::UTCTimeZone())},
      {"level", kLevelNames[static_cast<int>(level)]},
      {"event", std::string(event)}};
  for (const auto& field : fields) {
    std::visit([&](const auto& value) { line[field.first] = value; }, field.second);
  }
  const std::string text =
      line.dump(-1, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace) + "\n";
  backend_->logger->log(spdlog::level::info, spdlog::string_view_t(text));
}

}  // namespace brett::daemon
