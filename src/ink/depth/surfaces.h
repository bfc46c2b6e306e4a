// All that is solid in a scene, and what a lens sees of it.

#pragma once

#include <functional>
#include <optional>

#include "depth/lens.h"
#include "depth/raster.h"
#include "geometry/rings.h"

namespace inkfield {

/// How a solid, or the ground, is drawn.
struct Finish {
  std::size_t pen = 0;
  SolidLines lines = SolidLines::none;
  Point3 axis{0, 0, 1};  // of slices
  double tone = 1;
  bool has_outlines = false;
  double crease_cosine = -1;
  bool is_ground = false;  // whose gentle slopes get the whole range of tones
};

struct Surfaces {
  /// Throws InputError past the limit of triangles.
  void add(const Mesh& part, const Finish& finish);

  [[nodiscard]] const Finish& finish_of(std::uint32_t face) const { return finishes[parts[face]]; }

  Mesh mesh;
  std::vector<std::uint8_t> parts;  // for each face
  std::vector<Finish> finishes;     // for each part
};

/// What is nearest at a place on the page.
struct Sight {
  Point3 seen;
  std::uint32_t face = no_face;
};

class SeenSurfaces {
 public:
  /// It knows what lies within `frame`. The surfaces must outlive it.
  SeenSurfaces(const Surfaces& surfaces, const Lens& lens, const Box& frame,
               const Progress& progress);

  [[nodiscard]] const Surfaces& surfaces() const { return *surfaces_; }
  [[nodiscard]] const Lens& lens() const { return lens_; }
  [[nodiscard]] const std::vector<Point3>& seen() const { return seen_; }
  /// The part of the frame that has them, with a margin. It is empty if none is in view.
  [[nodiscard]] const Box& box() const { return box_; }

  [[nodiscard]] Sight sight_at(Point p) const;
  [[nodiscard]] bool hide(Point3 seen) const { return sight_at(seen.flat()).seen.z > seen.z; }

  /// Rasterises an area in bands, on several threads. A band has one more row, which is the next
  /// band's first.
  void each_band(const Box& area, std::size_t columns, std::size_t rows, const Progress& progress,
                 const std::function<void(std::size_t first_row, const DepthMap&)>& visit) const;
  static constexpr std::size_t band_rows = 64;

 private:
  void each_bin_of(const Face& face, const auto& visit) const;
  [[nodiscard]] std::size_t bin_along(double offset, std::size_t count) const {
    return static_cast<std::size_t>(
        std::clamp(offset / bin_side_, 0.0, static_cast<double>(count - 1)));
  }

  const Surfaces* surfaces_;
  Lens lens_;
  std::vector<Point3> seen_;  // for each vertex
  Box box_;
  double bin_side_ = 1;
  std::size_t bin_columns_ = 1;
  std::size_t bin_rows_ = 1;
  std::vector<std::uint32_t> bin_starts_;
  std::vector<std::uint32_t> bin_faces_;
};

/// The area of the page that they cover, to about 0.1 mm.
[[nodiscard]] Rings area_covered_by(const SeenSurfaces& view, const Progress& progress);

}  // namespace inkfield
