// A knockout is a shape of the paper's colour that lies on another colour, such as a logo's white
// lettering. A pen of its own colour would draw nothing that anybody sees.

#pragma once

#include "compose/ink.h"
#include "geometry/box_tree.h"

namespace inkfield {

/// Sets each shape's `is_faint`. A fill whose own stroke is faint gets an outline in its place.
void mark_faint_shapes(Inking& inking);

/// Draws knockouts in the colour of the ground that they lie on, unless a gap in that ground's
/// hatching shows them.
class Knockouts {
 public:
  /// Outlines the knockouts that have no ink yet, so that they can be hidden like the rest.
  explicit Knockouts(Inking& inking);

  /// Moves the ink that lies on each ground into a further shape of the ground's colour.
  void recolor();

 private:
  using Shares = std::map<std::size_t, std::vector<Polyline>>;  // by ground

  void find_grounds();
  [[nodiscard]] bool lends_color(std::size_t ground, std::size_t knockout) const;
  [[nodiscard]] const SharedPolygon& polygon_for(std::size_t ground);
  /// Adds the parts of a knockout's line to the shares, and returns what is left.
  [[nodiscard]] std::vector<Polyline> share_out(std::size_t knockout, Polyline line,
                                                Shares& shares);

  Inking* inking_;
  std::vector<std::size_t> knockouts_;
  std::vector<std::size_t> grounds_;
  std::vector<Box> boxes_;  // of those
  BoxTree tree_;
  std::map<std::size_t, std::vector<Polyline>> broad_strokes_;  // as they were before any hiding
  std::map<std::size_t, SharedPolygon> polygons_;
};

}  // namespace inkfield
