// The firmwares and forks that people really have.

#include <gmock/gmock.h>

#include <csignal>

#include "support/grbl_rig.h"

namespace inkfield {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using virtual_grbl::Make;

/// With soft limits and required homing, and its carriage somewhere on the bed.
void fit_switches(GrblRig& rig, bool is_at_far_corner = false) {
  auto& grbl = rig.grbl();
  grbl.settings[20] = 1;
  grbl.settings[22] = grbl.make == Make::grblhal ? 5 : 1;
  grbl.settings[23] = is_at_far_corner ? 0 : 3;
  grbl.switches =
      is_at_far_corner ? virtual_grbl::Axes{320, 220, 5.05} : virtual_grbl::Axes{0, 0, 5.05};
  rig.mechanism().place = {40, 30, 2};
  grbl.boot();
}

void pause_after(GrblRig& rig, double seconds, const std::string& arguments = "plot a.svg") {
  rig.after(seconds, [&] { rig.signal(SIGINT); });
  const Outcome stopped = rig.drive(arguments);
  EXPECT_THAT(stopped.err, HasSubstr("paused"));
  EXPECT_FALSE(rig.mechanism().is_pen_down());
}

void finish_sheet(GrblRig& rig, const std::string& flags = "") {
  const Outcome resumed = rig.drive("plot a.svg --resume " + flags);
  EXPECT_EQ(resumed.code, 0) << resumed.err;
  expect_same_ink(rig.seen(), rig.strokes_in("a.svg"));
  rig.expect_parked();
}

struct NamedMake {
  const char* name;
  Make make;
  const char* banner;
};

constexpr auto grbl_makes = std::to_array<NamedMake>({
    {"Stock", Make::stock, "Grbl 1.1h ['$' for help]"},
    {"Old", Make::old, "Grbl 0.9i ['$' for help]"},
    {"FluidNC", Make::fluidnc, "Grbl 4.0 [FluidNC v4.0.0 (wifi) '$' for help]"},
    {"GrblHAL", Make::grblhal, "GrblHAL 1.1f ['$' or '$HELP' for help]"},
});

class GrblMakes : public testing::TestWithParam<NamedMake> {
 protected:
  GrblMakes() {
    auto& grbl = rig.grbl();
    grbl.make = GetParam().make;
    grbl.banner = GetParam().banner;
    if (grbl.make == Make::fluidnc || grbl.make == Make::grblhal) grbl.planner_moves = 60;
    rig.board.greets_when_opened = grbl.make == Make::grblhal;
  }

  GrblRig rig;
  double whole_mm = write_grbl_sheet(rig);
};
INSTANTIATE_TEST_SUITE_P(Each, GrblMakes, testing::ValuesIn(grbl_makes),
                         [](const auto& own) { return own.param.name; });

TEST_P(GrblMakes, TwoPausesAndAKillSkipNothing) {
  pause_after(rig, 4);
  pause_after(rig, 6, "plot a.svg --resume --yes");
  rig.after(5, [&] { rig.signal(SIGKILL); });
  EXPECT_NE(rig.drive("plot a.svg --resume --yes").code, 0);
  finish_sheet(rig, "--yes");
  EXPECT_LT(rig.mechanism().ink_mm - whole_mm, 100);
}

TEST_P(GrblMakes, AResetByAnotherProgramEndsTheTrustInItsPlace) {
  pause_after(rig, 5);
  for (const char byte : std::string("\x18$X\n")) rig.grbl().receive(byte);
  rig.grbl().advance(0);
  const Outcome refused = rig.drive("plot a.svg --resume --yes");
  EXPECT_EQ(refused.code, 1);
  EXPECT_THAT(refused.err, HasSubstr("Slide the carriage to the front left corner"));
  EXPECT_EQ(rig.run("machine off shop.toml").code, 0);
  rig.slide_home();
  finish_sheet(rig);
}

TEST_P(GrblMakes, HomesWithinItsSoftLimitsAndAgainAfterAPowerCut) {
  fit_switches(rig, GetParam().make == Make::fluidnc || GetParam().make == Make::old);
  const Outcome off = rig.run("machine off shop.toml");
  EXPECT_EQ(off.code, 0) << off.err;
  EXPECT_THAT(off.err, HasSubstr("until it is homed"));
  pause_after(rig, 12);
  rig.after(6, [&] { rig.grbl().boot(); });
  rig.board.greets_when_opened = false;
  EXPECT_EQ(rig.drive("plot a.svg --resume --yes").code, 3);
  EXPECT_EQ(std::ranges::count(rig.grbl().log, "$H"), 1);
  EXPECT_THAT(rig.drive("plot a.svg --resume --yes").err, HasSubstr("pen may be on the sheet"));
  finish_sheet(rig);
  EXPECT_EQ(rig.drive("plot a.svg --yes").code, 0);
  rig.expect_parked();
}

TEST(GrblHoming, RefusesInkBeyondTheSoftLimitsBeforeItDraws) {
  for (const char* const flags : {"", "--set plotter.homing=false"}) {
    GrblRig rig;
    write_grbl_sheet(rig);
    rig.grbl().settings[130] = 200;
    fit_switches(rig);
    const Outcome refused = rig.drive(std::string("plot a.svg ") + flags);
    EXPECT_NE(refused.code, 0);
    EXPECT_THAT(refused.err, HasSubstr("soft limits"));
    EXPECT_THAT(rig.mechanism().ink, IsEmpty());
    EXPECT_THAT(rig.grbl().complaints, IsEmpty());
  }
}

TEST(GrblHoming, CtrlCStopsItAndTheNextPlotHomesAfresh) {
  GrblRig rig;
  rig.write_svg("a.svg", svg_layer("a", "M10 10H50"));
  fit_switches(rig);
  rig.after(1, [&] { rig.signal(SIGINT); });
  EXPECT_THAT(rig.drive("plot a.svg").err, HasSubstr("stopped before anything was drawn"));
  EXPECT_NEAR(rig.mechanism().place[0], 40, 0.01);
  EXPECT_EQ(rig.drive("plot a.svg --yes").code, 0);
  expect_same_ink(rig.seen(), rig.strokes_in("a.svg"));
}

TEST(GrblHoming, ASheetThatBeganByHandIsNeverResumedFromTheSwitches) {
  GrblRig rig;
  write_grbl_sheet(rig);
  pause_after(rig, 5);
  fit_switches(rig);
  rig.grbl().settings[20] = 0;
  rig.grbl().switches = {-15, -15, 5.05};
  EXPECT_EQ(rig.run("machine home shop.toml").code, 0);
  EXPECT_NEAR(rig.mechanism().place[0], -15, 0.01);
  EXPECT_EQ(rig.drive("plot a.svg --resume --yes").code, 1);
  rig.slide_home();
  finish_sheet(rig);
}

TEST(GrblHoming, AnIdrawGoesFromItsSwitchesToTheSheetsCornerOnlyIfItsBoardAgrees) {
  for (const int directions : {1, 0}) {
    GrblRig rig("idraw-a4");
    rig.write_svg("a.svg", svg_layer("a", "M10 10H50V30"));
    rig.grbl().settings[22] = 1;
    rig.grbl().settings[23] = directions;
    rig.grbl().switches = {-210, 0, 0};
    rig.grbl().homes_z = false;
    if (directions == 1) rig.mechanism().place = {-80, -90, 0};
    for (int sheet = 0; sheet < 3; ++sheet)
      EXPECT_THAT(rig.drive("plot a.svg").err, HasSubstr(sheet == 0 ? "back right corner" : "Fit"));
    EXPECT_EQ(std::ranges::count(rig.grbl().log, "$H"), 3 * directions);
    expect_same_ink(rig.seen(), rig.strokes_in("a.svg"));
    rig.expect_parked();
  }
}

TEST(DrawCore, PausesWithoutAResetAndKeepsItsHeightAndPlaceThroughOne) {
  for (const bool leaves_z : {false, true}) {
    GrblRig rig("idraw-a4");
    const double whole_mm = write_grbl_sheet(rig);
    rig.grbl().leaves_z_offset = leaves_z;
    rig.grbl().backlash_mm = 0.09;
    pause_after(rig, 3);
    EXPECT_THAT(rig.grbl().log, Not(Contains("$SLP")));
    for (const double seconds : {2.0, 14.0}) {
      rig.after(seconds, [&] { rig.grbl().receive('!'); });
      EXPECT_THAT(rig.drive("plot a.svg --resume --yes").err, HasSubstr("paused"));
      EXPECT_FALSE(rig.mechanism().is_pen_down());
    }
    finish_sheet(rig, "--yes");
    EXPECT_LT(rig.mechanism().ink_mm - whole_mm, 5);
  }
}

TEST(GrblStop, ABoardThatSticksInItsHoldStillLiftsAndKeepsItsPlace) {
  GrblRig rig;
  write_grbl_sheet(rig);
  rig.grbl().sticks_in_hold = true;
  pause_after(rig, 5);
  finish_sheet(rig, "--yes");
}

TEST(FluidNC, WarnsOfMotorsThatGoLimp) {
  GrblRig rig;
  rig.grbl().make = Make::fluidnc;
  EXPECT_THAT(rig.run("machine up shop.toml").err, Not(HasSubstr("limp")));
  rig.grbl().settings[1] = 250;
  EXPECT_THAT(rig.run("machine up shop.toml").err, HasSubstr("limp at rest (idle_ms)"));
}

TEST(ServoForks, TheManualsLiftsWorkWhereNoPulsesLeaveThePenAsItIs) {
  GrblRig rig;
  write_grbl_sheet(rig);
  rig.mechanism().lift = virtual_grbl::Lift::idle_servo;
  rig.describe("pen_up = ['M3 S0', 'G4 P0.2']\npen_down = ['G1 F1000 M3 S255', 'G4 P0.2']\n");
  pause_after(rig, 5);
  finish_sheet(rig, "--yes");
}

TEST(ServoForks, APensHeightStillDrawsWhereAnyZOverATenthIsUp) {
  GrblRig rig;
  rig.mechanism().lift = virtual_grbl::Lift::servo_by_z;
  rig.write_svg("a.svg", svg_layer("1+H40 a", "M10 10H50"));
  EXPECT_THAT(rig.drive("plot a.svg").err, HasSubstr("gradual_lift"));
  expect_same_ink(rig.seen(), rig.strokes_in("a.svg"));
}

}  // namespace
}  // namespace inkfield
