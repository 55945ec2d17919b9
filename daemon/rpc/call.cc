#include "daemon/rpc/call.h"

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

Call::Call(const Backend& backend, const grpc::ServerContextBase& context, const char* method)
    : telemetry_(backend.telemetry), method_(method) {
  if (telemetry_.log().Wants(Log::Level::kDebug)) peer_ = context.peer();
  absl::StatusOr<Caller> caller = backend.gate.Identify(AuthorizationOf(context));
  admission_ = caller.ok() ? backend.gate.Charge(*caller) : caller.status();
  if (caller.ok()) caller_ = *std::move(caller);
}

grpc::Status Call::Conclude(const absl::Status& status) const {
  telemetry_.OnCall({method_, status.code(), SteadyClock::now() - start_, caller_.owner, peer_});
  return ToGrpc(status);
}

void OpenCall::Begin(const std::shared_ptr<OpenCall>& call, Gate& gate,
                     const grpc::ServerContextBase& context) {
  call->KeepUntilClosed(call);
  if (!call->admission().ok()) return call->End(call->admission());
  call->KeepUntilClosed(gate.GuardCall(AuthorizationOf(context),
                                       [call](const absl::Status& why) { call->End(why); }));
}

void OpenCall::OnClose(std::function<void()> cleanup) {
  Lock lock(closing_mutex_);
  if (!is_closed_) return cleanups_.push_back(std::move(cleanup));
  lock.unlock();
  cleanup();
}

void OpenCall::Close() {
  Lock lock(closing_mutex_);
  is_closed_ = true;
  const std::vector<std::function<void()>> cleanups = std::exchange(cleanups_, {});
  lock.unlock();
  for (const auto& cleanup : cleanups) cleanup();
}

void PostWork(WorkerPool& workers, const std::shared_ptr<OpenCall>& call,
              std::function<absl::Status()> work) {
  const absl::Status posted = workers.Post(call->caller().owner, [call, run = std::move(work)] {
    if (const absl::Status status = run(); !status.ok()) call->End(status);
  });
  if (!posted.ok()) call->End(posted);
}

}  // namespace brett::daemon
