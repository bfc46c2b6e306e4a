// `--config`, and the keys that place an SVG on the page.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "compose/read_svg.h"
#include "support/rig.h"
#include "support/scenes.h"
#include "support/svg_text.h"

namespace inkfield {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string two_color_svg = svg_of(
    R"(<g fill="none"><path stroke="red" d="M10 10H50"/><path stroke="navy" d="M10 10V30"/></g>)",
    R"(width="100mm" height="60mm" viewBox="0 0 100 60")");

Drawing rendered_with(const Sandbox& box, const std::string& flags) {
  box.write("in.svg", two_color_svg);
  box.ok("inkfield render in.svg -o out.svg " + flags);
  return read_svg(box.read("out.svg"), "out.svg").drawing;
}

void expect_ends(const Polyline& stroke, Point from, Point to) {
  EXPECT_LT(distance(stroke.front(), from) + distance(stroke.back(), to), 0.01)
      << stroke.front() << stroke.back();
}

TEST(PlacingAnSvg, AQuarterTurnTakesThePageAlong) {
  const Drawing drawing = rendered_with({}, "--set svg.rotate=90");
  EXPECT_EQ(drawing.page.size, (Point{60, 100}));
  expect_ends(drawing.layers.at(0).strokes.at(0), {50, 10}, {50, 50});
  expect_ends(drawing.layers.at(1).strokes.at(0), {50, 10}, {30, 10});
}

TEST(PlacingAnSvg, CentringKeepsTheSize) {
  const Drawing drawing = rendered_with({}, "--set svg.center=true --set page.size=a4");
  expect_ends(drawing.layers.at(0).strokes.at(0), {128.5, 95}, {168.5, 95});
}

TEST(Workshop, GivesAnSvgItsPageAndPensAndYieldsToSet) {
  const Sandbox box;
  box.write("shop.toml", R"(page = { size = "a5" }
svg = { center = true }
pen = [{ name = "fine", color = "navy", width = 0.1 }, { name = "Red", width = 0.8 }])");
  const Drawing drawing = rendered_with(box, "--config shop.toml");
  EXPECT_EQ(drawing.page.size, (Point{210, 148}));
  expect_ends(drawing.layers.at(0).strokes.at(0), {85, 64}, {125, 64});
  EXPECT_NEAR(drawing.layers.at(0).pen.width, 0.8, 0.001);
  EXPECT_NEAR(drawing.layers.at(1).pen.width, 0.1, 0.001);
  const Drawing changed = rendered_with(box, "--set page.size=a4 --config shop.toml");
  EXPECT_EQ(changed.page.size, (Point{297, 210}));
}

TEST(Workshop, LeavesWhatItDoesNotSpellOut) {
  const Sandbox box;
  box.write("shop.toml", "[plotter]\nmodel = 'a3'\n[[family]]\nname = 'a'\ncount = 3");
  const Drawing drawing = rendered_with(box, "--config shop.toml");
  EXPECT_EQ(drawing.page.size, (Point{100, 60}));
  EXPECT_THAT(pen_names(drawing.layers), ElementsAre("red", "navy"));
  expect_ends(drawing.layers.at(0).strokes.at(0), {10, 10}, {50, 10});
}

TEST(Workshop, GivesAPhotoItsPageAndPen) {
  const Sandbox box;
  box.write("shop.toml",
            "page = { size = 'a6' }\npen = [{ name = 'sepia', color = '#704214', width = 0.8 }]");
  box.ok("inkfield render $ROOT/configs/photos/face.* -o a.svg --config shop.toml");
  const Drawing drawing = read_svg(box.read("a.svg"), "a.svg").drawing;
  EXPECT_EQ(drawing.page.size.x * drawing.page.size.y, 148 * 105);
  EXPECT_THAT(pen_names(drawing.layers), ElementsAre("sepia"));
  EXPECT_TRUE(has_ink(drawing));
}

TEST(Workshop, GivesThePlotItsMachine) {
  Rig rig("2.8.1");
  rig.box.write("a.svg", svg_of("<path stroke='red' d='M10 10H400'/>",
                                R"(width="420mm" height="297mm" viewBox="0 0 420 297")"));
  rig.box.write("shop.toml", "plotter.model = 'a3'");
  EXPECT_EQ(rig.box.run("inkfield plot a.svg --dry-run").code, 2);
  rig.box.ok("inkfield plot a.svg --dry-run --config shop.toml");
}

TEST(Workshop, GoesAlongWithTheSvgThatIsWritten) {
  const Sandbox box;
  box.write("a.svg", two_color_svg);
  box.write("shop.toml", "plotter.model = 'idraw-a4'\npen = [{ name = 'red', offset = [1, 0] }]");
  for (const std::string flags : {"--config shop.toml", "--set plotter.model=idraw-a4"}) {
    box.ok("inkfield optimize a.svg -o b.svg -o b.gcode " + flags +
           " && inkfield render b.svg -o c.svg && inkfield render c.svg -o c.gcode");
    EXPECT_THAT(box.read("c.gcode"), HasSubstr("G1 Z0.5 F5000"));
    EXPECT_EQ(box.ok("grep -o 'Y[-0-9]*' c.gcode"), box.ok("grep -o 'Y[-0-9]*' b.gcode"));
    EXPECT_THAT(box.ok("inkfield stats c.svg --json"), HasSubstr(R"("seed":null)"));
  }
}

TEST(Workshop, InksNoLineOfThePapersColour) {
  const Sandbox box;
  box.write("a.svg", svg_of("<path fill='pink' d='M60 9h9v9h-9z'/><path fill='navy' "
                            "d='M10 10h40v40H10z'/><path stroke='white' stroke-width='0.3' "
                            "d='M20 30h20'/>"));
  box.write("shop.toml",
            "svg = { fills = 'hatch', hide = true }\npen = [{ name = 'black' }, { name = 'red' }]");
  box.ok("inkfield render a.svg -o b.svg --config shop.toml");
  EXPECT_THAT(pen_names(read_svg(box.read("b.svg"), "").drawing.layers),
              ElementsAre("white", "red", "black"));
  box.ok("inkfield render a.svg -o c.svg --config shop.toml --set svg.pens=one");
  EXPECT_GT(distance_to({30, 30}, read_svg(box.read("c.svg"), "").drawing.layers.at(0).strokes),
            0.14);
}

TEST(Workshop, NamesItsMistakesWithTheirLine) {
  const Sandbox box;
  box.write("a.svg", two_color_svg);
  for (const char* config : {"[svg]\nhide = 'yes'", "[svg]\nfils = 'hatch'", "\n[ploter]"}) {
    box.write("shop.toml", config);
    const Outcome outcome = box.run("inkfield stats a.svg --config shop.toml");
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("shop.toml:2"));
  }
}

}  // namespace
}  // namespace inkfield
