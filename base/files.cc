#include "base/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"

namespace brett {

absl::Status FileError(const std::string& path) {
  return absl::InvalidArgumentError(
      absl::StrCat(path, ": ", std::generic_category().message(errno)));
}

absl::StatusOr<std::string> ReadFile(const std::string& path, size_t max_bytes) {
  const int file = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return FileError(path);
  const absl::Cleanup closer = [file] { close(file); };

  std::string contents;
  std::array<char, 1 << 16> chunk;
  while (contents.size() <= max_bytes) {
    const ssize_t size = read(file, chunk.data(), chunk.size());
    if (size == 0) return contents;
    if (size > 0) {
      contents.append(chunk.data(), size);
    } else if (errno != EINTR) {
      return FileError(path);
    }
  }
  return absl::InvalidArgumentError(
      absl::StrCat(path, ": larger than the limit of ", max_bytes >> 10, " KiB"));
}

absl::Status MakeFolder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  errno = error.value();
  return error ? FileError(path) : absl::OkStatus();
}

bool WriteAll(int descriptor, absl::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t size = write(descriptor, bytes.data(), bytes.size());
    if (size >= 0) {
      bytes.remove_prefix(size);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

std::string FollowLinks(const std::string& path) {
  constexpr int kMostLinks = 40;
  std::filesystem::path file = path;
  std::error_code error;
  for (int count = 0; count < kMostLinks && std::filesystem::is_symlink(file, error); ++count) {
    file = file.parent_path() / std::filesystem::read_symlink(file, error);
  }
  return file;
}

absl::Status WriteFile(const std::string& path, absl::string_view contents) {
  if (std::error_code error; std::filesystem::is_other(path, error)) {
    const int device = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (device < 0) return FileError(path);
    const absl::Cleanup closer = [device] { close(device); };
    return WriteAll(device, contents) ? absl::OkStatus() : FileError(path);
  }
  const std::string target = FollowLinks(path);
  const std::string draft = absl::StrCat(target, ".", getpid(), ".tmp");
  const int file = open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (file < 0) return FileError(path);
  const absl::Cleanup closer = [&] {
    close(file);
    unlink(draft.c_str());
  };
  if (!WriteAll(file, contents) || fsync(file) != 0 ||
      std::rename(draft.c_str(), target.c_str()) != 0) {
    return FileError(path);
  }
  return absl::OkStatus();
}

}  // namespace brett
