#include "adapters/records/pages.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "adapters/records/reader.h"
#include "base/status.h"

namespace brett::records {
namespace {

// Where a line begins among bytes that are not yet decoded.
size_t OffsetOfLine(absl::string_view bytes, size_t line_number) {
  const bool is_little = absl::StartsWith(bytes, "\xff\xfe");
  const bool is_big = absl::StartsWith(bytes, "\xfe\xff");
  const size_t width = is_little || is_big ? 2 : 1;
  const auto is_at = [&](size_t at, char mark) {
    if (at + width > bytes.size() || bytes[is_big ? at + 1 : at] != mark) return false;
    return width == 1 || bytes[is_big ? at : at + 1] == '\0';
  };
  size_t at = width == 2 ? 2 : 0;
  for (size_t line = 1; line < line_number && at < bytes.size(); at += width) {
    if (is_at(at, '\n') || (is_at(at, '\r') && !is_at(at + width, '\n'))) ++line;
  }
  return at;
}

}  // namespace

Page ReadPage(absl::string_view bytes, absl::string_view game_type, const PageRequest& request,
              const ReadOptions& options) {
  Page page;
  std::vector<size_t> places;  // Of every game: its line, or in a binary file its offset.
  bool is_binary = false;
  const auto keep = [&](Record record) {
    is_binary = record.line_number == 0;
    places.push_back(is_binary ? record.offset : record.line_number);
    if (page.records.size() == request.count) {
      page.next = {.skip = request.skip + request.count};
    } else if (places.size() > request.skip) {
      page.records.push_back(std::move(record));
    }
    return !page.next;
  };
  page.damage = ReadRecords(bytes, game_type, keep, options);
  if (page.next || !request.is_cut) return page;

  // The last game may be cut short. The next page begins with the one before it and skips that,
  // since a game may own lines above its first.
  const auto whole_end = std::ranges::find(places, places.empty() ? 0 : places.back());
  if (whole_end == places.begin() || *(whole_end - 1) == places.front()) {
    page.records.clear();
    page.damage.Update(Invalid("so large a file must have its games on separate lines"));
    return page;
  }
  const size_t given = std::max<size_t>(whole_end - places.begin(), request.skip);
  const auto again = std::ranges::find(places, *(whole_end - 1));
  const auto offset_of = [&](size_t place) {
    return is_binary ? place : OffsetOfLine(bytes, place);
  };
  page.records.resize(given - request.skip);
  page.next = {offset_of(places.front()), offset_of(*again), given - (again - places.begin())};
  // If the cut was not its cause, the next page meets it again.
  page.damage = absl::OkStatus();
  return page;
}

}  // namespace brett::records
