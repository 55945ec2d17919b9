#include "adapters/match/report/page.h"

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "adapters/match/report/page_parts.h"
#include "adapters/match/report/replay.h"
#include "adapters/match/results/draft.h"
#include "adapters/match/results/games_file.h"
#include "adapters/match/results/legible.h"
#include "base/status.h"

namespace brett::match {
namespace {

// What a browser opens, and a daemon replays, within seconds.
constexpr size_t kMaxGameBytes = size_t{48} << 20;
constexpr size_t kMaxReplayedActions = 250'000;

constexpr absl::string_view kReportHead = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
)";

// Nothing in it can end a script element.
std::string ScriptData(const nlohmann::json& json) {
  return absl::StrReplaceAll(json.dump(), {{"<", "\\u003c"}});
}

// Writes the games as the elements of a JSON array, until the page is full.
class GameWriter {
 public:
  GameWriter(client::Client& daemon, Draft& page, int first_game)
      : daemon_(daemon), page_(page), to_skip_(first_game - 1) {}

  int count() const { return count_; }

  absl::Status Add(const Pool& pool, int source, const PlayedGame& game) {
    if (to_skip_-- > 0) return absl::OkStatus();
    if (byte_count_ > kMaxGameBytes || action_count_ > kMaxReplayedActions)
      return absl::ResourceExhaustedError("the page is full");
    Setting& setting = SettingFor(game);
    nlohmann::json json = {{"folder", source},
                           {"number", game.number},
                           {"board", setting.index},
                           {"reason", Legible(game.reason)},
                           {"opening", game.opening.size()},
                           {"moves", Legible(absl::StrJoin(game.moves, " "))}};
    for (const PlayedSeat& seat : game.seats) {
      nlohmann::json& entry = json["seats"].emplace_back(
          nlohmann::json::array({pool.sources()[source].EntrantAt(game, seat.side), seat.share,
                                 seat.score.value_or(seat.count)}));
      if (!seat.forfeit.empty()) entry.push_back(Legible(seat.forfeit + ": " + seat.detail));
    }
    if (setting.replayer.ok() && setting.replayer->NeedsSteps()) {
      action_count_ += game.moves.size();
      const size_t drawn_before = setting.replayer->drawn_bytes();
      if (absl::StatusOr<nlohmann::json> steps = setting.replayer->Steps(game.moves); steps.ok()) {
        json["steps"] = *std::move(steps);
      } else {
        json["problem"] = Legible(steps.status().message());
      }
      byte_count_ += setting.replayer->drawn_bytes() - drawn_before;
    }
    const std::string text = (count_++ == 0 ? "\n" : ",\n") + ScriptData(json);
    byte_count_ += text.size();
    page_.Write(text);
    return absl::OkStatus();
  }

  const nlohmann::json& boards() const { return boards_; }

  void WritePictures() {
    for (const auto& [rules, setting] : settings_) {
      if (!setting.replayer.ok()) continue;
      page_.Write(absl::StrCat("<template id='board-", setting.index, "'>",
                               setting.replayer->Markup(), "</template>\n"));
    }
  }

 private:
  struct Setting {
    size_t index;
    absl::StatusOr<Replayer> replayer;
  };

  // A board file may be gone, or on another machine. Its games are then listed without a board.
  Setting& SettingFor(const PlayedGame& game) {
    if (const auto known = settings_.find(game.rules); known != settings_.end())
      return known->second;
    Setting setting = {boards_.size(), Replayer::Create(daemon_, game.rules)};
    nlohmann::json& board = boards_.emplace_back();
    if (setting.replayer.ok()) {
      board["start"] = setting.replayer->start();
    } else {
      board["problem"] = Legible(setting.replayer.status().message());
    }
    for (const PlayedSeat& seat : game.seats) {
      board["colours"].push_back(Legible(seat.colour));
      board["paints"].push_back(render::PaintOf(seat.colour));
    }
    return settings_.emplace(game.rules, std::move(setting)).first->second;
  }

  client::Client& daemon_;
  Draft& page_;
  int to_skip_;
  int count_ = 0;
  size_t byte_count_ = 0;
  size_t action_count_ = 0;
  std::map<std::string, Setting> settings_;
  nlohmann::json boards_ = nlohmann::json::array();
};

}  // namespace

absl::Status WriteReport(client::Client& daemon, const Report& report, const std::string& folder) {
  const Pool& pool = report.pool;
  Draft page(folder + "/report.html");
  page.Write(absl::StrCat(kReportHead, "<style>\n", ReportStyle(), "</style>\n",
                          SummaryHtml(report),
                          "<h2>Games</h2>\n<script type='application/json' id='game-data'>["));
  GameWriter games(daemon, page, report.first_game);
  nlohmann::json names = {{"engines", nlohmann::json::array()}};
  for (const Entrant& entrant : pool.entrants()) names["engines"].push_back(Legible(entrant.name));
  for (int index = 0; const Source& source : pool.sources()) {
    names["folders"].push_back(Legible(source.folder));
    absl::Status status =
        ReadGames(source.folder, source.plan, Parts::kAll,
                  [&](const PlayedGame& game) { return games.Add(pool, index, game); });
    if (!status.ok() && !absl::IsResourceExhausted(status)) return status;
    ++index;
  }
  names["boards"] = games.boards();
  page.Write(absl::StrCat("]</script>\n<script type='application/json' id='name-data'>",
                          ScriptData(names), "</script>\n"));
  games.WritePictures();
  if (games.count() < pool.game_count()) {
    page.Write(absl::StrFormat(
        "<p class='note' id='limit'>This page holds %d of the %d games, from the one at place "
        "%d on. For others, give <code>--first-game</code> to <code>brett match "
        "ratings</code>.</p>\n",
        games.count(), pool.game_count(), report.first_game));
  }
  page.Write(absl::StrCat("<div id='games'><noscript>The games need JavaScript.</noscript></div>\n",
                          "<script type='module'>\n", ReportScript(), "</script>\n</html>\n"));
  return page.Commit();
}

}  // namespace brett::match
