#include "engine/hatt/ai/weights.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "absl/strings/str_format.h"
#include "engine/hatt/ai/features.h"
#include "engine/hatt/embedded.h"

namespace brett::hatt {
namespace {

constexpr absl::string_view kGame = "hatt";
constexpr int kFormatVersion = 4;

// Format 1 is one network for any number of seats. Each seat has 60 inputs there, of which the
// first is of no use now and the last three are padding. Ten inputs for the game follow them.
absl::StatusOr<Weights> FromFormat1(const WeightsFile& file) {
  constexpr Shape kShape = {256, 96, 32, 8};
  constexpr int kSeatStride = 60;
  BRETT_RETURN_IF_ERROR(file.Expect(kGame, 1, kShape.ParameterCount() * sizeof(float)));
  std::vector<float> parameters(kShape.ParameterCount());
  std::memcpy(parameters.data(), file.payload.data(), file.payload.size());
  const Layers<float> old(parameters.data(), kShape);

  Weights weights(kShape.first_width, kShape.second_width);
  weights.has_values = false;
  for (Network& network : weights.networks) {
    const auto [first, second, last] = network.layers();
    const auto copy_rows = [&old, to = first](int old_input, int count, int input) {
      std::copy(old.first.Row(old_input), old.first.Row(old_input + count), to.Row(input));
    };
    std::copy_n(old.first.biases, first.width, first.biases);
    copy_rows(kColourCount * kSeatStride, 10, 0);
    for (int seat = 0; FirstInputOf(seat) < first.input_count; ++seat) {
      copy_rows(seat * kSeatStride + 1, kSummaryInputs, FirstInputOf(seat));
    }
    std::copy(old.second.biases, old.last.biases, second.biases);
    for (int row = -1; row < last.input_count; ++row) {
      std::copy_n(old.last.Row(row), kColourCount, last.Row(row) + kFirstChanceOutput);
    }
  }
  return weights;
}

// Takes the network off the front of `bytes`.
absl::StatusOr<Network> TakeNetwork(absl::string_view& bytes, int seat_count) {
  Shape shape{};
  if (bytes.size() < sizeof shape) return Invalid("is missing");
  std::memcpy(&shape, bytes.data(), sizeof shape);
  bytes.remove_prefix(sizeof shape);
  if (shape.input_count != FirstInputOf(seat_count) || !IsAllowedWidth(shape.first_width) ||
      !IsAllowedWidth(shape.second_width) || shape.output_count != kOutputCount) {
    return Invalid(absl::StrFormat(
        "has the unknown shape %d x %d x %d x %d; this Brett runs %d inputs, two widths that are "
        "multiples of %d up to %d, and %d outputs",
        shape.input_count, shape.first_width, shape.second_width, shape.output_count,
        FirstInputOf(seat_count), kWidthStep, kMaxWidth, kOutputCount));
  }
  Network network(shape);
  const std::span<float> parameters = network.parameters();
  if (bytes.size() < parameters.size_bytes()) return Invalid("is cut short");
  std::memcpy(parameters.data(), bytes.data(), parameters.size_bytes());
  bytes.remove_prefix(parameters.size_bytes());
  if (!std::ranges::all_of(parameters, [](float weight) { return std::abs(weight) < 1e4F; })) {
    return Invalid("holds a weight that is huge or not a number");
  }
  return network;
}

}  // namespace

Weights::Weights(int first_width, int second_width) {
  for (const int seat_count : kSeatsOfNetwork) {
    networks.emplace_back(Shape{FirstInputOf(seat_count), first_width, second_width});
  }
}

absl::StatusOr<Weights> Weights::From(const WeightsFile& file) {
  if (file.format_version == 1) return FromFormat1(file);
  const bool has_duel_network = file.format_version != 3;
  BRETT_RETURN_IF_ERROR(
      file.Expect(kGame, has_duel_network ? kFormatVersion : 3, file.payload.size()));
  Weights weights(kWidthStep, kWidthStep);
  absl::string_view rest = file.payload;
  for (int i = 0; i < (has_duel_network ? kNetworkCount : kDuelNetwork); ++i) {
    absl::StatusOr<Network> network = TakeNetwork(rest, kSeatsOfNetwork[i]);
    if (!network.ok()) {
      const std::string use =
          i == kDuelNetwork ? "duels" : absl::StrCat(kSeatsOfNetwork[i], " seats");
      return Invalid("the network for ", use, " ", network.status().message());
    }
    weights.networks[i] = *std::move(network);
  }
  if (!has_duel_network) weights.networks[kDuelNetwork] = weights.networks[0];
  if (!rest.empty()) return Invalid(rest.size(), " bytes follow the last network");
  return weights;
}

absl::StatusOr<Weights> Weights::Read(const std::string& path) {
  return ReadWeightsFile(path, From);
}

const Weights& Weights::BuiltIn() {
  static const Weights weights = *From(*PeekWeights(BuiltInNetworkFile()));
  return weights;
}

std::string Weights::Pack() const {
  std::string payload;
  for (const Network& network : networks) {
    payload.append(reinterpret_cast<const char*>(&network.shape()), sizeof(Shape));
    payload.append(reinterpret_cast<const char*>(network.parameters().data()),
                   network.parameters().size_bytes());
  }
  return PackWeights(kGame, kFormatVersion, payload);
}

}  // namespace brett::hatt
