#include "adapters/othello/nboard/personal_book.h"

#include <gtest/gtest.h>

namespace brett::nboard {
namespace {

TEST(PersonalBookTest, WhatTheEndOfAGameShowsFlowsBackUntilThereIsABetterChoice) {
  PersonalBook book("");
  const std::vector<PersonalBook::Lesson> game = {
      {"a", {.ceiling = -64, .scores = {{"b", 2}, {"other", -1}}}},
      {"b", {.ceiling = -64, .scores = {{"c", -2}}}},
      {"c", {.ceiling = -64, .scores = {{"end", -20}}}}};
  for (int count = 1; count <= 2; ++count) {
    ASSERT_TRUE(book.Learn(game).ok());
    const PersonalBook::Entry first = book.Find("a").value_or(PersonalBook::Entry());
    EXPECT_EQ(first.scores.at("b"), -20);
    EXPECT_EQ(first.Value(), -1);
    EXPECT_EQ(first.game_count, count);
  }
}

TEST(PersonalBookTest, ADeeperLessonReplacesAShallowerOneAndNotTheOtherWayRound) {
  PersonalBook book("");
  for (const int depth : {14, 20, 16}) {
    ASSERT_TRUE(book.Learn({{"a", {.depth = depth, .scores = {{"b", depth}}}}}).ok());
  }
  EXPECT_EQ(book.Find("a").value_or(PersonalBook::Entry()).Value(), 20);
}

}  // namespace
}  // namespace brett::nboard
