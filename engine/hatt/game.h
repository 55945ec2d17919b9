// Hatt over Hatt's entry in the registry.
#pragma once

#include <memory>

#include "engine/core/game.h"
#include "engine/core/simd.h"

namespace brett::hatt {

std::unique_ptr<GameType> NewGameType(Simd simd);

}  // namespace brett::hatt
