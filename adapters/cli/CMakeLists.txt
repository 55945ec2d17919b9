brett_library(brett_cli
  SOURCES convert.cc game_filter.cc input.cc output.cc review.cc serve.cc side_by_side.cc suggest.cc
          ../othello/explore.cc ../review/figures.cc ../review/player_summaries.cc
          ../review/review_page.cc ../review/review_text.cc ../review/reviewed_game.cc
  PUBLIC brett_client brett_pictures)
