#include <gmock/gmock.h>
#include <rapidcheck.h>
#include <cmath>
#include <numbers>

#include "core/error.h"
#include "geometry/hatch.h"
#include "geometry/mask.h"
#include "geometry/shapes.h"
#include "support/plain_polygon.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

/// On a coarse lattice, edges often overlap, touch and meet at corners.
Point lattice_or_free_point(bool on_lattice) {
  const auto coordinate = [&] {
    const int steps = on_lattice ? 6 : 99'991;
    return 100.0 * *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, steps + 1)) / steps;
  };
  return {coordinate(), coordinate()};
}

Rings tangled_rings(bool on_lattice) {
  Rings rings(*rc::gen::inRange<std::size_t>(1, 4));
  for (Polyline& ring : rings) {
    ring.resize(*rc::gen::inRange<std::size_t>(3, 14));
    for (Point& p : ring) p = lattice_or_free_point(on_lattice);
  }
  return rings;
}

/// Well spread over the square of 100 mm and a little beyond.
Point probe_number(int i) {
  return {std::fmod(i * 0.7548776662, 1) * 140 - 20, std::fmod(i * 0.5698402910, 1) * 140 - 20};
}

FillRule either_rule() { return *rc::gen::element(FillRule::nonzero, FillRule::evenodd); }

TEST(Polygons, FillAsTheirRuleSaysHoweverTheyCross) {
  EXPECT_TRUE(rc::check([] {
    const Rings rings = tangled_rings(*rc::gen::arbitrary<bool>());
    const FillRule rule = either_rule();
    const Rings area = filled(rings, rule);
    RC_PRE(!area.empty());
    const Polygon polygon(area);
    for (int i = 0; i < 150; ++i) {
      const Point p = probe_number(i);
      if (distance_to_edges(rings, p) < 0.001) continue;
      const bool is_inside = is_plainly_inside(rings, rule, p);
      RC_ASSERT(winding_of(area, p) == (is_inside ? 1 : 0));
      RC_ASSERT(polygon.contains(p) == is_inside);
    }
  }));
}

TEST(Polygons, GrowAndShrinkByTheirDistance) {
  EXPECT_TRUE(rc::check([] {
    const Rings area = filled(tangled_rings(*rc::gen::arbitrary<bool>()), either_rule());
    RC_PRE(!area.empty());
    const double mm = *rc::gen::element(-12.0, -3.0, -0.2, 0.2, 1.5, 15.0);
    const Rings moved = grown(area, mm);
    const auto depth_of = [&](Point p) {
      return distance_to_edges(area, p) * (winding_of(area, p) > 0 ? -1 : 1);
    };
    for (const Point p : points_along(closed(moved), 5))
      RC_ASSERT(std::abs(depth_of(p) - mm) < 0.003);
    for (int i = 0; i < 100; ++i) {
      const Point p = probe_number(i);
      if (std::abs(depth_of(p) - mm) > 0.003)
        RC_ASSERT((winding_of(moved, p) == 1) == (depth_of(p) < mm));
    }
  }));
}

TEST(Polygons, ARaggedOutlineGrowsTrue) {
  Polyline ring;
  for (int i = 0; i < 6000; ++i)
    ring.push_back(direction(i * 0.06) * (50 + std::fmod(i * 0.618034, 1)));
  const Rings moved = grown(filled({ring}, FillRule::nonzero), 4);
  ASSERT_EQ(moved.size(), 1);
  for (std::size_t i = 0; i < moved[0].size(); i += 9)
    EXPECT_NEAR(distance_to_edges({ring}, moved[0][i]), 4, 0.005);
}

TEST(Polygons, ThreeEdgesThatNearlyMeetStayWhereTheyAre) {
  // In steps of the grid that corners are rounded to.
  Rings rings{{{0, 0}, {35602, 6313}, {0, 20000}},
              {{0, 0}, {35601, 6313}, {10000, 30000}},
              {{24078, 2045}, {35601, 6313}, {35601, -9000}}};
  for (Polyline& ring : rings) {
    for (Point& p : ring) p = p / 8192;
  }
  for (const Polyline& ring : filled(rings, FillRule::nonzero)) {
    for (const Point p : ring) EXPECT_LT(distance_to_edges(rings, p), 0.001) << p;
  }
}

TEST(Polygons, OneThatCrossesItselfTooOftenIsRefused) {
  Polyline star;
  for (int i = 0; i < 9001; ++i) star.push_back(direction(i * 4400 * 360.0 / 9001) * 100);
  EXPECT_THROW((void)filled({star}, FillRule::evenodd), InputError);
}

TEST(Masks, LeaveNoInkOnTheWrongSideAndLoseNone) {
  EXPECT_TRUE(rc::check([] {
    const bool on_lattice = *rc::gen::arbitrary<bool>();
    const Rings rings = tangled_rings(on_lattice);
    const FillRule rule = either_rule();
    const Rings area = filled(rings, rule);
    RC_PRE(!area.empty());
    const auto polygon = std::make_shared<Polygon>(area);
    const std::vector<Polyline> lines = tangled_rings(on_lattice);
    double kept_mm = 0;
    for (const bool inside : {true, false}) {
      const std::vector<Polyline> parts = masked(lines, {polygon, inside});
      kept_mm += total_length(parts);
      for (const Point p : points_along(parts, 1))
        RC_ASSERT(is_plainly_inside(rings, rule, p) == inside ||
                  distance_to_edges(rings, p) < 0.001);
    }
    RC_ASSERT(std::abs(kept_mm - total_length(lines)) < 0.03);  // less any specks
  }));
}

TEST(Hatching, StaysInsideAndCoversEvenly) {
  EXPECT_TRUE(rc::check([] {
    const Rings area = filled(tangled_rings(*rc::gen::arbitrary<bool>()), either_rule());
    RC_PRE(area_within(area) > 500);
    const double degrees = *rc::gen::element(0.0, 45.0, 90.0, 17.0);
    const std::vector<Polyline> lines = hatching(area, 0.5, degrees, false);
    RC_ASSERT(std::abs(total_length(lines) * 0.5 - area_within(area)) <
              0.25 * total_length(closed(area)) / 2);
    const std::vector<Polyline> zigzags = hatching(area, 0.5, degrees, true);
    RC_ASSERT(total_length(zigzags) >= total_length(lines) - 0.01);
    for (const Point p : points_along(zigzags, 20))
      RC_ASSERT(winding_of(area, p) == 1 || distance_to_edges(area, p) < 1e-6);
  }));
}

TEST(Hatching, ARectangleIsOneZigzag) {
  const auto strokes = hatching({{{0, 0}, {30, 0}, {30, 10}, {0, 10}}}, 1, 0, true);
  ASSERT_EQ(strokes.size(), 1);
  EXPECT_NEAR(length(strokes[0]), 10 * 30 + 9, 1e-9);
  EXPECT_NEAR(bounds(strokes).low.y, 0.5, 1e-9);
}

}  // namespace

}  // namespace inkfield
