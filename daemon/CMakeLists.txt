# Everything with threads of its own stands here, without gRPC, so that TSan can test it.
brett_library(brett_daemon_core
  SOURCES games/dice.cc games/game_host.cc games/memory_store.cc games/records.cc
          games/series_host.cc games/watchers.cc
          search/scheduler.cc search/searcher_pool.cc search/suggester.cc
          search/task_control.cc
  PUBLIC brett_engine)

brett_library(brett_daemon
  SOURCES daemon.cc listen_address.cc rpc/convert.cc rpc/convert_review.cc
          rpc/convert_search.cc rpc/convert_stored.cc
          rpc/game_service.cc
          rpc/rules_service.cc rpc/suggestion_service.cc
  PUBLIC brett_base
  PRIVATE brett_api brett_daemon_core gRPC::grpc++_reflection absl::synchronization)
