// Moves on four squares of eight boards at once, with AVX-512 and GFNI.
//
// The eight rays from a square are gathered into the eight bytes of a lane, each running towards
// the higher bits. One addition of bytes then carries through the discs on all of them.
//
//   bytes 0 to 2  towards row 1: to the left, straight, to the right    byte 3  towards column h
//   bytes 4 to 6  the same towards row 8                                byte 7  towards column a
#pragma once

#include <array>

#include "engine/othello/kernels/eight_boards.h"
#include "engine/othello/kernels/rays.h"

namespace brett::othello {

// How to get from a board to the rays of one square, and back.
struct alignas(64) RayPlan {
  enum Part { kBit, kStar, kSides, kFromRow, kStarts, kSideOfColumn, kToRow };
  std::array<uint64_t, 8> parts;

  static constexpr RayPlan Of(Square square) {
    const int row = square / 8;
    const int column = square % 8;
    const auto next_to = [](int place) { return uint64_t{2} << place & 0xff; };
    RayPlan plan = {{Bit(square)}};
    auto& parts = plan.parts;
    for (int axis = 1; axis < 4; ++axis) {
      parts[kStar] |= kRays[square].up[axis] | kRays[square].down[axis];
    }
    const uint64_t sides = (Bit(column) - 1) | Bit(column) << 8 | (-next_to(column) & 0xff) << 16;
    parts[kSides] = sides | sides << 32;
    parts[kFromRow] = row * kColumnA;
    parts[kStarts] = (next_to(7 - row) * 0x010101 | next_to(column) << 24) |
                     (next_to(row) * 0x010101 | next_to(7 - column) << 24) << 32;
    for (int i = 0; i < 8; ++i) {
      const uint64_t side = i < column ? 0 : i == column ? 1 : 2;
      parts[kSideOfColumn] |= side << 8 * (7 - i);
      parts[kToRow] |= uint64_t{i == row ? 3U : 0x80U} << 8 * i;  // A shuffle reads 0x80 as zero.
    }
    return plan;
  }
};

inline constexpr auto kRayPlans = [] {
  std::array<RayPlan, kSquareCount> plans{};
  for (Square square = 0; square < kSquareCount; ++square) plans[square] = RayPlan::Of(square);
  return plans;
}();

}  // namespace brett::othello

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

struct EightBoards {
  Eight mover;
  Eight opponent;

  [[gnu::always_inline]] EightBoards From(Eight lanes) const {
    return {Pick(mover, lanes), Pick(opponent, lanes)};
  }
};

// The discs, as rays, that a move would turn if made by the mover, or by the opponent.
struct Turned {
  Eight by_mover;
  Eight by_opponent;
};

// Lanes 0 to 3 have a square each, and lanes 4 to 7 have the same again.
class FourSquares {
 public:
  [[gnu::always_inline]] explicit FourSquares(Bitboard squares) {
    std::array<Eight, 4> plans;
#pragma GCC unroll 4
    for (auto& plan : plans) {
      plan = AsEight(_mm512_load_si512(&kRayPlans[First(squares)]));
      squares &= squares - 1;
    }
#pragma GCC unroll 7
    for (int part = 0; part < std::ssize(parts_); ++part) {
      const Eight pair = Eight{0, 8, 2, 10, 4, 12, 6, 14} + part % 2;
      parts_[part] = Pick(Pick(plans[0], plans[1], pair), Pick(plans[2], plans[3], pair),
                          Eight{0, 1, 8, 9, 0, 1, 8, 9} + (part - part % 2));
    }
  }

  [[gnu::always_inline]] Turned Try(EightBoards boards) const {
    return TryRays(RaysOf(boards.mover), RaysOf(boards.opponent));
  }

  // For boards with no other empty square.
  [[gnu::always_inline]] Turned TryLast(Eight mover) const {
    const Eight rays = RaysOf(mover);
    return TryRays(rays, RaysOf(~Eight{}) ^ rays);
  }

  [[gnu::always_inline]] EightBoards Play(EightBoards boards, Eight turned) const {
    const Eight lines = turned | Multiply(turned, Everywhere(kReverseBits)) >> 32;
    const Eight across =
        Multiply(Everywhere(kTranspose), Shuffle(lines, Indices(RayPlan::kSideOfColumn)));
    const Eight flips =
        (across & parts_[RayPlan::kStar]) | Shuffle(lines, Indices(RayPlan::kToRow));
    return {boards.opponent ^ flips, (boards.mover | parts_[RayPlan::kBit]) ^ flips};
  }

 private:
  static constexpr uint64_t kReverseBits = 0x8040201008040201;
  static constexpr uint64_t kTranspose = 0x0102040810204080;
  static constexpr __mmask64 kRowBytes = 0x8888888888888888;
  static constexpr __mmask64 kUpperBytes = 0xf0f0f0f0f0f0f0f0;

  // Bit i of each byte becomes the parity of that byte ANDed with byte 7 - i of the lane's matrix.
  static Eight Multiply(Eight bytes, Eight matrix) {
    return AsEight(_mm512_gf2p8affine_epi64_epi8(Raw(bytes), Raw(matrix), 0));
  }
  static Eight Shuffle(Eight bytes, Eight indices) {
    return AsEight(_mm512_shuffle_epi8(Raw(bytes), Raw(indices)));
  }
  // A shuffle counts bytes through two lanes at a time.
  Eight Indices(RayPlan::Part part) const {
    return parts_[part] | Eight{0, 8, 0, 8, 0, 8, 0, 8} * kColumnA;
  }

  // The bits before a ray's start mean nothing.
  [[gnu::always_inline]] Eight RaysOf(Eight discs) const {
    const Eight across = Multiply(parts_[RayPlan::kSides], discs & parts_[RayPlan::kStar]);
    const __m512i lines = _mm512_mask_shuffle_epi8(Raw(across), kRowBytes, Raw(discs),
                                                   Raw(Indices(RayPlan::kFromRow)));
    return AsEight(_mm512_mask_gf2p8affine_epi64_epi8(lines, kUpperBytes, lines,
                                                      Raw(Everywhere(kReverseBits)), 0));
  }

  [[gnu::always_inline]] Eight Outflank(Eight own, Eight others) const {
    const __m512i starts = Raw(parts_[RayPlan::kStarts]);
    const Eight on_rays = own & AsEight(_mm512_sub_epi8(__m512i{}, starts));
    const Eight anchors = AsEight(_mm512_add_epi8(Raw(others), starts)) & on_rays;
    return AsEight(_mm512_subs_epu8(Raw(anchors), starts));
  }

  [[gnu::always_inline]] Turned TryRays(Eight mover, Eight opponent) const {
    return {Outflank(mover, opponent), Outflank(opponent, mover)};
  }

  std::array<Eight, 7> parts_;
};

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
