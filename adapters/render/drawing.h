// Boards and results as plain text, for any game.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "brett/v1/rules_service.pb.h"
#include "brett/v1/suggestion_service.pb.h"

namespace brett::render {

// What stands where, top row first. Each row has the same length.
struct Grid {
  struct Cell {
    std::string field;  // Empty where the board has none.
    std::string mark;   // "X" black, "O" white, "." empty; a count follows for several pieces.
  };
  std::vector<std::vector<Cell>> rows;
};

// A field's name is its column's label followed by its row's.
std::pair<std::string, std::string> LabelsOf(const std::string& field);

Grid GridOf(const v1::Board& board, const v1::State& state);

// With its coordinates, and a newline after each row. `paint` may dress up a cell's padded text.
using Paint = std::function<std::string(const Grid::Cell&, std::string text)>;
std::string DrawGrid(const Grid& grid, const Paint& paint = nullptr);

// The mark of a colour's pieces.
std::string SymbolOf(const std::string& colour);

// How many piles have `colour` on top.
int PileCount(const v1::State& state, const std::string& colour);

// "black to move (X black 2, O white 2)", or how the game ended.
std::string DescribeTurn(const v1::Board& board, const v1::State& state, bool has_symbols);

// The board with its coordinates, and below it who is to move or how the game ended. It holds no
// empty line and ends without a newline.
std::string DrawBoard(const v1::Board& board, const v1::State& state);

// In turn order.
std::vector<std::string> WinnersOf(const v1::Outcome& outcome);

// "black wins 64-0 (pieces 13-0)", or "red and blue share the win".
std::string DescribeOutcome(const v1::Outcome& outcome);

// "+8" if it is exact, ">=+2" for a bound and "+7.6" for an estimate; in a game without a score,
// `player`'s chance: "62%".
std::string DescribeValue(const v1::Candidate& candidate, const std::string& player);

// "red's chance to win is 62%"
std::string DescribeChance(const v1::SuggestMoveResponse& response, const std::string& player);

// "takes a corner; forces a pass"
std::string DescribeReasons(const v1::Candidate& candidate);

// "depth 12, 345678 nodes, 0.04 s, stopped by time"
std::string DescribeEffort(const v1::SuggestMoveResponse& response);

// A row for each candidate, and the effort last. It ends without a newline.
std::string DrawCandidates(const v1::SuggestMoveResponse& response, const std::string& player);

}  // namespace brett::render
