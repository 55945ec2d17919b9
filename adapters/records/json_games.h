// Games in JSON: Brett's own, one on a line, and those that a game's profile knows.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "adapters/records/byte_stream.h"
#include "adapters/records/record.h"

namespace brett::records {

inline constexpr int kMaxJsonDepth = 64;
inline constexpr int kJsonGameVersion = 2;

// As ReadName gives it; empty if it is absent or null.
std::string TextAt(const nlohmann::json& object, const char* key);

bool BeginsJson(absl::string_view text);
// Of the object at the front. Counting stops just beyond kMaxJsonDepth.
int JsonDepthOf(absl::string_view text);

// Reads objects, one after another or in an array.
void ReadJsonGames(ByteStream& text, const ReadOptions& options, const Sink& sink);

// One line, without its newline. It holds any game whole.
std::string ToJsonLine(const Record& record);

}  // namespace brett::records
