#include "adapters/match/results/folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "adapters/games/profile.h"
#include "adapters/match/results/json.h"
#include "adapters/match/results/report.h"
#include "adapters/records/writer.h"
#include "base/files.h"
#include "base/status.h"

namespace brett::match {
namespace {

constexpr const char* kPlanFile = "match.json";
constexpr const char* kGamesFile = "games.jsonl";
constexpr const char* kGgfFile = "games.ggf";
constexpr size_t kMaxPlanBytes = 1 << 20;

absl::Status CheckBelongs(const Plan& plan, const PlayedGame& game, std::vector<bool>& seen) {
  const int index = game.number - 1;
  if (index < 0 || index >= plan.game_count || !plan.IsInShard(index)) {
    return Invalid("game ", game.number, " is not one of this match's");
  }
  const Fixture fixture = FixtureOf(plan, index);
  const auto is_rightly_seated = [&](const PlayedSeat& seat) {
    return seat.side >= 0 && seat.side < plan.side_count &&
           seat.engine == plan.names[fixture.engines[seat.side]];
  };
  if (std::ssize(game.seats) < plan.side_count ||
      !std::ranges::all_of(game.seats, is_rightly_seated)) {
    return Invalid("game ", game.number, " has other players than this match gives it");
  }
  if (seen[index]) return Invalid("game ", game.number, " comes twice");
  seen[index] = true;
  return absl::OkStatus();
}

records::Record RecordOf(const PlayedGame& game) {
  using Ending = records::Result::Ending;
  const PlayedSeat& black = game.seats[0];
  const PlayedSeat& white = game.seats[1];
  records::Record record = {
      .rules = game.rules,
      .moves = game.moves,
      .names = {{black.colour, black.engine}, {white.colour, white.engine}},
      .site = "Brett",
      .result = records::Result::Of(black.score.value_or(0) - white.score.value_or(0))};
  if (game.reason == "resignation" && !record.moves.empty()) {
    record.moves.pop_back();
    const bool is_on_time = black.forfeit == "time" || white.forfeit == "time";
    record.result.ending = is_on_time ? Ending::kTime : Ending::kResignation;
  }
  return record;
}

}  // namespace

absl::StatusOr<Plan> ReadPlan(const std::string& folder) {
  const std::string path = folder + "/" + kPlanFile;
  BRETT_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, kMaxPlanBytes));
  absl::StatusOr<Plan> plan = PlanFromJson(bytes);
  return plan.ok() ? plan : WithContext(path, plan.status());
}

absl::StatusOr<int64_t> ReadGames(const std::string& folder, const Plan& plan,
                                  const OnGame& on_game) {
  const std::string path = folder + "/" + kGamesFile;
  std::ifstream file(path, std::ios::binary);
  if (!file) return FileError(path);
  std::vector<bool> seen(plan.game_count);
  int64_t size = 0;
  std::string line;
  for (int number = 1; std::getline(file, line) && !file.eof(); ++number) {
    size += std::ssize(line) + 1;
    if (absl::StripAsciiWhitespace(line).empty()) continue;
    const absl::StatusOr<PlayedGame> game = GameFromJson(line);
    BRETT_RETURN_IF_ERROR(WithContext(absl::StrCat(path, ", line ", number),
                                      game.ok() ? CheckBelongs(plan, *game, seen) : game.status()));
    BRETT_RETURN_IF_ERROR(on_game(*game));
  }
  if (file.bad()) return FileError(path);
  return size;
}

absl::StatusOr<std::unique_ptr<Folder>> Folder::Open(const std::string& path, const Plan& plan,
                                                     const OnGame& on_game) {
  BRETT_RETURN_IF_ERROR(MakeFolder(path));
  std::unique_ptr<Folder> folder(new Folder(path));
  const std::string games_path = folder->PathOf(kGamesFile);
  folder->games_file_ = open(games_path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (folder->games_file_ < 0) return FileError(games_path);
  if (flock(folder->games_file_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    return Invalid(path, ": another match is being played into it");
  }
  BRETT_RETURN_IF_ERROR(folder->AdoptPlan(plan));

  // Read twice, so that nothing is rewritten unless the whole is sound.
  BRETT_ASSIGN_OR_RETURN(const int64_t size, ReadGames(path, plan, on_game));
  if (ftruncate(folder->games_file_, size) != 0) return FileError(games_path);
  if (games::ProfileOf(plan.rules).has_ggf) {
    const std::string ggf_path = folder->PathOf(kGgfFile);
    folder->ggf_file_ = open(ggf_path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (folder->ggf_file_ < 0) return FileError(ggf_path);
    BRETT_RETURN_IF_ERROR(ReadGames(path, plan, [&](const PlayedGame& game) {
                            return folder->AppendGgf(game);
                          }).status());
  }
  return folder;
}

Folder::~Folder() {
  for (const int file : {games_file_, ggf_file_}) {
    if (file >= 0) close(file);
  }
}

absl::Status Folder::AdoptPlan(const Plan& plan) const {
  const bool has_plan = access(PathOf(kPlanFile).c_str(), F_OK) == 0;
  if (!has_plan && access(PathOf(kGgfFile).c_str(), F_OK) == 0) {
    return Invalid(path_, " holds a ", kGgfFile, " that is no match's; choose another --out");
  }
  // Until a game is played there is nothing to mix up, and a mistyped command can be put right.
  if (lseek(games_file_, 0, SEEK_END) == 0)
    return WriteFile(PathOf(kPlanFile), ToJson(plan) + "\n");
  BRETT_ASSIGN_OR_RETURN(const Plan stored, ReadPlan(path_));
  const std::vector<std::string> differences = Differences(stored, plan);
  if (differences.empty()) return absl::OkStatus();
  return Invalid(path_, " holds a match with other settings: ", absl::StrJoin(differences, "; "));
}

absl::Status Folder::AppendGgf(const PlayedGame& game) const {
  if (ggf_file_ < 0 || WriteAll(ggf_file_, *WriteRecord(RecordOf(game), "", "ggf")))
    return absl::OkStatus();
  return FileError(PathOf(kGgfFile));
}

absl::Status Folder::Append(const PlayedGame& game) {
  const off_t size = lseek(games_file_, 0, SEEK_END);
  if (WriteAll(games_file_, ToJson(game) + "\n")) return AppendGgf(game);
  absl::Status failure = FileError(PathOf(kGamesFile));
  // Half a line must not stay, in case a later one does get written.
  if (ftruncate(games_file_, size) != 0) close(std::exchange(games_file_, -1));
  return failure;
}

absl::Status Folder::Save(const Standings& standings) const {
  if (fsync(games_file_) != 0) return FileError(PathOf(kGamesFile));
  return WriteFile(PathOf("elo.svg"), PlotSvg(standings));
}

}  // namespace brett::match
