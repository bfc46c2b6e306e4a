#include "geometry/tracer.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "core/error.h"
#include "core/limits.h"

namespace inkfield {
namespace {

/// How many equal steps it takes to follow a curve whose second derivative is at most `bend`, in
/// mm.
int steps_for(double bend) {
  constexpr double tolerance_mm = 0.005;
  constexpr double most_steps = 4000;
  return static_cast<int>(
      std::fmax(1, std::fmin(std::ceil(std::sqrt(bend / (8 * tolerance_mm))), most_steps)));
}

/// The step from a point to the first of `others` that differs from it.
Point first_step(Point from, std::initializer_list<Point> others) {
  for (const Point other : others) {
    if (other != from) return other - from;
  }
  return {};
}

}  // namespace

void Tracer::add(Point on_page) {
  progress_->check();
  if (!is_drawing_) lines.push_back({to_page_(position_)});
  is_drawing_ = true;
  lines.back().push_back(on_page);
  if (++points_ > limits::points)
    throw InputError(fmt::format("a path has over the limit of {} points", limits::points));
}

void Tracer::move_to(Point p) {
  start_ = position_ = p;
  is_drawing_ = false;
  start_vertex_ = vertices.size();
  if (keeps_vertices) vertices.push_back({p});
}

void Tracer::end_piece(Point end, Point first_heading, Point last_heading) {
  add(to_page_(end));
  position_ = end;
  if (vertices.empty()) return;
  PathVertex& last = vertices.back();
  // A piece of no length goes on as the one before it.
  last.heading_out = first_heading == Point{} ? last.heading_in : unit(first_heading);
  vertices.push_back({end, last_heading == Point{} ? last.heading_in : unit(last_heading)});
}

void Tracer::line_to(Point p) {
  if (keeps_vertices) {
    end_piece(p, p - position_, p - position_);
    return;
  }
  add(to_page_(p));
  position_ = p;
}

void Tracer::cubic_to(Point first_control, Point second_control, Point end) {
  const Point a = to_page_(position_);
  const Point b = to_page_(first_control);
  const Point c = to_page_(second_control);
  const Point d = to_page_(end);
  const int steps = steps_for(6 * std::max(length(a - b * 2 + c), length(b - c * 2 + d)));
  for (int step = 1; step < steps; ++step) {
    const double t = static_cast<double>(step) / steps;
    const Point middle = mix(b, c, t);
    add(mix(mix(mix(a, b, t), middle, t), mix(middle, mix(c, d, t), t), t));
  }
  end_piece(end, first_step(position_, {first_control, second_control, end}),
            first_step(end, {second_control, first_control, position_}) * -1);
}

void Tracer::arc_to(Point center, Point u, Point v, Point start_and_sweep_degrees, Point end) {
  const auto [start, sweep] = start_and_sweep_degrees;
  const double radians = sweep * std::numbers::pi / 180;
  const double radius = length({length(to_page_.vector(u)), length(to_page_.vector(v))});
  const int steps = std::max(steps_for(radius * radians * radians), 2);
  for (int step = 1; step < steps; ++step) {
    const Point turn = direction(start + sweep * step / steps);
    add(to_page_(center + u * turn.x + v * turn.y));
  }
  const auto heading_at = [&](double degrees) {
    const Point turn = direction(degrees);
    return (v * turn.x - u * turn.y) * radians;
  };
  end_piece(end, heading_at(start), heading_at(start + sweep));
}

void Tracer::close() {
  line_to(start_);
  closed_lines.push_back(lines.size() - 1);
  is_drawing_ = false;
  if (vertices.empty()) return;
  vertices.back().heading_out = vertices[start_vertex_].heading_out;
  vertices[start_vertex_].heading_in = vertices.back().heading_in;
}

}  // namespace inkfield
