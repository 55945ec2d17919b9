#include "adapters/othello/formats/replay.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "adapters/othello/formats/othello_text.h"

namespace brett::records {
namespace {

// Exchanges the bits in `mask` with those `distance` above them.
uint64_t Exchanged(uint64_t bits, uint64_t mask, int distance) {
  const uint64_t differing = (bits ^ (bits >> distance)) & mask;
  return bits ^ differing ^ (differing << distance);
}

uint64_t Transposed(uint64_t discs) {
  discs = Exchanged(discs, 0x00aa00aa00aa00aa, 7);
  discs = Exchanged(discs, 0x0000cccc0000cccc, 14);
  return Exchanged(discs, 0x00000000f0f0f0f0, 28);
}

uint64_t Stirred(uint64_t bits) {
  constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  for (int round = 0; round < 2; ++round) bits = (bits ^ (bits >> 32)) * kGoldenRatio;
  return bits;
}

}  // namespace

Replay::Replay(absl::string_view start) : is_blacks_turn_(start.empty() || start.back() == 'X') {
  if (start.empty()) start = kUsualStart;
  for (int square = 0; square < 64; ++square) {
    if (start[square] != '-')
      (start[square] == start.back() ? mover_ : opponent_) |= uint64_t{1} << square;
  }
}

uint64_t Replay::TurnedBy(int square) const {
  constexpr uint64_t kInnerColumns = 0x7e7e7e7e7e7e7e7e;
  const uint64_t disc = uint64_t{1} << square;
  uint64_t turned = 0;
  for (const int step : {1, 7, 8, 9, -1, -7, -8, -9}) {
    const uint64_t passable = opponent_ & (step % 8 == 0 ? ~uint64_t{0} : kInnerColumns);
    const auto next = [step](uint64_t bit) { return step > 0 ? bit << step : bit >> -step; };
    uint64_t line = 0;
    uint64_t at = next(disc);
    for (; (at & passable) != 0; at = next(at)) line |= at;
    if ((at & mover_) != 0) turned |= line;
  }
  return ((mover_ | opponent_) & disc) == 0 ? turned : 0;
}

bool Replay::MustPass() const {
  for (uint64_t empty = ~(mover_ | opponent_); empty != 0; empty &= empty - 1) {
    if (TurnedBy(std::countr_zero(empty)) != 0) return false;
  }
  return true;
}

bool Replay::HasDiscsOf(const Replay& other) const {
  return is_blacks_turn_ == other.is_blacks_turn_
             ? mover_ == other.mover_ && opponent_ == other.opponent_
             : mover_ == other.opponent_ && opponent_ == other.mover_;
}

uint32_t Replay::Key() const {
  Replay next = *this;
  if (MustPass()) next.Pass();
  std::pair image(next.mover_, next.opponent_);
  std::pair least = image;
  // Turning the board over in these two ways by turns leads through all eight images.
  for (int turn = 1; turn < 8; ++turn) {
    for (uint64_t* discs : {&image.first, &image.second})
      *discs = turn % 2 == 0 ? Transposed(*discs) : __builtin_bswap64(*discs);
    least = std::min(least, image);
  }
  return Stirred(Stirred(least.first) + least.second + (next.is_blacks_turn_ ? 1 : 0)) >> 32;
}

void Replay::Pass() {
  std::swap(mover_, opponent_);
  is_blacks_turn_ = !is_blacks_turn_;
}

bool Replay::Play(absl::string_view move) {
  const int square = IsSquare(move) ? 8 * (move[1] - '1') + move[0] - 'a' : -1;
  uint64_t turned = square >= 0 ? TurnedBy(square) : 0;
  if (turned == 0) {
    if (!MustPass()) return false;
    Pass();
    if (square < 0) return move == "pass";
    turned = TurnedBy(square);
  }
  mover_ |= turned | uint64_t{1} << square;
  opponent_ ^= turned;
  Pass();
  return turned != 0;
}

}  // namespace brett::records
