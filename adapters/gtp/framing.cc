#include "adapters/gtp/framing.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <climits>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/files.h"

namespace brett::gtp {

std::optional<Request> ParseRequest(absl::string_view line) {
  absl::ConsumePrefix(&line, "\ufeff");  // A script saved on Windows may begin with one.
  std::string text(line.substr(0, line.find('#')));
  std::erase_if(text, [](unsigned char byte) { return absl::ascii_iscntrl(byte) && byte != '\t'; });
  const std::vector<std::string> words =
      absl::StrSplit(text, absl::ByAnyChar(" \t"), absl::SkipEmpty());
  if (words.empty()) return std::nullopt;

  Request request;
  auto word = words.begin();
  constexpr size_t kLongestId = 20;
  if (word->size() <= kLongestId && std::ranges::all_of(*word, absl::ascii_isdigit)) {
    request.id = *word++;
  }
  if (word != words.end()) request.name = *word++;
  request.arguments.assign(word, words.end());
  return request;
}

std::string FormatReply(absl::string_view id, const Reply& reply) {
  const absl::string_view text = reply.ok() ? *reply : reply.status().message();
  return absl::StrCat(reply.ok() ? "=" : "?", id, text.empty() ? "" : " ", text, "\n\n");
}

absl::Status StandardError(absl::string_view wording, absl::string_view cause) {
  Log(absl::StrCat(wording, ": ", cause));
  return absl::InvalidArgumentError(wording);
}

void Log(absl::string_view line) {
  // A pipe that is ready takes this much without blocking.
  pollfd error = {.fd = STDERR_FILENO, .events = POLLOUT};
  if (poll(&error, 1, 0) == 1 && error.revents == POLLOUT) {
    WriteAll(STDERR_FILENO, absl::StrCat(line.substr(0, PIPE_BUF - 1), "\n"));
  }
}

}  // namespace brett::gtp
