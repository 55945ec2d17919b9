// std::mutex with the annotations by which clang checks that each field is used under its lock.
// absl::Mutex has them too, but TSan cannot see into Debian's build of it.
#pragma once

#include <mutex>

#include "absl/base/thread_annotations.h"

namespace brett {

class ABSL_LOCKABLE Mutex : public std::mutex {
 public:
  void lock() ABSL_EXCLUSIVE_LOCK_FUNCTION() ABSL_NO_THREAD_SAFETY_ANALYSIS { mutex::lock(); }
  void unlock() ABSL_UNLOCK_FUNCTION() ABSL_NO_THREAD_SAFETY_ANALYSIS { mutex::unlock(); }
};

class ABSL_SCOPED_LOCKABLE Lock : public std::unique_lock<std::mutex> {
 public:
  explicit Lock(Mutex& held) ABSL_EXCLUSIVE_LOCK_FUNCTION(held) : unique_lock(held) {}
  ~Lock() ABSL_UNLOCK_FUNCTION() {}

  void lock() ABSL_EXCLUSIVE_LOCK_FUNCTION() { unique_lock::lock(); }
  void unlock() ABSL_UNLOCK_FUNCTION() { unique_lock::unlock(); }
};

}  // namespace brett
