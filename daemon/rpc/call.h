// What every call goes through: the gate on its way in, and the metrics on its way out.
#pragma once

#include <grpcpp/server_context.h>

#include <functional>

#include "base/mutex.h"
#include "daemon/rpc/convert.h"
#include "daemon/rpc/services.h"

namespace brett::daemon {

class Call {
 public:
  // `method` refers to static storage. A method that seats may call gives the `name` of its game.
  Call(const Backend& backend, const grpc::ServerContextBase& context, const char* method,
       const std::string& name = "");

  // A seat's call is admitted only on trial, until AdmitSeat has asked the store whose it is.
  bool IsOfSeat() const { return !visit_.seat_name.empty(); }
  // Whose share of threads it takes.
  const std::string& Payer() const { return IsOfSeat() ? visit_.payer : caller_.owner; }
  // After NOT_FOUND, the call must not end before SeatDoor::kWrongNamePause has passed.
  absl::Status AdmitSeat(const Backend& backend);

  // Unless this is OK, the call must end with it.
  const absl::Status& admission() const { return admission_; }
  const Caller& caller() const { return caller_; }

  // To be called once.
  grpc::Status Conclude(const absl::Status& status);

 private:
  Telemetry& telemetry_;
  const char* const method_;
  const TimePoint start_ = SteadyClock::now();
  std::string peer_;
  Caller caller_;
  absl::Status admission_;
  SeatDoor::Visit visit_;
  Mutex caller_mutex_;  // A seat may be admitted by one thread while another ends its call.
};

TimePoint DeadlineOf(const grpc::ServerContextBase& context);

// Without tokens, each connection counts as a caller, unless a limit must hold for all together.
Requester RequesterOf(const grpc::ServerContextBase& context, const Caller& caller);

// Whether the games in a request surely take only a moment to replay.
inline bool IsLight(const google::protobuf::Message& request) {
  return request.ByteSizeLong() <= 1024;
}

// For a synchronous method: has the scheduler run long work in the caller's time, and stop it if
// the call ends first.
absl::Status RunPaced(const Backend& backend, const grpc::ServerContext& context,
                      const Caller& caller, bool needs_store,
                      const std::function<absl::Status(Pace&)>& work);

// Call::AdmitSeat for a synchronous method, which sees to the pause itself.
absl::Status AdmitSeatOrWait(const Backend& backend, Call& call);

// For a synchronous method that seats may call: runs `work(caller)` if the call is admitted.
template <class Work>
grpc::Status ServeGame(const Backend& backend, const grpc::ServerContext* context,
                       const char* method, const std::string& name, Work work,
                       bool needs_store = true) {
  Call call(backend, *context, method, name);
  absl::Status admission = call.admission();
  if (admission.ok() && call.IsOfSeat()) admission = AdmitSeatOrWait(backend, call);
  if (!admission.ok()) return call.Conclude(admission);
  const absl::StatusOr<Gate::Guard> thread = backend.gate.ShareThreads(call.caller(), needs_store);
  return call.Conclude(thread.ok() ? work(call.caller()) : thread.status());
}

// The same for any other.
template <class Work>
grpc::Status Serve(const Backend& backend, const grpc::ServerContext* context, const char* method,
                   Work work) {
  return ServeGame(backend, context, method, "", work);
}

// Work that somebody is waiting for, and that any thread may end. Thread-safe.
class Errand {
 public:
  virtual ~Errand() = default;

  bool IsClosed();

  // Only the first status counts.
  virtual void End(const absl::Status& status) = 0;

  // `cleanup` runs, and is destroyed, once the errand is over: at once, if it already is.
  void OnClose(std::function<void()> cleanup);
  void KeepUntilClosed(std::shared_ptr<void> resource) {
    OnClose([kept = std::move(resource)] {});
  }

 protected:
  // For when it is over. This may destroy it.
  void Close();

 private:
  Mutex closing_mutex_;
  std::vector<std::function<void()>> cleanups_ ABSL_GUARDED_BY(closing_mutex_);
  bool is_closed_ ABSL_GUARDED_BY(closing_mutex_) = false;
};

// A call of a callback method.
class OpenCall : public Call, public Errand {
 public:
  using Call::Call;

  // Ends the call at once if it is not admitted, and later if its token is revoked. It stays alive
  // until it is closed.
  static void Begin(const std::shared_ptr<OpenCall>& call, Gate& gate,
                    const grpc::ServerContextBase& context);
};

// Runs `work` on the pool's threads unless the errand is over by then, and ends it if that fails.
void PostWork(WorkerPool& workers, const std::string& owner, const std::shared_ptr<Errand>& errand,
              std::function<absl::Status()> work);

// Runs `work` after a pause, on one of gRPC's threads, unless the errand is over by then.
void AfterPause(Duration pause, const std::shared_ptr<Errand>& errand, std::function<void()> work);

}  // namespace brett::daemon
