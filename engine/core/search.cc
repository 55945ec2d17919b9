#include "engine/core/search.h"

#include <stop_token>
#include <thread>
#include <utility>

namespace brett {
namespace {

class UntilStopped final : public SearchControl {
 public:
  explicit UntilStopped(std::stop_token stop) : stop_(std::move(stop)) {}

  std::optional<StopReason> Checkpoint(TimePoint /*wake_by*/) override {
    return stop_.stop_requested() ? std::optional(StopReason::kCancelled) : std::nullopt;
  }

 private:
  std::stop_token stop_;
};

class PlainThreads final : public Helpers {
 public:
  PlainThreads(int count, const SearchControl::Help& help) {
    for (int i = 0; i < count; ++i) {
      threads_.emplace_back([help](std::stop_token stop) {
        UntilStopped control(std::move(stop));
        help(control);
      });
    }
  }

 private:
  std::vector<std::jthread> threads_;
};

}  // namespace

std::unique_ptr<Helpers> SearchControl::StartHelpers(int count, const Help& help) {
  return std::make_unique<PlainThreads>(count, help);
}

}  // namespace brett
