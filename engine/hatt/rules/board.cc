#include "engine/hatt/rules/board.h"

#include <algorithm>
#include <deque>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/checksum.h"
#include "base/status.h"
#include "engine/hatt/embedded.h"

namespace brett::hatt {
namespace {

constexpr uint8_t kUnreachable = 255;

uint64_t FingerprintOf(const BoardPlan& plan) {
  std::string text = absl::StrJoin(plan.edges, " ", absl::PairFormatter("-"));
  for (const Layout::Field& field : plan.fields) absl::StrAppend(&text, " ", field.name);
  absl::StrAppend(&text, "/", absl::StrJoin(plan.circle, " "), "/", absl::StrJoin(plan.starts, " "),
                  "/", absl::StrJoin(plan.zone_colours, " "));
  return Checksum(text);
}

}  // namespace

Board::Board(BoardPlan plan)
    : plan_(std::move(plan)),
      fingerprint_(FingerprintOf(plan_)),
      symmetries_(FindSymmetries(plan_)),
      neighbours_(field_count()),
      reach_(field_count()),
      strikes_(field_count()),
      distances_(field_count()) {
  for (const auto& [a, b] : plan_.edges) {
    neighbours_[a].push_back(b);
    neighbours_[b].push_back(a);
  }
  for (Field field = 0; field < field_count(); ++field) {
    const int owner = std::max(plan_.zone_colours[field], HomeOf(field));
    if (owner != kNoColour) shelters_[owner] |= Just(field);
  }
}

absl::StatusOr<std::shared_ptr<const Board>> Board::Parse(absl::string_view file) {
  BRETT_ASSIGN_OR_RETURN(BoardPlan plan, ParseBoardFile(file));
  std::shared_ptr<Board> board(new Board(std::move(plan)));
  BRETT_RETURN_IF_ERROR(board->MeasureDistances());
  for (Field from = 0; from < board->field_count(); ++from) {
    for (int die = 1; die <= kFaceCount; ++die) {
      BRETT_RETURN_IF_ERROR(board->AddRoutes(from, die));
      board->NoteReach(from, die);
    }
  }
  return board;
}

const std::shared_ptr<const Board>& Board::Standard() {
  static const std::shared_ptr<const Board> board = *Parse(StandardBoardFile());
  return board;
}

int Board::HomeOf(Field field) const {
  const auto* start = std::ranges::find(plan_.starts, field);
  return start == plan_.starts.end() ? kNoColour : static_cast<int>(start - plan_.starts.begin());
}

int Board::CircleDirection(Field from, Field to) const {
  const std::vector<Field>& circle = plan_.circle;
  const size_t place = std::ranges::find(circle, from) - circle.begin();
  if (place == circle.size()) return 0;
  if (circle[(place + 1) % circle.size()] == to) return 1;
  return circle[(place + circle.size() - 1) % circle.size()] == to ? -1 : 0;
}

absl::Status Board::MeasureDistances() {
  for (Field from = 0; from < field_count(); ++from) {
    std::array<uint8_t, kMaxFields>& distance = distances_[from];
    distance.fill(kUnreachable);
    distance[from] = 0;
    for (std::deque<Field> queue = {from}; !queue.empty(); queue.pop_front()) {
      for (const Field next : neighbours_[queue.front()]) {
        if (distance[next] != kUnreachable) continue;
        distance[next] = distance[queue.front()] + 1;
        if (HomeOf(next) == kNoColour) queue.push_back(next);
      }
    }
    reach_[from].zone_distance.fill(kUnreachable);
    for (Field to = 0; to < field_count(); ++to) {
      if (distance[to] == kUnreachable) {
        return Invalid("no way leads from ", plan_.NameOf(from), " to ", plan_.NameOf(to));
      }
      if (distance[to] <= 9) reach_[from].within_9 |= Just(to);
      if (distance[to] <= 12) reach_[from].within_12 |= Just(to);
      if (const int owner = plan_.zone_colours[to]; owner != kNoColour) {
        uint8_t& nearest = reach_[from].zone_distance[owner];
        nearest = std::min(nearest, distance[to]);
      }
    }
  }
  return absl::OkStatus();
}

absl::Status Board::AddRoutes(Field from, int die) {
  // Shorter routes have been counted already, so this much is enough for any allowed board.
  int effort_left = kMaxRoutesPerRoll * kFaceCount + 2;
  Extend(from, {.to = static_cast<uint8_t>(from), .home_of = kNoColour}, 0, die, effort_left);
  const std::span<Route> added = std::span(routes_).subspan(first_route_.back());
  if (added.size() > kMaxRoutesPerRoll || effort_left < 0) {
    return Invalid("more than ", kMaxRoutesPerRoll, " routes of ", die, " steps leave ",
                   plan_.NameOf(from));
  }
  if (std::ranges::count(added, kNoColour, &Route::home_of) == 0) {
    return Invalid("a hat on ", plan_.NameOf(from), " would have no move with a ", die);
  }
  std::ranges::stable_sort(added, {}, &Route::to);
  for (Route& route : added) route.has_twin = std::ranges::count(added, route.to, &Route::to) > 1;
  first_route_.push_back(routes_.size());
  return absl::OkStatus();
}

void Board::Extend(Field from, Route route, int length, int die, int& effort_left) {
  if (--effort_left < 0) return;
  if (length == die) routes_.push_back(route);
  if (length == die || route.home_of != kNoColour) return;
  for (const Field next : neighbours_[route.to]) {
    if (next == from || Holds(route.entered, next)) continue;
    const int direction = CircleDirection(route.to, next);
    Route longer = route;
    longer.entered |= Just(next);
    longer.steps[length] = longer.to = static_cast<uint8_t>(next);
    longer.home_of = static_cast<int8_t>(HomeOf(next));
    longer.direction =
        static_cast<int8_t>(length == 0 || direction == route.direction ? direction : 0);
    Extend(from, longer, length + 1, die, effort_left);
  }
}

void Board::NoteReach(Field from, int die) {
  const auto face = static_cast<FaceSet>(1U << (die - 1));
  for (const Route& route : Routes(from, die)) {
    if (route.home_of == kNoColour) {
      reach_[from].ends[die - 1] |= Just(route.to);
      reach_[from].any_end |= Just(route.to);
      if (const int owner = plan_.zone_colours[route.to]; owner != kNoColour)
        reach_[from].to_zone[owner] |= face;
      strikes_[from][0][route.to] |= face;
    }
    for (int colour = 0; colour < kColourCount; ++colour) {
      if (route.home_of != kNoColour && route.home_of != colour) continue;
      for (int step = 0; step < die; ++step) strikes_[from][colour + 1][route.steps[step]] |= face;
    }
  }
}

}  // namespace brett::hatt
