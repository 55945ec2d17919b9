#include "daemon/rpc/call.h"

#include <grpcpp/alarm.h>

#include <future>
#include <thread>
#include <utility>

namespace brett::daemon {
namespace {

absl::string_view AuthorizationOf(const grpc::ServerContextBase& context) {
  const auto& headers = context.client_metadata();
  const auto header = headers.find("authorization");
  return header == headers.end() ? ""
                                 : absl::string_view(header->second.data(), header->second.size());
}

}  // namespace

Call::Call(const Backend& backend, const grpc::ServerContextBase& context, const char* method,
           const std::string& name)
    : telemetry_(backend.telemetry), method_(method) {
  if (telemetry_.log().Wants(Log::Level::kDebug)) peer_ = context.peer();
  if (IsSeatName(name)) {
    absl::StatusOr<SeatDoor::Visit> visit = backend.seat_door.Approach(name);
    admission_ = visit.status();
    if (visit.ok()) visit_ = *std::move(visit);
    return;
  }
  absl::StatusOr<Caller> caller = backend.gate.Identify(AuthorizationOf(context));
  admission_ = caller.ok() ? backend.gate.Charge(*caller) : caller.status();
  if (caller.ok()) caller_ = *std::move(caller);
}

absl::Status Call::AdmitSeat(const Backend& backend) {
  BRETT_ASSIGN_OR_RETURN(Caller caller, backend.seat_door.Admit(visit_));
  visit_.place = nullptr;
  const Lock lock(caller_mutex_);
  caller_ = std::move(caller);
  return absl::OkStatus();
}

grpc::Status Call::Conclude(const absl::Status& status) {
  const Lock lock(caller_mutex_);
  telemetry_.OnCall({method_, status.code(), SteadyClock::now() - start_, caller_.owner, peer_});
  return ToGrpc(IsOfSeat() ? ErrorForSeat(status, visit_.seat_name) : status);
}

absl::Status AdmitSeatOrWait(const Backend& backend, Call& call) {
  absl::StatusOr<Gate::Guard> thread =
      backend.gate.ShareThreads({.owner = call.Payer()}, /*needs_store=*/true);
  absl::Status admission = thread.ok() ? call.AdmitSeat(backend) : thread.status();
  thread = nullptr;
  if (absl::IsNotFound(admission)) std::this_thread::sleep_for(SeatDoor::kWrongNamePause);
  return admission;
}

TimePoint DeadlineOf(const grpc::ServerContextBase& context) {
  const auto left = context.deadline() - std::chrono::system_clock::now();
  return left > std::chrono::years(1) ? TimePoint::max() : SteadyClock::now() + left;
}

Requester RequesterOf(const grpc::ServerContextBase& context, const Caller& caller) {
  const bool is_by_connection = caller.owner.empty() && caller.quota.search_count == 0;
  return {.name = is_by_connection ? context.peer() : caller.owner, .quota = caller.quota};
}

absl::Status RunPaced(const Backend& backend, const grpc::ServerContext& context,
                      const Caller& caller, bool needs_store,
                      const std::function<absl::Status(Pace&)>& work) {
  const auto end = std::make_shared<std::promise<absl::Status>>();
  std::future<absl::Status> ended = end->get_future();
  BRETT_ASSIGN_OR_RETURN(
      const auto ticket,
      backend.suggester.StartReplay({RequesterOf(context, caller).name, DeadlineOf(context), work,
                                     [end](const absl::Status& status) { end->set_value(status); },
                                     needs_store}));
  // A synchronous method is not told that its caller has left, but can ask.
  while (ended.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout) {
    if (context.IsCancelled()) ticket->Cancel();
  }
  return ended.get();
}

bool Errand::IsClosed() {
  const Lock lock(closing_mutex_);
  return is_closed_;
}

void OpenCall::Begin(const std::shared_ptr<OpenCall>& call, Gate& gate,
                     const grpc::ServerContextBase& context) {
  call->KeepUntilClosed(call);
  if (!call->admission().ok()) return call->End(call->admission());
  if (call->IsOfSeat()) return;
  call->KeepUntilClosed(gate.GuardCall(AuthorizationOf(context),
                                       [call](const absl::Status& why) { call->End(why); }));
}

void Errand::OnClose(std::function<void()> cleanup) {
  Lock lock(closing_mutex_);
  if (!is_closed_) return cleanups_.push_back(std::move(cleanup));
  lock.unlock();
  cleanup();
}

void Errand::Close() {
  Lock lock(closing_mutex_);
  is_closed_ = true;
  const std::vector<std::function<void()>> cleanups = std::exchange(cleanups_, {});
  lock.unlock();
  for (const auto& cleanup : cleanups) cleanup();
}

void PostWork(WorkerPool& workers, const std::string& owner, const std::shared_ptr<Errand>& errand,
              std::function<absl::Status()> work) {
  const absl::Status posted = workers.Post(owner, [errand, run = std::move(work)] {
    if (errand->IsClosed()) return;
    if (const absl::Status status = run(); !status.ok()) errand->End(status);
  });
  if (!posted.ok()) errand->End(posted);
}

void AfterPause(Duration pause, const std::shared_ptr<Errand>& errand, std::function<void()> work) {
  // An alarm keeps its callback for as long as it lives, so the callback must let go of the alarm.
  const auto alarm = std::make_shared<grpc::Alarm>();
  alarm->Set(std::chrono::system_clock::now() + pause,
             [kept = alarm, errand, run = std::move(work)](bool /*has_rung*/) mutable {
               if (!errand->IsClosed()) run();
               kept = nullptr;
             });
}

}  // namespace brett::daemon
