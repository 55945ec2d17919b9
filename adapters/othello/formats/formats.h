// Othello's file formats. A writer is given a record that has every pass.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

#include "adapters/records/byte_stream.h"
#include "adapters/records/text_lines.h"

namespace brett::records {

// Moves, boards and FEN among other text. The arguments must outlive the reader.
std::unique_ptr<LineReader> NewOthelloReader(const ReadOptions& options, const Sink& sink);

// The bracket syntax that SGF and GGF share. The two may be mixed.
inline constexpr int kMaxTreeDepth = 1000;
struct Property {
  std::string name;         // In upper case. One with several values appears once for each.
  absl::string_view value;  // With its escapes.
};
bool HoldsGameTree(absl::string_view line);
void ReadGameTrees(ByteStream& text, const ReadOptions& options, const Sink& sink);

// SGF in the dialects of Quarry, Edax, GoGui and PlayStrategy. It is written in Quarry's, without
// passes.
absl::Status ReadSgf(std::span<const Property> properties, Record& record);
// Gives a record that ReadSgf has read its variations, whose moves are still SGF's points.
void AddSgfVariations(std::span<const Property> properties, std::vector<Variation> variations,
                      Record& record);
std::string ToSgf(const Record& record);

// GGF, as NBoard and the GGS server have it. It is written as one line, without its newline.
absl::Status ReadGgf(std::span<const Property> properties, Record& record);
std::string ToGgf(const Record& record);
// "F5/1.5/0.8" is a move, its value and the seconds that it took; the last two may be left out.
struct GgfMove {
  std::string move;
  double seconds = 0;
};
GgfMove ReadGgfMove(absl::string_view text);

// PGN, as game sites, Edax and conversions of WTHOR write it. It is written with its newline.
bool IsPgnTag(absl::string_view line);
void ReadPgn(ByteStream& text, const ReadOptions& options, const Sink& sink);
std::string ToPgn(const Record& record);

// The JSON of Othello Quest and of Egaroucid. They throw if the object is of another shape.
Record ReadQuestGame(const nlohmann::json& json);
Record ReadEgaroucidGame(const nlohmann::json& json);

// WTHOR, the French federation's database, and the .JOU and .TRN files of names beside it.
inline constexpr size_t kWthorHeaderBytes = 16;
struct WthorNames {
  std::string players;  // The contents of the files. Either may be empty.
  std::string tournaments;

  // Says whether the file is one of the two.
  bool Take(absl::string_view file);
};
bool BeginsWthor(absl::string_view bytes);
WthorNames WthorNamesBeside(const std::string& path);
absl::Status ReadWthor(ByteStream& bytes, const WthorNames& names, const Sink& sink,
                       bool is_whole_file = true);

}  // namespace brett::records
