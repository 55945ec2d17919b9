// A position of any game as SVG. It needs no style sheet, script or id, so it can stand alone or
// many times in one page.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "brett/v1/rules_service.pb.h"

namespace brett::render {

// What a picture shows on its board.
struct Scene {
  struct Note {
    enum class Kind { kValue, kBestValue, kPlayed, kBest };
    Kind kind;
    v1::LegalMove move;
    std::string value;  // For the first two kinds.
  };

  v1::State state;
  std::optional<v1::LegalMove> last_move;
  std::vector<Note> notes;  // Where several reach one field, the first is seen.
  std::string title;        // For those who cannot see it.
  std::vector<std::string> caption;
};

// The colour of a colour's pieces, as in CSS.
std::string PaintOf(const std::string& colour);

class BoardPicture {
 public:
  explicit BoardPicture(const v1::Board& board);

  std::string Draw(const Scene& scene) const;

  // The parts of a picture, for a page that puts many together from them. Every picture has a
  // group of the class "last-move" for the first, and one of the class "piles" for each field.
  std::string DrawLastMove(const v1::LegalMove& move) const;
  std::string DrawPiles(const std::vector<v1::Pile>& piles) const;

 private:
  struct Place {
    double x = 0;
    double y = 0;
    double size = 1;  // Of what stands there.
    std::string zone_kind;
    std::string zone_colour;
  };

  void MakeRoomForStarts();
  const Place& PlaceOf(const std::string& field) const;
  std::string TransformOf(const std::string& field) const;
  std::string DrawField(const std::string& name, const Place& place) const;
  std::string DrawCoordinates() const;
  std::string DrawRoute(const v1::LegalMove& move, const char* paint) const;
  std::string DrawNote(const Scene::Note& note, bool is_shared) const;

  const bool is_grid_;
  const std::vector<v1::Edge> edges_;
  std::map<std::string, Place> places_;
  // The edges of the ground.
  double left_ = 0;
  double top_ = 0;
  double right_ = 0;
  double bottom_ = 0;
};

}  // namespace brett::render
