#include "daemon/games/memory_store.h"

#include <map>
#include <mutex>
#include <unordered_map>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::daemon {
namespace {

size_t ApproximateBytes(const GameRecord& game) {
  constexpr size_t kIndexBytes = 512;
  size_t bytes = sizeof game + kIndexBytes + game.position.start.size();
  const auto add = [&](const std::string& text) { bytes += sizeof(std::string) + text.size(); };
  for (const auto& [name, value] : game.position.options) add(value);
  for (const std::string& move : game.position.moves) add(move);
  for (const std::string& id : game.recent_request_ids) add(id);
  for (const Seat& seat : game.seats) add(seat.participant);
  return bytes + game.dice.log.size() * sizeof(int) + 2 * game.create_request_id.size();
}

class MemoryStore final : public GameStore {
 public:
  explicit MemoryStore(size_t max_bytes) : max_bytes_(max_bytes) {}

  absl::StatusOr<GameRecord> Create(GameRecord game) override {
    const std::lock_guard lock(mutex_);
    if (const auto earlier = by_request_.find(game.create_request_id);
        earlier != by_request_.end()) {
      return *earlier->second;
    }
    if (bytes_ + ApproximateBytes(game) > max_bytes_) return Full();
    bytes_ += ApproximateBytes(game);
    game.serial = ++last_serial_;
    GameRecord* stored = &(games_[game.serial] = game);
    by_name_[game.name] = stored;
    if (!game.create_request_id.empty()) by_request_[game.create_request_id] = stored;
    return game;
  }

  absl::StatusOr<GameRecord> Get(const std::string& name) override {
    const std::lock_guard lock(mutex_);
    BRETT_ASSIGN_OR_RETURN(const GameRecord* stored, Find(name));
    return *stored;
  }

  absl::StatusOr<std::vector<GameRecord>> List(int64_t after, int count) override {
    const std::lock_guard lock(mutex_);
    std::vector<GameRecord> page;
    for (auto game = games_.upper_bound(after); game != games_.end() && std::ssize(page) < count;
         ++game) {
      page.push_back(game->second);
    }
    return page;
  }

  absl::Status Replace(const GameRecord& game, int64_t version) override {
    const std::lock_guard lock(mutex_);
    BRETT_ASSIGN_OR_RETURN(GameRecord* const stored, FindVersion(game.name, version));
    const size_t bytes = bytes_ - ApproximateBytes(*stored) + ApproximateBytes(game);
    if (bytes > max_bytes_ + max_bytes_ / 2) return Full();
    bytes_ = bytes;
    *stored = game;
    return absl::OkStatus();
  }

  absl::Status Delete(const std::string& name, int64_t version) override {
    const std::lock_guard lock(mutex_);
    BRETT_ASSIGN_OR_RETURN(const GameRecord* stored, FindVersion(name, version));
    bytes_ -= ApproximateBytes(*stored);
    by_request_.erase(stored->create_request_id);
    by_name_.erase(name);
    games_.erase(games_.find(stored->serial));
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<GameRecord*> Find(const std::string& name) {
    if (const auto found = by_name_.find(name); found != by_name_.end()) return found->second;
    return WithDetail(absl::NotFoundError(absl::StrCat("no game is named ", Quote(name))),
                      {.reason = "GAME_NOT_FOUND"});
  }

  absl::StatusOr<GameRecord*> FindVersion(const std::string& name, int64_t version) {
    BRETT_ASSIGN_OR_RETURN(GameRecord* const stored, Find(name));
    if (stored->version != version) return absl::AbortedError("the game has changed");
    return stored;
  }

  absl::Status Full() const {
    return WithDetail(absl::ResourceExhaustedError(absl::StrCat(
                          "the store is full with ", games_.size(), " games; delete some")),
                      {.reason = "STORE_FULL"});
  }

  const size_t max_bytes_;
  std::mutex mutex_;
  std::map<int64_t, GameRecord> games_;
  std::unordered_map<std::string, GameRecord*> by_name_;
  std::unordered_map<std::string, GameRecord*> by_request_;
  int64_t last_serial_ = 0;
  size_t bytes_ = 0;
};

}  // namespace

std::unique_ptr<GameStore> NewMemoryStore(size_t max_bytes) {
  return std::make_unique<MemoryStore>(max_bytes);
}

}  // namespace brett::daemon
