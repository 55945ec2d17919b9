// A program made of subcommands, with Brett's exit statuses.
#pragma once

#include <CLI/CLI.hpp>
#include <cctype>
#include <functional>
#include <iostream>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "base/text.h"

namespace brett {

// Leaves ranges and exclusions to the error messages, and puts a default after the description.
class HelpFormat final : public CLI::Formatter {
 public:
  std::string make_option_opts(const CLI::Option* option) const override {
    const std::string type = option->get_type_name();
    if (option->get_positional() || option->get_expected_max() == 0) return "";
    const size_t choices = type.find('{');
    return " " +
           (choices != std::string::npos ? type.substr(choices) : type.substr(0, type.find(':')));
  }

  std::string make_option_desc(const CLI::Option* option) const override {
    const std::string value = option->get_default_str();
    const bool is_worth_telling = option->get_expected_max() > 0 && !value.empty() &&
                                  value != "0" && value != "[]" && !option->get_required();
    const std::string variable = option->get_envname();
    return option->get_description() + (option->get_required() ? " [required]" : "") +
           (is_worth_telling ? " [" + value + "]" : "") +
           (variable.empty() ? "" : " [$" + variable + "]");
  }
};

class CommandLine {
 public:
  using Action = std::function<absl::Status()>;

  // Tells an operand that begins with a dash from an option.
  using IsOperand = bool (*)(absl::string_view argument);

  // Lets `declare` add the subcommands, and runs the one asked for. Returns 0, 1 for bad input or
  // failure, or 2 for bad usage.
  static int Run(const std::string& name, const std::string& description, int argc, char** argv,
                 const std::function<void(CommandLine&)>& declare, IsOperand is_operand = nullptr) {
    CommandLine line(name, description);
    declare(line);
    line.ReadNumbersStrictly();
    if (argc > 1 && argv[1][0] != '-' && !line.Knows(argv[1])) {
      std::cerr << name << ": " << Quote(argv[1]) << " is no command\n\n" << line.app_.help();
      return 2;
    }
    try {
      line.app_.parse(ArgumentsLastFirst(argc, argv, is_operand));
    } catch (const CLI::ParseError& error) {
      return line.app_.exit(error) == 0 ? 0 : 2;
    }
    if (!line.chosen_) {
      std::cerr << line.app_.help();
      return 2;
    }
    const absl::Status status = line.chosen_();
    if (status.ok()) return 0;
    std::cerr << name << ": " << status.message() << "\n";
    return absl::IsOutOfRange(status) ? 2 : 1;
  }

  // For an action to return if it finds bad usage that the parser could not.
  static absl::Status BadUsage(const std::string& message) {
    return absl::OutOfRangeError(message);
  }

  // Returns the subcommand, for the caller to add options to. It may stand under another.
  CLI::App& Add(const std::string& name, const std::string& description, Action action,
                CLI::App* parent = nullptr) {
    CLI::App& command = *(parent != nullptr ? parent : &app_)->add_subcommand(name, description);
    // The innermost subcommand is called back first.
    return *command.callback([this, run = std::move(action)] {
      if (!chosen_) chosen_ = run;
    });
  }

  // An option that stands in for a subcommand, such as --version.
  void AddFlag(const std::string& name, const std::string& description, Action action) {
    app_.add_flag_callback(
        name, [this, run = std::move(action)] { chosen_ = run; }, description);
  }

 private:
  CommandLine(const std::string& name, const std::string& description) : app_(description, name) {
    app_.formatter(std::make_shared<HelpFormat>());
    app_.require_subcommand(0, 1);
    app_.option_defaults()->always_capture_default();
  }

  bool Knows(const std::string& command) {
    return !app_.get_subcommands([&](CLI::App* each) { return each->check_name(command); }).empty();
  }

  // CLI11 would read "010" as octal, and "" as if the option were left out.
  void ReadNumbersStrictly() {
    const auto tidy = [](std::string& text) -> std::string {
      while (text.size() > 1 && text[0] == '0' && std::isdigit(text[1]) != 0) text.erase(0, 1);
      return text.empty() ? "needs a number" : "";
    };
    for (CLI::App* command : app_.get_subcommands({})) {
      for (CLI::Option* option : command->get_options()) {
        const std::string type = option->get_type_name();
        if (type.starts_with("INT") || type.starts_with("UINT") ||
            type.find("FLOAT") != std::string::npos)
          option->transform(CLI::Validator(tidy, ""));
      }
    }
  }

  // In the order that CLI11 wants. A space in front keeps an operand from passing for an option.
  static std::vector<std::string> ArgumentsLastFirst(int argc, char** argv, IsOperand is_operand) {
    std::vector<std::string> arguments;
    for (int i = argc - 1; i > 0; --i) {
      arguments.push_back((is_operand != nullptr && is_operand(argv[i]) ? " " : "") +
                          std::string(argv[i]));
    }
    return arguments;
  }

  CLI::App app_;
  Action chosen_;
};

}  // namespace brett
