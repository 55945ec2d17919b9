#include "daemon/telemetry/telemetry.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <array>
#include <atomic>
#include <map>

#include "base/mutex.h"
#include "base/status.h"

namespace brett::daemon {
namespace {

constexpr auto kQuietAfterChoreFailed = std::chrono::minutes(1);

double InSeconds(std::chrono::nanoseconds time) {
  return std::chrono::duration<double>(time).count();
}

prometheus::Histogram::BucketBoundaries TimeBuckets() {
  return {0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025,
          0.05,   0.1,     0.25,   0.5,   1,      2.5,   10,   60};
}

class PrometheusTelemetry final : public Telemetry {
 public:
  explicit PrometheusTelemetry(const Log& log) : log_(log) {}

  const Log& log() const override { return log_; }

  void OnCall(const EndedCall& call) override {
    Lock lock(mutex_);
    CallSeries& series = call_series_[{call.method, call.code}];
    if (series.count == nullptr) {
      series = {
          &calls_.Add({{"method", call.method}, {"code", absl::StatusCodeToString(call.code)}}),
          &call_time_.Add({{"method", call.method}}, TimeBuckets())};
    }
    lock.unlock();
    series.count->Increment();
    series.time->Observe(InSeconds(call.time));
    if (!log_.Wants(Log::Level::kDebug)) return;
    log_.Write(Log::Level::kDebug, "call",
               {{"method", call.method},
                {"code", absl::StatusCodeToString(call.code)},
                {"seconds", InSeconds(call.time)},
                {"token_name", std::string(call.owner)},
                {"peer", std::string(call.peer)}});
  }

  void OnSearch(int64_t node_count, std::chrono::nanoseconds cpu_time) override {
    nodes_.Increment(static_cast<double>(node_count));
    search_time_.Increment(InSeconds(cpu_time));
  }

  void OnStoreCall(bool is_write, std::chrono::nanoseconds time,
                   const absl::Status& fault) override {
    StoreSide& side = store_sides_[is_write ? 1 : 0];
    side.time.Observe(InSeconds(time));
    if (!fault.ok()) side.faults.Increment();
    if (side.is_up == fault.ok() || (!fault.ok() && DetailOf(fault).reason == "STORE_BUSY")) return;

    const Lock lock(mutex_);
    if (side.is_up.exchange(fault.ok()) == fault.ok()) return;
    if (fault.ok()) {
      log_.Write(Log::Level::kInfo, "store_healed", {{"access", side.name}});
    } else {
      log_.Write(Log::Level::kError, "store_failed",
                 {{"access", side.name}, {"error", std::string(fault.message())}});
    }
    if (!is_write && store_listener_) store_listener_(fault.ok());
  }

  void OnChoreFailed(absl::string_view chore, const absl::Status& why) override {
    const auto now = std::chrono::steady_clock::now();
    const Lock lock(mutex_);
    auto& quiet_until = quiet_until_[std::string(chore)];
    if (now < quiet_until) return;
    quiet_until = now + kQuietAfterChoreFailed;
    log_.Write(Log::Level::kWarning, "chore_failed",
               {{"chore", std::string(chore)}, {"error", std::string(why.message())}});
  }

  void WatchStore(std::function<void(bool)> listener) override {
    const Lock lock(mutex_);
    store_listener_ = std::move(listener);
  }

  std::string Metrics(const Gauges& gauges) override {
    SetGauge("brett_searches", "Searches that have a thread", gauges.started_searches);
    SetGauge("brett_searches_waiting", "Quick searches in line for a thread",
             gauges.waiting_searches);
    SetGauge("brett_watches", "Open WatchGame streams", gauges.watches);
    SetGauge("brett_ai_turns", "Turns of AI seats that this daemon holds", gauges.ai_turns);
    SetGauge("brett_draining", "1 once the daemon has been told to stop",
             gauges.is_draining ? 1 : 0);
    for (const StoreSide& side : store_sides_) {
      SetGauge("brett_store_up", "0 if the latest such access failed", side.is_up ? 1 : 0,
               {{"access", side.name}});
    }
    return prometheus::TextSerializer().Serialize(registry_.Collect());
  }

 private:
  struct CallSeries {
    prometheus::Counter* count = nullptr;
    prometheus::Histogram* time = nullptr;
  };
  struct StoreSide {
    const char* name;
    prometheus::Histogram& time;
    prometheus::Counter& faults;
    std::atomic<bool> is_up = true;
  };

  // The registry gives back a family that it already has.
  prometheus::Family<prometheus::Counter>& Counters(const char* name, const char* help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(registry_);
  }
  prometheus::Family<prometheus::Histogram>& Histograms(const char* name, const char* help) {
    return prometheus::BuildHistogram().Name(name).Help(help).Register(registry_);
  }
  void SetGauge(const char* name, const char* help, size_t value,
                const std::map<std::string, std::string>& labels = {}) {
    prometheus::BuildGauge().Name(name).Help(help).Register(registry_).Add(labels).Set(
        static_cast<double>(value));
  }
  StoreSide NewStoreSide(const char* name) {
    return {name,
            Histograms("brett_store_seconds", "Time of each access to the store")
                .Add({{"access", name}}, TimeBuckets()),
            Counters("brett_store_faults_total", "Accesses that the store failed")
                .Add({{"access", name}})};
  }

  const Log& log_;
  prometheus::Registry registry_;
  prometheus::Family<prometheus::Counter>& calls_ =
      Counters("brett_calls_total", "Calls that have ended");
  prometheus::Family<prometheus::Histogram>& call_time_ =
      Histograms("brett_call_seconds", "Time of each call");
  prometheus::Counter& nodes_ =
      Counters("brett_search_nodes_total", "Positions visited by searches that have ended").Add({});
  prometheus::Counter& search_time_ =
      Counters("brett_search_cpu_seconds_total", "Processor time of searches that have ended")
          .Add({});
  std::array<StoreSide, 2> store_sides_ = {NewStoreSide("read"), NewStoreSide("write")};

  Mutex mutex_;
  std::map<std::pair<const char*, absl::StatusCode>, CallSeries> call_series_
      ABSL_GUARDED_BY(mutex_);
  std::map<std::string, std::chrono::steady_clock::time_point> quiet_until_ ABSL_GUARDED_BY(mutex_);
  std::function<void(bool)> store_listener_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace

std::unique_ptr<Telemetry> Telemetry::Create(const Log& log) {
  return std::make_unique<PrometheusTelemetry>(log);
}

}  // namespace brett::daemon
