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

namespace inkfield {

enum class Shape : std::uint8_t { canvas, disc, ring, line, rect, point, image };
constexpr auto names(Shape /*tag*/) {
  return std::array{"canvas", "disc", "ring", "line", "rect", "point", "image"};
}

enum class Layout : std::uint8_t { random, even };
constexpr auto names(Layout /*tag*/) { return std::array{"random", "even"}; }

/// Where a family starts, in world units. Its distributions are drawn once, for the whole shape.
struct Spawn {
  Shape shape = Shape::canvas;
  Layout layout = Layout::random;
  RandomPoint center;
  Distribution radius = 40.0;
  RandomPoint size{100.0, 60.0};
  RandomPoint from{-80.0, 0.0};
  RandomPoint to{80.0, 0.0};
  std::optional<std::variant<Curve, Density>> falloff;
};

void describe(auto& table, Spawn& s) {
  table.key("shape", s.shape, anything,
            "what the particles start on or in; with image, the darker the more");
  const bool is_line = s.shape == Shape::line;
  const bool is_round = s.shape == Shape::disc || s.shape == Shape::ring;
  const bool has_center = !is_line && s.shape != Shape::canvas && s.shape != Shape::image;
  const bool has_inside =
      s.shape != Shape::ring && s.shape != Shape::point && s.shape != Shape::image;
  table.key("layout", s.layout, anything,
            "even is equal steps along a ring or line, and blue noise in an area");
  table.key("center", s.center, anything.only(has_center, "to a disc, ring, rect or point"),
            "of the shape");
  table.key("radius", s.radius, at_least(0).only(is_round, "to a disc or ring"), "of the shape");
  table.key("size", s.size, at_least(0).only(s.shape == Shape::rect, "to a rect"),
            "width and height");
  table.key("from", s.from, anything.only(is_line, "to a line"), "one end");
  table.key("to", s.to, anything.only(is_line, "to a line"), "the other end");
  table.key("falloff", s.falloff, anything.only(has_inside, "to an area or a line"),
            "how crowded it is from the centre (0) to the rim (1)");
}

void check(const Spawn& spawn);

/// A spawn shape with its numbers drawn.
struct Site {
  Shape shape = Shape::point;  // never `canvas` or `image`, which are a rect or a disc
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
