#pragma once

#include "daemon/telemetry/log.h"

#if __has_include("absl/log/log_sink.h")
#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "absl/log/log_sink.h"
#include "absl/log/log_sink_registry.h"
#else
#include <grpc/support/log.h>

#include "base/mutex.h"
#endif

namespace brett::daemon {

// While it lives, what gRPC itself has to say, such as that a handshake failed, goes into the log.
// Only one daemon of a process may have a log that is on.
#if __has_include("absl/log/log_sink.h")
class GrpcLog final : public absl::LogSink {
 public:
  explicit GrpcLog(const Log& log) : log_(log) {
    if (!log_.Wants(Log::Level::kError)) return;
    absl::InitializeLog();
    absl::SetStderrThreshold(absl::LogSeverityAtLeast::kFatal);
    absl::AddLogSink(this);
  }
  ~GrpcLog() override {
    if (log_.Wants(Log::Level::kError)) absl::RemoveLogSink(this);
  }

 private:
  void Send(const absl::LogEntry& entry) override {
    log_.Write(Log::Level::kWarning, "grpc", {{"message", std::string(entry.text_message())}});
  }

  const Log& log_;
};
#else
class GrpcLog {
 public:
  explicit GrpcLog(const Log& log) : is_on_(log.Wants(Log::Level::kError)) {
    if (!is_on_) return;
    Redirect(&log);
    gpr_set_log_function([](gpr_log_func_args* line) {
      const Lock lock(mutex_);
      if (target_ != nullptr)
        target_->Write(Log::Level::kWarning, "grpc", {{"message", line->message}});
    });
  }
  ~GrpcLog() {
    if (is_on_) Redirect(nullptr);
  }

 private:
  static void Redirect(const Log* log) {
    const Lock lock(mutex_);
    target_ = log;
  }

  static inline Mutex mutex_;
  static inline const Log* target_ ABSL_GUARDED_BY(mutex_) = nullptr;
  const bool is_on_;
};
#endif

}  // namespace brett::daemon
