#include "engine/othello/eval/weights_file.h"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "base/embed.h"

BRETT_EMBED(othello_weights)

namespace brett::othello {
namespace {

constexpr absl::string_view kGame = "othello";

// It had ten shapes, no gates and no doubt, and two bits less in its rows.
struct Version2 {
  static constexpr int kPatternRowCount = RowCountOf(10);

  struct alignas(64) Head {
    std::array<int16_t, 32> bias;
    std::array<int16_t, 32> direct;
    std::array<std::array<int16_t, 32>, 16> hidden;
    std::array<int32_t, 16> hidden_bias;
    std::array<int32_t, 16> output;
    int32_t output_bias;
  };

  std::array<std::array<int8_t, 32>, kPatternRowCount + kRowCount - kMoverMovesRow> rows;
  ByEmpties<Head> heads;
  Calibration calibration;
};

// It had no units for the corners.
struct Version3 {
  struct alignas(64) Output {
    std::array<int16_t, 32> from_units;
    std::array<int32_t, 16> from_hidden;
    int32_t bias;
  };
  struct alignas(64) Head {
    Bias bias;
    std::array<std::array<int16_t, 32>, 16> hidden;
    std::array<int32_t, 16> hidden_bias;
    Output score;
    Output doubt;
  };

  Dimensions dimensions;
  std::array<Row, kRowCount> rows;
  ByEmpties<Head> heads;
  Calibration calibration;
};

template <class Payload>
absl::StatusOr<std::unique_ptr<Payload>> CopyPayload(const WeightsFile& file, int version) {
  BRETT_RETURN_IF_ERROR(file.Expect(kGame, version, sizeof(Payload)));
  auto payload = std::make_unique<Payload>();
  std::memcpy(payload.get(), file.payload.data(), sizeof(Payload));
  return payload;
}

// Each upgrade gives every position the score that `old` gave it.
std::unique_ptr<Version3> Upgraded(const Version2& old) {
  auto weights = std::make_unique<Version3>();
  for (int row = 0; row < std::ssize(old.rows); ++row) {
    const int skipped =
        row < Version2::kPatternRowCount ? 0 : kMoverMovesRow - Version2::kPatternRowCount;
    std::ranges::transform(old.rows[row], weights->rows[row + skipped].begin(),
                           [](int8_t value) { return Cell::Of(value, 0); });
  }
  for (int empties = 0; empties <= kSquareCount; ++empties) {
    const Version2::Head& from = old.heads[empties];
    Version3::Head& head = weights->heads[empties];
    head.bias.values = from.bias;
    head.bias.gates.fill(4 << kRowBits);  // The same bytes now stand for a quarter as much.
    head.hidden = from.hidden;
    head.hidden_bias = from.hidden_bias;
    head.score = {from.direct, from.output, from.output_bias};
    head.doubt.bias = 1 << kSumBits;
  }
  weights->calibration = old.calibration;
  return weights;
}

Output Upgraded(const Version3::Output& old) {
  Output output = {.from_hidden = old.from_hidden, .bias = old.bias};
  std::ranges::copy(old.from_units, output.from_units.begin());
  return output;
}

std::unique_ptr<Weights> Upgraded(const Version3& old) {
  auto weights = std::make_unique<Weights>();
  weights->rows = old.rows;
  for (int empties = 0; empties <= kSquareCount; ++empties) {
    const Version3::Head& from = old.heads[empties];
    Head& head = weights->heads[empties];
    head.board_bias = from.bias;
    // Nothing reads the corners' units yet. Half-open gates give a learner something to start from.
    head.corner_bias.gates.fill(1 << (kRowBits - 1));
    std::ranges::copy(from.hidden, head.hidden.begin());
    head.hidden_bias = from.hidden_bias;
    head.score = Upgraded(from.score);
    head.doubt = Upgraded(from.doubt);
  }
  weights->calibration = old.calibration;
  return weights;
}

std::string Describe(const Dimensions& dimensions) {
  return absl::StrCat(dimensions.shape_count, " shapes in ", dimensions.row_count, " rows, ",
                      dimensions.unit_count, " units and ", dimensions.hidden_count,
                      " hidden ones");
}

}  // namespace

absl::StatusOr<std::unique_ptr<Weights>> ParseWeights(const WeightsFile& file) {
  if (file.format_version == 2) {
    BRETT_ASSIGN_OR_RETURN(const auto old, CopyPayload<Version2>(file, 2));
    return Upgraded(*Upgraded(*old));
  }
  Dimensions stated;
  if (file.game == kGame && (file.format_version == 3 || file.format_version == kWeightsVersion) &&
      file.payload.size() >= sizeof stated) {
    std::memcpy(&stated, file.payload.data(), sizeof stated);
  }
  if (stated != Dimensions()) {
    return Invalid("othello weights of an unknown shape: they have ", Describe(stated),
                   ", and this Brett reads ", Describe({}));
  }
  if (file.format_version == 3) {
    BRETT_ASSIGN_OR_RETURN(const auto old, CopyPayload<Version3>(file, 3));
    return Upgraded(*old);
  }
  return CopyPayload<Weights>(file, kWeightsVersion);
}

std::string Pack(const Weights& weights) {
  return PackWeights(kGame, kWeightsVersion,
                     {reinterpret_cast<const char*>(&weights), sizeof weights});
}

absl::string_view BuiltInWeightsFile() { return BRETT_EMBEDDED(othello_weights); }

const Weights& BuiltInWeights(bool in_a_hurry) {
  static const absl::string_view kPayload = PeekWeights(BuiltInWeightsFile())->payload;
  static std::atomic quickest = reinterpret_cast<const Weights*>(kPayload.data());
  if (!in_a_hurry) {
    [[maybe_unused]] static const bool kIsCopied = [] {
      try {
        quickest = new Weights(*quickest);
      } catch (const std::bad_alloc&) {
        return false;  // They serve where they lie too.
      }
      PageOut({kPayload.data(), kPayload.size()});
      return true;
    }();
  }
  return *quickest;
}

}  // namespace brett::othello
