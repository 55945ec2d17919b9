#include "adapters/play/terminal.h"

#include <editline/readline.h>
#include <unistd.h>

#include <clocale>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <memory>

#include "absl/strings/string_view.h"

namespace brett::play {
namespace {

std::vector<std::string>& Completions() {
  static std::vector<std::string> words;
  return words;
}

// libedit asks until it gets null, and frees what it gets.
char* NextCompletion(const char* typed, int earlier_count) {
  for (const std::string& word : Completions()) {
    if (word.starts_with(typed) && earlier_count-- == 0) return strdup(word.c_str());
  }
  return nullptr;
}

bool WantsColour() {
  const auto variable = [](const char* name) {
    return absl::NullSafeStringView(std::getenv(name));
  };
  return isatty(STDOUT_FILENO) != 0 && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
}

}  // namespace

Terminal::Terminal()
    : is_interactive_(isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0),
      has_colour_(WantsColour()) {
  std::setlocale(LC_CTYPE, "");
  rl_completion_entry_function = NextCompletion;
}

std::optional<std::string> Terminal::ReadLine(const std::string& prompt,
                                              std::vector<std::string> completions) const {
  if (!is_interactive_) {
    std::string line;
    if (!std::cout || !std::getline(std::cin, line)) return std::nullopt;
    Say(prompt + Harmless(line.substr(0, line.find('\r'))));
    return line;
  }
  Completions() = std::move(completions);
  // At the prompt, Ctrl-C interrupts the reading, and so ends the input as Ctrl-D does.
  struct sigaction interrupt = {};
  struct sigaction usual = {};
  interrupt.sa_handler = [](int /*signal*/) {};
  sigaction(SIGINT, &interrupt, &usual);
  const std::unique_ptr<char, decltype(&std::free)> line(readline(prompt.c_str()), std::free);
  sigaction(SIGINT, &usual, nullptr);
  if (!line) {
    Say("");
    return std::nullopt;
  }
  if (*line != '\0') add_history(line.get());
  return line.get();
}

void Say(const std::string& text) { std::cout << text << "\n" << std::flush; }

std::string Harmless(const std::string& utf8) {
  std::string text;
  for (const char letter : utf8) {
    const auto byte = static_cast<unsigned char>(letter);
    // U+0080 to U+009F are controls too.
    const bool is_high_control = byte >= 0x80 && byte < 0xa0 && text.ends_with('\xc2');
    if (is_high_control) text.pop_back();
    text += byte < ' ' || byte == 0x7f || is_high_control ? '?' : letter;
  }
  return text;
}

}  // namespace brett::play
