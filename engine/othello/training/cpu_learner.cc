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

constexpr float kRowRate = 0.25F;
constexpr float kRowInertia = 10;  // Keeps a rare row from leaping at its first samples.
constexpr float kHeadRate = 0.002F;
// Errors beyond this count linearly, so that wild positions do not drown the close ones.
constexpr float kHuberLimit = 0.5F;
// The usual doubt stands for an error of three discs. Doubt matters less than the score, and so has
// less say in what the rows learn.
constexpr float kUsualError = 3.0F / (1 << kOutputDiscBits);
constexpr float kDoubtShare = 0.05F;
constexpr int kHeadBatch = 256;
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
  void Clamp(float limit) {
#pragma GCC unroll 16
    for (Vector& vector : vectors) {
      vector = vector < limit ? vector : limit;
      vector = vector > -limit ? vector : -limit;
    }
  }
  Floats Times(const Floats& other) const {
    Floats products;
#pragma GCC unroll 16
    for (int v = 0; v < kVectorCount; ++v) products.vectors[v] = vectors[v] * other.vectors[v];
    return products;
  }
  // Zero wherever `mask` is not positive.
  Floats Masked(const Floats& mask) const {
    Floats result;
#pragma GCC unroll 16
    for (int v = 0; v < kVectorCount; ++v) result.vectors[v] = mask.vectors[v] > 0 ? vectors[v] : 0;
    return result;
  }
  // Adds in the same order whatever the width of a vector.
  float Dot(const Floats& other) const {
    const Floats products = Times(other);
    using Four = float __attribute__((vector_size(16), may_alias));
    Four sum = {};
#pragma GCC unroll 16
    for (int i = 0; i < kSize / 4; ++i) sum += reinterpret_cast<const Four*>(&products)[i];
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
  }
};

using Wide = Floats<kUnitCount>;
using Narrow = Floats<kHiddenCount>;

struct FloatRow {
  Wide values;
  Wide gates;

  void Add(const FloatRow& other, float factor = 1) {
    values.Add(other.values, factor);
    gates.Add(other.gates, factor);
  }
};

// The layers above the rows for one sample: what they give, or the slopes of the loss there.
struct Layers {
  Wide units;
  Narrow hidden;
};

struct FloatOutput {
  Wide from_units;
  Narrow from_hidden;
  Narrow bias;  // Only the first is used.

  float Run(const Layers& layers) const {
    return layers.units.Dot(from_units) + layers.hidden.Dot(from_hidden) + bias[0];
  }
  void PassBack(float slope, const Layers& layers, Layers& slopes, FloatOutput& gradient) const {
    slopes.units.Add(from_units, slope);
    slopes.hidden.Add(from_hidden.Masked(layers.hidden), slope);
    gradient.from_units.Add(layers.units, slope);
    gradient.from_hidden.Add(layers.hidden, slope);
    gradient.bias[0] += slope;
  }
};

struct FloatHead {
  FloatRow bias;
  std::array<Wide, kHiddenCount> hidden;
  Narrow hidden_bias;
  FloatOutput score;
  FloatOutput doubt;

  std::span<float> All() { return {reinterpret_cast<float*>(this), sizeof *this / sizeof(float)}; }
};

// Calls `visit` with each number of a head in both forms, and the power of two between them.
template <class Float, class Rounded, class Visit>
void ForEachWeight(Float& real, Rounded& rounded, Visit visit) {
  for (int i = 0; i < kUnitCount; ++i) {
    visit(real.bias.values[i], rounded.value_bias[i], kRowBits);
    visit(real.bias.gates[i], rounded.gate_bias[i], kRowBits);
    for (int j = 0; j < kHiddenCount; ++j) {
      visit(real.hidden[j][i], rounded.hidden[i / 2][2 * j + i % 2], kHeadBits);
    }
  }
  for (int j = 0; j < kHiddenCount; ++j)
    visit(real.hidden_bias[j], rounded.hidden_bias[j], kSumBits);
  for (const auto& [output, whole] :
       {std::pair(&real.score, &rounded.score), std::pair(&real.doubt, &rounded.doubt)}) {
    for (int i = 0; i < kUnitCount; ++i)
      visit(output->from_units[i], whole->from_units[i], kHeadBits);
    for (int j = 0; j < kHiddenCount; ++j)
      visit(output->from_hidden[j], whole->from_hidden[j], kOutputWeightBits);
    visit(output->bias[0], whole->bias, kSumBits);
  }
}

int Rounded(float real, int bits) { return static_cast<int>(std::lround(std::ldexp(real, bits))); }
float Unrounded(int whole, int bits) { return std::ldexp(static_cast<float>(whole), -bits); }

// A head, and what Adam keeps for it.
struct alignas(64) HeadInTraining {
  FloatHead weights;
  FloatHead gradient;
  std::array<Narrow, kUnitCount> hidden_by_unit;  // Transposed, for the forward pass.
  FloatHead mean;
  FloatHead mean_square;
  int sample_count;

  void Transpose() {
    for (int i = 0; i < kUnitCount; ++i) {
      for (int j = 0; j < kHiddenCount; ++j) hidden_by_unit[i][j] = weights.hidden[j][i];
    }
  }

  Layers Run(const FloatRow& sum) const {
    const Wide units = sum.values.Times(sum.gates).Masked(sum.values);
    std::array<Narrow, 4> parts = {weights.hidden_bias};  // Four chains of additions overlap.
#pragma GCC unroll 64
    for (int i = 0; i < kUnitCount; ++i) parts[i % 4].Add(hidden_by_unit[i], units[i]);
    for (int i = 1; i < 4; ++i) parts[0].Add(parts[i]);
    return {units, parts[0].Masked(parts[0])};
  }

  // Adds to the gradient, and returns the slope of the loss at the rows' `sum`.
  FloatRow PassBack(float score_slope, float doubt_slope, const Layers& layers,
                    const FloatRow& sum) {
    Layers slopes = {};
    weights.score.PassBack(score_slope, layers, slopes, gradient.score);
    weights.doubt.PassBack(doubt_slope, layers, slopes, gradient.doubt);
    gradient.hidden_bias.Add(slopes.hidden);
    for (int j = 0; j < kHiddenCount; ++j) {
      slopes.units.Add(weights.hidden[j], slopes.hidden[j]);
      gradient.hidden[j].Add(layers.units, slopes.hidden[j]);
    }
    const Wide live = slopes.units.Masked(sum.values);
    const FloatRow slope = {.values = live.Times(sum.gates), .gates = live.Times(sum.values)};
    gradient.bias.Add(slope);
    return slope;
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
  std::array<FloatRow, kRowCount> rows;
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
      const FloatRow& real = state_.rows[shared_row_[row]];
      for (int i = 0; i < kUnitCount; ++i) {
        weights.rows[row][i] =
            Cell::Of(Rounded(real.values[i], kRowBits), Rounded(real.gates[i], kRowBits));
      }
    }
    for (int empties = 0; empties <= kSquareCount; ++empties) {
      ForEachWeight(state_.heads[std::clamp(empties, 1, 60)].weights, weights.heads[empties],
                    []<class Whole>(float real, Whole& whole, int bits) {
                      whole = static_cast<Whole>(Rounded(real, bits));
                    });
    }
  }

  std::span<char> State() override { return {static_cast<char*>(memory_.data()), sizeof state_}; }

 private:
  using Rows = std::array<int32_t, kRowsPerPosition>;

  void Import(const Weights& weights) {
    for (int row = 0; row < kRowCount; ++row) {
      FloatRow& real = state_.rows[shared_row_[row]];
      for (int i = 0; i < kUnitCount; ++i) {
        real.values[i] = Unrounded(weights.rows[row][i].value(), kRowBits);
        real.gates[i] = Unrounded(weights.rows[row][i].gate, kRowBits);
      }
    }
    for (int empties = 0; empties <= kSquareCount; ++empties) {
      ForEachWeight(state_.heads[empties].weights, weights.heads[empties],
                    [](float& real, int whole, int bits) { real = Unrounded(whole, bits); });
    }
  }

  // The rows start at zero, so that a pattern never seen says nothing. All heads start alike, so
  // that they agree on what each column of the rows means.
  void Randomise(Random random) {
    const auto up_to = [&](double size) {
      return static_cast<float>((2 * random.Fraction() - 1) * size);
    };
    FloatHead first = {};
    for (int i = 0; i < kUnitCount; ++i) {
      first.bias.values[i] = 0.2F + up_to(0.2);
      first.bias.gates[i] = 1;
      first.score.from_units[i] = up_to(0.2);
      for (int j = 0; j < kHiddenCount; ++j) first.hidden[j][i] = up_to(0.35);
    }
    for (int j = 0; j < kHiddenCount; ++j) {
      first.hidden_bias[j] = 0.1F;
      first.score.from_hidden[j] = j % 2 == 0 ? 0.25F : -0.25F;
    }
    first.doubt.bias[0] = 1;
    for (HeadInTraining& head : state_.heads) head.weights = first;
  }

  Rows RowsOf(Board board) const {
    Rows rows;
    Features features;
    ReadFeatures(board, LegalMoves(board), LegalMoves(board.AfterPass()), features);
    for (int i = 0; i < kRowsPerPosition; ++i) {
      const int32_t row = rows[i] = shared_row_[features.offsets[i] / sizeof(Row)];
      __builtin_prefetch(&state_.squared_slopes[row]);
      for (size_t byte = 0; byte < sizeof(FloatRow); byte += 64)
        __builtin_prefetch(reinterpret_cast<const char*>(&state_.rows[row]) + byte);
    }
    return rows;
  }

  // Returns the error before the step.
  float Step(const Sample& sample, const Rows& rows, float pace) {
    HeadInTraining& head = state_.heads[Count(sample.board().Empties())];
    FloatRow sum = head.weights.bias;
    for (const int32_t row : rows) sum.Add(state_.rows[row]);
    const Layers layers = head.Run(sum);
    const float error =
        head.weights.score.Run(layers) - static_cast<float>(sample.score) / kScorePerOutput;
    const float due_doubt = std::min(std::abs(error), 2 * kHuberLimit) / kUsualError;
    const float doubt_error = head.weights.doubt.Run(layers) - due_doubt;
    StepRows(rows,
             head.PassBack(std::clamp(error, -kHuberLimit, kHuberLimit),
                           kDoubtShare * kUsualError * doubt_error, layers, sum),
             pace);
    if (++head.sample_count % kHeadBatch == 0) head.Step(kHeadRate * pace);
    return error;
  }

  void StepRows(const Rows& rows, const FloatRow& slope, float pace) {
    const float square = slope.values.Dot(slope.values) + slope.gates.Dot(slope.gates);
    std::array<float, Rows().size()> rates;
    for (size_t i = 0; i < rows.size(); ++i) rates[i] = state_.squared_slopes[rows[i]] += square;
    for (float& rate : rates) rate = -kRowRate * pace / std::sqrt(rate + kRowInertia);
    for (size_t i = 0; i < rows.size(); ++i) {
      FloatRow row = state_.rows[rows[i]];
      row.Add(slope, rates[i]);
      row.values.Clamp(kRowLimit);
      row.gates.Clamp(kRowLimit);
      state_.rows[rows[i]] = row;
    }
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
