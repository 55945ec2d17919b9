// The picture of a game's last position, for `brett convert` and the gateway alike.
#pragma once

#include <string>

#include "brett/v1/rules_service.pb.h"
#include "brett/v1/suggestion_service.pb.h"

namespace brett::render {

// What the API has said of the game.
struct PositionFacts {
  v1::Board board;
  v1::ApplyMovesResponse game;  // With all details.
  // These two are of the last position, and empty unless values are to be shown.
  v1::ListLegalMovesResponse listing;
  v1::SuggestMoveResponse values;
};

std::string DrawPosition(const PositionFacts& facts);

}  // namespace brett::render
