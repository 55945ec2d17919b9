// Whole-file reading and writing, with errors that name the file.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace brett {

// Reads `path`, or standard input for "-". Refuses more than `max_bytes`.
absl::StatusOr<std::string> ReadFile(const std::string& path, size_t max_bytes);

// The file that `path` leads to, whether or not it exists.
std::string FollowLinks(const std::string& path);

// Replaces the file in one step, so that a crash leaves either the old or the new contents. A
// device or pipe is just written to.
absl::Status WriteFile(const std::string& path, absl::string_view contents);

// Makes the folder and those above it, unless they exist.
absl::Status MakeFolder(const std::string& path);

// Writes all of `bytes`; false, with errno set, if the descriptor takes no more.
bool WriteAll(int descriptor, absl::string_view bytes);

// An error for the system call on `path` that has just failed.
absl::Status FileError(const std::string& path);

}  // namespace brett
