// Shares a few connections among many threads, and replaces those that break.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <vector>

#include "base/mutex.h"
#include "daemon/store/database.h"

namespace brett::daemon {

// Thread-safe. While the database is gone, one caller at a time looks for it and the others fail at
// once.
class ConnectionPool {
 public:
  using Open = std::function<absl::StatusOr<std::unique_ptr<Connection>>()>;

  ConnectionPool(int capacity, Open open) : capacity_(capacity), open_(std::move(open)) {}

  absl::Status Use(const Database::Work& work);

 private:
  absl::StatusOr<std::unique_ptr<Connection>> Borrow();
  void Return(std::unique_ptr<Connection> connection);

  const int capacity_;
  const Open open_;
  Mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::unique_ptr<Connection>> idle_ ABSL_GUARDED_BY(mutex_);
  int lent_count_ ABSL_GUARDED_BY(mutex_) = 0;
  int waiting_count_ ABSL_GUARDED_BY(mutex_) = 0;
  absl::Status outage_ ABSL_GUARDED_BY(mutex_);  // Why the latest connection could not be opened.
  bool is_probing_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace brett::daemon
