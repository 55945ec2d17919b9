// Grows the opening book by search.
#pragma once

#include <string>

#include "absl/status/status.h"

namespace brett::othello {

struct BookOptions {
  std::string out;
  std::string weights_file;   // See LoadOthelloWeights.
  int position_count = 1000;  // In the file, when done.
  int depth = 16;
  int thread_count = 1;
};

// Goes on from the file if it exists, and saves it as it goes.
absl::Status GrowBook(const BookOptions& options);

}  // namespace brett::othello
