#include <memory>

#include "adapters/cli/commands.h"
#include "adapters/cli/flags.h"
#include "adapters/cli/subcommands.h"
#include "adapters/gtp/engine.h"
#include "adapters/othello/cassio/engine.h"
#include "adapters/othello/nboard/engine.h"
#include "adapters/web/origins.h"
#include "adapters/web/server.h"
#include "base/status.h"

namespace brett::cli {
namespace {

void AddServe(CommandLine& line) {
  const auto options = std::make_shared<ServeOptions>();
  const auto config_file = std::make_shared<std::string>();
  const auto parsed = std::make_shared<CLI::App*>();
  CLI::App& command = line.Add("serve", "Run the gRPC daemon", [=] {
    if ((*parsed)->count("--config") > 0)
      BRETT_RETURN_IF_ERROR(ApplyConfigFile(**parsed, *config_file));
    BRETT_RETURN_IF_ERROR(CheckAccessFlags(options->daemon.access));
    return options->daemon.listen.empty() ? CommandLine::BadUsage("--listen needs HOST:PORT")
                                          : Serve(*options);
  });
  *parsed = &command;
  DaemonOptions& daemon = options->daemon;
  command
      .add_option("--config", *config_file, "Lines of NAME = VALUE for the options not given here")
      ->type_name("FILE");
  command
      .add_option("--listen", daemon.listen,
                  "HOST:PORT or unix:PATH, once for each; port 0 picks a free one")
      ->allow_extra_args(false)
      ->default_str(daemon.listen.front());
  AddStoreFlag(command, daemon);
  AddTimeSpan(command, "--expire", daemon.expiry_seconds,
              "Delete games unchanged for this long, such as 90d")
      ->default_str("never");
  command.add_option("--metrics", daemon.metrics_address, "HOST:PORT for /metrics and /healthz");
  command
      .add_option("--log-level", daemon.log_level,
                  "Of the JSON lines on standard error; debug has each call")
      ->check(CLI::IsMember({"debug", "info", "warning", "error", "off"}));
  AddTimeSpan(command, "--drain", options->drain_seconds,
              "Go on answering for this long after SIGTERM");
  AddEngineFlags(command, daemon);
  AddAccessFlags(command, daemon);
}

void AddWeb(CommandLine& line) {
  const auto options = std::make_shared<web::WebOptions>();
  DaemonOptions& daemon = options->client.host;
  daemon.log_level = "warning";
  CLI::App& command =
      line.Add("web", "Serve a board for the browser, and the API as HTTP and JSON", [options] {
        BRETT_RETURN_IF_ERROR(CheckAccessFlags(options->client.host.access));
        return web::RunServer(*options);
      });
  command.add_option("--listen", options->listen, "HOST:PORT; port 0 picks a free one");
  command.add_option("--host", options->host_names, "Another name under which browsers reach it")
      ->type_name("NAME")
      ->allow_extra_args(false)
      ->default_str("");
  command
      .add_option("--allow-origin", options->allowed_origins,
                  "A site whose pages may call it, such as https://club.example; once for each")
      ->type_name("ORIGIN")
      ->allow_extra_args(false)
      ->default_str("")
      ->transform([](const std::string& text) {
        absl::StatusOr<std::string> origin = web::ParseOrigin(text);
        if (!origin.ok()) throw CLI::ValidationError(std::string(origin.status().message()));
        return *std::move(origin);
      });
  AddStoreFlag(command, daemon);
  AddConnectionFlags(command, options->client);
  AddAccessFlags(command, daemon);
  command.get_option("--server")
      ->excludes("--store", "--tokens", "--max-rate", "--max-searches", "--max-search-time",
                 "--max-games");
}

void AddGtp(CommandLine& line) {
  const auto options = std::make_shared<client::ClientOptions>();
  const auto ponders = std::make_shared<bool>();
  CLI::App& command =
      line.Add("gtp", "Be a GTP engine for a GUI, on standard input and output", [=] {
        UseAllThreads(*options);
        return gtp::RunEngine(*options, *ponders);
      });
  command.add_flag("--ponder", *ponders, "Think on the opponent's time");
  AddClientFlags(command, *options);
}

void AddNBoard(CommandLine& line) {
  const auto options = std::make_shared<client::ClientOptions>();
  const auto book_file = std::make_shared<std::string>();
  CLI::App& command =
      line.Add("nboard", "Be an engine for NBoard, on standard input and output", [=] {
        UseAllThreads(*options);
        return nboard::RunEngine(*options, *book_file);
      });
  command.add_option("--book", *book_file, "A personal book, which `learn` grows");
  AddClientFlags(command, *options);
}

void AddCassio(CommandLine& line) {
  const auto options = std::make_shared<client::ClientOptions>();
  CLI::App& command =
      line.Add("cassio", "Be an engine for Cassio, on standard input and output", [options] {
        UseAllThreads(*options);
        return cassio::RunEngine(*options);
      });
  AddClientFlags(command, *options);
}

}  // namespace

void AddServingCommands(CommandLine& line) {
  AddWeb(line);
  AddServe(line);
  AddGtp(line);
  AddNBoard(line);
  AddCassio(line);
}

}  // namespace brett::cli
