// Decides who a caller is, and whether they may call now.
#pragma once

#include <array>
#include <functional>
#include <list>
#include <map>
#include <memory>

#include "base/mutex.h"
#include "daemon/access/tokens.h"
#include "daemon/fair_share.h"
#include "daemon/store/store_errors.h"
#include "daemon/time_source.h"
#include "engine/core/search.h"

namespace brett::daemon {

// Thread-safe.
class Gate {
 public:
  // The guard lasts until the last copy goes. That must be before the gate does.
  using Guard = std::shared_ptr<void>;

  // Without a file, everybody passes as one caller. With one, nobody does until Reload.
  Gate(std::string tokens_file, const Quota& defaults, const TimeSource& time = kRealTime)
      : tokens_file_(std::move(tokens_file)), defaults_(defaults), time_(time) {}

  // Reads the file, and gives the number of tokens. After an error the earlier ones still hold.
  absl::StatusOr<size_t> Reload();

  // `authorization` is the header's value.
  absl::StatusOr<Caller> Identify(absl::string_view authorization);
  // For a seat, which is only as good as its owner's token. None if that is gone.
  std::optional<Caller> IdentifyOwner(const std::string& owner);
  // Counts one call against the caller's rate. The token may overdraw what its seats have spent, so
  // that they cannot shut it out.
  absl::Status Charge(const Caller& caller, bool is_by_seat = false);

  // For a call that holds a thread: each token has a share of those. The ones that may wait for the
  // store are counted apart, so that a store that hangs refuses no stateless call.
  absl::StatusOr<Guard> ShareThreads(const Caller& caller, bool needs_store);

  // For a call that lasts: `evict` is called if a reload takes its token away.
  Guard GuardCall(absl::string_view authorization, std::function<void(const absl::Status&)> evict);
  // The same for a seat's call, if the reload leaves its owner no token.
  Guard GuardSeatCall(std::string owner, std::function<void()> evict);

 private:
  struct Bucket {
    double calls;
    double own_calls;  // What it would hold without the seats.
    TimePoint filled;
  };
  struct OpenCall {
    std::function<bool(const Tokens&)> may_stay;
    std::function<void()> evict;
  };

  Guard Keep(OpenCall call);

  const std::string tokens_file_;
  const Quota defaults_;
  const TimeSource& time_;
  Mutex mutex_;
  std::shared_ptr<const Tokens> tokens_ ABSL_GUARDED_BY(mutex_) = std::make_shared<Tokens>();
  std::map<std::string, Bucket> buckets_ ABSL_GUARDED_BY(mutex_);  // By owner.
  // By whether the call needs the store.
  std::array<FairShare, 2> threads_ ABSL_GUARDED_BY(mutex_) = {FairShare(kMaxCallsWaitingForStore),
                                                               FairShare(kMaxCallsWaitingForStore)};
  std::list<OpenCall> open_calls_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace brett::daemon
