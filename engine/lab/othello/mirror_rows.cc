#include "engine/lab/othello/mirror_rows.h"

#include <algorithm>
#include <numeric>

#include "engine/othello/eval/weights.h"

namespace brett::lab {
namespace {

// The row of `shape`'s table that `code` becomes under a symmetry that maps the shape to itself.
int ReflectedCode(const othello::Shape& shape, int symmetry, int code) {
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
  std::vector<int32_t> rows(othello::kRowCount);
  std::iota(rows.begin(), rows.end(), 0);
  int start = 0;
  for (const othello::Shape& shape : othello::kShapes) {
    for (int symmetry = 1; symmetry < othello::kSymmetryCount; ++symmetry) {
      if (shape.Cover(symmetry) != shape.Cover(0)) continue;
      for (int code = 0; code < shape.RowCount(); ++code) {
        rows[start + code] =
            std::min(rows[start + code], start + ReflectedCode(shape, symmetry, code));
      }
    }
    start += shape.RowCount();
  }
  int32_t count = 0;
  for (int32_t row = 0; row < othello::kRowCount; ++row) {
    rows[row] = rows[row] == row ? count++ : rows[rows[row]];
  }
  return rows;
}

}  // namespace brett::lab
