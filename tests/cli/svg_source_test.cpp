#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/bitmap.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

/// A letter F, 20 by 40 mm, with its top left corner at 30, 20.
std::string letter_f(int width, int height) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}mm" height="{1}mm" viewBox="0 0 {0} {1}">
    <path fill="none" stroke="black" d="M50 20H30V60M30 35H40"/></svg>)",
      width, height);
}

TEST(LetterF, KeepsItsPlaceSizeAndHandednessInPictures) {
  const Sandbox box;
  for (const auto& [width, height] : {std::pair{297, 210}, {210, 297}}) {
    box.write("f.svg", letter_f(width, height));
    box.ok("inkfield optimize f.svg -o a.svg -o a.pdf -o a.png --dpi 127");
    for (const char* reader :
         {"rsvg-convert -d 127 -p 127 a.svg", "pdftoppm -r 127 -png a.pdf", "cat a.png"}) {
      const Bitmap picture(box.ok(reader));
      const Box ink = picture.dark_bounds().grown(-2.5);
      EXPECT_NEAR(static_cast<double>(picture.width), 5 * width, 1) << reader;
      EXPECT_LT(distance(ink.low, {150, 100}) + distance(ink.high, {250, 300}), 2) << reader;
      EXPECT_LT(picture.at(245, 100)[0] + picture.at(150, 295)[0] + picture.at(195, 175)[0], 30)
          << reader;
    }
  }
}

TEST(LetterF, InGcodeCountsFromTheBottomLeftAndLiftsFirst) {
  const Sandbox box;
  for (const auto& [width, height] : {std::pair{297, 210}, {210, 297}}) {
    box.write("f.svg", letter_f(width, height));
    box.ok(
        R"(inkfield render f.svg -o f.gcode --set 'gcode.pen_down=["M3 S255", "G4 P0.2"]' --set gcode.pen_up=M5)");
    EXPECT_EQ(box.read("f.gcode"),
              fmt::format("(X0 Y0 is the picture's bottom left corner)\n"
                          "G21 G90 G94 G17 F3000\nM5\n(pen: 1 black)\n"
                          "G0 X50 Y{0}\nM3 S255\nG4 P0.2\nG1 X30 Y{0} F3000\nG1 X30 Y{1}\nM5\n"
                          "G0 X30 Y{2}\nM3 S255\nG4 P0.2\nG1 X40 Y{2} F3000\nM5\nG0 X0 Y0\nM2\n",
                          height - 20, height - 60, height - 35));
  }
}

TEST(LetterF, InHpglLiesAlongTheLongEdgeAndLiftsFirst) {
  const Sandbox box;
  box.write("wide.svg", letter_f(297, 210));
  box.write("tall.svg", letter_f(210, 297));
  const auto hpgl = [&](const std::string& arguments) {
    return box.ok("inkfield render -q -o f.hpgl " + arguments + " && tr -d '\\n' < f.hpgl");
  };
  EXPECT_EQ(hpgl("wide.svg"),
            "IN;PA;PU;SP1;PU2000,7600;PD1200,7600,1200,6000;PU1200,7000;PD1600,7000;PU;SP0;");
  // Turned a quarter anticlockwise: the stem runs along x, and the arms point up.
  EXPECT_EQ(hpgl("tall.svg"),
            "IN;PA;PU;SP1;PU800,2000;PD800,1200,2400,1200;PU1400,1200;PD1400,1600;PU;SP0;");
  EXPECT_THAT(hpgl("wide.svg --set hpgl.model=hp7475a"),
              testing::StartsWith("IN;PS4;PA;PU;SP1;PU1608,7476;"));
  EXPECT_THAT(box.run("inkfield render wide.svg -o f.hpgl --set hpgl.model=hp7475a --set "
                      "paths.fit=true --set page.margin=0")
                  .err,
              HasSubstr("beyond the HP 7475A's reach"));
}

TEST(SvgSource, OurOwnComesBackByteForByte) {
  const Sandbox box;
  box.ok(
      R"(inkfield render "$ROOT/configs/explosion.toml" --set pen.soot.opacity=0.7 --set page.size=letter -o a.svg)");
  box.ok("inkfield render a.svg -o b.svg && cmp a.svg b.svg && inkfield optimize a.svg -o c.svg");
  EXPECT_EQ(box.ok("inkfield config c.svg"), box.ok("inkfield config a.svg"));
  EXPECT_EQ(Bitmap(box.ok("inkfield preview a.svg -q --dpi 20 -o a.png && cat a.png")).at(0, 0),
            (std::array{0xfb, 0xf5, 0xe9}));
}

TEST(SvgSource, IsClippedToThePageOrAMargin) {
  const Sandbox box;
  box.write(
      "a.svg",
      R"(<svg width="100mm" height="50mm" viewBox="0 0 100 50"><path stroke="red" d="M-50 25H900"/></svg>)");
  const auto drawn = [&](const std::string& flags) {
    return nlohmann::json::parse(box.ok("inkfield stats a.svg --json " + flags))["pen_down_mm"];
  };
  EXPECT_EQ(drawn(""), 100);
  EXPECT_EQ(drawn("--set page.margin=1cm"), 80);
  EXPECT_THAT(box.run("inkfield stats a.svg").err,
              HasSubstr("850.00 mm of line lay off the canvas"));
}

TEST(SvgSource, OptimizeSaysHowMuchInkItRemoves) {
  const Sandbox box;
  std::string lines;
  for (int i = 0; i < 50; ++i) lines += "M10 10H30";
  box.write(
      "a.svg",
      R"(<svg width="40mm" height="40mm" viewBox="0 0 40 40"><path stroke="red" stroke-width="0.3" d=")" +
          lines + "\"/></svg>");
  const auto report =
      nlohmann::json::parse(box.ok("inkfield optimize a.svg --json --set paths.max_coats=0"));
  EXPECT_EQ(report["pen_down_mm"], 1000);
  EXPECT_NEAR(report["peak_coats"].get<double>(), 50, 0.01);
  EXPECT_THAT(box.run("inkfield optimize a.svg").err,
              testing::ContainsRegex("max_coats left out 7[78][0-9] mm of line, 78%"));
  EXPECT_EQ(box.run("inkfield optimize a.svg -o a.svg").code, 2);
  EXPECT_EQ(box.run("inkfield optimize a.svg -o a.svg --force").code, 0);
}

TEST(SplitPens, WritesAFileForEachPenWithInkAndKeepsNamesTame) {
  const Sandbox box;
  box.write("a.toml", R"toml(
    pen = [{ name = "../up) M3 é!" }, { name = "spare" }, { name = "red" }]
    family = [{ name = "a", count = 2 }, { name = "b", count = 2, pen = "red" }]
    [magnets])toml");
  box.ok("inkfield render a.toml -o p.svg --split-pens && inkfield render a.toml -o all.nc");
  EXPECT_THAT(box.files(),
              testing::ElementsAre("a.toml", "all.nc", "p-1-___up__M3_é_.svg", "p-3-red.svg"));
  EXPECT_THAT(box.read("p-3-red.svg"), HasSubstr(R"(label="3 red")"));
  EXPECT_EQ(box.ok("grep '^[(M]' all.nc"),
            "(X0 Y0 is the picture's bottom left corner)\n(pen: 1 ../up_ M3 ___)\n(pen: 3 "
            "red)\nM0\nM2\n");
}

TEST(PlotViews, ShowTravelInRedAndHeavyInkInBlack) {
  const Sandbox box;
  std::string lines = "M10 10H20M20 30H10";
  for (int i = 0; i < 30; ++i) lines += "M10 30.5H5";
  box.write(
      "a.svg",
      R"(<svg width="100mm" height="100mm" viewBox="0 0 100 100"><path stroke="black" stroke-width="0.3" d=")" +
          lines + "\"/></svg>");
  const auto view = [&](const std::string& name) {
    return Bitmap(
        box.ok("inkfield preview a.svg -q -o v.png --dpi 254 --view " + name + " && cat v.png"));
  };
  EXPECT_EQ(view("travel").at(200, 200), (std::array{0xd9, 0x2b, 0x1c}));
  const Bitmap coats = view("coats");
  EXPECT_LT(coats.at(75, 305)[0], 40);
  EXPECT_GT(coats.at(155, 105)[0], 240);
  EXPECT_EQ(box.run("inkfield preview a.svg --view age").code, 2);
}

TEST(SvgSource, ReadsItsOwnStrokesToThePagesEdgeWithoutAWarning) {
  const Sandbox box;
  box.write(
      "a.svg",
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="60mm" height="60mm" viewBox="0 0 60 60">
    <path d="M60 1V59" stroke="black"/><path d="M1 60H59" stroke="black"/></svg>)");
  box.ok("inkfield optimize a.svg -o b.svg");
  const Outcome again = box.run("inkfield stats b.svg --json");
  EXPECT_EQ(again.err, "");
  EXPECT_THAT(again.out, testing::HasSubstr(R"("strokes":2,)"));
}

}  // namespace
}  // namespace inkfield
