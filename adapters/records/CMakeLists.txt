# Under the name "re2", its variables would mislead the package of gRPC.
pkg_check_modules(libre2 REQUIRED IMPORTED_TARGET GLOBAL re2)
find_library(BRETT_CSV_LIBRARY csv REQUIRED)

brett_library(brett_records
  SOURCES action_list.cc byte_stream.cc details.cc json_games.cc pages.cc reader.cc table.cc
          variations.cc writer.cc
          ../games/registry.cc ../othello/profile.cc
          ../othello/formats/app_saves.cc ../othello/formats/board_cells.cc
          ../othello/formats/diagram.cc
          ../othello/formats/game_tree.cc ../othello/formats/ggf.cc
          ../othello/formats/move_lines.cc ../othello/formats/move_words.cc
          ../othello/formats/othello_reader.cc ../othello/formats/othello_text.cc
          ../othello/formats/pgn.cc ../othello/formats/replay.cc ../othello/formats/sgf.cc
          ../othello/formats/wthor.cc
  PUBLIC brett_base nlohmann_json::nlohmann_json PkgConfig::libre2
  PRIVATE absl::flat_hash_map absl::inlined_vector absl::time ${BRETT_CSV_LIBRARY})
