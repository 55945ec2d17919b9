#include "daemon/access/tokens.h"

#include <openssl/crypto.h>
#include <openssl/sha.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/plain_text.h"
#include "base/status.h"
#include "base/text.h"
#include "serving/settings_file.h"

namespace brett::daemon {
namespace {

constexpr size_t kMaxTokenNameBytes = 64;
constexpr size_t kLeastSecretBytes = 16;
constexpr size_t kMaxSecretBytes = 512;
constexpr size_t kMaxTokenCount = 4096;

bool IsMadeOf(absl::string_view text, absl::string_view marks) {
  return std::ranges::all_of(text, [marks](char letter) {
    return absl::ascii_isalnum(letter) || marks.find(letter) != absl::string_view::npos;
  });
}

bool ReadLimit(absl::string_view word, Quota& quota) {
  const std::pair<std::string, std::string> limit =
      absl::StrSplit(absl::AsciiStrToLower(word), absl::MaxSplits('=', 1));
  const auto& [name, value] = limit;
  if (name == "rate")
    return absl::SimpleAtod(value, &quota.calls_per_second) && quota.calls_per_second >= 0 &&
           quota.calls_per_second <= 1e9;
  if (name == "searches")
    return absl::SimpleAtoi(value, &quota.search_count) && quota.search_count >= 0;
  if (name == "games") return absl::SimpleAtoi(value, &quota.game_count) && quota.game_count >= 0;
  quota.search_seconds = ParseSeconds(value).value_or(-1);
  return name == "search-time" && quota.search_seconds >= 0;
}

}  // namespace

absl::StatusOr<Tokens> Tokens::Read(const std::string& path, const Quota& defaults) {
  Tokens tokens;
  BRETT_RETURN_IF_ERROR(ReadSettingsFile(
      path, [&](absl::string_view line) { return tokens.Add(PlainPunctuation(line), defaults); }));
  return tokens;
}

absl::Status Tokens::Add(absl::string_view line, const Quota& defaults) {
  const std::vector<absl::string_view> words =
      absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
  if (entries_.size() == kMaxTokenCount)
    return Invalid("a file holds at most ", kMaxTokenCount, " tokens");
  if (words.size() < 2) return Invalid("give a name and then a secret, with a space between");
  if (words[0].size() > kMaxTokenNameBytes || !IsMadeOf(words[0], "-_.@")) {
    return Invalid("a name is up to ", kMaxTokenNameBytes, " letters, digits and - _ . @");
  }
  // The characters of RFC 6750's bearer tokens.
  if (words[1].size() < kLeastSecretBytes || words[1].size() > kMaxSecretBytes ||
      !IsMadeOf(words[1], "-._~+/=")) {
    return Invalid("a secret is ", kLeastSecretBytes, " to ", kMaxSecretBytes,
                   " letters, digits and - . _ ~ + / =; `openssl rand -hex 24` makes one");
  }
  Entry entry = {DigestOf(words[1]), {std::string(words[0]), defaults}};
  if (Find(entry.digest) != nullptr) return Invalid("an earlier line has the same secret");
  for (size_t i = 2; i < words.size(); ++i) {
    if (ReadLimit(words[i], entry.caller.quota)) continue;
    return Invalid("word ", i + 1,
                   " is none of rate=N, searches=N, search-time=SECONDS and games=N");
  }
  entries_.push_back(std::move(entry));
  return absl::OkStatus();
}

Tokens::Digest Tokens::DigestOf(absl::string_view secret) {
  Digest digest{};
  SHA256(reinterpret_cast<const unsigned char*>(secret.data()), secret.size(), digest.data());
  return digest;
}

const Caller* Tokens::Find(const Digest& digest) const {
  const Caller* found = nullptr;
  for (const Entry& entry : entries_) {
    if (CRYPTO_memcmp(entry.digest.data(), digest.data(), digest.size()) == 0)
      found = &entry.caller;
  }
  return found;
}

const Caller* Tokens::FindOwner(const std::string& owner) const {
  const auto found = std::ranges::find_if(
      entries_, [&](const Entry& entry) { return entry.caller.owner == owner; });
  return found == entries_.end() ? nullptr : &found->caller;
}

}  // namespace brett::daemon
