#include "engine/hatt/rules/symmetry.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace brett::hatt {
namespace {

// Where each field is drawn after the transformation; empty unless every one lands on its own
// field.
std::vector<Field> MapFields(const BoardPlan& plan, int transformation) {
  double centre_x = 0;
  double centre_y = 0;
  for (const Layout::Field& field : plan.fields) {
    centre_x += field.x / static_cast<double>(plan.fields.size());
    centre_y += field.y / static_cast<double>(plan.fields.size());
  }
  std::vector<Field> images;
  for (const Layout::Field& field : plan.fields) {
    double x = (field.x - centre_x) * ((transformation & 1) != 0 ? -1 : 1);
    double y = (field.y - centre_y) * ((transformation & 2) != 0 ? -1 : 1);
    if ((transformation & 4) != 0) std::swap(x, y);
    const auto image = std::ranges::find_if(plan.fields, [&](const Layout::Field& other) {
      return std::abs(other.x - centre_x - x) + std::abs(other.y - centre_y - y) < 0.01;
    });
    const auto index = static_cast<Field>(image - plan.fields.begin());
    if (image == plan.fields.end() || std::ranges::count(images, index) > 0) return {};
    images.push_back(index);
  }
  return images;
}

bool MapColours(const BoardPlan& plan, Symmetry& symmetry) {
  for (int colour = 0; colour < kColourCount; ++colour) {
    symmetry.colours[colour] = colour;
    if (plan.starts[colour] == kNoField) continue;
    const auto* image = std::ranges::find(plan.starts, symmetry.fields[plan.starts[colour]]);
    if (image == plan.starts.end()) return false;
    symmetry.colours[colour] = static_cast<int>(image - plan.starts.begin());
  }
  for (size_t field = 0; field < plan.fields.size(); ++field) {
    const int colour = plan.zone_colours[field];
    const int expected = colour == kNoColour ? kNoColour : symmetry.colours[colour];
    if (plan.zone_colours[symmetry.fields[field]] != expected) return false;
  }
  return true;
}

bool MapCircle(const BoardPlan& plan, Symmetry& symmetry) {
  if (plan.circle.empty()) return true;
  std::vector<Field> image = plan.circle;
  for (Field& field : image) field = symmetry.fields[field];
  for (const bool reversed : {false, true}) {
    if (reversed) std::ranges::reverse(image);
    std::ranges::rotate(image, std::ranges::find(image, plan.circle.front()));
    symmetry.reverses_circle = reversed;
    if (image == plan.circle) return true;
  }
  return false;
}

}  // namespace

std::vector<Symmetry> FindSymmetries(const BoardPlan& plan) {
  std::vector<Symmetry> found = {{std::vector<Field>(plan.fields.size()), {0, 1, 2, 3}}};
  std::iota(found[0].fields.begin(), found[0].fields.end(), 0);
  for (int transformation = 1; transformation < 8; ++transformation) {
    Symmetry symmetry = {.fields = MapFields(plan, transformation)};
    const auto keeps = [&](const std::pair<Field, Field>& edge) {
      return plan.Joins(symmetry.fields[edge.first], symmetry.fields[edge.second]);
    };
    if (!symmetry.fields.empty() && std::ranges::all_of(plan.edges, keeps) &&
        MapColours(plan, symmetry) && MapCircle(plan, symmetry)) {
      found.push_back(std::move(symmetry));
    }
  }
  return found;
}

}  // namespace brett::hatt
