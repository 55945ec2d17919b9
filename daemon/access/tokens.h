// The tokens that a daemon accepts.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "daemon/caller.h"

namespace brett::daemon {

// Immutable. It keeps only the secrets' hashes.
class Tokens {
 public:
  using Digest = std::array<unsigned char, 32>;

  // Lines of "NAME SECRET [LIMIT=VALUE...]". No error quotes the file.
  static absl::StatusOr<Tokens> Read(const std::string& path, const Quota& defaults);
  static Digest DigestOf(absl::string_view secret);

  // Null for an unknown secret. The time that it takes tells nothing of the known ones.
  const Caller* Find(const Digest& digest) const;
  // The first token of that name, or null.
  const Caller* FindOwner(const std::string& owner) const;
  size_t size() const { return entries_.size(); }

 private:
  struct Entry {
    Digest digest;
    Caller caller;
  };

  absl::Status Add(absl::string_view line, const Quota& defaults);

  std::vector<Entry> entries_;
};

}  // namespace brett::daemon
