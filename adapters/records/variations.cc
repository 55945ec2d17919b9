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

absl::Status CheckVariations(const Record& record) {
  if (record.variations.size() > kMostVariations)
    return Invalid("a game has at most ", kMostVariations, " variations");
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
  for (const auto& [parent, after, moves] : record.variations) {
    lines[parent].forks[after].push_back(lines.size());
    lines.push_back({moves, lines[parent].first_ply + after});
  }
  return lines;
}

}  // namespace brett::records
