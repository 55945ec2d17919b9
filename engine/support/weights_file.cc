#include "engine/support/weights_file.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/checksum.h"
#include "base/status.h"
#include "base/text.h"

namespace brett {
namespace {

static_assert(std::endian::native == std::endian::little, "weights files are little-endian");

constexpr absl::string_view kMagic = "BRETTWTS";

struct Header {
  std::array<char, 8> magic;
  std::array<char, 16> game;  // Padded with zeros.
  uint64_t format_version;
  uint64_t payload_size;
  uint64_t checksum;
  std::array<char, 16> reserved;
};
static_assert(sizeof(Header) == 64, "a payload stays aligned to a cache line");

}  // namespace

absl::Status WeightsFile::Expect(absl::string_view wanted_game, int wanted_version,
                                 size_t wanted_size) const {
  if (game != wanted_game) return Invalid("weights for ", Quote(game), ", not ", wanted_game);
  if (format_version != wanted_version) {
    return Invalid(game, " weights of format ", format_version, "; this Brett reads format ",
                   wanted_version);
  }
  if (payload.size() != wanted_size)
    return Invalid(game, " weights take ", wanted_size, " bytes, not ", payload.size());
  return absl::OkStatus();
}

std::string PackWeights(absl::string_view game, int format_version, absl::string_view payload) {
  Header header = {.format_version = static_cast<uint64_t>(format_version),
                   .payload_size = payload.size(),
                   .checksum = Checksum(payload)};
  kMagic.copy(header.magic.data(), header.magic.size());
  game.copy(header.game.data(), header.game.size());
  return absl::StrCat(absl::string_view(reinterpret_cast<const char*>(&header), sizeof header),
                      payload);
}

absl::StatusOr<WeightsFile> PeekWeights(absl::string_view bytes) {
  if (!absl::StartsWith(bytes, kMagic)) {
    return absl::InvalidArgumentError("not a Brett weights file");
  }
  Header header{};
  std::memcpy(&header, bytes.data(), std::min(sizeof header, bytes.size()));
  if (bytes.size() < sizeof header || bytes.size() - sizeof header != header.payload_size) {
    return absl::InvalidArgumentError(absl::StrCat("the weights file is cut or padded: it has ",
                                                   bytes.size(), " bytes, not ",
                                                   sizeof header + header.payload_size));
  }
  const absl::string_view game = bytes.substr(offsetof(Header, game), header.game.size());
  return WeightsFile{.game = game.substr(0, game.find('\0')),
                     .format_version = static_cast<int>(header.format_version),
                     .payload = bytes.substr(sizeof header),
                     .checksum = header.checksum};
}

absl::StatusOr<WeightsFile> UnpackWeights(absl::string_view bytes) {
  BRETT_ASSIGN_OR_RETURN(const WeightsFile file, PeekWeights(bytes));
  if (Checksum(file.payload) != file.checksum) {
    return absl::InvalidArgumentError("the weights file is damaged: its checksum does not match");
  }
  return file;
}

}  // namespace brett
