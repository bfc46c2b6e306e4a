#include "support/plain_coats.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace inkfield {
namespace {

constexpr double raster_mm = 0.05;

struct RasterPoint {
  int coats = 0;
  std::uint32_t last_segment = 0;  // that ended with the nib over this point
  std::uint32_t last_held = 0;     // that ended with the whole nib still over its last coat
  float stay_mm = 0;               // drawn since the nib arrived
};

/// Adds the coats that segment `number` gives to the point `p`.
void pass_over(RasterPoint& point, Point p, Segment segment, std::uint32_t number, double width,
               bool is_dot) {
  const double radius = (width - 0.01) / 2;
  const double dx = segment.to.x - segment.from.x;
  const double dy = segment.to.y - segment.from.y;
  const double ox = segment.from.x - p.x;
  const double oy = segment.from.y - p.y;
  // The nib is over the point between the roots of |o + t d|^2 = radius^2.
  const double a = dx * dx + dy * dy;
  const double b = ox * dx + oy * dy;
  const double discriminant = b * b - a * (ox * ox + oy * oy - radius * radius);
  const bool was_held = point.last_held + 1 == number;
  const bool ends_over_it = distance(segment.to, p) <= width / 2;
  if (was_held && ends_over_it) point.last_held = number;
  if (discriminant <= 0) return;
  const double enter = (-b - std::sqrt(discriminant)) / a;
  const double leave = (-b + std::sqrt(discriminant)) / a;
  if (enter > 1 || leave < 0) return;
  if (point.last_segment + 1 != number) {
    point.coats += was_held ? 0 : 1;
    point.stay_mm = 0;
  }
  if (ends_over_it) point.last_held = number;
  const double stay = point.stay_mm + (std::min(leave, 1.0) - std::max(enter, 0.0)) * std::sqrt(a);
  if (!is_dot)
    point.coats += static_cast<int>(stay / width) - static_cast<int>(point.stay_mm / width);
  point.stay_mm = static_cast<float>(stay);
  point.last_segment = leave >= 1 ? number : 0;
}

class PlainRaster {
 public:
  PlainRaster(Point page, Point offset)
      : offset_(offset),
        columns_(static_cast<int>(page.x / raster_mm)),
        rows_(static_cast<int>(page.y / raster_mm)),
        points_(static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows_)) {}

  void draw(const Polyline& stroke, double width) {
    const bool is_dot = stroke.size() == 2 && length(stroke) < 0.06;
    ++number_;  // so that no segment follows on from the last stroke's
    for (std::size_t i = 1; i < stroke.size(); ++i) {
      // In short parts, whose boxes hold few points that the nib misses.
      const int parts =
          static_cast<int>(std::ceil(distance(stroke[i - 1], stroke[i]) / (2 * width + 0.06)));
      for (int part = 0; part < parts; ++part) {
        const Segment segment{mix(stroke[i - 1], stroke[i], 1.0 * part / parts),
                              mix(stroke[i - 1], stroke[i], (part + 1.0) / parts)};
        draw_part(segment, width, is_dot);
      }
    }
  }

  [[nodiscard]] PlainCoats count() const {
    PlainCoats found;
    for (int row = 0; row < rows_; ++row) {
      for (int column = 0; column < columns_; ++column) {
        const int coats = points_[index(column, row)].coats;
        if (coats > 0) found.inked_mm2 += raster_mm * raster_mm;
        if (coats > found.peak) found = {coats, place(column, row), found.inked_mm2};
        if (coats == found.peak) found.peak_mm2 += raster_mm * raster_mm;
      }
    }
    return found;
  }

 private:
  void draw_part(Segment segment, double width, bool is_dot) {
    ++number_;
    const Box box = bounds({segment.from - offset_, segment.to - offset_}).grown(width / 2);
    for (int row = std::max(0, static_cast<int>(box.low.y / raster_mm));
         row < rows_ && row * raster_mm <= box.high.y; ++row) {
      for (int column = std::max(0, static_cast<int>(box.low.x / raster_mm));
           column < columns_ && column * raster_mm <= box.high.x; ++column)
        pass_over(points_[index(column, row)], place(column, row), segment, number_, width, is_dot);
    }
  }

  [[nodiscard]] std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns_) +
           static_cast<std::size_t>(column);
  }
  [[nodiscard]] Point place(int column, int row) const {
    return offset_ + Point{column * raster_mm, row * raster_mm};
  }

  Point offset_;
  int columns_;
  int rows_;
  std::vector<RasterPoint> points_;
  std::uint32_t number_ = 1;
};

}  // namespace

PlainCoats count_coats_plainly(const Drawing& drawing, Point offset) {
  PlainRaster raster(drawing.page.size, offset);
  for (const Layer& layer : drawing.layers) {
    for (const Polyline& stroke : layer.strokes) raster.draw(stroke, layer.pen.width);
  }
  return raster.count();
}

}  // namespace inkfield
