// A height map and a route as a recipe holds them, with no trace of where on Earth they lie.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "image/grid.h"
#include "image/photo.h"

namespace inkfield {

/// Heights at the crossings of a grid, row by row from the north. The outermost lie on its edges.
struct HeightMap {
  std::size_t columns = 0;
  std::size_t rows = 0;
  double aspect = 1;             // its width on the ground, over its depth
  std::vector<float> heights{};  // NaN where there is no data
};

/// The crossings that a crop keeps, of which there are at least two each way.
[[nodiscard]] PixelWindow crossings_in(const Crop& crop, const HeightMap& map);

/// A part of a map, with at most so many crossings along its longer side.
[[nodiscard]] HeightMap reduced(const HeightMap& map, const PixelWindow& window, double most_along,
                                const Progress& progress);

/// Throws InputError if it has no data.
[[nodiscard]] std::string heights_text(const HeightMap& map);
/// It has no columns if the text is damaged.
[[nodiscard]] HeightMap heights_in(std::string_view text);

/// Of a text that is sound.
[[nodiscard]] double aspect_in(std::string_view text);

/// For lines in shares of a map's width and depth.
[[nodiscard]] std::string track_text(const std::vector<Polyline>& lines);
[[nodiscard]] std::vector<Polyline> track_in(std::string_view text);

}  // namespace inkfield
