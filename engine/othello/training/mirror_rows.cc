#include "engine/othello/training/mirror_rows.h"

#include <algorithm>
#include <numeric>

#include "engine/othello/eval/weights.h"

namespace brett::othello {
namespace {

// The row of `shape`'s table that `code` becomes under a symmetry that maps the shape to itself.
int ReflectedCode(const Shape& shape, int symmetry, int code) {
  int image = 0;
  for (int from = 0; from < shape.size(); ++from, code /= shape.state_count) {
    int to = 0;
    while (shape.At(to) != shape.At(from, symmetry)) ++to;
    image += code % shape.state_count * shape.PlaceValue(to);
  }
  return image;
}

}  // namespace

std::vector<int32_t> SharedRows() {
  std::vector<int32_t> rows(kRowCount);
  std::iota(rows.begin(), rows.end(), 0);
  int start = 0;
  for (const Shape& shape : kShapes) {
    for (int symmetry = 1; symmetry < kSymmetryCount; ++symmetry) {
      if (shape.Cover(symmetry) != shape.Cover(0)) continue;
      for (int code = 0; code < shape.RowCount(); ++code) {
        rows[start + code] =
            std::min(rows[start + code], start + ReflectedCode(shape, symmetry, code));
      }
    }
    start += shape.RowCount();
  }
  int32_t count = 0;
  for (int32_t row = 0; row < kRowCount; ++row) {
    rows[row] = rows[row] == row ? count++ : rows[rows[row]];
  }
  return rows;
}

}  // namespace brett::othello
