#include <nlohmann/json.hpp>

#include "adapters/othello/formats/formats.h"
#include "adapters/othello/formats/othello_text.h"
#include "adapters/records/details.h"
#include "adapters/records/json_games.h"
#include "base/status.h"

namespace brett::records {

Record ReadQuestGame(const nlohmann::json& json) {
  Record record = {
      .rules = "othello", .site = "Othello Quest", .date = ReadDate(TextAt(json, "created"))};
  const auto& position = json.at("position");
  if (const int size = position.value("size", 8); size != 8)
    record.problem = CheckBoardSize(absl::StrCat(size));
  if (!TextAt(position, "startPos").empty()) {
    record.problem =
        Invalid("the game has a start position of its own, in a form that is not known");
  }
  for (const auto& move : position.at("moves")) {
    const std::string square = TextAt(move, "m");
    if (!square.empty()) record.moves.push_back(square == "-" ? "pass" : ReadSquare(square));
  }
  if (const auto players = json.value("players", nlohmann::json::array()); players.size() == 2) {
    record.names = {{"black", TextAt(players.at(0), "name")},
                    {"white", TextAt(players.at(1), "name")}};
  }
  return record;
}

}  // namespace brett::records
