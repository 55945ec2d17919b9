// Compiled once for each instruction set.
#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "engine/othello/eval/evaluate.h"
#include "engine/othello/kernels/kernels.h"
#include "engine/othello/training/learner.h"
#include "engine/othello/training/mirror_rows.h"
#include "engine/support/random.h"
#include "engine/support/table_memory.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {
namespace {

constexpr float kRowRate = 0.3F;
constexpr float kRowInertia = 10;  // Keeps a rare row from leaping at its first samples.
constexpr float kHeadRate = 0.002F;
// Errors beyond this count linearly, so that wild positions do not drown the close ones.
constexpr float kHuberLimit = 0.5F;
constexpr int kHeadBatch = 128;
constexpr float kScorePerOutput = kDisc << kOutputDiscBits;
constexpr float kRowLimit = 127.0F / (1 << kRowBits);
constexpr float kHeadLimit = 8;

// A fixed number of floats, with arithmetic that the compiler can vectorise.
template <int kSize>
struct Floats {
  using Vector = float __attribute__((vector_size(kVectorBytes)));
  static constexpr int kVectorCount = kSize / kIntsPerVector;
  std::array<Vector, kVectorCount> vectors;

  float& operator[](int i) { return reinterpret_cast<float*>(vectors.data())[i]; }
  float operator[](int i) const { return reinterpret_cast<const float*>(vectors.data())[i]; }

  void Add(const Floats& other, float factor = 1) {
#pragma GCC unroll 16
    for (int v = 0; v < kVectorCount; ++v) vectors[v] += other.vectors[v] * factor;
  }
  // Zero wherever `gate` is not positive.
  Floats Gated(const Floats& gate) const {
    Floats result;
#pragma GCC unroll 16
    for (int v = 0; v < kVectorCount; ++v) result.vectors[v] = gate.vectors[v] > 0 ? vectors[v] : 0;
    return result;
  }
  // Adds in the same order whatever the width of a vector.
  float Dot(const Floats& other) const {
    Floats products;
#pragma GCC unroll 16
    for (int v = 0; v < kVectorCount; ++v) products.vectors[v] = vectors[v] * other.vectors[v];
    using Four = float __attribute__((vector_size(16), may_alias));
    Four sum = {};
#pragma GCC unroll 16
    for (int i = 0; i < kSize / 4; ++i) sum += reinterpret_cast<const Four*>(&products)[i];
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
  }
};

using Wide = Floats<kWidth>;
using Narrow = Floats<kHiddenCount>;

struct FloatHead {
  Wide bias;
  Wide direct;
  std::array<Narrow, kWidth> hidden;
  Narrow hidden_bias;
  Narrow output;
  Narrow output_bias;  // Only the first is used.

  std::span<float> All() { return {reinterpret_cast<float*>(this), sizeof *this / sizeof(float)}; }
};

// Calls `visit` with each number of a head in both forms, and the power of two between them.
template <class Float, class Rounded, class Visit>
void ForEachWeight(Float& real, Rounded& rounded, Visit visit) {
  for (int i = 0; i < kWidth; ++i) {
    visit(real.bias[i], rounded.bias[i], kRowBits);
    visit(real.direct[i], rounded.direct[i], kHeadBits);
    for (int j = 0; j < kHiddenCount; ++j) {
      visit(real.hidden[i][j], rounded.hidden[i / 2][2 * j + i % 2], kHeadBits);
    }
  }
  for (int j = 0; j < kHiddenCount; ++j) {
    visit(real.hidden_bias[j], rounded.hidden_bias[j], kSumBits);
    visit(real.output[j], rounded.output[j], kOutputWeightBits);
  }
  visit(real.output_bias[0], rounded.output_bias, kSumBits);
}

// A head, and what Adam keeps for it.
struct alignas(64) HeadInTraining {
  FloatHead weights;
  FloatHead gradient;
  std::array<Wide, kHiddenCount> hidden_by_unit;  // Transposed, for the backward pass.
  FloatHead mean;
  FloatHead mean_square;
  int sample_count;

  void Transpose() {
    for (int i = 0; i < kWidth; ++i) {
      for (int j = 0; j < kHiddenCount; ++j) hidden_by_unit[j][i] = weights.hidden[i][j];
    }
  }

  void Step(float rate) {
    for (size_t i = 0; i < weights.All().size(); ++i) {
      const float slope = gradient.All()[i];
      float& first = mean.All()[i];
      float& second = mean_square.All()[i];
      // The tiny terms keep a dead unit's numbers from becoming denormal, and slow.
      first += 0.1F * (slope - first) + 1e-20F;
      second += 0.01F * (slope * slope - second) + 1e-8F;
      const float moved = weights.All()[i] - rate * first / std::sqrt(second);
      weights.All()[i] = std::min(std::max(moved, -kHeadLimit), kHeadLimit);
    }
    gradient = {};
    Transpose();
  }
};

struct LearnerState {
  std::array<Wide, kRowCount> rows;
  ByEmpties<HeadInTraining> heads;
  std::array<float, kRowCount> squared_slopes;
};

// The rows learn from each sample at once, by Adagrad; a head learns from batches, by Adam.
class CpuLearner final : public Learner {
 public:
  CpuLearner(const Weights* start, uint64_t seed) {
    if (start != nullptr) {
      Import(*start);
    } else {
      Randomise(Random(seed));
    }
    for (HeadInTraining& head : state_.heads) head.Transpose();
  }

  double Learn(std::span<const Sample> samples, float pace) override {
    constexpr size_t kAhead = 2;  // Samples whose rows are on their way from memory.
    std::array<Rows, kAhead> coming;
    double squared_errors = 0;
    for (size_t i = 0; i < samples.size() + kAhead; ++i) {
      Rows& rows = coming[i % kAhead];
      if (i >= kAhead) {
        const float error = Step(samples[i - kAhead], rows, pace) * (1 << kOutputDiscBits);
        squared_errors += error * error;
      }
      if (i < samples.size()) rows = RowsOf(samples[i].board());
    }
    return squared_errors;
  }

  void Export(Weights& weights) const override {
    for (int row = 0; row < kRowCount; ++row) {
      for (int i = 0; i < kWidth; ++i) {
        const float value = std::clamp(state_.rows[shared_row_[row]][i], -kRowLimit, kRowLimit);
        weights.rows[row][i] = static_cast<int8_t>(std::lround(std::ldexp(value, kRowBits)));
      }
    }
    for (int empties = 0; empties <= kSquareCount; ++empties) {
      ForEachWeight(state_.heads[std::clamp(empties, 1, 60)].weights, weights.heads[empties],
                    []<class Whole>(float real, Whole& rounded, int bits) {
                      rounded = static_cast<Whole>(std::lround(std::ldexp(real, bits)));
                    });
    }
  }

  std::span<char> State() override { return {static_cast<char*>(memory_.data()), sizeof state_}; }

 private:
  using Rows = std::array<int32_t, kRowsPerPosition>;

  void Import(const Weights& weights) {
    for (int row = 0; row < kRowCount; ++row) {
      for (int i = 0; i < kWidth; ++i) {
        state_.rows[shared_row_[row]][i] =
            std::ldexp(static_cast<float>(weights.rows[row][i]), -kRowBits);
      }
    }
    for (int empties = 0; empties <= kSquareCount; ++empties) {
      ForEachWeight(state_.heads[empties].weights, weights.heads[empties],
                    [](float& real, auto rounded, int bits) {
                      real = std::ldexp(static_cast<float>(rounded), -bits);
                    });
    }
  }

  // The rows start at zero, so that a pattern never seen says nothing. All heads start alike, so
  // that they agree on what each column of the rows means.
  void Randomise(Random random) {
    const auto up_to = [&](double size) {
      return static_cast<float>((2 * random.Fraction() - 1) * size);
    };
    FloatHead first = {};
    for (int i = 0; i < kWidth; ++i) {
      first.bias[i] = 0.2F + up_to(0.2);
      first.direct[i] = up_to(0.2);
      for (int j = 0; j < kHiddenCount; ++j) first.hidden[i][j] = up_to(0.35);
    }
    for (int j = 0; j < kHiddenCount; ++j) {
      first.hidden_bias[j] = 0.1F;
      first.output[j] = j % 2 == 0 ? 0.25F : -0.25F;
    }
    for (HeadInTraining& head : state_.heads) head.weights = first;
  }

  Rows RowsOf(Board board) const {
    Rows rows;
    auto add = [next = rows.begin()](int first_row, int code) mutable {
      *next++ = first_row + code;
    };
    Features features;
    ReadFeatures(board, LegalMoves(board), LegalMoves(board.AfterPass()), features);
    ForEachRow(features, add);
    for (int32_t& row : rows) {
      row = shared_row_[row];
      for (int i = 0; i < kWidth; i += 16) __builtin_prefetch(&state_.rows[row][i]);
    }
    return rows;
  }

  // Returns the error before the step.
  float Step(const Sample& sample, const Rows& rows, float pace) {
    HeadInTraining& head = state_.heads[Count(sample.board().Empties())];
    const FloatHead& weights = head.weights;

    Wide sum = weights.bias;
    for (const int32_t row : rows) sum.Add(state_.rows[row]);
    const Wide input = sum.Gated(sum);
    std::array<Narrow, 4> parts = {weights.hidden_bias};  // Four chains of additions overlap.
#pragma GCC unroll 64
    for (int i = 0; i < kWidth; ++i) parts[i % 4].Add(weights.hidden[i], input[i]);
    for (int i = 1; i < 4; ++i) parts[0].Add(parts[i]);
    const Narrow hidden = parts[0].Gated(parts[0]);
    const float error = hidden.Dot(weights.output) + input.Dot(weights.direct) +
                        weights.output_bias[0] - static_cast<float>(sample.score) / kScorePerOutput;

    const float slope = std::clamp(error, -kHuberLimit, kHuberLimit);
    Narrow hidden_slope = {};
    hidden_slope.Add(weights.output.Gated(hidden), slope);
    Wide sum_slope = {};
    sum_slope.Add(weights.direct, slope);
    for (int j = 0; j < kHiddenCount; ++j) sum_slope.Add(head.hidden_by_unit[j], hidden_slope[j]);
    sum_slope = sum_slope.Gated(sum);
    StepRows(rows, sum_slope, pace);

    FloatHead& gradient = head.gradient;
    gradient.output_bias[0] += slope;
    gradient.output.Add(hidden, slope);
    gradient.direct.Add(input, slope);
    gradient.hidden_bias.Add(hidden_slope);
    for (int i = 0; i < kWidth; ++i) gradient.hidden[i].Add(hidden_slope, input[i]);
    gradient.bias.Add(sum_slope);
    if (++head.sample_count % kHeadBatch == 0) head.Step(kHeadRate * pace);
    return error;
  }

  void StepRows(const Rows& rows, const Wide& slope, float pace) {
    const float square = slope.Dot(slope);
    std::array<float, Rows().size()> rates;
    for (size_t i = 0; i < rows.size(); ++i) rates[i] = state_.squared_slopes[rows[i]] += square;
    for (float& rate : rates) rate = -kRowRate * pace / std::sqrt(rate + kRowInertia);
    for (size_t i = 0; i < rows.size(); ++i) state_.rows[rows[i]].Add(slope, rates[i]);
  }

  const std::vector<int32_t> shared_row_ = SharedRows();
  TableMemory memory_{sizeof(LearnerState)};
  LearnerState& state_ = *static_cast<LearnerState*>(memory_.data());
};

}  // namespace

std::unique_ptr<Learner> NewCpuLearner(const Weights* start, uint64_t seed) {
  return std::make_unique<CpuLearner>(start, seed);
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
