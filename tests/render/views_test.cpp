#include "render/views/views.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "render/views/inspection.h"
#include "support/bitmap.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

Drawing view_of(const std::string& name, const std::string& config) {
  const Recipe recipe = recipe_of(config);
  return view_named(name).draw(&recipe, render(recipe), no_progress);
}

const std::vector<Polyline>& layer_named(const Drawing& drawing, const std::string& name) {
  return std::ranges::find(drawing.layers, name, [](const Layer& layer) { return layer.pen.name; })
      ->strokes;
}

TEST(Views, AgeRunsFromBlueToAmberAlongATrail) {
  const Sandbox box;
  box.write("a.toml", R"(
    simulation.steps = 240
    wind.turbulence = 0
    pen = [{ name = "wide", width = 4 }]
    family = [{ name = "a", particles = [{ x = -120, y = 0, vx = 1 }] }])");
  EXPECT_EQ(box.ok("inkfield preview a.toml --view age --dpi 25.4"), "output/a-1-age.png\n");
  const Bitmap picture(box.read("output/a-1-age.png"));
  EXPECT_EQ(picture.at(31, 105), (std::array{20, 30, 140}));
  EXPECT_EQ(picture.at(266, 105), (std::array{250, 185, 30}));
}

TEST(Views, SetupShowsShapesSignsAndObstaclesWhereTheyAre) {
  const Drawing drawing = view_of("setup", R"(
    magnets.place = [{ at = [-50, 0], power = 2 }, { at = [50, 0], power = -1 }]
    obstacle = [{ center = [0, 40], radius = 12 }]
    family = [{ name = "a", count = 5, spawn = { shape = "ring", radius = 25 } }])");
  const Point center{148.5, 105};
  EXPECT_NEAR(distance_to(center, layer_named(drawing, "spawn shapes")), 25, 0.02);
  EXPECT_LT(distance_to(center + Point{-50, 1}, layer_named(drawing, "positive")), 1e-9);
  EXPECT_NEAR(distance_to(center + Point{50, 1}, layer_named(drawing, "negative")), 1, 1e-9);
  const auto obstacles = layer_named(drawing, "obstacles");
  EXPECT_NEAR(distance_to(center + Point{0, 56}, obstacles), 16 - 12, 0.02);  // its rim
  EXPECT_NEAR(distance_to(center, obstacles), 40 - 12 - 15, 0.1);  // the dashes of its reach
}

TEST(Inspect, GraphsARuleAsTheKernelSeesIt) {
  const Inspection inspection = inspect(recipe_of(R"(
    family = [{ name = "a" }, { name = "b" }]
    curve_force = { strength = 2, random = false, rule = [{ on = "a", from = "b", min_distance = 10, max_distance = 30, curve = [[0, 0], [1, 1]] }] })"));
  ASSERT_EQ(inspection.graphs.size(), 1);
  EXPECT_EQ(inspection.graphs[0].title, "pull on a from b");
  EXPECT_NEAR(value_at(inspection.graphs[0].curve, 15), 2 * (3.0 / 16 - 2.0 / 64), 1e-6);
}

TEST(Inspect, ReportsMeanAndDeviation) {
  const Sandbox box;
  box.write("a.toml", R"(
    [wind]
    [[family]]
    name = "a"
    heading = 0
    spawn = { shape = "disc", center = [{ mean = 7, deviation = 2 }, 0] }
    mass = { by = "radius", curve = [[0, 0], [1, 3]] })");
  const auto found =
      nlohmann::json::parse(box.ok("inkfield inspect a.toml --json"))["distributions"];
  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(found[0]["key"], "family.a.spawn.center[0]");
  EXPECT_NEAR(found[0]["mean"].get<double>(), 7, 0.04);
  EXPECT_NEAR(found[0]["deviation"].get<double>(), 2, 0.04);
  EXPECT_NEAR(found[1]["mean"].get<double>(), 2, 0.02);  // a disc has more room further out
  EXPECT_GT(Bitmap(box.read("output/a-1-inspect.png")).darkness(), 1000);
}

}  // namespace
}  // namespace inkfield
