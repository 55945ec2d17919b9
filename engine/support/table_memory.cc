#include "engine/support/table_memory.h"

#include <sys/mman.h>

#include <memory>
#include <new>

namespace brett {
namespace {

constexpr size_t kHugePage = size_t{2} << 20;

}  // namespace

TableMemory::TableMemory(size_t bytes) : size_(bytes) {
  // The extra huge page leaves room to align.
  while ((mapping_ = mmap(nullptr, size_ + kHugePage, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) == MAP_FAILED) {
    if (size_ <= kHugePage) throw std::bad_alloc();
    size_ /= 2;
  }
  size_t space = size_ + kHugePage;
  data_ = mapping_;
  std::align(kHugePage, size_, data_, space);
  madvise(data_, size_, MADV_HUGEPAGE);
}

TableMemory::~TableMemory() { munmap(mapping_, size_ + kHugePage); }

void TableMemory::Zero() { madvise(data_, size_, MADV_DONTNEED); }

}  // namespace brett
