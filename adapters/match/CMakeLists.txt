find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Eigen3 3.4 CONFIG REQUIRED)

# Apart from the rest, since these two libraries are slow to compile.
brett_library(brett_match_statistics
  SOURCES ratings/fit.cc results/statistics.cc
  PUBLIC brett_base
  PRIVATE Boost::headers Eigen3::Eigen)

brett_library(brett_match_results
  SOURCES engine_spec.cc merge.cc plan.cc ratings/gather.cc ratings/list.cc ratings/pool.cc
          report/summary.cc results/folder.cc results/games_file.cc results/json.cc
          results/legible.cc results/plot.cc results/report.cc results/standings.cc settings.cc
  PUBLIC brett_match_statistics brett_records brett_serving
  PRIVATE Boost::headers)

brett_embed(report/page_parts.cc report/report.css report/report.js)
brett_library(brett_match
  SOURCES check.cc openings.cc players/brett_player.cc players/engine.cc players/gtp_player.cc
          players/process.cc rate.cc referee.cc report/page.cc report/page_parts.cc
          report/replay.cc run_match.cc runner.cc ../othello/nboard/player.cc
  PUBLIC brett_client brett_match_results brett_pictures)
