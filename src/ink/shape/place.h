#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "drawing/page.h"
#include "geometry/clip.h"
#include "geometry/polygon.h"
#include "random/stream.h"
#include "shape/traced.h"

namespace inkfield {

/// A shape where it lies, in mm from the page's top left corner.
struct PlacedShape {
  std::string name;
  SharedPolygon area;
  bool is_circle = false;
  std::vector<Polyline>
      track{};  // of a route or of single-stroke letters, whose area is a band along it
  std::vector<LogoColor> colors{};  // of a logo that is drawn
};

using PlacedShapes = std::vector<PlacedShape>;

/// The shapes with what `seed` chooses of their sizes and places written in.
[[nodiscard]] std::vector<Shape> pinned(std::vector<Shape> shapes, const Stream& seed);

/// The shapes with the median of each distribution, for defaults that must not go by the seed.
[[nodiscard]] std::vector<Shape> typical(std::vector<Shape> shapes, const Stream& any_seed);

/// Places shapes that hold no distributions. Throws KeyError if nothing is left of one.
[[nodiscard]] PlacedShapes place_shapes(std::span<const Shape> shapes, const PageSettings& page,
                                        const Progress& progress = no_progress);

/// The shape of that name, which must be there.
[[nodiscard]] const PlacedShape& shape_named(const std::string& name, const PlacedShapes& shapes);

/// The area that the named shapes cover together.
[[nodiscard]] SharedPolygon area_of(const ShapeNames& names, const PlacedShapes& shapes,
                                    const Progress& progress = no_progress);

}  // namespace inkfield
