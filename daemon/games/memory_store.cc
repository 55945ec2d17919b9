#include "daemon/games/memory_store.h"

#include <map>
#include <mutex>
#include <unordered_map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::daemon {
namespace {

size_t ApproximateBytes(const std::vector<std::string>& texts) {
  size_t bytes = 0;
  for (const std::string& text : texts) bytes += sizeof(std::string) + text.size();
  return bytes;
}

size_t ApproximateBytes(const Record& record, const Position& position,
                        const std::vector<Seat>& seats) {
  constexpr size_t kFixedBytes = 1024;  // The record itself, and its places in the indexes.
  size_t bytes = kFixedBytes + 2 * record.create_request_id.size() + position.start.size();
  for (const auto& [name, value] : position.options)
    bytes += 2 * sizeof(std::string) + value.size();
  for (const Seat& seat : seats) bytes += seat.participant.size();
  return bytes + ApproximateBytes(position.moves) + ApproximateBytes(record.recent_request_ids);
}

size_t ApproximateBytes(const GameRecord& game) {
  return ApproximateBytes(game, game.position, game.seats) + game.dice.log.size() * sizeof(int);
}

size_t ApproximateBytes(const SeriesRecord& series) {
  return ApproximateBytes(series, series.start, series.seats) + ApproximateBytes(series.games);
}

template <class Kind>
class MemoryShelf final : public Shelf<Kind> {
 public:
  explicit MemoryShelf(size_t max_bytes) : max_bytes_(max_bytes) {}

  absl::StatusOr<Kind> Create(Kind record) override {
    const std::lock_guard lock(mutex_);
    const auto earlier = by_request_.find(record.create_request_id);
    if (earlier != by_request_.end()) return *earlier->second;
    if (bytes_ + ApproximateBytes(record) > max_bytes_) return Full();
    bytes_ += ApproximateBytes(record);
    record.serial = ++last_serial_;
    Kind* stored = &(records_[record.serial] = record);
    by_name_[record.name] = stored;
    if (!record.create_request_id.empty()) by_request_[record.create_request_id] = stored;
    return record;
  }

  absl::StatusOr<Kind> Get(const std::string& name) override {
    const std::lock_guard lock(mutex_);
    BRETT_ASSIGN_OR_RETURN(const Kind* stored, Find(name));
    return *stored;
  }

  absl::StatusOr<std::vector<Kind>> List(int64_t after, int count) override {
    const std::lock_guard lock(mutex_);
    std::vector<Kind> page;
    for (auto each = records_.upper_bound(after);
         each != records_.end() && std::ssize(page) < count; ++each) {
      page.push_back(each->second);
    }
    return page;
  }

  absl::Status Replace(const Kind& record, int64_t version) override {
    const std::lock_guard lock(mutex_);
    BRETT_ASSIGN_OR_RETURN(Kind* const stored, FindVersion(record.name, version));
    const size_t bytes = bytes_ - ApproximateBytes(*stored) + ApproximateBytes(record);
    if (bytes > max_bytes_ + max_bytes_ / 2) return Full();
    bytes_ = bytes;
    *stored = record;
    return absl::OkStatus();
  }

  absl::Status Delete(const std::string& name, int64_t version) override {
    const std::lock_guard lock(mutex_);
    BRETT_ASSIGN_OR_RETURN(const Kind* stored, FindVersion(name, version));
    bytes_ -= ApproximateBytes(*stored);
    by_request_.erase(stored->create_request_id);
    by_name_.erase(name);
    records_.erase(records_.find(stored->serial));
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<Kind*> Find(const std::string& name) {
    if (const auto found = by_name_.find(name); found != by_name_.end()) return found->second;
    return WithDetail(
        absl::NotFoundError(absl::StrCat("no ", Kind::kKind, " is named ", Quote(name))),
        {.reason = absl::AsciiStrToUpper(Kind::kKind) + "_NOT_FOUND"});
  }

  absl::StatusOr<Kind*> FindVersion(const std::string& name, int64_t version) {
    BRETT_ASSIGN_OR_RETURN(Kind* const stored, Find(name));
    if (stored->version != version) return absl::AbortedError("it has changed");
    return stored;
  }

  absl::Status Full() const {
    return WithDetail(
        absl::ResourceExhaustedError(absl::StrCat("the store is full with ", records_.size(), " ",
                                                  Kind::kKind, " records; delete some")),
        {.reason = "STORE_FULL"});
  }

  const size_t max_bytes_;
  std::mutex mutex_;
  std::map<int64_t, Kind> records_;
  std::unordered_map<std::string, Kind*> by_name_;
  std::unordered_map<std::string, Kind*> by_request_;
  int64_t last_serial_ = 0;
  size_t bytes_ = 0;
};

class MemoryStore final : public Store {
 public:
  explicit MemoryStore(size_t max_bytes) : games_(max_bytes), series_(max_bytes / 8) {}

  Shelf<GameRecord>& games() override { return games_; }
  Shelf<SeriesRecord>& series() override { return series_; }

 private:
  MemoryShelf<GameRecord> games_;
  MemoryShelf<SeriesRecord> series_;
};

}  // namespace

std::unique_ptr<Store> NewMemoryStore(size_t max_bytes) {
  return std::make_unique<MemoryStore>(max_bytes);
}

}  // namespace brett::daemon
