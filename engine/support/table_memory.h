#pragma once

#include <cstddef>
#include <string_view>

namespace brett {

// Zeroed memory for a search table: resident only once touched, on huge pages where the system has
// them, and returned to the system when destroyed.
class TableMemory {
 public:
  explicit TableMemory(size_t bytes);
  ~TableMemory();
  TableMemory(const TableMemory&) = delete;
  TableMemory& operator=(const TableMemory&) = delete;

  void* data() const { return data_; }
  // Less than was asked for if the system could not spare that much.
  size_t size() const { return size_; }
  void Zero();

 private:
  size_t size_;
  void* mapping_ = nullptr;
  void* data_ = nullptr;
};

// As operator new and delete, but on huge pages where the system has them.
void* NewOnHugePages(size_t bytes);
void DeleteOnHugePages(void* memory);

// Takes a part of the executable out of resident memory. It is read again if it is used again.
void PageOut(std::string_view constant_bytes);

}  // namespace brett
