// page.designed_for: one composition on any paper.

#include <gmock/gmock.h>

#include "app/configs.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/svg_text.h"

namespace inkfield {
namespace {

const std::string designed_square = R"(
  page = { size = [100, 100], designed_for = [100, 100], margin = 0 }
  pen = [{ name = "a" }, { name = "b" }]
  shape = [{ name = "box", size = [20, 10], center = [20, 20], hatch = { pen = "b", spacing = 1, angle = 0, zigzag = false } }]
  simulation.steps = 60
  field.direction = 0
  [[family]]
  name = "a"
  count = 10
  spawn = { shape = "line", from = [-30, -30], to = [-30, -10], layout = "even" }
)";

std::vector<Layer> designed_layers(const Sets& sets) {
  return draw_picture(recipe_of(designed_square, sets)).drawing.layers;
}

TEST(DesignedFor, ChangesNothingOnItsOwnPaper) {
  const std::string plain = "page={size=[100, 100], margin=0}";
  EXPECT_EQ(strokes_of(designed_square), strokes_of(designed_square, {plain}));
}

TEST(DesignedFor, ScalesTheCompositionToCoverAndKeepsHatchingAndTone) {
  // This page is three times as wide, so it shows the middle two thirds of the height.
  const auto layers = designed_layers({"page.size=[300, 200]"});
  EXPECT_EQ(layers[0].strokes.size(), 30);
  EXPECT_NEAR(bounds(layers[0].strokes).low.x, 60, 1e-6);
  EXPECT_NEAR(bounds(layers[0].strokes).high.x, 150, 1e-6);
  EXPECT_NEAR(bounds(layers[1].strokes).center().x, 210, 0.01);
  EXPECT_NEAR(bounds(layers[1].strokes).center().y, 160, 0.6);
  EXPECT_NEAR(total_length(layers[1].strokes), 60 * 30, 80);
}

TEST(DesignedFor, AddsDotsByAreaAndNoParticlesThatActOnOthers) {
  const auto count_on_a_large_page = [](Sets sets) {
    sets.emplace_back("page.size=[200, 200]");
    return first_particles(designed_square, sets).count();
  };
  EXPECT_EQ(count_on_a_large_page({"family.a.mark=dot"}), 40);
  EXPECT_EQ(count_on_a_large_page({"flock={}", "family.a.max_speed=1"}), 10);
  EXPECT_EQ(count_on_a_large_page({"gravity={}"}), 10);
  EXPECT_EQ(count_on_a_large_page({"gravity={}", "family.a.mass=0"}), 20);
}

TEST(DesignedFor, WidensRibbons) {
  const auto layers =
      designed_layers({"page.size=[200, 200]", "family.a.mark=ribbon", "family.a.count=1"});
  EXPECT_NEAR(bounds(layers[0].strokes).size().y, 8 - 0.3, 0.01);
}

TEST(DesignedFor, IsInEveryBuiltInConfig) {
  for (const BuiltInConfig& config : built_in_configs())
    EXPECT_THAT(config.text, testing::HasSubstr("\ndesigned_for = ")) << config.name;
}

TEST(DesignedFor, TakesASeaToTheMarginsOfA3) {
  const Drawing drawing =
      draw_picture(recipe_of(std::string(built_in_config("low-sun").text), {"page.size=a3"}))
          .drawing;
  const Box sea = bounds(drawing.layers[2].strokes);
  const Box& canvas = drawing.page.canvas.box;
  EXPECT_NEAR(sea.low.x, canvas.low.x, 0.01);
  EXPECT_LT(distance(sea.high, canvas.high), 0.01);
}

TEST(FittedSvg, KeepsAMarginUnlessOneIsGiven) {
  const Sandbox box;
  box.write("a.svg", svg_of(R"(<path d="M40 40h20v20h-20z" fill="none" stroke="black"/>)"));
  const std::string fit = "inkfield stats a.svg --json --set paths.fit=true --set page.size=a4";
  EXPECT_THAT(box.ok(fit), testing::HasSubstr("\"pen_down_mm\":720.0"));
  EXPECT_THAT(box.ok(fit + " --set page.margin=5"), testing::HasSubstr("\"pen_down_mm\":800.0"));
}

}  // namespace
}  // namespace inkfield
