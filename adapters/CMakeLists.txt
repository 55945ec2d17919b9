# The one link from the adapters to the daemon. It is private, so nothing else can reach through.
brett_library(brett_hosted_daemon
  SOURCES client/hosted_daemon.cc
  PUBLIC brett_serving
  PRIVATE brett_daemon)

add_subdirectory(records)

# All that the adapters share and that needs the API, as one unit for the compiler.
brett_library(brett_client
  SOURCES client/client.cc client/connection.cc client/plain_json.cc records/judge.cc
          render/drawing.cc session/console.cc session/table.cc
  PUBLIC brett_api brett_hosted_daemon brett_records)

brett_library(brett_pictures
  SOURCES render/picture.cc render/position_picture.cc
  PUBLIC brett_client)

brett_library(brett_protocols
  SOURCES gtp/analysis_commands.cc gtp/arguments.cc gtp/brett_commands.cc gtp/clocks.cc
          gtp/engine.cc gtp/file_commands.cc gtp/framing.cc gtp/gogui_commands.cc gtp/session.cc
          gtp/standard_commands.cc
          othello/cassio/engine.cc othello/cassio/messages.cc othello/nboard/engine.cc
          othello/nboard/game.cc othello/nboard/learning.cc othello/nboard/personal_book.cc
          othello/nboard/replies.cc othello/nboard/thinker.cc
  PUBLIC brett_client)

brett_library(brett_play
  SOURCES play/live_game.cc play/play.cc play/saving.cc play/setup.cc play/stored_games.cc
          play/terminal.cc play/view.cc
  PUBLIC brett_serving
  PRIVATE brett_cli absl::time PkgConfig::libedit)

add_subdirectory(cli)
add_subdirectory(match)
add_subdirectory(web)

brett_program(brett
  SOURCES cli/flags.cc cli/game_commands.cc cli/main.cc cli/match_commands.cc
          cli/serving_commands.cc
  PRIVATE brett_cli brett_match brett_play brett_protocols brett_web)
