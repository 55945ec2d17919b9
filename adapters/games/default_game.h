#pragma once

namespace brett::games {

inline constexpr const char* kDefaultGame = "othello";

}  // namespace brett::games
