#include "daemon/store/connection_pool.h"

#include "daemon/store/store_errors.h"

namespace brett::daemon {

absl::Status ConnectionPool::Use(const Database::Work& work) {
  BRETT_ASSIGN_OR_RETURN(std::unique_ptr<Connection> connection, Borrow());
  absl::Status status = work(*connection);
  Return(std::move(connection));
  return status;
}

absl::StatusOr<std::unique_ptr<Connection>> ConnectionPool::Borrow() {
  Lock lock(mutex_);
  if (waiting_count_ == kMaxCallsWaitingForStore) return StoreBusy();
  ++waiting_count_;
  while (lent_count_ == capacity_) changed_.wait(lock);
  --waiting_count_;
  if (!idle_.empty()) {
    ++lent_count_;
    std::unique_ptr<Connection> connection = std::move(idle_.back());
    idle_.pop_back();
    return connection;
  }
  if (!outage_.ok() && is_probing_) {
    changed_.notify_one();
    return outage_;
  }

  ++lent_count_;
  is_probing_ = !outage_.ok();
  lock.unlock();
  absl::StatusOr<std::unique_ptr<Connection>> opened = open_();
  lock.lock();
  is_probing_ = false;
  outage_ = opened.status();
  if (!opened.ok()) {
    --lent_count_;
    changed_.notify_one();
  }
  return opened;
}

void ConnectionPool::Return(std::unique_ptr<Connection> connection) {
  std::vector<std::unique_ptr<Connection>> stale;  // Closed after the lock.
  const Lock lock(mutex_);
  --lent_count_;
  const bool is_broken = connection->IsBroken();
  idle_.push_back(std::move(connection));
  // Whatever broke one, such as a restart, has broken the idle ones too.
  if (is_broken) stale.swap(idle_);
  changed_.notify_one();
}

}  // namespace brett::daemon
