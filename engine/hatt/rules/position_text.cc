#include "engine/hatt/rules/position_text.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"
#include "engine/hatt/rules/moves.h"

namespace brett::hatt {
namespace {

constexpr int kMaxQuietCount = 1'000'000;

char LetterOf(int colour) { return kColourNames[colour][0]; }

absl::StatusOr<int> ColourInPlay(const Setup& setup, absl::string_view name) {
  const std::optional<int> colour = FindColour(name);
  if (!colour) return Invalid(Quote(name), " is no colour; use r, g, b or y");
  if (!Has(setup.colours, *colour)) return Invalid(kColourNames[*colour], " is not playing");
  return *colour;
}

// `all` counts the hats placed so far.
absl::Status PlacePile(const Setup& setup, Field field, absl::string_view text, Hats& all,
                       Position& position) {
  BRETT_ASSIGN_OR_RETURN(const ParsedPile pile, ParsePile(text));
  all += pile.under;
  all += Hats::One(pile.top);
  for (int colour = 0; colour < kColourCount; ++colour) {
    const absl::string_view name = kColourNames[colour];
    if (all.Of(colour) > 0 && !Has(setup.colours, colour)) return Invalid(name, " is not playing");
    if (all.Of(colour) > setup.hats) return Invalid(name, " has more than ", setup.hats, " hats");
    if (setup.StartOf(colour) == field && (pile.top != colour || pile.under != Hats())) {
      return Invalid(setup.board->plan().NameOf(field), " is ", name,
                     "'s start field, which holds only lone ", name, " hats");
    }
  }
  position.stacks[pile.top].Add(field, pile.under);
  return absl::OkStatus();
}

absl::Status ReadPiles(const Setup& setup, absl::string_view text, Position& position) {
  Hats all;
  for (const absl::string_view entry : absl::StrSplit(text, '/', absl::SkipEmpty())) {
    const std::vector<absl::string_view> parts = absl::StrSplit(entry, ':');
    if (parts.size() != 2) return Invalid(Quote(entry), " is not FIELD:PILE,PILE");
    const std::optional<Field> field = setup.board->plan().Find(parts[0]);
    if (!field) return Invalid("unknown field ", Quote(parts[0]));
    for (const absl::string_view pile : absl::StrSplit(parts[1], ',')) {
      BRETT_RETURN_IF_ERROR(PlacePile(setup, *field, pile, all, position));
    }
  }
  return absl::OkStatus();
}

absl::Status ReadLap(const Setup& setup, absl::string_view text, Position& position) {
  if (!setup.lap || setup.hats == 1) return Invalid("these rules allow no lap");
  const std::vector<Field>& circle = setup.board->plan().circle;
  int steps = 0;
  if (text.size() < 3 || (text[1] != '+' && text[1] != '-') ||
      !absl::SimpleAtoi(text.substr(2), &steps) || steps < 1 || steps >= std::ssize(circle)) {
    return Invalid("the lap ", Quote(text), " is not a colour, + or -, and 1 to ",
                   circle.size() - 1, " steps");
  }
  BRETT_ASSIGN_OR_RETURN(const int colour, ColourInPlay(setup, text.substr(0, 1)));
  const absl::string_view name = kColourNames[colour];
  if (position.laps[colour].direction != 0) return Invalid(name, " runs two laps");
  if (position.stacks[colour].size() != 1) return Invalid(name, "'s lap needs exactly one pile");
  if (std::ranges::count(circle, position.stacks[colour][0].field) == 0) {
    return Invalid(name, "'s runner is off the circle");
  }
  position.laps[colour] = {static_cast<int8_t>(text[1] == '+' ? 1 : -1),
                           static_cast<uint8_t>(steps)};
  return absl::OkStatus();
}

absl::Status ReadResigned(const Setup& setup, absl::string_view letters, Position& position) {
  for (const char letter : letters) {
    BRETT_ASSIGN_OR_RETURN(const int colour, ColourInPlay(setup, {&letter, 1}));
    if (!AreOut(setup, position, Only(colour))) {
      return Invalid(kColourNames[colour], " has resigned but has hats in the game");
    }
    position.resigned |= Only(colour);
  }
  return absl::OkStatus();
}

bool KeepsOrderOfPlay(const Setup& setup, const Symmetry& symmetry) {
  const auto next = [&](int colour) {
    do {
      colour = (colour + 1) % kColourCount;
    } while (!Has(setup.colours, colour));
    return colour;
  };
  for (int colour = 0; colour < kColourCount; ++colour) {
    if (!Has(setup.colours, colour)) continue;
    const int image = symmetry.colours[colour];
    if (!Has(setup.colours, image) || symmetry.colours[next(colour)] != next(image)) return false;
  }
  return true;
}

Position ImageOf(const Position& position, const Symmetry& symmetry) {
  Position image = position;
  image.mover = symmetry.colours[position.mover];
  image.stacks = {};
  image.resigned = 0;
  for (int colour = 0; colour < kColourCount; ++colour) {
    if (Has(position.resigned, colour)) image.resigned |= Only(symmetry.colours[colour]);
    Lap& lap = image.laps[symmetry.colours[colour]] = position.laps[colour];
    if (symmetry.reverses_circle) lap.direction = static_cast<int8_t>(-lap.direction);
    for (const Stack& stack : position.stacks[colour]) {
      Hats under;
      for (int hat = 0; hat < kColourCount; ++hat) {
        for (int i = 0; i < stack.under.Of(hat); ++i) under += Hats::One(symmetry.colours[hat]);
      }
      image.stacks[symmetry.colours[colour]].Add(symmetry.fields[stack.field], under);
    }
  }
  return image;
}

}  // namespace

std::string PileText(int top, Hats under) {
  std::string text(1, LetterOf(top));
  for (int colour = 0; colour < kColourCount; ++colour)
    text.append(under.Of(colour), LetterOf(colour));
  return text;
}

absl::StatusOr<ParsedPile> ParsePile(absl::string_view text) {
  if (text.empty() || text.find_first_not_of("rgby") != absl::string_view::npos) {
    return Invalid("the pile ", Quote(text), " is not made of r, g, b and y");
  }
  ParsedPile pile = {.top = *FindColour(text.substr(0, 1))};
  for (size_t i = 1; i < text.size(); ++i) {
    const int colour = *FindColour(text.substr(i, 1));
    if (pile.under.Of(colour) == kMaxHats) {
      return Invalid(kColourNames[colour], " has more than ", kMaxHats, " hats");
    }
    pile.under += Hats::One(colour);
  }
  return pile;
}

std::string PositionText(const Setup& setup, const Position& position) {
  std::map<std::string, std::multiset<std::string>> piles;
  std::set<std::string> laps;
  std::string resigned;
  for (int colour = 0; colour < kColourCount; ++colour) {
    // Only a partner's share of the win depends on it.
    if (setup.teams && Has(position.resigned, colour)) resigned += LetterOf(colour);
    for (const Stack& stack : position.stacks[colour]) {
      piles[setup.board->plan().NameOf(stack.field)].insert(PileText(colour, stack.under));
    }
    if (const Lap& lap = position.laps[colour]; lap.direction != 0) {
      laps.insert(
          absl::StrCat(PileText(colour, {}), lap.direction > 0 ? "+" : "-", int{lap.steps}));
    }
  }
  const std::string fields = absl::StrJoin(piles, "/", [](std::string* out, const auto& field) {
    absl::StrAppend(out, field.first, ":", absl::StrJoin(field.second, ","));
  });
  return absl::StrCat(fields, " ", PileText(position.mover, {}), " ",
                      position.die == 0 ? "-" : std::to_string(position.die), " ", position.quiet,
                      " ", laps.empty() ? "-" : absl::StrJoin(laps, ","),
                      resigned.empty() ? "" : " ", resigned);
}

absl::StatusOr<Position> ParsePosition(const Setup& setup, absl::string_view text) {
  std::vector<std::string> parts =
      absl::StrSplit(absl::AsciiStrToLower(text), absl::ByAnyChar(" \t"), absl::SkipEmpty());
  if (parts.size() < 2 || parts.size() > 6) {
    return Invalid("write FIELD:PILE,PILE/... MOVER, and then perhaps DIE QUIET LAPS RESIGNED");
  }
  parts.resize(6, "-");
  Position position;
  BRETT_RETURN_IF_ERROR(ReadPiles(setup, parts[0], position));
  BRETT_ASSIGN_OR_RETURN(position.mover, ColourInPlay(setup, parts[1]));
  if (position.stacks[position.mover].empty()) {
    return Invalid(kColourNames[position.mover], " is to move but has no free hat");
  }
  if (parts[2] != "-") {
    const std::optional<int> face = ParseFace(parts[2]);
    if (!face) return Invalid("the die is ", Quote(parts[2]), "; use 1 to 6, or - before the roll");
    position.die = *face;
  }
  if (parts[3] != "-" && (!absl::SimpleAtoi(parts[3], &position.quiet) || position.quiet < 0 ||
                          position.quiet > kMaxQuietCount)) {
    return Invalid("the quiet count ", Quote(parts[3]), " is not from 0 to ", kMaxQuietCount);
  }
  if (parts[4] != "-") {
    for (const absl::string_view lap : absl::StrSplit(parts[4], ',')) {
      BRETT_RETURN_IF_ERROR(ReadLap(setup, lap, position));
    }
  }
  if (parts[5] != "-") {
    BRETT_RETURN_IF_ERROR(ReadResigned(setup, parts[5], position));
  }
  JudgeEnd(setup, position);
  if (position.IsOver()) position.die = 0;
  return position;
}

std::optional<int> ParseFace(absl::string_view text) {
  if (text.size() != 1 || text[0] < '1' || text[0] > '0' + kFaceCount) return std::nullopt;
  return text[0] - '0';
}

std::string CanonicalText(const Setup& setup, const Position& position) {
  std::set<std::string> texts;
  for (const Symmetry& symmetry : setup.board->symmetries()) {
    if (KeepsOrderOfPlay(setup, symmetry))
      texts.insert(PositionText(setup, ImageOf(position, symmetry)));
  }
  return *texts.begin();
}

}  // namespace brett::hatt
