#include "adapters/match/runner.h"

#include <algorithm>
#include <deque>
#include <iostream>
#include <map>
#include <set>
#include <thread>

#include "adapters/match/referee.h"
#include "adapters/match/report/page.h"
#include "adapters/match/results/folder.h"
#include "adapters/match/results/legible.h"
#include "adapters/match/results/report.h"
#include "base/files.h"
#include "base/mutex.h"
#include "base/progress_line.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::match {
namespace {

constexpr double kSecondsBetweenSaves = 2;
// The report is made from all the games, so a long match renews it ever more seldom.
constexpr double kLeastSecondsBetweenReports = 10;
constexpr double kWaitsPerReport = 100;

// What the workers share: which games are due, and what has been played. Thread-safe.
class Ledger {
 public:
  // The games of one set that are still to be played.
  struct Task {
    std::vector<int> games;
    std::optional<Opening> opening;  // If some of the set were played before.
  };

  explicit Ledger(const Match& match)
      : match_(match),
        plan_(match.plan),
        planned_count_(plan_.GamesInShard()),
        standings_(plan_),
        is_played_(plan_.game_count) {}

  absl::Status Open() {
    BRETT_ASSIGN_OR_RETURN(folder_,
                           Folder::Open(match_.folder, plan_, [this](const PlayedGame& game) {
                             Count(game);
                             return absl::OkStatus();
                           }));
    const int count = standings_.game_count();
    if (count == planned_count_ || (standings_.verdict() && open_sets_.empty())) {
      std::cerr << "nothing is played: the match in " << match_.folder << " is over\n";
    } else if (count > 0) {
      std::cerr << match_.folder << " holds " << count << " of the " << planned_count_
                << " games\n";
    }
    if (folder_->spare_count() > 0) {
      const int per_round = plan_.GamesPerRound();
      std::cerr << folder_->spare_count()
                << " games of later rounds are kept; all count with --games "
                << (folder_->last_spare() + per_round - 1) / per_round * per_round << "\n";
    }
    return absl::OkStatus();
  }

  // None when the match is over.
  std::optional<Task> Next() {
    const Lock lock(mutex_);
    while (failure_.ok() && next_set_ < plan_.SetCount()) {
      const int set = next_set_++;
      Task task = {.games = UnplayedOf(set)};
      if (open_sets_.contains(set)) task.opening = open_sets_[set];
      // After a verdict, only what has been begun is finished.
      if (!task.games.empty() && (task.opening || !standings_.verdict())) return task;
    }
    return std::nullopt;
  }

  absl::Status Add(const PlayedGame& game) {
    const Lock lock(mutex_);
    BRETT_RETURN_IF_ERROR(folder_->Append(game));
    Count(game);
    for (const PlayedSeat& seat : game.seats) {
      if (seat.forfeit.empty()) continue;
      progress_.Show("");
      std::cerr << "game " << game.number << ": " << Legible(seat.engine) << " forfeits ("
                << seat.forfeit << "): " << Legible(seat.detail) << "\n";
    }
    progress_.Show(ProgressText(standings_, planned_count_));
    if (std::chrono::steady_clock::now() < next_save_) return absl::OkStatus();
    next_save_ = SecondsFromNow(kSecondsBetweenSaves);
    // One set says little of how an engine uses its time.
    if (standings_.game_count() >= 2 * plan_.GamesPerRound()) WarnOfTimeUse();
    BRETT_RETURN_IF_ERROR(folder_->Save(standings_));
    return std::chrono::steady_clock::now() < next_report_ ? absl::OkStatus() : RenewReport();
  }

  void Fail(const absl::Status& failure) {
    const Lock lock(mutex_);
    failure_.Update(failure);
  }

  // Once the workers are done.
  absl::StatusOr<Standings> Close() {
    const Lock lock(mutex_);
    BRETT_RETURN_IF_ERROR(failure_);
    BRETT_RETURN_IF_ERROR(folder_->Save(standings_));
    WarnOfTimeUse();
    BRETT_RETURN_IF_ERROR(RenewReport());
    return standings_;
  }

 private:
  void WarnOfTimeUse() {
    for (const auto& [engine, warning] : TimeWarnings(standings_)) {
      if (!warned_engines_.insert(engine).second) continue;
      progress_.Show("");
      Warn(warning);
    }
  }

  absl::Status RenewReport() {
    const auto start = std::chrono::steady_clock::now();
    BRETT_ASSIGN_OR_RETURN(const Pool pool, Gather({match_.folder}, Namesakes::kRefuse));
    BRETT_ASSIGN_OR_RETURN(const RatingList list, RankEngines(pool, "", 0));
    BRETT_RETURN_IF_ERROR(WriteReport(match_.referee, {pool, list, &standings_}, match_.folder));
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    next_report_ =
        SecondsFromNow(std::max(kLeastSecondsBetweenReports, kWaitsPerReport * spent.count()));
    return absl::OkStatus();
  }

  std::vector<int> UnplayedOf(int set) const {
    std::vector<int> games;
    for (int game = set * plan_.side_count; plan_.SetOf(game) == set && game < plan_.game_count;
         ++game) {
      if (plan_.IsInShard(game) && !is_played_[game]) games.push_back(game);
    }
    return games;
  }

  void Count(const PlayedGame& game) {
    standings_.Add(game);
    is_played_[game.number - 1] = true;
    const int set = plan_.SetOf(game.number - 1);
    open_sets_[set] = game.opening;
    if (UnplayedOf(set).empty()) open_sets_.erase(set);
  }

  const Match& match_;
  const Plan& plan_;
  const int planned_count_;
  Mutex mutex_;
  std::unique_ptr<Folder> folder_;
  Standings standings_;
  std::vector<bool> is_played_;
  // A later release might make up other openings, and the games of a set must share one.
  std::map<int, Opening> open_sets_;
  int next_set_ ABSL_GUARDED_BY(mutex_) = 0;
  absl::Status failure_ ABSL_GUARDED_BY(mutex_);
  ProgressLine progress_;
  Deadline next_save_;
  Deadline next_report_;
  std::set<int> warned_engines_;
};

// Plays one game at a time, with players of its own.
class Worker {
 public:
  Worker(const Match& match, Ledger& ledger) : match_(match), ledger_(ledger) {}

  // So that a mistake in any SPEC shows before the folder's settings are fixed.
  absl::Status TryEveryEngine() {
    for (int engine = 0; engine < std::ssize(match_.engines); ++engine) {
      BRETT_RETURN_IF_ERROR(WithContext("engine " + Quote(match_.plan.names[engine]),
                                        StandOf(engine, 0).BeginGame(match_.game, "start", 0)));
    }
    return absl::OkStatus();
  }

  absl::Status Run() {
    while (std::optional<Ledger::Task> task = ledger_.Next()) {
      if (!task->opening) {
        BRETT_ASSIGN_OR_RETURN(task->opening,
                               match_.openings.For(FixtureOf(match_.plan, task->games[0]).round));
      }
      for (const int game : task->games) BRETT_RETURN_IF_ERROR(PlayOne(game, *task->opening));
    }
    return absl::OkStatus();
  }

 private:
  Stand& StandOf(int engine, int copy) {
    std::string* log = match_.log_folder.empty() ? nullptr : &log_;
    return stands_.try_emplace({engine, copy}, *match_.engines[engine], log).first->second;
  }

  absl::Status PlayOne(int index, const Opening& opening) {
    const Fixture fixture = FixtureOf(match_.plan, index);
    GameOrder order = {.game = match_.game,
                       .number = index + 1,
                       .opening = opening,
                       .seed = match_.plan.seed,
                       .round = fixture.round,
                       .pairing = fixture.pairing,
                       .rotation = fixture.rotation};
    std::map<int, int> copies;
    for (const std::string& colour : match_.game.board.colours()) {
      const int engine = fixture.engines[SideOf(match_.game.board, colour)];
      order.stands.push_back(&StandOf(engine, copies[engine]++));
    }
    log_.clear();
    const absl::StatusOr<PlayedGame> game = PlayGame(match_.referee, order);
    if (!log_.empty()) BRETT_RETURN_IF_ERROR(WriteFile(LogPath(match_.folder, order.number), log_));
    return game.ok() ? ledger_.Add(*game) : game.status();
  }

  const Match& match_;
  Ledger& ledger_;
  std::string log_;
  std::map<std::pair<int, int>, Stand> stands_;  // By engine and copy.
};

}  // namespace

absl::StatusOr<Standings> Play(const Match& match) {
  Ledger ledger(match);
  std::deque<Worker> workers;
  for (int i = 0; i < match.concurrency; ++i) workers.emplace_back(match, ledger);
  // With one line-up, the first game tries them all.
  if (match.plan.LineUpCount() > 1) BRETT_RETURN_IF_ERROR(workers.front().TryEveryEngine());
  BRETT_RETURN_IF_ERROR(ledger.Open());
  std::deque<std::jthread> threads;
  for (Worker& worker : workers) threads.emplace_back([&] { ledger.Fail(worker.Run()); });
  threads.clear();
  return ledger.Close();
}

}  // namespace brett::match
