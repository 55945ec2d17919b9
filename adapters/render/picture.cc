#include "adapters/render/picture.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "adapters/render/drawing.h"
#include "adapters/render/markup.h"

namespace brett::render {
namespace {

// Lengths are in pixels. This is how far apart neighbouring fields lie.
constexpr double kStep = 40;
constexpr double kMargin = 24;
constexpr double kLineHeight = 20;
constexpr double kLetterWidth = 7.5;
constexpr double kStartSize = 1.7;

constexpr const char* kPaper = "#f6f3ea";
constexpr const char* kInk = "#1d2421";
constexpr const char* kFaintInk = "#5c655f";
constexpr const char* kTrackPaint = "#c9c2ad";
constexpr const char* kLastMovePaint = "#f08c00";
constexpr const char* kBestPaint = "#1a5fb4";
constexpr const char* kPlayedPaint = "#b3261e";

std::string Label(double x, double y, double size, absl::string_view paint,
                  absl::string_view text) {
  return absl::StrFormat(R"(<text x="%g" y="%g" font-size="%g" fill="%s">%s</text>)", x,
                         y + 0.35 * size, size, paint, Escaped(text));
}

std::string InitialOf(const std::string& colour) {
  return absl::AsciiStrToUpper(colour.substr(0, 1));
}

const char* InkOn(const std::string& colour) {
  return colour == "white" || colour == "yellow" ? kInk : "#fff";
}

std::string DrawPiece(const std::string& colour, bool is_hat, double rise) {
  const std::string shape =
      is_hat
          ? absl::StrFormat(R"(path d="M-16 %gq16 11 32 0l-6-3l-7-22q-3-6-6 0l-7 22z")", 11 - rise)
          : absl::StrFormat(R"(circle cy="%g" r="16.5")", 0 - rise);
  return absl::StrFormat(R"(<%s class="piece" data-colour="%s" fill="%s" stroke="%s"/>)", shape,
                         Escaped(colour), PaintOf(colour), kInk);
}

// The top piece stands highest, and the rims of those under it show. A hat bears its colour's
// letter, for those who cannot tell the colours apart.
std::string DrawPile(const v1::Pile& pile, bool is_hat) {
  const int height = pile.colours_size();
  const double step = std::min(5.0, 24.0 / height);
  std::string svg;
  for (int level = 0; level < height; ++level)
    svg += DrawPiece(pile.colours(height - 1 - level), is_hat, step * level);
  const double rise = step * (height - 1);
  if (is_hat) svg += Label(0, 5 - rise, 13, InkOn(pile.colours(0)), InitialOf(pile.colours(0)));
  if (height == 1) return svg;
  absl::StrAppendFormat(&svg, R"(<circle cx="14" cy="%g" r="8" fill="%s"/>)", -10 - rise, kInk);
  return svg + Label(14, -10 - rise, 11, "#fff", absl::StrCat(height));
}

}  // namespace

std::string PaintOf(const std::string& colour) {
  static const std::map<std::string, std::string> paints = {
      {"black", "#151515"}, {"white", "#fafafa"}, {"red", "#d23b30"},
      {"green", "#23864a"}, {"blue", "#2f6fd0"},  {"yellow", "#e6b400"}};
  return paints.contains(colour) ? paints.at(colour) : "#777";
}

BoardPicture::BoardPicture(const v1::Board& board)
    : is_grid_(board.traits().board_style() == v1::BOARD_STYLE_GRID),
      edges_(board.edges().begin(), board.edges().end()) {
  for (const v1::Field& field : board.fields())
    places_[field.name()] = {kStep * field.x(), kStep * field.y()};
  for (const v1::Zone& zone : board.zones()) {
    if (zone.colour().empty() && zone.kind() != "closed") continue;
    for (const std::string& field : zone.fields()) {
      places_[field].zone_kind = zone.kind();
      places_[field].zone_colour = zone.colour();
    }
  }
  MakeRoomForStarts();
  const Place& any = PlaceOf(board.fields().empty() ? "" : board.fields(0).name());
  left_ = right_ = any.x;
  top_ = bottom_ = any.y;
  for (const auto& [name, place] : places_) {
    const double reach = kStep * place.size / 2 + (is_grid_ ? 0 : 8);
    left_ = std::min(left_, place.x - reach);
    right_ = std::max(right_, place.x + reach);
    top_ = std::min(top_, place.y - reach);
    bottom_ = std::max(bottom_, place.y + reach);
  }
}

// A start holds all of a colour's pieces, so one at a dead end grows, away from its neighbour.
void BoardPicture::MakeRoomForStarts() {
  std::map<std::string, std::vector<Place>> neighbours;
  for (const v1::Edge& edge : edges_) {
    neighbours[edge.from_field()].push_back(PlaceOf(edge.to_field()));
    neighbours[edge.to_field()].push_back(PlaceOf(edge.from_field()));
  }
  for (auto& [name, place] : places_) {
    if ((place.zone_kind != "start" && place.zone_kind != "closed") || neighbours[name].size() != 1)
      continue;
    place.x += (place.x - neighbours[name][0].x) / 2;
    place.y += (place.y - neighbours[name][0].y) / 2;
    place.size = kStartSize;
  }
}

const BoardPicture::Place& BoardPicture::PlaceOf(const std::string& field) const {
  static const Place nowhere;
  const auto place = places_.find(field);
  return place != places_.end() ? place->second : nowhere;
}

std::string BoardPicture::TransformOf(const std::string& field) const {
  const Place& place = PlaceOf(field);
  return absl::StrFormat("translate(%g %g)%s", place.x, place.y,
                         place.size == 1 ? "" : absl::StrFormat(" scale(%g)", place.size));
}

std::string BoardPicture::DrawField(const std::string& name, const Place& place) const {
  const std::string paint = place.zone_colour.empty() ? kTrackPaint : PaintOf(place.zone_colour);
  std::string shape;
  if (is_grid_) {
    shape = R"(<rect x="-20" y="-20" width="40" height="40" fill="#2b7d50" stroke="#174d2f"/>)";
  } else if (place.zone_kind.empty()) {
    shape = absl::StrFormat(R"(<circle r="13" fill="#fff" stroke="%s" stroke-width="2"/>)", paint);
  } else {
    // Its form tells a free zone from a start, and its letter whose it is.
    const char* const form =
        place.zone_kind == "free" ? R"(path d="M0-21L21 0L0 21L-21 0z")" : R"(circle r="20")";
    shape = absl::StrFormat(
        R"(<%s fill="%s"/><%s fill="%s" fill-opacity=".25" stroke="%s" stroke-width="1.5"/>)", form,
        kPaper, form, paint, paint);
    if (place.zone_kind == "free")
      shape += Label(0, 0, 13, kFaintInk, InitialOf(place.zone_colour));
  }
  return absl::StrFormat(R"(<g transform="%s"><title>%s</title>%s</g>)", TransformOf(name),
                         Escaped(name), shape);
}

// A column or row is labelled if the names of all its fields agree.
std::string BoardPicture::DrawCoordinates() const {
  std::map<double, std::string> columns;
  std::map<double, std::string> rows;
  for (const auto& [name, place] : places_) {
    const auto [column, row] = LabelsOf(name);
    if (columns.try_emplace(place.x, column).first->second != column) columns[place.x] = "";
    if (rows.try_emplace(place.y, row).first->second != row) rows[place.y] = "";
  }
  const double size = is_grid_ ? 13 : 15;
  std::string svg;
  for (const auto& [x, label] : columns)
    svg += Label(x, top_ - kMargin / 2, size, kFaintInk, label);
  for (const auto& [y, label] : rows) svg += Label(left_ - kMargin / 2, y, size, kFaintInk, label);
  return svg;
}

std::string BoardPicture::DrawPiles(const std::vector<v1::Pile>& piles) const {
  if (piles.size() == 1) return DrawPile(piles[0], !is_grid_);
  const auto count = static_cast<double>(piles.size());
  std::multimap<double, std::string> back_to_front;
  for (double turn = 0; const v1::Pile& pile : piles) {
    const double angle = 2 * std::numbers::pi * turn++ / count;
    const double y = 11 * std::sin(angle);
    back_to_front.emplace(
        y, absl::StrFormat(R"svg(<g transform="translate(%.1f %.1f) scale(%.2f)">%s</g>)svg",
                           -11 * std::cos(angle), y, std::min(0.72, 1.1 / std::sqrt(count)),
                           DrawPile(pile, !is_grid_)));
  }
  std::string svg;
  for (const auto& [y, pile] : back_to_front) svg += pile;
  return svg;
}

std::string BoardPicture::DrawRoute(const v1::LegalMove& move, const char* paint) const {
  if (move.from_field().empty()) return "";
  const Place& from = PlaceOf(move.from_field());
  std::string points = absl::StrFormat("%g,%g", from.x, from.y);
  for (const std::string& field : move.route())
    absl::StrAppendFormat(&points, " %g,%g", PlaceOf(field).x, PlaceOf(field).y);
  return absl::StrFormat(
      R"(<g stroke="%s" stroke-linejoin="round" opacity=".8"><polyline points="%s" fill="none")"
      R"( stroke-width="5"/><circle cx="%g" cy="%g" r="6" fill="%s"/></g>)",
      paint, points, from.x, from.y, paint);
}

std::string BoardPicture::DrawLastMove(const v1::LegalMove& move) const {
  if (move.to_field().empty()) return "";
  const Place& to = PlaceOf(move.to_field());
  return DrawRoute(move, kLastMovePaint) +
         absl::StrFormat(
             R"(<circle data-field="%s" cx="%g" cy="%g" r="%g" fill="none" stroke="%s" stroke-width="4"/>)",
             Escaped(move.to_field()), to.x, to.y, (is_grid_ ? 18 : 20) * to.size, kLastMovePaint);
}

// It stands aside if it shares its field with pieces, or with a note of another kind.
std::string BoardPicture::DrawNote(const Scene::Note& note, bool is_shared) const {
  using Kind = Scene::Note::Kind;
  const Place& to = PlaceOf(note.move.to_field());
  const bool is_best = note.kind == Kind::kBest || note.kind == Kind::kBestValue;
  std::string svg;
  if (note.kind == Kind::kPlayed || note.kind == Kind::kBest) {
    svg = absl::StrFormat(
        R"(<circle r="13" fill="%s" stroke="#fff" stroke-width="2"/>)"
        R"(<path d="%s" fill="none" stroke="#fff" stroke-width="3" stroke-linecap="round"/>)",
        is_best ? kBestPaint : kPlayedPaint,
        is_best ? "M-6 0l4 5l8-10" : "M-5-5l10 10m0-10l-10 10");
  } else {
    svg = absl::StrFormat(R"(<rect x="-19" y="-10" width="38" height="20" rx="6" %s/>)",
                          is_best ? absl::StrFormat(R"(fill="%s" stroke="#fff")", kBestPaint)
                                  : absl::StrFormat(R"(fill="#fff" stroke="%s")", kFaintInk)) +
          Label(0, 0, note.value.size() > 5 ? 8.5 : 11.5, is_best ? "#fff" : kInk, note.value);
  }
  const double shift = is_shared ? 14 : 0;
  return absl::StrFormat(
      R"svg(<g class="note" data-field="%s" transform="translate(%g %g)">%s</g>)svg",
      Escaped(note.move.to_field()), to.x + (note.kind == Kind::kPlayed ? -shift : shift),
      to.y + shift, svg);
}

std::string BoardPicture::Draw(const Scene& scene) const {
  std::string board;
  for (const v1::Edge& edge : edges_) {
    const Place& from = PlaceOf(edge.from_field());
    const Place& to = PlaceOf(edge.to_field());
    absl::StrAppendFormat(&board, "M%g %gL%g %g", from.x, from.y, to.x, to.y);
  }
  if (!board.empty())
    board = absl::StrFormat(R"(<path d="%s" stroke="%s" stroke-width="6"/>)", board, kTrackPaint);
  for (const auto& [name, place] : places_) board += DrawField(name, place);

  std::string routes;
  std::string notes;
  for (const Scene::Note& note : scene.notes | std::views::reverse) {
    if (note.move.to_field().empty()) continue;
    if (note.kind != Scene::Note::Kind::kValue)
      routes +=
          DrawRoute(note.move, note.kind == Scene::Note::Kind::kPlayed ? kPlayedPaint : kBestPaint);
    const std::string& field = note.move.to_field();
    const auto is_mark_here = [&](const Scene::Note& other) {
      return other.value.empty() && other.move.to_field() == field;
    };
    notes += DrawNote(note, std::ranges::count(scene.state.piles(), field, &v1::Pile::field) > 0 ||
                                std::ranges::count_if(scene.notes, is_mark_here) > 1);
  }

  // Row by row, so that a tower stands in front of what is behind it.
  std::map<std::pair<double, std::string>, std::vector<v1::Pile>> by_field;
  for (const auto& [name, place] : places_) by_field[{place.y, name}] = {};
  for (const v1::Pile& pile : scene.state.piles())
    by_field[{PlaceOf(pile.field()).y, pile.field()}].push_back(pile);
  std::string pieces;
  for (const auto& [field, piles] : by_field) {
    absl::StrAppendFormat(&pieces, R"(<g class="piles" data-field="%s" transform="%s">%s</g>)",
                          Escaped(field.second), TransformOf(field.second), DrawPiles(piles));
  }

  const double size = is_grid_ ? 1 : 1.25;  // Of the caption, since a track is shown smaller.
  const double width = right_ - left_ + 1.5 * kMargin;
  double y = bottom_;
  std::string caption;
  for (const std::string& line : scene.caption) {
    const double fit = width / (kLetterWidth * static_cast<double>(line.size() + 2));
    caption +=
        Label((left_ + right_) / 2, y += size * kLineHeight, 13 * std::min(size, fit), kInk, line);
  }
  const double height = y - top_ + (caption.empty() ? 1.5 : 1.7) * kMargin;
  const std::string frame = absl::StrFormat(R"(width="%g" height="%g")", width, height);
  return absl::StrCat(
      absl::StrFormat(
          R"(<svg xmlns="http://www.w3.org/2000/svg" class="board" %s viewBox="0 0 %g %g" role="img")"
          R"( font-family="sans-serif" font-weight="bold" text-anchor="middle"><title>%s</title>)"
          R"svg(<rect %s rx="8" fill="%s"/><g transform="translate(%g %g)">)svg",
          frame, width, height, Escaped(scene.title), frame, kPaper, kMargin - left_,
          kMargin - top_),
      "\n", board, "\n", DrawCoordinates(), "\n<g class=\"last-move\">",
      scene.last_move ? DrawLastMove(*scene.last_move) : "", "</g>", routes, "\n", pieces, "\n",
      notes, "\n<g font-weight=\"normal\">", caption, "</g></g></svg>\n");
}

}  // namespace brett::render
