# Everything with threads of its own stands in these two, without gRPC, so that TSan can test it.
brett_library(brett_store
  SOURCES store/connection_pool.cc store/postgres_database.cc store/schema.cc
          store/sqlite_connection.cc store/sqlite_database.cc store/sqlite_files.cc store/store.cc
          store/transaction.cc
  PUBLIC brett_serving
  PRIVATE PkgConfig::libpq PkgConfig::sqlite)

brett_library(brett_daemon_core
  SOURCES access/gate.cc access/seat_door.cc access/tokens.cc
          games/ai_seats.cc games/archive.cc games/change_cursor.cc games/clocks.cc games/dice.cc
          games/feeds.cc games/game_host.cc games/hosting.cc games/new_game.cc
          games/record_access.cc games/record_json.cc games/rows.cc
          games/series_host.cc games/watchers.cc
          search/scheduler.cc search/searcher_pool.cc search/suggester.cc search/task_control.cc
  PUBLIC brett_engine brett_store
  PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto)

brett_library(brett_telemetry
  SOURCES telemetry/log.cc telemetry/metrics_port.cc telemetry/telemetry.cc
  PUBLIC brett_serving
  PRIVATE brett_http absl::time nlohmann_json::nlohmann_json PkgConfig::prometheus spdlog::spdlog)

brett_library(brett_daemon
  SOURCES access/certificates.cc access/listeners.cc daemon.cc
          rpc/apply_moves.cc rpc/call.cc rpc/convert.cc rpc/convert_review.cc rpc/convert_search.cc
          rpc/convert_stored.cc rpc/game_service.cc rpc/game_streams.cc
          rpc/launch.cc rpc/rules_service.cc rpc/suggestion_batch.cc rpc/suggestion_service.cc
  PUBLIC brett_serving
  PRIVATE brett_api brett_daemon_core brett_telemetry gRPC::grpc++_reflection
          absl::synchronization ${brett_absl_log})
