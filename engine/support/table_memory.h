#pragma once

#include <cstddef>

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

}  // namespace brett
