// One reader's place among an owner's games: first those that there are, and then every change.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "daemon/store/store.h"

namespace brett::daemon {

// It keeps nothing in the store, so its tokens hold for every daemon on that store.
class ChangeCursor {
 public:
  struct Entry {
    Row row;            // Without a body if it was deleted.
    std::string token;  // Leads to the entries after this one, and perhaps to a few before.
  };

  // Without a token, it begins with the rows that have all the `tags`, and later gives any row that
  // changes. With `needs_deletions`, it is OUT_OF_RANGE if the store has forgotten one of those.
  static absl::StatusOr<ChangeCursor> Open(Store& store, std::string owner, Tags tags,
                                           const std::string& token, bool needs_deletions);

  // The next entries that had been stored by the time of `now`.
  // After an error it stands where it stood.
  absl::StatusOr<std::vector<Entry>> Next(const Snapshot& now);
  bool HasReached(const Snapshot& now) const {
    return !place_.listed && place_.passed.stamp >= now.next_stamp;
  }

 private:
  ChangeCursor(Store& store, std::string owner, Tags tags, bool needs_deletions)
      : store_(&store),
        owner_(std::move(owner)),
        tags_(std::move(tags)),
        needs_deletions_(needs_deletions) {}

  struct Place {
    std::string Token() const;

    int64_t store_id = 0;
    std::optional<int64_t> listed;  // While it lists the rows that there are: the last serial.
    ChangeKey passed;
    std::set<int64_t> awaited;  // Stamps that were still open when it passed them.
  };

  // Each moves `place` on, and adds to `entries`.
  absl::Status List(const Snapshot& now, Place& place, std::vector<Entry>& entries) const;
  absl::Status AddLate(const Snapshot& now, Place& place, std::vector<Entry>& entries) const;
  absl::Status AddNew(const Snapshot& now, Place& place, std::vector<Entry>& entries) const;
  absl::Status CheckNothingIsForgotten(int64_t since_stamp) const;

  Store* store_;
  std::string owner_;
  Tags tags_;
  bool needs_deletions_;
  Place place_;
};

}  // namespace brett::daemon
