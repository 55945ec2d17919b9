# The one link from the adapters to the daemon. It is private, so nothing else can reach through.
brett_library(brett_hosted_daemon
  SOURCES client/hosted_daemon.cc
  PUBLIC brett_base
  PRIVATE brett_daemon)

brett_library(brett_records
  SOURCES records/action_list.cc records/byte_stream.cc records/details.cc records/game_tree.cc
          records/ggf.cc records/json_games.cc records/othello_reader.cc records/othello_text.cc
          records/pgn.cc records/reader.cc records/sgf.cc records/writer.cc records/wthor.cc
  PUBLIC brett_base
  PRIVATE nlohmann_json::nlohmann_json)

brett_library(brett_client
  SOURCES client/client.cc client/connection.cc
          client/console.cc client/drawing.cc client/judge.cc client/table.cc
  PUBLIC brett_api brett_hosted_daemon brett_records
  PRIVATE brett_network)

brett_library(brett_protocols
  SOURCES cassio/engine.cc cassio/messages.cc
          gtp/analysis_commands.cc gtp/arguments.cc gtp/brett_commands.cc gtp/clocks.cc
          gtp/engine.cc gtp/file_commands.cc gtp/framing.cc gtp/gogui_commands.cc gtp/session.cc
          gtp/standard_commands.cc
          nboard/engine.cc nboard/game.cc nboard/learning.cc nboard/personal_book.cc
          nboard/replies.cc nboard/thinker.cc
  PUBLIC brett_client)

brett_library(brett_cli
  SOURCES cli/convert.cc cli/explore.cc cli/input.cc cli/output.cc cli/review.cc cli/serve.cc
          cli/suggest.cc
          review/figures.cc review/review_page.cc review/review_text.cc review/reviewed_game.cc
  PUBLIC brett_client
  PRIVATE nlohmann_json::nlohmann_json)

brett_library(brett_match_results
  SOURCES match/merge.cc match/plan.cc match/results/folder.cc match/results/json.cc
          match/results/plot.cc match/results/report.cc match/results/standings.cc
          match/results/statistics.cc
  PUBLIC brett_records
  PRIVATE nlohmann_json::nlohmann_json)

brett_library(brett_match
  SOURCES match/check.cc match/engine_spec.cc match/openings.cc match/players/brett_player.cc
          match/players/engine.cc match/players/gtp_player.cc match/players/nboard_player.cc
          match/players/process.cc match/referee.cc match/run_match.cc match/runner.cc
  PUBLIC brett_client brett_match_results)

brett_library(brett_play
  SOURCES play/play.cc play/saving.cc play/setup.cc play/sitting.cc play/stored_games.cc
          play/terminal.cc play/view.cc
  PUBLIC brett_base
  PRIVATE brett_client absl::time PkgConfig::libedit)

add_subdirectory(web)

brett_program(brett
  SOURCES cli/flags.cc cli/game_commands.cc cli/main.cc cli/match_commands.cc
          cli/serving_commands.cc
  PRIVATE brett_cli brett_match brett_play brett_protocols brett_web)
