// Has the API judge games that were read from a file.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "adapters/client/client.h"
#include "adapters/records/record.h"
#include "brett/v1/game_service.pb.h"

namespace brett::records {

struct JudgedGame {
  // Unless it has a problem: with its rules, every pass, and the result that the board shows.
  Record record;
  v1::Rules rules;
  v1::State end;  // Brief.

  // After the first `move_count` moves.
  v1::Position PositionAfter(size_t move_count) const;
  v1::Position EndPosition() const { return PositionAfter(record.moves.size()); }
};

// Its rules, start, moves and names.
Record RecordOf(const v1::Game& game);

// Gives a record the moves and the result that the API has made of it.
absl::Status AdoptVerdict(const v1::Position& position, const v1::State& end, Record& record);

// A record that names no rules gets `rules_word`. Fails only if the daemon does.
absl::StatusOr<std::vector<JudgedGame>> Judge(client::Client& client, std::vector<Record> records,
                                              const std::string& rules_word);

// The same for one, with its problem as the error.
absl::StatusOr<JudgedGame> JudgeOne(client::Client& client, Record record,
                                    const std::string& rules_word);

}  // namespace brett::records
