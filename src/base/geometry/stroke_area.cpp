#include "geometry/stroke_area.h"

#include <cmath>
#include <numbers>

namespace inkfield {
namespace {

/// Traces one side of a line, and then the other on the way back.
class Stroker {
 public:
  Stroker(const StrokeStyle& style, Tracer& tracer)
      : style_(style), radius_(style.width / 2), tracer_(&tracer) {}

  /// No two points in a row may be equal.
  void add(Polyline line) {
    if (line.size() == 1) {
      tracer_->move_to(line[0] + side({1, 0}));
      add_cap(line[0], {1, 0});
      add_cap(line[0], {-1, 0});
      return;
    }
    const bool is_closed = line.size() > 2 && line.front() == line.back();
    for (const bool is_first_side : {true, false}) {
      const Segment first{line[0], line[1]};
      const Segment last{line[line.size() - 2], line.back()};
      if (is_first_side || is_closed)
        tracer_->move_to(mix(first.from, first.to, 0.5) + side(heading(first)));
      for (std::size_t i = 1; i + 1 < line.size(); ++i)
        add_join({line[i - 1], line[i]}, {line[i], line[i + 1]});
      if (is_closed) {
        add_join(last, first);
      } else {
        add_cap(last.to, heading(last));
      }
      std::ranges::reverse(line);
    }
  }

 private:
  static Point heading(Segment segment) { return unit(segment.to - segment.from); }
  [[nodiscard]] Point side(Point along) const { return quarter_turn(along) * -radius_; }

  void add_join(Segment in, Segment out) {
    const Point corner = in.to;
    const Point before = heading(in);
    const Point after = heading(out);
    const double overlap = 1 + dot(before, after);  // 2 on a straight, 0 at a hairpin
    const double turn = cross(before, after);
    const double room = std::min(distance(in.from, corner), distance(corner, out.to)) / 2;
    const bool is_nearly_straight = overlap > 1.995;
    const bool has_miter =
        turn < 0 ? -turn * radius_ <= room * overlap
                 : is_nearly_straight || (style_.join == LineJoin::miter &&
                                          overlap * style_.miter_limit * style_.miter_limit >= 2);
    if (has_miter) {
      tracer_->line_to(corner + (side(before) + side(after)) / overlap);
      return;
    }
    tracer_->line_to(corner + side(before));
    if (turn < 0) {
      tracer_->line_to(corner);  // a loop through the corner never winds the wrong way
    } else if (style_.join == LineJoin::round) {
      const double degrees = std::atan2(std::abs(turn), overlap - 1) * 180 / std::numbers::pi;
      tracer_->arc_to(corner, side(before), before * radius_, {0, degrees}, corner + side(after));
    }
    tracer_->line_to(corner + side(after));
  }

  void add_cap(Point end, Point along) {
    tracer_->line_to(end + side(along));
    if (style_.cap == LineCap::round)
      tracer_->arc_to(end, side(along), along * radius_, {0, 180}, end - side(along));
    if (style_.cap == LineCap::square) {
      tracer_->line_to(end + side(along) + along * radius_);
      tracer_->line_to(end - side(along) + along * radius_);
    }
    tracer_->line_to(end - side(along));
  }

  StrokeStyle style_;
  double radius_;
  Tracer* tracer_;
};

}  // namespace

Rings stroke_area(const std::vector<Polyline>& lines, const StrokeStyle& style,
                  const Transform& to_page, const Progress& progress) {
  Tracer tracer(to_page, progress);
  Stroker stroker(style, tracer);
  const Transform to_units = to_page.inverse();
  // A step that is only rounding has no heading, and would get a join of its own.
  const auto are_close = [](Point a, Point b) { return distance(a, b) < 1e-4; };
  for (Polyline line : lines) {
    line.erase(std::unique(line.begin(), line.end(), are_close), line.end());
    if (are_close(line.front(), line.back())) line.back() = line.front();
    for (Point& p : line) p = to_units(p);
    stroker.add(std::move(line));
  }
  return std::move(tracer.lines);
}

}  // namespace inkfield
