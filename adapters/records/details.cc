#include "adapters/records/details.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace brett::records {
namespace {

// How much of `date` has the form 2026.01.02, 2026.01 or 2026.
size_t DayLength(absl::string_view date) {
  constexpr absl::string_view kForm = "0000.00.00";
  size_t length = 0;
  while (length < std::min(date.size(), kForm.size()) &&
         (kForm[length] == '0' ? absl::ascii_isdigit(date[length])
                               : absl::StrContains("./-", date[length]))) {
    ++length;
  }
  return length == kForm.size() || (length == date.size() && (length == 4 || length == 7)) ? length
                                                                                           : 0;
}

}  // namespace

std::string ReadName(absl::string_view text) {
  std::string name(absl::StripAsciiWhitespace(text));
  std::ranges::replace_if(name, absl::ascii_iscntrl, ' ');
  return name.find_first_not_of('?') == std::string::npos ? "" : name;
}

std::string ReadDate(absl::string_view text) {
  if (int64_t seconds = 0;
      text.size() >= 9 && text.size() <= 10 && absl::SimpleAtoi(text, &seconds)) {
    const std::time_t time = seconds;
    std::tm parts{};
    std::array<char, 32> day{};
    std::strftime(day.data(), day.size(), "%Y-%m-%d %H:%M:%S GMT", gmtime_r(&time, &parts));
    return day.data();
  }
  while (absl::ConsumeSuffix(&text, ".??")) {
  }
  std::string date = ReadName(text);
  const auto day_end = date.begin() + static_cast<ptrdiff_t>(DayLength(date));
  std::replace_if(date.begin(), day_end, absl::ascii_ispunct, '-');
  return date;
}

std::string DayText(const std::string& date, char separator) {
  if (DayLength(date) == 0) return date;
  std::string day = date.substr(0, DayLength(date));
  std::ranges::replace(day, '-', separator);
  return day;
}

Result ReadResult(absl::string_view text) {
  const std::string upper = absl::AsciiStrToUpper(absl::StripAsciiWhitespace(text));
  if (upper == "0" || upper == "DRAW") return Result::Of(0);
  const bool black_won = absl::StartsWith(upper, "B+");
  if (!black_won && !absl::StartsWith(upper, "W+")) return {};
  const std::string how = upper.substr(2);
  if (double margin = 0; absl::SimpleAtod(how, &margin) && margin >= 0 && margin <= 1000) {
    return Result::Of(black_won ? margin : -margin);
  }
  Result result = {.winner = black_won ? Result::Winner::kBlack : Result::Winner::kWhite};
  if (absl::StartsWith(how, "T")) result.ending = Result::Ending::kTime;
  if (absl::StartsWith(how, "R") || absl::StartsWith(how, "F")) {
    result.ending = Result::Ending::kResignation;
  }
  return result;
}

std::string ResultText(const Result& result) {
  if (result.winner == Result::Winner::kUnknown) return "";
  if (result.winner == Result::Winner::kNeither) return "0";
  std::string text = result.winner == Result::Winner::kBlack ? "B+" : "W+";
  if (result.ending == Result::Ending::kResignation) return text + "R";
  if (result.ending == Result::Ending::kTime) return text + "T";
  return result.black_margin ? absl::StrCat(text, std::abs(*result.black_margin)) : text;
}

}  // namespace brett::records
