# The one link from the adapters to the daemon. It is private, so nothing else can reach through.
brett_library(brett_hosted_daemon
  SOURCES client/hosted_daemon.cc
  PUBLIC brett_base
  PRIVATE brett_daemon)

brett_library(brett_records
  SOURCES records/action_list.cc records/ggf.cc records/othello_reader.cc records/othello_text.cc
          records/record.cc
  PUBLIC brett_base)

brett_library(brett_client
  SOURCES client/client.cc client/console.cc client/drawing.cc client/table.cc
  PUBLIC brett_api brett_hosted_daemon)

brett_library(brett_gtp
  SOURCES gtp/brett_commands.cc gtp/clocks.cc gtp/engine.cc gtp/framing.cc gtp/gogui_commands.cc
          gtp/session.cc gtp/standard_commands.cc
  PUBLIC brett_client)

brett_library(brett_cli
  SOURCES cli/input.cc cli/serve.cc cli/suggest.cc
  PUBLIC brett_client brett_records)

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

brett_program(brett cli/main.cc brett_cli brett_gtp brett_match)
