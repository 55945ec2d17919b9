// BatchSuggestMoves: a few searches at a time, at the pace of the scheduler and of the reader.
#pragma once

#include "brett/v1/suggestion_service.pb.h"
#include "daemon/fair_share.h"
#include "daemon/rpc/launch.h"
#include "daemon/rpc/reactors.h"

namespace brett::daemon {

// It drops nothing, since the batch waits for the reader.
using BatchStream = Stream<v1::BatchSuggestMovesResponse>;

// Thread-safe. It must outlive its streams.
class SuggestionBatches {
 public:
  static constexpr int kMaxRequests = 100'000;
  static constexpr int kMaxOpenBatches = 96;

  explicit SuggestionBatches(const Backend& backend) : backend_(backend) {}

  // `request` is read until the stream is closed.
  absl::Status Start(const std::shared_ptr<BatchStream>& stream,
                     const v1::BatchSuggestMovesRequest& request, Asker asker);

 private:
  const Backend& backend_;
  Mutex mutex_;
  FairShare open_ ABSL_GUARDED_BY(mutex_){kMaxOpenBatches};
};

}  // namespace brett::daemon
