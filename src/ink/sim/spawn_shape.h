#pragma once

#include <array>
#include <cstdint>
#include <variant>
#include <vector>

#include "core/keys.h"
#include "core/progress.h"
#include "geometry/clip.h"
#include "random/distribution.h"
#include "random/sampler.h"
#include "shape/settings.h"

namespace inkfield {

enum class SpawnShape : std::uint8_t {
  canvas,
  disc,
  ring,
  line,
  rect,
  point,
  image,
  inside,
  outline
};
constexpr auto names(SpawnShape /*tag*/) {
  return std::array{"canvas", "disc",  "ring",   "line",   "rect",
                    "point",  "image", "inside", "outline"};
}

enum class Layout : std::uint8_t { random, even };
constexpr auto names(Layout /*tag*/) { return std::array{"random", "even"}; }

/// Where a family starts, in world units. Its distributions are drawn once, for the whole shape.
struct Spawn {
  SpawnShape shape = SpawnShape::canvas;
  ShapeNames of;
  Layout layout = Layout::random;
  RandomPoint center;
  Distribution radius = 40.0;
  RandomPoint size{100.0, 60.0};
  RandomPoint from{-80.0, 0.0};
  RandomPoint to{80.0, 0.0};
  std::optional<std::variant<Curve, Density>> falloff;

  [[nodiscard]] bool is_on_shapes() const {
    return shape == SpawnShape::inside || shape == SpawnShape::outline;
  }
};

void describe(auto& table, Spawn& s) {
  table.key("shape", s.shape, anything.prominent(),
            "what the particles start on or in; with image, the darker the more");
  table.key(
      "of", s.of,
      name_of(Refers::simulated_shape).required().only(s.is_on_shapes(), "to inside and outline"),
      "the shapes to start in or along");
  const bool is_line = s.shape == SpawnShape::line;
  const bool is_round = s.shape == SpawnShape::disc || s.shape == SpawnShape::ring;
  const bool has_center = !is_line && s.shape != SpawnShape::canvas &&
                          s.shape != SpawnShape::image && !s.is_on_shapes();
  const bool has_inside = s.shape != SpawnShape::ring && s.shape != SpawnShape::point &&
                          s.shape != SpawnShape::image && !s.is_on_shapes();
  table.key("layout", s.layout, anything.prominent(),
            "even is equal steps along a ring, line or outline, and blue noise in an area");
  table.key("center", s.center,
            anything.only(has_center, "to a disc, ring, rect or point").useful(-150, 150),
            "of the shape");
  table.key("radius", s.radius,
            at_least(0).only(is_round, "to a disc or ring").useful(1, 150).prominent(),
            "of the shape");
  table.key("size", s.size,
            at_least(0).only(s.shape == SpawnShape::rect, "to a rect").useful(1, 320).prominent(),
            "width and height");
  table.key("from", s.from, anything.only(is_line, "to a line").useful(-150, 150), "one end");
  table.key("to", s.to, anything.only(is_line, "to a line").useful(-150, 150), "the other end");
  table.key("falloff", s.falloff, anything.only(has_inside, "to an area or a line").useful(0, 1),
            "how crowded it is from the centre (0) to the rim (1)");
}

void check(const Spawn& spawn);

/// A spawn shape with its numbers drawn.
struct Site {
  SpawnShape shape = SpawnShape::point;  // from disc to point; the others are a rect or a disc
  Point center;
  Point half;  // from the centre to a rect's corner or a line's end; both radii of a disc or ring
};

[[nodiscard]] Site draw_site(const Spawn& spawn, const Canvas& canvas, const Stream& stream);

struct Start {
  Point position;
  Point outward;      // a unit vector away from the shape's centre
  double radius = 0;  // 0 at the centre, 1 at the rim
};

/// Where each of `count` particles starts. Under `even`, an area gives each particle the least
/// crowded of `tries` candidate positions.
[[nodiscard]] std::vector<Start> scatter(const Spawn& spawn, std::size_t count,
                                         const Canvas& canvas, const Stream& stream,
                                         const Progress& progress = no_progress,
                                         std::uint32_t tries = 16);

/// A start at a given place, whose radius is measured across the canvas.
[[nodiscard]] Start start_at(Point position, const Canvas& canvas);

}  // namespace inkfield
