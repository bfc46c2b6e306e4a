// What happens to an SVG's strokes on their way to a machine.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "compose/read_svg.h"
#include "support/plain_coats.h"
#include "support/rig.h"
#include "support/scenes.h"
#include "support/svg_text.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

/// 141 lines through the middle of the page.
std::string star_of_lines(const std::string& width = ".3") {
  std::string data;
  for (int i = 0; i < 141; ++i) {
    const Point reach = direction(i * 180.0 / 141) * 20;
    data += fmt::format("M{} {}L{} {}", 50 - reach.x, 50 - reach.y, 50 + reach.x, 50 + reach.y);
  }
  return svg_of(fmt::format(R"(<path stroke="black" stroke-width="{}" d="{}"/>)", width, data));
}

Drawing drawing_of(const Sandbox& box, const std::string& name) {
  return read_svg(box.read(name), name).drawing;
}

double mm_from(const Sandbox& box, const std::string& command) {
  return nlohmann::json::parse(box.ok("inkfield " + command + " --json"))["pen_down_mm"];
}

TEST(SvgInkLimit, HoldsForWhatIsOptimisedOrLaidOut) {
  const Sandbox box;
  box.write("in.svg", star_of_lines());
  for (const std::string command : {"optimize", "layout"}) {
    const Outcome outcome = box.run("inkfield " + command + " in.svg -o out.svg");
    EXPECT_THAT(outcome.err, HasSubstr("max_coats"));
    EXPECT_LE(count_coats_plainly(drawing_of(box, "out.svg")).peak, 12) << command;
  }
  box.ok("inkfield optimize in.svg -o out.svg --set paths.max_coats=0");
  EXPECT_EQ(count_coats_plainly(drawing_of(box, "out.svg")).peak, 141);
  // The file keeps that choice.
  EXPECT_NEAR(mm_from(box, "render out.svg -o out.gcode"), 141 * 40, 0.5);
}

TEST(SvgInkLimit, HoldsForAMachinesFileAndLeavesAPictureAsItIs) {
  const Sandbox box;
  box.write("in.svg", star_of_lines());
  for (const std::string file : {"a.gcode", "a.hpgl"}) {
    const auto report = nlohmann::json::parse(box.ok("inkfield render in.svg --json -o " + file));
    EXPECT_LE(report["peak_coats"], 12) << file;
    EXPECT_GT(report["max_coats_removed_mm"], 50) << file;
  }
  EXPECT_NEAR(mm_from(box, "render in.svg -o a.pdf"), 141 * 40, 0.5);
  EXPECT_NEAR(mm_from(box, "stats in.svg"), 141 * 40, 0.5);
}

TEST(SvgInkLimit, HoldsOnThePaper) {
  Rig rig("2.8.1");
  rig.box.write("in.svg", star_of_lines());
  EXPECT_THAT(rig.run("plot in.svg --dry-run").out, HasSubstr("max_coats"));
  ASSERT_EQ(rig.run("plot in.svg --yes").code, 0);
  rig.box.ok("inkfield render in.svg -o limited.svg --set paths.max_coats=12");
  EXPECT_LE(count_coats_plainly(rig.drawing_in("limited.svg")).peak, 12);
  rig.expect_ink(rig.strokes_in("limited.svg"));
}

TEST(SvgInkLimit, CountsANibOfAtMostAThirdOfAMillimetreUnlessThePenIsGiven) {
  const Sandbox box;
  box.write("fine.svg", star_of_lines());
  box.write("broad.svg", star_of_lines("1.5"));
  const double mm = mm_from(box, "optimize fine.svg -o a.svg");
  EXPECT_NEAR(mm_from(box, "optimize broad.svg -o a.svg"), mm, 1);
  EXPECT_NEAR(mm_from(box, "render a.svg -o a.gcode"), mm, 0.005 * mm);
  EXPECT_LT(mm_from(box, "optimize broad.svg -o a.svg --set pen.black.width=1.5"), mm - 100);
}

TEST(SvgInkLimit, HoldsWhenOurOwnDrawingIsMadeSmaller) {
  const Sandbox box;
  box.ok(
      "inkfield render $ROOT/configs/magnets.toml -o a.svg && inkfield optimize a.svg -o b.svg "
      "--set page.size=a6 --set paths.fit=true");
  EXPECT_LE(count_coats_plainly(drawing_of(box, "b.svg")).peak, 12);
}

TEST(SvgInkLimit, TakesNothingMoreFromOurOwnFiles) {
  const Sandbox box;
  for (const std::string command :
       {"render $ROOT/configs/magnets.toml", "render $ROOT/configs/spirals.toml",
        "render $ROOT/configs/spirals.toml --set paths.max_coats=3",
        "render $ROOT/configs/magnets.toml --set paths.max_coats=0", "calibrate pen",
        "calibrate registration --set 'pen=[{name=\"red\"},{name=\"blue\"}]'"}) {
    box.ok("inkfield " + command + " -o a.svg");
    EXPECT_EQ(mm_from(box, "render a.svg -o a.gcode"), mm_from(box, "stats a.svg")) << command;
  }
}

TEST(SvgPasses, NoStrokeIsReversedIfTheRecipeForbidsIt) {
  const Sandbox box;
  box.write("a.toml", R"(paths = { reverse = false, order = "none" }
    wind.acceleration = [0.01, 0]
    simulation.steps = 40
    family = [{ name = "a", count = 200 }])");
  box.ok("inkfield render a.toml -o a.svg; inkfield optimize a.svg -o b.svg");
  box.ok(
      "inkfield optimize b.svg -o c.svg; inkfield optimize a.svg -o d.svg --set "
      "paths.reverse=true");
  const auto leftward = [&](const std::string& name) {
    return std::ranges::count_if(drawing_of(box, name).layers.at(0).strokes,
                                 [](const Polyline& s) { return s.back().x < s.front().x; });
  };
  EXPECT_EQ(leftward("b.svg"), leftward("a.svg"));
  EXPECT_EQ(leftward("c.svg"), leftward("a.svg"));
  EXPECT_GT(leftward("d.svg"), leftward("a.svg") + 20);
}

TEST(SvgPasses, MinLengthLeavesTextWhole) {
  const Sandbox box;
  box.write("in.svg", svg_of(R"(<path d="M5 5h2" stroke="black" stroke-width=".3"/>
    <text x="10" y="50" font-size="6" font-family="DejaVu Sans">Zoë Li.</text>)"));
  EXPECT_NEAR(mm_from(box, "optimize in.svg -o a.svg --set paths.min_length=4"),
              mm_from(box, "optimize in.svg -o a.svg") - 2, 0.01);
}

TEST(SvgPasses, ConfigPrintsTheRecipeOfAFileThatHasNoPicture) {
  const Sandbox box;
  box.write("in.svg", star_of_lines());
  box.write("shop.toml", "plotter.model = 'a3'\nmagnets.count = 2");
  for (const std::string command :
       {"layout shop.toml --set page.size=a3", "calibrate pen shop.toml",
        "optimize in.svg --config shop.toml"}) {
    box.ok("inkfield " + command + " -o a.svg");
    EXPECT_THAT(box.ok("inkfield config a.svg"), HasSubstr("model = \"a3\"")) << command;
    box.ok("inkfield config a.svg > b.toml; inkfield optimize in.svg --config b.toml -o b.svg");
  }
}

}  // namespace
}  // namespace inkfield
