
#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "adapters/othello/formats/formats.h"
#include "adapters/othello/formats/othello_text.h"
#include "adapters/records/details.h"
#include "adapters/records/variations.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::records {
namespace {

bool IsSgfMove(const Property& property) { return property.name == "B" || property.name == "W"; }
bool IsSgfSetUp(const Property& property) {
  return property.name == "AB" || property.name == "AW" || property.name == "AE";
}

bool IsLetterPair(absl::string_view point) {
  return point.size() == 2 && point[0] >= 'a' && point[0] <= 'h' && point[1] >= 'a' &&
         point[1] <= 'h';
}

absl::string_view ValueOf(std::span<const Property> properties, absl::string_view name) {
  const auto property = std::ranges::find(properties, name, &Property::name);
  return property != properties.end() ? absl::StripAsciiWhitespace(property->value) : "";
}

std::string SgfText(absl::string_view value) {
  std::string text;
  for (size_t i = 0; i < value.size(); ++i) {
    if (value[i] == '\\' && ++i < value.size() && value[i] == '\n') continue;
    if (i < value.size()) text += value[i];
  }
  return ReadName(text);
}

// GoGui counts rows from the bottom. From the usual start the first move tells, since none is legal
// both ways.
absl::StatusOr<bool> CountsFromBottom(std::span<const Property> properties) {
  const bool is_gogui = absl::StartsWithIgnoreCase(ValueOf(properties, "AP"), "gogui");
  const auto first = std::ranges::find_if(properties, [](const Property& property) {
    return IsSgfMove(property) || IsSgfSetUp(property);
  });
  if (first == properties.end() ||
      !IsLetterPair(absl::AsciiStrToLower(first->value.substr(0, 2)))) {
    return false;
  }
  if (IsSgfMove(*first))
    return absl::StrContains("df ce fd ec", absl::AsciiStrToLower(first->value));
  if (is_gogui || ValueOf(properties, "GM") == "2") return is_gogui;
  return Invalid(
      "without GM[2] or AP[GoGui], a set-up's rows may count from the top or the bottom");
}

std::string SquareOfPoint(absl::string_view text, bool from_bottom) {
  std::string point = absl::AsciiStrToLower(absl::StripAsciiWhitespace(text));
  if (point.empty() || point == "tt") return "pass";
  if (!IsLetterPair(point)) return ReadSquare(point);
  point[1] = static_cast<char>(from_bottom ? '8' - (point[1] - 'a') : '1' + (point[1] - 'a'));
  return point;
}

// The value is a point, or two corners of a rectangle.
absl::Status PlaceDiscs(const Property& property, bool from_bottom, std::string& squares) {
  const std::vector<absl::string_view> corners = absl::StrSplit(property.value, ':');
  const std::string from = SquareOfPoint(corners.front(), from_bottom);
  const std::string to = SquareOfPoint(corners.back(), from_bottom);
  if (!IsSquare(from) || !IsSquare(to)) {
    return Invalid(property.name, " names no square: ", Quote(property.value));
  }
  const char disc = property.name == "AB" ? 'X' : 'O';
  for (char row = std::min(from[1], to[1]); row <= std::max(from[1], to[1]); ++row) {
    for (char column = std::min(from[0], to[0]); column <= std::max(from[0], to[0]); ++column) {
      squares[(row - '1') * 8 + (column - 'a')] = property.name == "AE" ? '-' : disc;
    }
  }
  return absl::OkStatus();
}

absl::Status CheckSgfKind(std::span<const Property> properties) {
  const absl::string_view game = ValueOf(properties, "GM");
  const absl::string_view size = ValueOf(properties, "SZ");
  // GoGui calls every game Go.
  if (!game.empty() && game != "2" && (game != "1" || size != "8")) {
    return Invalid("GM is ", Quote(game), ", and Othello's is 2");
  }
  return size.empty() || size == "8:8" ? absl::OkStatus() : CheckBoardSize(size);
}

std::string SgfTag(absl::string_view name, const std::string& text) {
  if (text.empty()) return "";
  return absl::StrCat(name, "[", absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"]", "\\]"}}), "]\n");
}

std::string SgfPoint(int column, int row) {
  return {'[', static_cast<char>('a' + column), static_cast<char>('a' + row), ']'};
}

std::string SgfSetUp(const Record& record) {
  std::string text;
  for (const auto& [name, disc] : {std::pair("AB", 'X'), {"AW", 'O'}}) {
    std::string points;
    for (int square = 0; square < 64; ++square) {
      if (record.start[square] == disc) points += SgfPoint(square % 8, square / 8);
    }
    if (!points.empty()) absl::StrAppend(&text, name, points, "\n");
  }
  return text + (record.BlackBegins() ? "PL[B]\n" : "PL[W]\n");
}

// With all that branches from it.
std::string SgfLine(const std::vector<Line>& lines, size_t index) {
  const Line& line = lines[index];
  std::string text;
  int written = 0;
  for (size_t i = 0; i <= line.moves.size(); ++i) {
    if (line.forks.contains(i)) text += '(';
    if (i == line.moves.size() || line.moves[i] == "pass") continue;
    text += (line.first_ply + i) % 2 == 0 ? ";B" : ";W";
    text += SgfPoint(line.moves[i][0] - 'a', line.moves[i][1] - '1');
    if (++written % 12 == 0) text += '\n';
  }
  std::string branches;  // The latest fork closes first.
  for (const auto& [after, fork] : line.forks) {
    std::string closing = ")";
    for (const size_t branch : fork) absl::StrAppend(&closing, "\n(", SgfLine(lines, branch), ")");
    branches.insert(0, closing);
  }
  return text + branches;
}

}  // namespace

absl::Status ReadSgf(std::span<const Property> properties, Record& record) {
  BRETT_RETURN_IF_ERROR(CheckSgfKind(properties));
  BRETT_ASSIGN_OR_RETURN(const bool from_bottom, CountsFromBottom(properties));
  std::string squares;
  for (const Property& property : properties) {
    if (IsSgfMove(property)) {
      record.moves.push_back(SquareOfPoint(property.value, from_bottom));
      record.movers += absl::ascii_tolower(property.name[0]);
    } else if (IsSgfSetUp(property)) {
      if (!record.moves.empty())
        return Invalid("discs are set up after move ", record.moves.size());
      squares.resize(64, '-');
      BRETT_RETURN_IF_ERROR(PlaceDiscs(property, from_bottom, squares));
    }
  }
  const absl::string_view player = ValueOf(properties, "PL");
  if (!squares.empty() || !player.empty()) {
    const bool white_begins =
        absl::StartsWithIgnoreCase(player.empty() ? record.movers : player, "w");
    record.start =
        StartText(squares.empty() ? kUsualStart.substr(0, 64) : squares, white_begins ? 'O' : 'X');
  }
  if (const absl::string_view fen = ValueOf(properties, "IP"); !fen.empty()) {
    BRETT_ASSIGN_OR_RETURN(record.start, ReadFen(fen, /*is_playstrategys=*/true));
  }
  record.names = {{"black", SgfText(ValueOf(properties, "PB"))},
                  {"white", SgfText(ValueOf(properties, "PW"))}};
  record.event = SgfText(ValueOf(properties, "EV"));
  record.site = SgfText(ValueOf(properties, "PC"));
  record.date = ReadDate(SgfText(ValueOf(properties, "DT")));
  record.result = ReadResult(ValueOf(properties, "RE"));
  return absl::OkStatus();
}

void AddSgfVariations(std::span<const Property> properties, std::vector<Variation> variations,
                      Record& record) {
  const bool from_bottom = CountsFromBottom(properties).value_or(false);
  for (Variation& variation : variations) {
    for (std::string& move : variation.moves) move = SquareOfPoint(move, from_bottom);
  }
  record.variations = std::move(variations);
}

std::string ToSgf(const Record& record) {
  std::string text = absl::StrCat(
      "(;GM[2]FF[4]CA[UTF-8]AP[Brett]SZ[8]\n", SgfTag("EV", record.event),
      SgfTag("PC", record.site), SgfTag("DT", DayText(record.date, '-')),
      SgfTag("PB", record.NameOf("black")), SgfTag("PW", record.NameOf("white")),
      SgfTag("RE", ResultText(record.result)), record.start.empty() ? "" : SgfSetUp(record));
  // Every branch must begin with a node.
  return text + absl::StrReplaceAll(SgfLine(LinesOf(record), 0), {{"((", "(;("}, {"()", "(;)"}}) +
         ")";
}

}  // namespace brett::records
