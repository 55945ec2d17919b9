#include "adapters/records/variations.h"

#include <nlohmann/json.hpp>

#include "base/status.h"
#include "base/text.h"

namespace brett::records {

std::vector<Variation> VariationsIn(const nlohmann::json& object) {
  std::vector<Variation> variations;
  for (const nlohmann::json& each : object.value("variations", nlohmann::json::array())) {
    variations.push_back({each.value("parent", size_t{0}), each.value("after", size_t{0}),
                          each.at("moves").get<std::vector<std::string>>()});
    for (std::string& move : variations.back().moves) move = Printable(move);
  }
  return variations;
}

nlohmann::json JsonOf(const std::vector<Variation>& variations) {
  nlohmann::json list = nlohmann::json::array();
  for (const auto& [parent, after, moves] : variations)
    list.push_back({{"parent", parent}, {"after", after}, {"moves", moves}});
  return list;
}

absl::Status CheckVariationCount(const Record& record) {
  if (record.variations.size() <= kMostVariations) return absl::OkStatus();
  return Invalid("a game has at most ", kMostVariations, " variations");
}

absl::Status CheckVariations(const Record& record) {
  BRETT_RETURN_IF_ERROR(CheckVariationCount(record));
  std::vector<int> depths = {0};
  for (const auto& [parent, after, moves] : record.variations) {
    const size_t number = depths.size();
    if (parent >= number) return Invalid("variation ", number, " leaves no earlier line");
    if (after > (parent == 0 ? record.moves : record.variations[parent - 1].moves).size())
      return Invalid("variation ", number, " begins beyond the end of its line");
    depths.push_back(depths[parent] + 1);
    if (depths.back() > kDeepestVariation)
      return Invalid("variations are nested more than ", kDeepestVariation, " deep");
  }
  return absl::OkStatus();
}

std::vector<Line> LinesOf(const Record& record) {
  std::vector<Line> lines = {{record.moves, record.BlackBegins() ? 0U : 1U}};
  for (const Variation& variation : record.variations) {
    // One without moves is not written, so what leaves it leaves its parent.
    const Variation* fork = &variation;
    while (fork->parent > 0 && lines[fork->parent].moves.empty())
      fork = &record.variations[fork->parent - 1];
    if (!variation.moves.empty()) lines[fork->parent].forks[fork->after].push_back(lines.size());
    lines.push_back({variation.moves, lines[fork->parent].first_ply + fork->after});
  }
  return lines;
}

}  // namespace brett::records
