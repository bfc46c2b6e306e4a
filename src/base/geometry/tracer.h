#pragma once

#include <vector>

#include "core/progress.h"
#include "geometry/point.h"

namespace inkfield {

/// An affine map, as the images of the two axes and of the origin.
struct Transform {
  Point x{1, 0};
  Point y{0, 1};
  Point origin;

  bool operator==(const Transform&) const = default;
  [[nodiscard]] Point vector(Point v) const { return x * v.x + y * v.y; }
  [[nodiscard]] Point operator()(Point p) const { return origin + vector(p); }
  /// The transform that applies `inner` first, then this one.
  [[nodiscard]] Transform operator*(const Transform& inner) const {
    return {vector(inner.x), vector(inner.y), (*this)(inner.origin)};
  }
  /// The factor by which it enlarges lengths, on average.
  [[nodiscard]] double scale() const { return std::sqrt(std::abs(cross(x, y))); }
  /// Its scale must not be 0.
  [[nodiscard]] Transform inverse() const {
    const Transform back{Point{y.y, -x.y} / cross(x, y), Point{-y.x, x.x} / cross(x, y), {}};
    return {back.x, back.y, back.vector(origin) * -1};
  }
};

inline Transform translation(Point by) { return {{1, 0}, {0, 1}, by}; }
inline Transform scaling(double factor) { return {{factor, 0}, {0, factor}, {}}; }
/// Turns +x to the unit vector `heading`.
inline Transform rotation(Point heading) { return {heading, quarter_turn(heading), {}}; }

/// Where the pieces of an outline meet, in its own units. A heading is zero where there is no
/// piece.
struct PathVertex {
  Point at;
  Point heading_in{};
  Point heading_out{};
};

/// Turns an outline in an element's own units into polylines on the page, within 0.005 mm.
class Tracer {
 public:
  Tracer(const Transform& to_page, const Progress& progress)
      : to_page_(to_page), progress_(&progress) {}

  [[nodiscard]] Point position() const { return position_; }

  void move_to(Point p);
  void line_to(Point p);
  void cubic_to(Point first_control, Point second_control, Point end);
  /// Traces an arc of an ellipse whose semi-axes are the vectors `u` and `v`.
  void arc_to(Point center, Point u, Point v, Point start_and_sweep_degrees, Point end);
  void close();

  std::vector<Polyline> lines;
  std::vector<std::size_t> closed_lines;  // those that `close` ended
  bool keeps_vertices = false;
  std::vector<PathVertex> vertices;

 private:
  void add(Point on_page);
  void end_piece(Point end, Point first_heading, Point last_heading);

  Transform to_page_;
  const Progress* progress_;
  Point start_;
  Point position_;
  bool is_drawing_ = false;
  std::size_t points_ = 0;
  std::size_t start_vertex_ = 0;
};

}  // namespace inkfield
