#pragma once

#include <cstdint>
#include <vector>

namespace brett::othello {

// For each row of the network, a number that it shares with its mirror image and no other row.
// Rows that learn as one make reflected boards score alike. The numbers run from 0 without gaps.
std::vector<int32_t> SharedRows();

}  // namespace brett::othello
