// A stored game as text for the people at the table. Nothing here ends with a newline.
#pragma once

#include <string>
#include <vector>

#include "brett/v1/game_service.pb.h"
#include "brett/v1/rules_service.pb.h"

namespace brett::play {

// "Ann (red)"
std::string NameOf(const v1::Game& game, const std::string& colour);

// Who plays what, and the roll-off.
std::string DescribeTable(const v1::Game& game);
// A line for each move from the one at index `first` on, with its roll.
std::string DescribeSteps(const v1::Game& game, const v1::ApplyMovesResponse& history, int first);

// With the fields that the moves lead to marked, and below it the counts, towers and progress.
std::string DrawPosition(const v1::Board& board, const v1::Game& game,
                         const v1::ListLegalMovesResponse& listing, bool has_colour);
// Moves of a pile are numbered, and say what they do.
std::string DescribeMoves(const v1::ListLegalMovesResponse& listing);

std::string DescribeEnd(const v1::Game& game);
std::string DescribeSeries(const v1::Series& series);
std::string DescribeUnfinished(const std::vector<v1::Game>& games);

}  // namespace brett::play
