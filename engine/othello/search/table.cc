#include "engine/othello/search/table.h"

#include <bit>

namespace brett::othello {

Table::Table(size_t bytes)
    : memory_(std::max(bytes, sizeof(Bucket))),
      buckets_(static_cast<Bucket*>(memory_.data())),
      bucket_count_(BucketsFor(0)) {}

// A byte for each node costs a search about 3% more nodes than a vast table, and wins that back in
// the CPU's caches.
size_t Table::BucketsFor(int64_t node_count) const {
  constexpr size_t kLeastBytes = size_t{2} << 20;
  const size_t wanted = std::bit_ceil(std::max(static_cast<size_t>(node_count), kLeastBytes));
  return std::min(wanted, memory_.size()) / sizeof(Bucket);
}

void Table::Forget() {
  oldest_valid_ = generation_ + 1;
  if (BucketCount() == BucketsFor(0)) return;
  memory_.Zero();
  bucket_count_ = BucketsFor(0);
}

// Positions keep their order in a larger table, so each bucket is copied to all that take its
// place.
void Table::GrowFor(int64_t node_count) {
  const size_t old_count = BucketCount();
  const size_t new_count = BucketsFor(node_count);
  if (new_count <= old_count) return;
  for (size_t to = new_count - 1; to > 0; --to) {
    const Bucket& from = buckets_[to * old_count / new_count];
    for (size_t index = 0; index < from.slots.size(); ++index) {
      Slot& slot = buckets_[to].slots[index];
      slot.entry.store(from.slots[index].entry.load(kRelaxed), kRelaxed);
      slot.sealed_check.store(from.slots[index].sealed_check.load(kRelaxed), kRelaxed);
    }
  }
  bucket_count_ = new_count;
}

}  // namespace brett::othello
