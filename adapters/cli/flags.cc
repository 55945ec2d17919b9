#include "adapters/cli/flags.h"

#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "base/plain_text.h"
#include "base/status.h"
#include "base/text.h"
#include "flags/command_line.h"
#include "serving/settings_file.h"

namespace brett::cli {
namespace {

// Unlike CLI::Range, this refuses "nan".
CLI::Validator UpTo(double most, const std::string& complaint) {
  return {[=](const std::string& text) -> std::string {
            const double number = std::strtod(text.c_str(), nullptr);
            return number >= 0 && number <= most ? "" : complaint;
          },
          ""};
}

CLI::Validator InSeconds() {
  const auto to_seconds = [](std::string& text) -> std::string {
    const std::optional<double> span = ParseSeconds(text);
    if (!span)
      return "give seconds, or a number and a unit, from 0 up, such as 250ms, 10m, 12h or 30d";
    text = absl::StrFormat("%.6f", *span);
    return "";
  };
  return {to_seconds, ""};
}

// An empty variable in a script must not switch a guard off.
CLI::Option* AddPath(CLI::App& command, const std::string& name, std::string& path,
                     const std::string& help) {
  return command.add_option(name, path, help)
      ->type_name("FILE")
      ->check([](const std::string& text) { return text.empty() ? "is empty" : ""; });
}

std::string Unquoted(absl::string_view value) {
  value = absl::StripAsciiWhitespace(value);
  const bool is_quoted = value.size() >= 2 && value.front() == value.back() &&
                         (value.front() == '"' || value.front() == '\'');
  return std::string(is_quoted ? value.substr(1, value.size() - 2) : value);
}

}  // namespace

void AddEngineFlags(CLI::App& command, DaemonOptions& options) {
  const char* const group = "Engine";
  command.add_option("--threads", options.thread_count, "CPU slots for searches")
      ->check(CLI::Range(1, 1024))
      ->default_str("all")
      ->group(group);
  command.add_option("--hash", options.hash_megabytes, "Size of a search's table, in MB")
      ->check(CLI::Range(1, 65536))
      ->group(group);
  command.add_option("--weights", options.weights_files, "Weights file from brett-lab")
      ->type_name("FILE")
      ->allow_extra_args(false)
      ->default_str("")
      ->group(group);
}

void AddConnectionFlags(CLI::App& command, client::ClientOptions& options) {
  AddEngineFlags(command, options.host);
  const char* const group = "A daemon elsewhere";
  client::Credentials& credentials = options.credentials;
  command
      .add_option("--server", options.server,
                  "HOST:PORT or unix:PATH; without it, a daemon runs here")
      ->excludes("--weights")
      ->group(group);
  command.add_option("--token", credentials.token, "The token's secret")
      ->envname("BRETT_TOKEN")
      ->group(group);
  AddPath(command, "--token-file", credentials.token_file, "A file that holds the secret")
      ->group(group);
  command.add_flag("--tls", credentials.uses_tls, "Use TLS, and trust the system's CAs")
      ->group(group);
  AddPath(command, "--ca", credentials.ca_file, "Use TLS, and trust this CA")->group(group);
  AddPath(command, "--cert", credentials.certificate_file, "Your certificate, for mutual TLS")
      ->group(group);
  AddPath(command, "--key", credentials.key_file, "Its private key")->group(group);
}

void AddClientFlags(CLI::App& command, client::ClientOptions& options) {
  const char* const group = "Search";
  client::SearchOptions& search = options.search;
  command.add_option("--game", options.rules, "Rules as one word, such as hatt:players=2,sweep");
  command
      .add_option("--level", search.level,
                  "1 to 10, or a baseline such as random; full strength if left out")
      ->group(group);
  command.add_option("--depth", search.depth, "Plies to look ahead")
      ->check(CLI::Range(1, 128))
      ->default_str("")
      ->group(group);
  command.add_option("--nodes", search.node_count, "Positions to visit")
      ->check(CLI::Range(int64_t{1}, int64_t{1'000'000'000'000'000}))
      ->default_str("")
      ->group(group);
  command.add_option("--time", search.seconds, "Time for each move; a second if no limit is given")
      ->type_name("TIME")
      ->transform(InSeconds())
      ->check(UpTo(30 * 24 * 60 * 60, "must be from 0 to 30 days"))
      ->group(group);
  command.add_option("--seed", search.seed, "Makes a search without a time limit repeatable")
      ->group(group);
  command.add_flag("--no-book", search.no_book, "Take no move from an opening book")->group(group);
  AddConnectionFlags(command, options);
}

void UseAllThreads(client::ClientOptions& options) {
  if (options.search.seed && options.host.thread_count == 0) return;
  options.search.thread_count = SlotCount(options.host);
}

CLI::Option* AddStoreFlag(CLI::App& command, DaemonOptions& options) {
  options.store = kUsersOwnStore;
  return AddPath(command, "--store", options.store,
                 "Where games are kept: an SQLite file, memory, or postgresql://...")
      ->type_name("PLACE")
      ->default_str("~/.local/state/brett/games.db");
}

void AddAccessFlags(CLI::App& command, DaemonOptions& options) {
  const char* group = "Access";
  AccessOptions& access = options.access;
  AddPath(command, "--tls-cert", access.certificate_file, "Serve TLS with this certificate chain")
      ->group(group);
  AddPath(command, "--tls-key", access.key_file, "Its private key")->group(group);
  AddPath(command, "--tls-client-ca", access.client_ca_file, "Demand a certificate from this CA")
      ->group(group);
  AddPath(command, "--tokens", access.tokens_file, "Lines of NAME SECRET; read again on SIGHUP")
      ->group(group);
  command
      .add_flag("--insecure", access.is_insecure, "Listen beyond loopback without TLS and tokens")
      ->group(group);

  group = "Limits for each token (0 for none)";
  const CLI::Validator count = UpTo(1e9, "must be from 0 to a billion");
  Quota& quota = options.quota;
  command.add_option("--max-rate", quota.calls_per_second, "Calls a second")
      ->check(count)
      ->group(group);
  command.add_option("--max-searches", quota.search_count, "Searches at once")
      ->check(count)
      ->group(group);
  AddTimeSpan(command, "--max-search-time", quota.search_seconds, "Time for one search or review")
      ->group(group);
  command.add_option("--max-games", quota.game_count, "Stored games and series")
      ->check(count)
      ->group(group);
}

absl::Status CheckAccessFlags(const AccessOptions& access) {
  if (access.certificate_file.empty() != access.key_file.empty()) {
    return CommandLine::BadUsage("--tls-cert and --tls-key go together");
  }
  if (access.HasTls() || access.client_ca_file.empty()) return absl::OkStatus();
  return CommandLine::BadUsage("--tls-client-ca needs --tls-cert and --tls-key");
}

CLI::Option* AddTimeSpan(CLI::App& command, const std::string& name, double& seconds,
                         const std::string& help) {
  return command.add_option(name, seconds, help)->type_name("TIME")->transform(InSeconds());
}

absl::Status ApplyConfigFile(CLI::App& command, const std::string& path) {
  std::set<const CLI::Option*> from_file;
  return ReadSettingsFile(path, [&](absl::string_view line) -> absl::Status {
    const size_t equals = line.find('=');
    const std::string name = absl::StrReplaceAll(
        absl::AsciiStrToLower(PlainPunctuation(absl::StripAsciiWhitespace(line.substr(0, equals)))),
        {{"_", "-"}});
    // What is no name may be a secret.
    if (name.empty() ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") != std::string::npos) {
      return Invalid("write NAME = VALUE");
    }
    CLI::Option* const option =
        command.get_option_no_throw(name.starts_with("--") ? name : "--" + name);
    if (option == nullptr || option->get_name() == "--config" || option == command.get_help_ptr()) {
      return Invalid(Quote(name), " is no option of `brett ", command.get_name(), "`");
    }
    const bool is_flag = option->get_expected_max() == 0;
    if (equals == absl::string_view::npos && !is_flag) return Invalid("write ", name, " = VALUE");
    const bool is_repeat = from_file.contains(option);
    if (option->count() > 0 && !is_repeat) return absl::OkStatus();
    if (is_repeat && option->get_expected_max() <= 1) return Invalid(name, " is set twice");
    from_file.insert(option);
    try {
      option->add_result(equals == absl::string_view::npos ? "true"
                                                           : Unquoted(line.substr(equals + 1)));
      option->run_callback();
    } catch (const CLI::Error& error) {
      return Invalid(Printable(error.what()));
    }
    return absl::OkStatus();
  });
}

}  // namespace brett::cli
