// Reads a file a page of games at a time, for a caller who can hand over only so much at once.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "adapters/records/record.h"

namespace brett::records {

struct PageRequest {
  size_t skip = 0;  // How many games to leave out first.
  size_t count = 0;
  bool is_cut = false;  // The file goes on after these bytes.
};

// The next page is in the first `head` of these bytes, followed by the file from `offset` on.
struct NextPage {
  size_t head = 0;  // It holds what every game needs, such as the header of a table.
  size_t offset = 0;
  size_t skip = 0;
};

struct Page {
  std::vector<Record> records;
  std::optional<NextPage> next;
  absl::Status damage;  // Why the rest of the file is unreadable, if it is.
};

Page ReadPage(absl::string_view bytes, absl::string_view game_type, const PageRequest& request,
              const ReadOptions& options);

}  // namespace brett::records
