// Plots and G-code files on the virtual GRBL machines.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "support/grbl_rig.h"
#include "support/svg_text.h"

namespace inkfield {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr auto off_centre_f = "M30 80V20H70M30 45H55";
constexpr auto servo_lifts =
    "pen_up = ['M3 S0', 'G4 P0.2']\npen_down = ['G1 F1000 M3 S255', 'G4 P0.2']\n";

void write_portrait(const GrblRig& rig, const std::string& name, const std::string& path) {
  rig.box.write(name, fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="210mm"
    height="297mm" viewBox="0 0 210 297"><path fill="none" stroke="black" d="{}"/></svg>)",
                                  path));
}

class GrblModel : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Each, GrblModel, testing::Values("grbl", "idraw-a4", "idraw-a3"));

TEST_P(GrblModel, KeepsAnFsPlaceAndHandednessInPlotsAndFiles) {
  const std::vector<Polyline> upright{{{30, 80}, {30, 20}, {70, 20}}, {{30, 45}, {55, 45}}};
  // A quarter anticlockwise: the stem lies near the bottom edge, and the arms point up.
  const std::vector<Polyline> turned{{{80, 180}, {20, 180}, {20, 140}}, {{45, 180}, {45, 155}}};
  for (const bool is_portrait : {false, true}) {
    for (const bool is_file : {false, true}) {
      SCOPED_TRACE(fmt::format("portrait {}, file {}", is_portrait, is_file));
      GrblRig rig(GetParam());
      rig.write_svg("f.svg", svg_layer("f", off_centre_f));
      if (is_portrait) write_portrait(rig, "f.svg", off_centre_f);
      if (is_file) {
        rig.box.ok("inkfield render f.svg --config shop.toml -o f.gcode");
        rig.send_file("f.gcode");
      } else {
        const Outcome outcome = rig.drive("plot f.svg");
        EXPECT_EQ(outcome.code, 0) << outcome.err;
        const char* const landscape_corner = rig.is_idraw ? "top left" : "bottom left";
        const char* const portrait_corner = rig.is_idraw ? "top right" : "top left";
        EXPECT_THAT(outcome.out, HasSubstr(is_portrait ? portrait_corner : landscape_corner));
      }
      expect_same_ink(rig.seen(), is_portrait ? turned : upright);
      rig.expect_parked();
    }
  }
}

TEST(Grbl, FollowsTheOriginAndAxesOfAConfig) {
  GrblRig rig;
  rig.box.write("shop.toml",
                "plotter.model = 'grbl'\n[gcode]\ntravel = [300, 220]\norigin = 'top_right'\n"
                "axes = ['down', 'right']\n");
  rig.write_svg("f.svg", svg_layer("f", off_centre_f));
  EXPECT_EQ(rig.drive("plot f.svg").code, 0);
  // The bed is upright, so the sheet is turned, and is 210 mm wide there.
  expect_same_ink(rig.mechanism().ink,
                  {{{267, -130}, {267, -190}, {227, -190}}, {{267, -165}, {242, -165}}});
}

TEST_P(GrblModel, DrawsAPictureWithinTheBoardsBufferAndWritesNoSetting) {
  GrblRig rig(GetParam());
  rig.grbl().stored_offset = {12, -7, 0};
  rig.box.ok("inkfield render $ROOT/configs/magnets.toml --set family[0].count=40 -o a.svg");
  const Outcome outcome = rig.drive("plot a.svg");
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  const Drawing drawing = rig.drawing_in("a.svg");
  ASSERT_GE(drawing.page.size.x, drawing.page.size.y);
  expect_same_ink(rig.seen(drawing.page.size.y), rig.strokes_in("a.svg"));
  rig.expect_parked();
  EXPECT_GT(rig.grbl().fullest_bytes, 60) << "lines were not sent ahead";
  EXPECT_THAT(rig.grbl().log, Not(Contains(testing::ContainsRegex("M[34]|G10|\\$[0-9H]"))));
  EXPECT_FALSE(exists(rig.box.path("a.svg.journal")));
}

TEST(Grbl, AnSvgOfTheReleaseLiftsTheRightWayOnAnIdraw) {
  GrblRig rig("idraw-a4");
  rig.box.write("a.svg", project_file("tests/plotter/stored/waves.svg"));
  ASSERT_THAT(rig.box.read("a.svg"), HasSubstr("G0 Z5"));
  EXPECT_EQ(rig.run("plot a.svg --yes --set plotter.model=idraw-a4").code, 0);
  expect_same_ink(rig.seen(), rig.strokes_in("a.svg"));
  rig.expect_parked();
}

TEST(Grbl, RefusesInkOffTheBedBeforeAnythingMoves) {
  GrblRig rig("idraw-a4");
  rig.write_svg("a.svg", svg_layer("a", "M10 10H296"));
  for (const auto& [flags, words] : {std::pair{"--set 'pen.a.offset=[2,0]'", "idraw-a3"},
                                     {"--set 'pen.a.offset=[-11,0]'", "smaller pen offset"},
                                     {"--set plotter.model=grbl", "gcode.travel"},
                                     {"--set 'gcode.pen_down=G1 X4 Z5'", "gcode.pen_down has X4"},
                                     {"--set 'gcode.pen_up=G91 Z-4'", "gcode.pen_up has G91"}}) {
    const std::string rest = fmt::format(" a.svg --config shop.toml {}", flags);
    for (const Outcome& outcome :
         {rig.run("plot" + rest), rig.box.run("inkfield render -o a.gcode" + rest)}) {
      EXPECT_EQ(outcome.code, 2);
      EXPECT_THAT(outcome.err, HasSubstr(words));
    }
  }
  EXPECT_THAT(rig.grbl().log, IsEmpty());
  EXPECT_FALSE(exists(rig.box.path("a.gcode")));
}

TEST(Grbl, ProbesNoPortThatWasNotNamed) {
  const GrblRig rig;
  for (const char* const action : {"status", "up"}) {
    const Outcome outcome = rig.box.run(fmt::format("inkfield machine {} shop.toml", action));
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("serial port with --port"));
  }
}

TEST(Grbl, ObeysEachPensOffsetSpeedHeightAndDelayAndParksForAChange) {
  for (const bool is_file : {false, true}) {
    GrblRig rig("idraw-a4");
    rig.write_svg("a.svg",
                  svg_layer("1+H35 a", "M10 10H50") + svg_layer("2+S11+H33+D30000 b", "M10 20H50"));
    const std::string rest = " a.svg --set 'pen.b.offset=[1,-2]'";
    if (is_file) {
      rig.box.ok("inkfield render --config shop.toml -o a.gcode" + rest);
      EXPECT_THAT(rig.box.read("a.gcode"), testing::ContainsRegex("X0 Y0 F8000\n[^\n]*\nM0\n"));
      rig.send_file("a.gcode");
    } else {
      EXPECT_EQ(rig.drive("plot" + rest).code, 0);
    }
    expect_same_ink(rig.seen(), {{{10, 10}, {50, 10}}, {{11, 18}, {51, 18}}});
    EXPECT_THAT(rig.grbl().drawing_feeds, ElementsAre(2000, 1325));  // 11 is 22.09 mm/s
    EXPECT_NEAR(rig.mechanism().deepest_mm, 0.55, 0.02);             // a tenth of the lift less
    EXPECT_NEAR(rig.grbl().seconds, 34, 1);
    rig.expect_parked();
  }
}

TEST(Grbl, AFileForNoModelFollowsItsPensAndHasAFeedBeforeItsFirstG1) {
  GrblRig rig;
  rig.write_svg("a.svg", svg_layer("1+S11 a", "M10 10H50"));
  const Outcome outcome = rig.box.run(
      "inkfield render a.svg -o a.gcode -o a.nc --set 'gcode.pen_up=G1 Z5' --set "
      "'pen.a.offset=[1,1]'");
  EXPECT_EQ(outcome.err, "");
  rig.send_file("a.gcode");
  expect_same_ink(rig.seen(), {{{11, 11}, {51, 11}}});
  EXPECT_THAT(rig.grbl().drawing_feeds, ElementsAre(1325));
}

TEST(Grbl, TheManualsServoRecipeWorksInLaserModeAndABareM3IsRefused) {
  ASSERT_THAT(project_file("docs/grbl.md"), AllOf(HasSubstr(R"(["G1 F1000 M3 S255", "G4 P0.2"])"),
                                                  HasSubstr(R"(["M3 S0", "G4 P0.2"])")));
  GrblRig rig;
  rig.mechanism().lift = virtual_grbl::Lift::servo;
  rig.grbl().settings[32] = 1;
  rig.describe(servo_lifts);
  rig.write_svg("f.svg", svg_layer("f", off_centre_f));
  const Outcome refused = rig.drive("plot f.svg --set 'gcode.pen_down=M3 S255'");
  EXPECT_EQ(refused.code, 1);
  EXPECT_THAT(refused.err, HasSubstr("laser mode"));
  EXPECT_THAT(rig.grbl().log, Not(Contains(HasSubstr("M3"))));
  EXPECT_THAT(rig.drive("plot f.svg").err, HasSubstr("unplug any laser"));
  expect_same_ink(rig.seen(), rig.strokes_in("f.svg"));
  rig.expect_parked();
}

TEST(Grbl, MachineActionsLiftTraceAndReportTheBoardsLimits) {
  GrblRig rig;
  EXPECT_EQ(rig.run("machine up shop.toml").code, 0);
  EXPECT_NEAR(rig.mechanism().place[2], 5, 0.01);
  EXPECT_EQ(rig.run("machine down shop.toml").code, 0);
  EXPECT_TRUE(rig.mechanism().is_pen_down());
  EXPECT_THAT(rig.run("machine home shop.toml").err, HasSubstr("does not know where"));
  EXPECT_THAT(rig.run("machine frame shop.toml").err, HasSubstr("taken to be at home"));
  EXPECT_NEAR(distance(rig.mechanism().reach.high, {282, 195}), 0, 0.02);
  EXPECT_THAT(rig.mechanism().ink, IsEmpty());
  rig.expect_parked();
  EXPECT_THAT(rig.run("machine status shop.toml").out,
              AllOf(HasSubstr("1.1h"), HasSubstr("0.00, 0.00 mm from home"),
                    HasSubstr("travel_feed = 6000\nz_feed = 3000\nacceleration = 500\n")));
  rig.box.write("a.svg", svg_of("<path stroke='red' d='M10 10H40'/>"));
  EXPECT_THAT(rig.run("plot a.svg --config shop.toml", "\n").err, HasSubstr("will go down 5 mm"));
  EXPECT_EQ(rig.run("machine off shop.toml").code, 0);
  const auto status = nlohmann::json::parse(rig.run("machine status shop.toml --json").out);
  EXPECT_EQ(status["state"], "Sleep");
  EXPECT_TRUE(status["x_mm"].is_null());
}

double plot_seconds_of(const GrblRig& rig, const std::string& path, const std::string& flags) {
  rig.write_svg("a.svg", svg_layer("a", path));
  return nlohmann::json::parse(
      rig.box.ok("inkfield stats a.svg --json --config shop.toml " + flags))["plot_seconds"];
}

TEST(Grbl, PlotTimeFollowsTheMachinesLimitsAndItsLookAhead) {
  const GrblRig rig;
  // With lifts that stop the machine, each move is a trapezoid: L/v + v/a.
  rig.describe(servo_lifts);
  EXPECT_NEAR(plot_seconds_of(rig, "M0 210H200", ""), (4 + 0.1) + 0.4 + (2 + 0.2), 0.06);
  const double v = 500.0 / 60;
  EXPECT_NEAR(
      plot_seconds_of(rig, "M0 210H200", "--set gcode.travel_feed=500 --set gcode.acceleration=10"),
      2 * (200 / v + v / 10) + 0.4, 0.06);
  // Fifteen moves of 0.1 mm in view hold the speed to about sqrt(2 a L), which is 38 mm/s.
  std::string crumbs = "M0 210";
  for (int i = 0; i < 2000; ++i) crumbs += "h0.1";
  EXPECT_NEAR(plot_seconds_of(rig, crumbs, "--set gcode.feed=6000"), 200 / 38.0 + 0.4 + 2.2, 0.15);
}

TEST(Grbl, AnIdrawObeysLiftsThatRunTheWrongWayButWarns) {
  const GrblRig rig("idraw-a4");
  rig.write_svg("a.svg", svg_layer("a", "M10 10H50"));
  const std::string render = "inkfield render a.svg --config shop.toml -o a.gcode";
  EXPECT_EQ(rig.box.run(render).err, "");
  EXPECT_THAT(rig.box.run(render + " --set 'gcode.pen_up=G0 Z5'").err, HasSubstr("would not lift"));
  EXPECT_THAT(rig.box.read("a.gcode"), HasSubstr("G0 Z5\n"));
}

}  // namespace
}  // namespace inkfield
