#include "engine/support/table_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <memory>
#include <new>

namespace brett {
namespace {

constexpr size_t kHugePage = size_t{2} << 20;

// An extra huge page leaves room to align a table that can use one.
size_t MappedSize(size_t size) { return size < kHugePage ? size : size + kHugePage; }

}  // namespace

TableMemory::TableMemory(size_t bytes) : size_(bytes) {
  while ((mapping_ = mmap(nullptr, MappedSize(size_), PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) == MAP_FAILED) {
    if (size_ <= kHugePage) throw std::bad_alloc();
    size_ /= 2;
  }
  size_t space = MappedSize(size_);
  data_ = mapping_;
  if (size_ >= kHugePage) std::align(kHugePage, size_, data_, space);
  madvise(data_, size_, MADV_HUGEPAGE);
}

TableMemory::~TableMemory() { munmap(mapping_, MappedSize(size_)); }

void TableMemory::Zero() { madvise(data_, size_, MADV_DONTNEED); }

void* NewOnHugePages(size_t bytes) {
  bytes = (bytes + kHugePage - 1) / kHugePage * kHugePage;
  void* const memory = operator new(bytes, std::align_val_t{kHugePage});
  madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

void DeleteOnHugePages(void* memory) { operator delete(memory, std::align_val_t{kHugePage}); }

void PageOut(std::string_view constant_bytes) {
  const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  void* first = const_cast<char*>(constant_bytes.data());
  size_t size = constant_bytes.size();
  if (std::align(page, page, first, size) != nullptr)
    madvise(first, size - size % page, MADV_DONTNEED);
}

}  // namespace brett
