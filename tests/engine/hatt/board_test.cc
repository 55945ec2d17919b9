#include "engine/hatt/rules/board.h"

#include <gtest/gtest.h>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "engine/hatt/embedded.h"
#include "tests/support/status.h"

namespace brett::hatt {
namespace {

std::string StandardWith(absl::string_view old_text, absl::string_view new_text) {
  return absl::StrReplaceAll(StandardBoardFile(), {{old_text, new_text}});
}

TEST(BoardTest, TheStandardBoardHasItsFieldsAndSymmetries) {
  const Board& board = *Board::Standard();
  EXPECT_EQ(board.field_count(), 81);
  EXPECT_EQ(board.plan().circle.size(), 52);
  EXPECT_EQ(board.symmetries().size(), 8);
  EXPECT_EQ(Board::Parse(StandardWith("f2 m2 j5", "f2 j5")).value()->symmetries().size(), 1);
}

TEST(BoardTest, AFileReadsAlikeHoweverItWasSaved) {
  for (const std::string& file :
       {"\xef\xbb\xbf" + StandardWith("\n", " \r\n"), StandardWith(" ", "\t"),
        StandardWith("version 1", ""), absl::AsciiStrToUpper(StandardBoardFile()),
        "start red j1\n" + StandardWith("start red j1", "")}) {
    EXPECT_EQ(Board::Parse(file).value()->fingerprint(), Board::Standard()->fingerprint());
  }
}

TEST(BoardTest, ABrokenFileIsNamed) {
  const std::string standard(StandardBoardFile());
  std::string crowded = standard;
  for (const char* a : {"j7", "j8", "j9", "j10", "j11"}) {
    for (const char* b : {"g9", "h9", "k9", "l9", "j6"})
      absl::StrAppend(&crowded, "path ", a, " ", b, "\n");
  }
  const std::vector<std::pair<std::string, const char*>> cases = {
      {"", "at least two colours"},
      {StandardWith("version 1", "version 2"), "line 2: this Brett reads"},
      {StandardWith("version 1", "hello"), "line 2: \"hello\" is none of"},
      {StandardWith("zone red f2", "zone red f3"), "unknown field \"f3\""},
      {StandardWith("zone red f2", "zone pink f2"), "name a colour"},
      {StandardWith("zone red f2", "zone red j1"), "already a start"},
      {standard + "start red j2", "two start fields"},
      {standard + "field j1 0 0", "declared twice"},
      {standard + "field x1 0 nan", "X and Y"},
      {standard + "field x-1 0 0", "not a letter"},
      {standard + "path j1 j1", "joined to itself"},
      {standard + "circle j2", "passes j2 twice"},
      {standard + "circle j1", "the start field j1"},
      {standard + "field x1 0 0", "no way leads"},
      {"field a 0 0\nfield b 1 0\nfield c 2 0\npath a b c\nstart red a\nstart blue c",
       "no move with a 2"},
      {crowded, "more than 64 routes"},
      {std::string(70'000, '#'), "64 KiB"},
      {std::string("\x01\x02\x03"), "binary"},
  };
  for (const auto& [file, words] : cases)
    EXPECT_TRUE(IsRefused(Board::Parse(file), words)) << words;
}

}  // namespace
}  // namespace brett::hatt
