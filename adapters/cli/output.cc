#include "adapters/cli/output.h"

#include <unistd.h>

#include "adapters/client/client.h"
#include "adapters/session/console.h"
#include "base/files.h"

namespace brett::cli {

absl::Status OutputIsGone() { return absl::UnavailableError("standard output takes no more"); }

absl::Status PrintResult(const std::string& text) {
  return WriteAll(STDOUT_FILENO, text) ? absl::OkStatus() : OutputIsGone();
}

std::string JsonLine(const google::protobuf::Message& message) {
  return client::JsonOf(message) + "\n";
}

absl::Status WhileOutputIsOpen(const std::function<absl::Status(const std::stop_token&)>& work) {
  absl::Status status;
  session::Console(/*reads_input=*/false)
      .RunWatched([&](const std::stop_token& stop) { status = work(stop); }, [] { return false; });
  return status;
}

}  // namespace brett::cli
