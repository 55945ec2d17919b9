// Compiled once for each instruction set.
#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "engine/othello/eval/features.h"
#include "engine/othello/kernels/kernels.h"
#include "engine/othello/training/float_head.h"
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

// Calls `visit` with each number of a head in both forms, and the power of two between them.
template <class Float, class Rounded, class Visit>
void ForEachWeight(Float& real, Rounded& rounded, Visit visit) {
  const auto bits_from = [](int input) {
    return kSumBits - (input < kUnitCount ? kBoardUnitBits : kCornerUnitBits);
  };
  for (const auto& [bias, whole] : {std::pair(&real.board_bias, &rounded.board_bias),
                                    std::pair(&real.corner_bias, &rounded.corner_bias)}) {
    for (int i = 0; i < kUnitCount; ++i) {
      visit(bias->values[i], whole->values[i], kRowBits);
      visit(bias->gates[i], whole->gates[i], kRowBits);
    }
  }
  for (int i = 0; i < kInputCount; ++i) {
    for (int j = 0; j < kHiddenCount; ++j) {
      visit(real.hidden[j][i], rounded.hidden[i / 2][2 * j + i % 2], bits_from(i));
    }
  }
  for (int j = 0; j < kHiddenCount; ++j)
    visit(real.hidden_bias[j], rounded.hidden_bias[j], kSumBits);
  for (const auto& [output, whole] :
       {std::pair(&real.score, &rounded.score), std::pair(&real.doubt, &rounded.doubt)}) {
    for (int i = 0; i < kInputCount; ++i)
      visit(output->from_units[i], whole->from_units[i], bits_from(i));
    for (int j = 0; j < kHiddenCount; ++j)
      visit(output->from_hidden[j], whole->from_hidden[j], kOutputWeightBits);
    visit(output->bias[0], whole->bias, kSumBits);
  }
}

int Rounded(float real, int bits) { return static_cast<int>(std::lround(std::ldexp(real, bits))); }
float Unrounded(int whole, int bits) { return std::ldexp(static_cast<float>(whole), -bits); }

// A position's rows fall into parts: one for each of kZones, and the last for the counts of moves.
constexpr int kPartCount = kZones.size() + 1;
using Places = std::array<std::vector<int>, kPartCount>;  // In Features::offsets.

Places PlacesByPart() {
  Places places;
  const auto add = [&](const auto& patterns, int place) {
    for (const Pattern& pattern : patterns) {
      places[pattern.zone.index()].push_back(place++);
    }
  };
  add(kPatterns<kAccessStates>, 0);
  add(kPatterns<kDiscStates>, Features::kFirstDiscs);
  places.back() = {Features::kFirstCount, Features::kFirstCount + 1};
  return places;
}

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

  void Recall(std::span<const Sample> samples, float times) override {
    Learn(samples, 0);
    for (float& square : state_.squared_slopes) square *= times;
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
      first.board_bias.values[i] = 0.2F + up_to(0.2);
      first.board_bias.gates[i] = 1;
      first.corner_bias.values[i] = up_to(0.1);
      first.corner_bias.gates[i] = 0.5F;
    }
    for (int i = 0; i < kInputCount; ++i) {
      const double share = i < kUnitCount ? 1 : 0.3;  // Four corners add to each of the others.
      first.score.from_units[i] = up_to(0.2 * share);
      for (int j = 0; j < kHiddenCount; ++j) first.hidden[j][i] = up_to(0.35 * share);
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
    const Sums sums = SumsOf(rows, head.weights);
    const Layers layers = head.Run(sums);
    const float error =
        head.weights.score.Run(layers) - static_cast<float>(sample.score) / kScorePerOutput;
    const float due_doubt = std::min(std::abs(error), 2 * kHuberLimit) / kUsualError;
    const float doubt_error = head.weights.doubt.Run(layers) - due_doubt;
    StepRows(rows,
             head.PassBack(std::clamp(error, -kHuberLimit, kHuberLimit),
                           kDoubtShare * kUsualError * doubt_error, layers, sums),
             pace);
    if (++head.sample_count % kHeadBatch == 0) head.Step(kHeadRate * pace);
    return error;
  }

  Sums SumsOf(const Rows& rows, const FloatHead& head) const {
    std::array<FloatRow, kPartCount> parts;
    Sums sums;
    sums.board = head.board_bias;
    for (int part = 0; part < kPartCount; ++part) {
      FloatRow sum = {};
      for (const int place : places_[part]) sum.Add(state_.rows[rows[place]]);
      sums.board.Add(parts[part] = sum);
    }
    for (int corner = 0; corner < kCornerCount; ++corner) {
      FloatRow sum = head.corner_bias;
      for (const int zone : ZonesAt(corner)) sum.Add(parts[zone]);
      sums.corners[corner] = sum;
    }
    return sums;
  }

  void StepRows(const Rows& rows, const Sums& slopes, float pace) {
    std::array<FloatRow, kPartCount> parts;
    parts.fill(slopes.board);
    float square = slopes.board.Square();
    for (int corner = 0; corner < kCornerCount; ++corner) {
      for (const int zone : ZonesAt(corner)) parts[zone].Add(slopes.corners[corner]);
      square += slopes.corners[corner].Square() / kCornerCount;
    }
    std::array<float, Rows().size()> rates;
    for (size_t i = 0; i < rows.size(); ++i) rates[i] = state_.squared_slopes[rows[i]] += square;
    for (float& rate : rates) rate = -kRowRate * pace / std::sqrt(rate + kRowInertia);
    for (int part = 0; part < kPartCount; ++part) {
      for (const int place : places_[part]) {
        FloatRow row = state_.rows[rows[place]];
        row.Add(parts[part], rates[place]);
        row.values.Clamp(kRowLimit);
        row.gates.Clamp(kRowLimit);
        state_.rows[rows[place]] = row;
      }
    }
  }

  const Places places_ = PlacesByPart();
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
