#include "daemon/access/gate.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace brett::daemon {
namespace {

absl::string_view SecretIn(absl::string_view authorization) {
  constexpr absl::string_view kScheme = "Bearer ";
  if (!absl::StartsWithIgnoreCase(authorization, kScheme)) return "";
  return absl::StripAsciiWhitespace(authorization.substr(kScheme.size()));
}

absl::Status UnknownToken() {
  return WithDetail(absl::UnauthenticatedError("this daemon does not know that token"),
                    {.reason = "UNKNOWN_TOKEN"});
}

}  // namespace

absl::StatusOr<size_t> Gate::Reload() {
  if (tokens_file_.empty()) return 0;
  BRETT_ASSIGN_OR_RETURN(Tokens read, Tokens::Read(tokens_file_, defaults_));
  const auto tokens = std::make_shared<const Tokens>(std::move(read));
  Lock lock(mutex_);
  tokens_ = tokens;
  const std::list<OpenCall> open_calls = open_calls_;
  lock.unlock();
  for (const OpenCall& call : open_calls) {
    if (!call.may_stay(*tokens)) call.evict();
  }
  return tokens->size();
}

absl::StatusOr<Caller> Gate::Identify(absl::string_view authorization) {
  if (tokens_file_.empty()) return Caller{.quota = defaults_};
  const absl::string_view secret = SecretIn(authorization);
  if (secret.empty()) {
    return WithDetail(absl::UnauthenticatedError(
                          "this daemon needs a token, as \"authorization: Bearer SECRET\""),
                      {.reason = "NO_TOKEN"});
  }
  Lock lock(mutex_);
  const std::shared_ptr<const Tokens> tokens = tokens_;
  lock.unlock();
  const Caller* const caller = tokens->Find(Tokens::DigestOf(secret));
  if (caller == nullptr) return UnknownToken();
  return *caller;
}

std::optional<Caller> Gate::IdentifyOwner(const std::string& owner) {
  if (tokens_file_.empty())
    return owner.empty() ? std::optional(Caller{.quota = defaults_}) : std::nullopt;
  const Lock lock(mutex_);
  const Caller* const caller = tokens_->FindOwner(owner);
  return caller == nullptr ? std::nullopt : std::optional(*caller);
}

absl::Status Gate::Charge(const Caller& caller, bool is_by_seat) {
  const double rate = caller.quota.calls_per_second;
  if (rate == 0) return absl::OkStatus();
  const double burst = std::max(rate, 1.0);
  const Lock lock(mutex_);
  const TimePoint now = time_.Now();
  Bucket& bucket = buckets_.try_emplace(caller.owner, Bucket{burst, burst, now}).first->second;
  const std::chrono::duration<double> passed = now - std::exchange(bucket.filled, now);
  bucket.calls = std::min(burst, bucket.calls + rate * passed.count());
  bucket.own_calls = std::min(burst, bucket.own_calls + rate * passed.count());
  if (is_by_seat ? bucket.calls < 1 : bucket.own_calls < 1) {
    return WithDetail(absl::ResourceExhaustedError(
                          absl::StrCat("you may make ", rate, " calls a second; try again soon")),
                      {.reason = "TOO_MANY_CALLS"});
  }
  --bucket.calls;
  if (!is_by_seat) --bucket.own_calls;
  return absl::OkStatus();
}

absl::StatusOr<Gate::Guard> Gate::ShareThreads(const Caller& caller, bool needs_store) {
  if (tokens_file_.empty()) return nullptr;
  const Lock lock(mutex_);
  FairShare& threads = threads_[needs_store ? 1 : 0];
  if (!threads.MayTake(caller.owner)) {
    return WithDetail(
        absl::ResourceExhaustedError(absl::StrCat(threads.HeldBy(caller.owner),
                                                  " of your calls are under way; try again soon")),
        {.reason = "TOO_MANY_CALLS"});
  }
  threads.Take(caller.owner);
  return Guard(nullptr, [this, &threads, owner = caller.owner](void* /*none*/) {
    const Lock leaving(mutex_);
    threads.Release(owner);
  });
}

Gate::Guard Gate::GuardCall(absl::string_view authorization,
                            std::function<void(const absl::Status&)> evict) {
  if (tokens_file_.empty()) return nullptr;
  return Keep({[digest = Tokens::DigestOf(SecretIn(authorization))](const Tokens& tokens) {
                 return tokens.Find(digest) != nullptr;
               },
               [tell = std::move(evict)] { tell(UnknownToken()); }});
}

Gate::Guard Gate::GuardSeatCall(std::string owner, std::function<void()> evict) {
  if (tokens_file_.empty()) return nullptr;
  return Keep({[name = std::move(owner)](const Tokens& tokens) {
                 return tokens.FindOwner(name) != nullptr;
               },
               std::move(evict)});
}

Gate::Guard Gate::Keep(OpenCall call) {
  Lock lock(mutex_);
  // A reload may have come since the caller was identified.
  if (!call.may_stay(*tokens_)) {
    lock.unlock();
    call.evict();
    return nullptr;
  }
  const auto place = open_calls_.insert(open_calls_.end(), std::move(call));
  return {nullptr, [this, place](void* /*none*/) {
            const Lock erasing(mutex_);
            open_calls_.erase(place);
          }};
}

}  // namespace brett::daemon
