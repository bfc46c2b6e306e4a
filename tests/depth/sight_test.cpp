// What the camera sees, against closed forms and plain ray casting.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <numbers>

#include "geometry/point3.h"
#include "random/stream.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

const std::string square_sheet = "version = 2\npage = { size = [160, 160], margin = 0 }\n";
constexpr Point sheet_middle{80, 80};

void each_inked_point(const std::vector<Polyline>& strokes, double step_mm, const auto& visit) {
  for (const Polyline& stroke : strokes) {
    for (std::size_t i = 1; i < stroke.size(); ++i) {
      const int steps = static_cast<int>(distance(stroke[i - 1], stroke[i]) / step_mm) + 1;
      for (int step = 0; step <= steps; ++step)
        visit(mix(stroke[i - 1], stroke[i], 1.0 * step / steps));
    }
  }
}

double furthest_from_circle(const std::vector<Polyline>& strokes, Point center, double radius) {
  double furthest = 0;
  each_inked_point(strokes, 0.1, [&](Point p) {
    furthest = std::max(furthest, std::abs(distance(p, center) - radius));
  });
  return furthest;
}

TEST(Silhouettes, OfSpheresAreTheirCirclesInOneStroke) {
  for (const double radius : {2.0, 15.0, 60.0}) {
    for (const std::string& form : {fmt::format("sphere = {}", radius),
                                    fmt::format("distance = 'hypot(x, y, z) - {}'", radius)}) {
      SCOPED_TRACE(form);
      const auto strokes = strokes_of(
          fmt::format("{}camera.elevation = 30\n[[solid]]\nlines = 'none'\ncenter = [9, 10, 4]\n{}",
                      square_sheet, form));
      EXPECT_EQ(strokes.size(), 1);
      EXPECT_LT(furthest_from_circle(
                    strokes, sheet_middle + Point{9, 10 * 0.5 - 4 * std::sqrt(0.75)}, radius),
                0.05);
      EXPECT_NEAR(total_length(strokes), 2 * std::numbers::pi * radius, 0.2);
    }
  }
}

TEST(Silhouettes, InPerspectiveAreThoseOfTheTangentCone) {
  const double eye = 80 / std::tan(std::numbers::pi / 6);
  const auto strokes = strokes_of(
      square_sheet + "camera.perspective = 60\nsolid = [{ sphere = 50, lines = 'none' }]");
  EXPECT_LT(furthest_from_circle(strokes, sheet_middle, 50 * eye / std::sqrt(eye * eye - 50 * 50)),
            0.05);
}

TEST(Silhouettes, OfAFormulaKeepItsSharpEdges) {
  const std::string camera =
      square_sheet + "camera = { elevation = 25, azimuth = 35 }\n[[solid]]\nlines = 'none'\n";
  const auto box = strokes_of(camera + "box = [80, 60, 40]");
  const auto formula =
      strokes_of(camera + "distance = 'max(abs(x) - 40, abs(y) - 30, abs(z) - 20)'");
  each_inked_point(formula, 0.5, [&](Point p) { ASSERT_LT(distance_to(p, box), 0.1) << p; });
  each_inked_point(box, 0.5, [&](Point p) { ASSERT_LT(distance_to(p, formula), 0.1) << p; });
}

TEST(Terrain, TheContoursOfAConeAreCirclesAtItsLevels) {
  for (const double elevation : {90.0, 50.0}) {
    const auto strokes =
        strokes_of(square_sheet +
                   fmt::format("camera = {{ elevation = {}, center = [0, 0, 0] }}\n", elevation) +
                   "terrain = { height = 'max(33 - r / 2, 1)', size = [140, 140], lines = "
                   "'contours', interval = 4 }");
    ASSERT_EQ(strokes.size(), 8);
    const Point up = direction(elevation);
    for (std::size_t i = 0; i < strokes.size(); ++i) {
      const double level = 4.0 * static_cast<double>(i + 1);
      Polyline on_ground = strokes[i];
      for (Point& p : on_ground) p = {p.x - 80, (p.y - 80 + level * up.x) / up.y};
      EXPECT_LT(furthest_from_circle({on_ground}, {}, 2 * (33 - level)), 0.05) << level;
      EXPECT_LT(distance(on_ground.front(), on_ground.back()), 1e-6);
    }
  }
}

/// A camera, written out from the manual.
struct PlainEye {
  double elevation;
  double azimuth;
  double perspective;

  /// A ray's start and its way.
  [[nodiscard]] std::pair<Point3, Point3> ray_through(Point on_page) const {
    const double e = elevation * std::numbers::pi / 180;
    const double a = azimuth * std::numbers::pi / 180;
    const Point3 back{std::sin(a) * std::cos(e), std::cos(a) * std::cos(e), std::sin(e)};
    const Point3 right{std::cos(a), -std::sin(a), 0};
    const Point3 p = right * (on_page.x - 80) + cross(back, right) * (on_page.y - 80);
    const Point3 eye = perspective > 0
                           ? back * (80 / std::tan(perspective * std::numbers::pi / 360))
                           : p + back * 500;
    return {eye, unit(p - eye)};
  }
};

struct PlainSolid {
  Point3 center;
  Point3 half;  // of a box; a sphere has only an x

  /// How far along a ray it is hit, and on which side.
  [[nodiscard]] std::pair<double, int> hit(Point3 start, Point3 way) const {
    const Point3 from = start - center;
    if (half.y == 0) {
      const double room = dot(from, way) * dot(from, way) - dot(from, from) + half.x * half.x;
      return {room < 0 ? infinity : -dot(from, way) - std::sqrt(room), 0};
    }
    std::pair enter{-infinity, 0};
    double leave = infinity;
    for (int side = 0; const auto axis : {&Point3::x, &Point3::y, &Point3::z}) {
      const double a = (-(half.*axis) - from.*axis) / way.*axis;
      const double b = (half.*axis - from.*axis) / way.*axis;
      enter = std::max(enter, {std::min(a, b), side++});
      leave = std::min(leave, std::max(a, b));
    }
    return enter.first < leave ? enter : std::pair{infinity, 0};
  }
};

struct PlainStillLife {
  explicit PlainStillLife(int seed) {
    auto any = [stream = Stream(seed), index = std::size_t{0}](double low, double high) mutable {
      return low + (high - low) * stream.uniform(index++);
    };
    eye = {any(10, 80), any(0, 360), seed % 2 == 0 ? 0 : any(10, 40)};
    config = square_sheet +
             fmt::format("camera = {{ elevation = {}, azimuth = {}, perspective = {} }}\n",
                         eye.elevation, eye.azimuth, eye.perspective);
    for (int i = 0; i < 5; ++i) {
      const PlainSolid& s =
          solids.emplace_back(PlainSolid{{any(-22, 22), any(-22, 22), any(-18, 18)},
                                         {any(8, 20), i % 2 == 0 ? 0 : any(5, 18), any(5, 18)}});
      config += fmt::format("[[solid]]\npen = 'p{}'\ncenter = [{}, {}, {}]\n", i, s.center.x,
                            s.center.y, s.center.z) +
                (s.half.y == 0 ? fmt::format("sphere = {}\n", s.half.x)
                               : fmt::format("box = [{}, {}, {}]\n", 2 * s.half.x, 2 * s.half.y,
                                             2 * s.half.z));
    }
  }

  /// Three times the solid that is seen there, plus its side; or -3.
  [[nodiscard]] int label_at(Point p) const {
    const auto [start, way] = eye.ray_through(p);
    std::pair nearest{infinity, -3};
    for (int i = 0; const PlainSolid& solid : solids) {
      const auto [far, side] = solid.hit(start, way);
      nearest = std::min(nearest, {far, 3 * i++ + side});
    }
    return nearest.second;
  }

  [[nodiscard]] bool any_near(Point p, const auto& test) const {
    for (int i = 0; i < 72; ++i) {
      if (test(label_at(p + direction(10.0 * i) * (i < 36 ? 0.1 : 0.03)))) return true;
    }
    return false;
  }

  /// Where the label changes along every seventh tenth of a mm, across and down.
  [[nodiscard]] Polyline outline_points() const {
    Polyline points;
    for (int i = 0; i < 2 * 220 * 300; ++i) {
      const int line = i / 300 % 220;
      const auto place = [&](double along) {
        return i < 220 * 300 ? Point{along, 3 + 0.7 * line} : Point{3 + 0.7 * line, along};
      };
      Point a = place(5 + 0.5 * (i % 300));
      Point b = place(5.5 + 0.5 * (i % 300));
      if (label_at(a) == label_at(b)) continue;
      while (distance(a, b) > 1e-3)
        (label_at(mix(a, b, 0.5)) == label_at(a) ? a : b) = mix(a, b, 0.5);
      points.push_back(a);
    }
    return points;
  }

  PlainEye eye{};
  std::vector<PlainSolid> solids;
  std::string config;
};

TEST(HiddenLines, OutlinesAreThoseThatPlainRaysFind) {
  for (int seed = 1; seed <= 12; ++seed) {
    const PlainStillLife plain(seed);
    SCOPED_TRACE(plain.config);
    Sets sets;
    for (int i = 0; i < 5; ++i) sets.push_back(fmt::format("solid[{}].lines=none", i));
    const auto strokes = strokes_of(plain.config, sets);
    each_inked_point(strokes, 0.3, [&](Point p) {
      const int own = plain.label_at(p);
      ASSERT_TRUE(plain.any_near(p, [&](int label) { return label != own; })) << p;
    });
    const Polyline wanted = plain.outline_points();
    EXPECT_GT(wanted.size(), 300);
    for (const Point p : wanted) ASSERT_LT(distance_to(p, strokes), 0.1) << p;
  }
}

TEST(HiddenLines, EachPenEngravesOnlyWhereItsSolidIsSeen) {
  for (int seed = 1; seed <= 4; ++seed) {
    const PlainStillLife plain(seed);
    const Drawing drawing =
        draw_picture(recipe_of(plain.config + (seed > 2 ? "[magnets]" : ""))).drawing;
    EXPECT_GT(ink_length(drawing), 1000);
    for (int pen = 0; const Layer& layer : drawing.layers) {
      const auto is_own = [&](int label) { return label / 3 == pen; };
      each_inked_point(layer.strokes, 0.3, [&](Point p) {
        ASSERT_TRUE(is_own(plain.label_at(p)) || plain.any_near(p, is_own)) << seed << " " << p;
      });
      ++pen;
    }
  }
}

TEST(HiddenLines, AHillHidesJustTheContoursThatRaysCannotReach) {
  const auto height = [](Point p) { return 14 * std::sin(p.x / 13) * std::cos(p.y / 9); };
  const PlainEye eye{25, 20, 0};
  const auto strokes = strokes_of(square_sheet +
                                  "camera = { elevation = 25, azimuth = 20, center = [0, 0, 0] }\n"
                                  "terrain = { height = '14 * sin(x / 13) * cos(y / 9)', size = "
                                  "[100, 100], lines = 'contours', interval = 4 }");
  // The height at which a ray first meets the ground or its sides.
  const auto level_at = [&](Point on_page) {
    const auto [start, way] = eye.ray_through(on_page);
    for (int step = 0; step < 8000; ++step) {
      const Point3 p = start + way * (420 + 0.02 * step);
      if (std::max(std::abs(p.x), std::abs(p.y)) <= 50 && p.z <= height(p.flat())) return p.z;
    }
    return -infinity;
  };
  const auto spans_a_level = [&](Point p) {
    std::array<double, 16> levels{};
    for (int i = 0; double& level : levels) {
      level = std::floor(level_at(p + direction(45.0 * i) * (i < 8 ? 0.1 : 0.03)) / 4);
      ++i;
    }
    return std::ranges::min(levels) != std::ranges::max(levels);
  };
  for (const Polyline& stroke : strokes) {
    for (std::size_t i = 0; i < stroke.size(); i += 7)
      ASSERT_TRUE(spans_a_level(stroke[i])) << stroke[i];
  }
  int seen = 0;
  for (int i = 0; i < 4000; ++i) {
    const auto [across, down] = Stream(1).pair(static_cast<std::size_t>(i));
    const Point p{55 + 50 * across, 65 + 25 * down};
    const double level = level_at(p);
    const double above = level_at(p - Point{0, 0.08});
    if (std::floor(level / 4) == std::floor(above / 4) || !(std::abs(level - above) < 0.3))
      continue;
    ++seen;
    EXPECT_LT(distance_to(p, strokes), 0.1) << p;
  }
  EXPECT_GT(seen, 30);
}

TEST(Terrain, ARidgeEndsOnTheOneInFrontOfIt) {
  // Two ridges, at y = -20 and 20. The near one rises through the far one, which is level.
  const auto strokes =
      strokes_of(square_sheet +
                 "camera = { elevation = 30, center = [0, 0, 0] }\n"
                 "terrain = { height = 'y > 0 ? 25 + x / 2 : 0', size = [100, 80], count = 2 }");
  ASSERT_EQ(strokes.size(), 2);
  const double crossing = 2 * (20 / std::sqrt(0.75) - 25);
  EXPECT_LT(distance(strokes[0].front(), {30, 70}), 0.01);
  EXPECT_LT(distance(strokes[0].back(), {80 + crossing, 70}), 0.1);
}

TEST(Terrain, TrailsLieOnTheGround) {
  const auto strokes = strokes_of(square_sheet + R"toml(
    camera = { elevation = 60, center = [0, 0, 0] }
    terrain = { height = "10 * sin(x / 15)", size = [120, 120] }
    field.drift = [1, 0]
    simulation.steps = 100
    family = [{ name = "a", particles = [{ x = -50, y = 20 }] }])toml");
  EXPECT_NEAR(bounds(strokes).size().x, 100, 0.01);
  each_inked_point(strokes, 1, [](Point p) {
    ASSERT_NEAR(p.y, 80 + 20 * std::sqrt(0.75) - 5 * std::sin((p.x - 80) / 15), 0.02);
  });
}

const std::string helix = square_sheet + R"toml(
  camera.elevation = 0
  field.drift = ["-y / 20", "x / 20", "0.2 + 0 * z"]
  simulation.steps = 400
  family = [{ name = "a", z = -40, particles = [{ x = 50, y = 0 }] }])toml";

TEST(SpaceField, CarriesAParticleAlongItsHelix) {
  const auto strokes = strokes_of(helix);
  ASSERT_EQ(strokes.size(), 1);
  EXPECT_NEAR(strokes[0].back().y, 40, 1e-6);
  for (const Point p : strokes[0]) EXPECT_NEAR(p.x, 80 + 50 * std::cos((120 - p.y) / 4), 0.05);
  EXPECT_NEAR(bounds(strokes_of(helix, {"frame={ number = 1, count = 2, window = 50 }"})).size().y,
              10, 1e-6);
}

TEST(SpaceField, NearerLinesHideFartherOnesByTheirMargin) {
  // Seen from the front, a level line at y = 10 crosses an upright one at y = -10.
  const std::string cross = square_sheet + R"toml(
    camera.elevation = 0
    field.drift = ["y > 0", 0, "y < 0"]
    simulation.steps = 40
    family = [{ name = "near", particles = [{ x = -20, y = 10 }] }, { name = "far", z = -20, particles = [{ x = 0, y = -10 }] }])toml";
  EXPECT_NEAR(total_length(strokes_of(cross)), 80, 1e-6);
  const auto strokes = strokes_of(cross, {"family.near.hides=2", "family.far.hides=2"});
  ASSERT_EQ(strokes.size(), 3);
  EXPECT_NEAR(length(strokes[0]), 40, 1e-6);
  EXPECT_NEAR(distance(strokes[1].back(), strokes[2].front()), 2 * (2 + 0.3), 0.15);
}

double ink_within(const std::vector<Polyline>& strokes, const Box& box) {
  double mm = 0;
  for (const Polyline& stroke : strokes) {
    std::vector<Polyline> parts;
    draw_clipped(parts, stroke, {{box}, {}});
    mm += length(parts);
  }
  return mm * 0.3 / (box.size().x * box.size().y);
}

TEST(Engraving, ABallShadesTheTableAwayFromTheLight) {
  const std::string scene = square_sheet + R"toml(
    camera.elevation = 90
    light = { elevation = 45, azimuth = -90 }
    solid = [{ box = [150, 100, 2], center = [0, 0, -1] }, { sphere = 16, center = [0, 0, 40] }])toml";
  const Box shadow{{112, 72}, {128, 88}};
  const Box lit{{32, 72}, {48, 88}};
  const auto strokes = strokes_of(scene);
  EXPECT_GT(ink_within(strokes, shadow), 2.5 * ink_within(strokes, lit));
  EXPECT_GT(ink_within(strokes, {{88, 76}, {93, 84}}),
            1.5 * ink_within(strokes, {{68, 76}, {76, 84}}));
  const auto unshadowed = strokes_of(scene, {"light.shadows=false"});
  EXPECT_NEAR(ink_within(unshadowed, shadow), ink_within(unshadowed, lit), 0.04);
  const auto on_black = strokes_of(scene, {"page.color=black"});
  EXPECT_LT(2 * ink_within(on_black, shadow), ink_within(on_black, lit));
}

TEST(Engraving, RunsAlongTheLevelLinesOfAField) {
  const auto strokes = strokes_of(
      square_sheet +
      "camera.elevation = 0\nfield.level = 'z'\nsolid = [{ sphere = 50, outlines = false }]");
  double rise = 0;
  for (const Polyline& stroke : strokes) {
    for (std::size_t i = 1; i < stroke.size(); ++i) rise += std::abs(stroke[i].y - stroke[i - 1].y);
  }
  EXPECT_GT(total_length(strokes), 3000);
  EXPECT_LT(rise, 0.06 * total_length(strokes));
}

TEST(DepthScenes, ASolidHidesTheSceneBehindItThoughItIsOnlyAnOutline) {
  const Drawing drawing = draw_picture(recipe_of(square_sheet + R"toml(
    field.direction = 0
    [[scene]]
    name = "ball"
    hides = 2
    solid = [{ sphere = 40, lines = "none", pen = "red" }])toml"))
                              .drawing;
  double nearest = infinity;
  for (const Layer& layer : drawing.layers) {
    if (layer.pen.name != "red")
      each_inked_point(layer.strokes, 0.2,
                       [&](Point p) { nearest = std::min(nearest, distance(p, sheet_middle)); });
  }
  EXPECT_NEAR(nearest, 40 + 2 + 0.3, 0.15);
}

TEST(DepthScenes, SitInsideAShape) {
  const auto strokes = strokes_of(square_sheet + R"toml(
    shape = [{ name = "window", radius = 30, center = [40, 0] }]
    scene = [{ name = "hills", inside = "window", terrain = {} }])toml");
  EXPECT_GT(total_length(strokes), 500);
  each_inked_point(strokes, 1, [](Point p) { ASSERT_LT(distance(p, {120, 80}), 30.01); });
}

TEST(DepthScenes, FillTheShapeThatTheirTerrainIsIn) {
  const auto strokes = strokes_of(square_sheet + R"toml(
    shape = [{ name = "window", size = [150, 30] }]
    scene = [{ name = "hills", inside = "window", terrain = { height = "30 * noise(x / 40, y / 40)" } }])toml");
  for (const Point corner : corners_of({{6, 66}, {154, 94}}))
    EXPECT_LT(distance_to(corner, strokes), 2) << corner;
}

TEST(DepthScenes, RestASolidOnItsBase) {
  const Box box = bounds(strokes_of(
      square_sheet +
      "camera.elevation = 0\nsolid = [{ box = [20, 20, 20], rotate = [0, 45, 0], base = 10 }]"));
  EXPECT_NEAR(box.high.y, 70, 0.05);
}

TEST(DepthScenes, KeepTheirScaleOnATurntable) {
  for (const int azimuth : {0, 45, 200}) {
    const Sets sets{fmt::format("camera.azimuth={}", azimuth)};
    const Box box =
        bounds(strokes_of(square_sheet + "camera.elevation = 0\npaths.fit = true\nsolid = [{ box = "
                                         "[30, 40, 25], lines = 'none' }]",
                          sets));
    EXPECT_NEAR(box.size().y, 0.985 * 160 / 2, 0.1);
  }
}

}  // namespace

}  // namespace inkfield
