#include "sim/edges.h"

#include <cmath>

namespace inkfield {
namespace {

/// A step that meets the edge more often than this goes the rest of the way with the pen up.
constexpr std::size_t most_legs = 16;

/// `at`, mirrored between -half and half as often as it takes.
double folded(double at, double half) {
  if (std::abs(at) <= half) return at;
  const double phase = std::fmod(std::abs(at) + half, 4 * half);
  return (at < 0 ? -1 : 1) * (half - std::abs(phase - 2 * half));
}

Point mirrored(Point p, Point normal) { return p - normal * (2 * dot(p, normal)); }

/// Like `clip`, but a step that starts exactly on the edge counts that point as inside.
std::optional<Segment> part_inside(Segment step, const Canvas& canvas) {
  const auto inside = clip(step, canvas);
  return !inside && canvas.contains(step.from) ? Segment{step.from, step.from} : inside;
}

/// Turns `step`, which starts on the edge and heads out, into the rest of the way.
void turn_at_edge(Segment& step, Point& velocity, const World& world) {
  const bool wraps = world.settings.edges == Edges::wrap;
  if (!wraps && world.canvas.round) {
    const Point normal = unit(step.from);
    step.to = step.from + mirrored(step.to - step.from, normal);
    velocity = mirrored(velocity, normal);
    return;
  }
  for (double Point::* const axis : {&Point::x, &Point::y}) {
    const double edge = std::copysign(world.canvas.box.high.*axis, step.to.*axis);
    if (step.from.*axis != edge || std::abs(step.to.*axis) <= std::abs(edge)) continue;
    if (wraps) {
      step.from.*axis = -edge;
      step.to.*axis -= 2 * edge;
    } else {
      step.to.*axis = 2 * edge - step.to.*axis;
      velocity.*axis = -(velocity.*axis);
    }
  }
}

}  // namespace

EdgeResult pass_edges(Segment step, Point velocity, const World& world) {
  if (world.settings.edges == Edges::stop) {
    const auto inside = part_inside(step, world.canvas);
    if (inside) step.to = inside->to;  // otherwise it started outside, and has yet to come in
    return {{step}, step.to, velocity, inside.has_value()};
  }
  const Canvas walls{world.canvas.box, world.canvas.round && world.settings.edges == Edges::bounce};
  std::vector<Segment> legs;
  while (legs.size() < most_legs) {
    const auto inside = part_inside(step, walls);
    if (!inside) break;
    legs.push_back(*inside);
    if (walls.contains(step.to)) break;
    step.from = inside->to;
    turn_at_edge(step, velocity, world);
  }
  return {std::move(legs), brought_inside(step.to, world), velocity, false};
}

Point brought_inside(Point p, const World& world) {
  const Canvas& canvas = world.canvas;
  if (world.settings.edges == Edges::wrap) return wrapped(p, canvas.box);
  if (world.settings.edges != Edges::bounce || canvas.contains(p)) return p;
  const Point half = canvas.box.high;
  return canvas.nearest(canvas.round ? unit(p) * folded(length(p), half.x)
                                     : Point{folded(p.x, half.x), folded(p.y, half.y)});
}

}  // namespace inkfield
