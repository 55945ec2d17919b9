// The person's keyboard and screen, or the pipes that stand in for them.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace brett::play {

// Only one may exist, since libedit's state is global.
class Terminal {
 public:
  Terminal();

  bool has_colour() const { return has_colour_; }

  // With editing, history, and Tab for `completions`. None once the input has ended or the output
  // is closed.
  std::optional<std::string> ReadLine(const std::string& prompt,
                                      std::vector<std::string> completions) const;

 private:
  const bool is_interactive_;
  const bool has_colour_;
};

// With a newline.
void Say(const std::string& text);

// Other people's text with nothing in it that a terminal would obey.
std::string Harmless(const std::string& utf8);

}  // namespace brett::play
