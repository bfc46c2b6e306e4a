// Whatever stops a plot on GRBL, the advice that it prints finishes the sheet.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <random>
#include <regex>

#include "support/grbl_rig.h"

namespace inkfield {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

void refuse_next_line(GrblRig& rig) {
  rig.grbl().garble = [is_first = true](const std::string& /*line*/) mutable {
    return std::exchange(is_first, false) ? 2 : 0;
  };
}

struct GrblMishap {
  const char* name;
  void (*happen)(GrblRig&);
  const char* message;
  bool lifts_pen = false;
  bool loses_place = false;
};

const auto grbl_mishaps = std::to_array<GrblMishap>({
    {"CtrlC", [](GrblRig& rig) { rig.signal(SIGINT); }, "paused", true},
    {"HoldButton", [](GrblRig& rig) { rig.grbl().receive('!'); }, "paused", true},
    {"Error", refuse_next_line, "with error 2", true},
    {"Kill", [](GrblRig& rig) { rig.signal(SIGKILL); }, ""},
    {"LostCable", [](GrblRig& rig) { rig.board.terminal.unplug(); },
     "connection to the board is lost"},
    {"HardLimit", [](GrblRig& rig) { rig.grbl().raise_alarm(1); }, "a limit switch", false, true},
    {"SoftLimit", [](GrblRig& rig) { rig.grbl().raise_alarm(2); }, "soft limits", false, true},
    {"Reset", [](GrblRig& rig) { rig.grbl().boot(); }, "was reset or lost its power", false, true},
    {"Sleep", [](GrblRig& rig) { rig.grbl().fall_asleep(); }, "gone to sleep", false, true},
});

class GrblMishaps : public testing::TestWithParam<GrblMishap> {};
INSTANTIATE_TEST_SUITE_P(Each, GrblMishaps, testing::ValuesIn(grbl_mishaps),
                         [](const auto& own) { return own.param.name; });

TEST_P(GrblMishaps, StopPlusResumeDrawsEverythingAndLittleTwice) {
  const GrblMishap& mishap = GetParam();
  std::mt19937 random(static_cast<unsigned>(mishap.name[0] + mishap.name[3]));
  for (int round = 0; round < 6; ++round) {
    GrblRig rig(round % 2 == 0 ? "grbl" : "idraw-a4");
    const double whole_mm = write_grbl_sheet(rig);
    const double seconds = 1 + 5.5 * round + static_cast<double>(random() % 5500) / 1000;
    SCOPED_TRACE(seconds);
    rig.after(seconds, [&] { mishap.happen(rig); });
    const Outcome stopped = rig.drive("plot a.svg");
    ASSERT_NE(stopped.code, 0);
    EXPECT_THAT(stopped.err, HasSubstr(mishap.message));
    EXPECT_FALSE(mishap.lifts_pen && rig.mechanism().is_pen_down());
    rig.board.terminal.plug_in();
    if (mishap.loses_place) {
      EXPECT_THAT(stopped.err, HasSubstr("machine off"));
      EXPECT_EQ(rig.drive("plot a.svg --resume --yes").code, 1) << "it resumed from a guess";
      EXPECT_EQ(rig.run("machine off shop.toml").code, 0);
      EXPECT_FALSE(rig.mechanism().is_pen_down());
      rig.slide_home();
    }
    const Outcome resumed = rig.drive("plot a.svg --resume");
    EXPECT_EQ(resumed.code, 0) << resumed.err;
    expect_same_ink(rig.seen(), rig.strokes_in("a.svg"));
    EXPECT_LT(rig.mechanism().ink_mm - whole_mm,
              mishap.lifts_pen && mishap.happen != refuse_next_line ? 5 : 100);
    rig.expect_parked();
  }
}

TEST(GrblRestart, IsNeverResumedFromAGuessButFromThePlaceThatTheUserGives) {
  GrblRig rig;
  write_grbl_sheet(rig);
  rig.board.restarts_when_opened = true;
  rig.after(7, [&] { rig.signal(SIGINT); });
  const Outcome stopped = rig.drive("plot a.svg");
  std::smatch at;
  ASSERT_TRUE(std::regex_search(stopped.err, at, std::regex("--at=[-0-9.,]+"))) << stopped.err;
  const virtual_grbl::Axes place = rig.mechanism().place;

  const Outcome refused = rig.drive("plot a.svg --resume --yes");
  EXPECT_EQ(refused.code, 1);
  EXPECT_THAT(refused.err, HasSubstr("has lost its place"));
  EXPECT_EQ(rig.mechanism().place, place) << "or the printed place would no longer be true";

  EXPECT_EQ(rig.drive("plot a.svg --resume --yes " + at.str()).code, 0);
  expect_same_ink(rig.seen(), rig.strokes_in("a.svg"));
  rig.expect_parked();
}

TEST(GrblStart, ALockedBoardWaitsForAPersonAndASleepingOneIsWoken) {
  GrblRig rig;
  rig.write_svg("a.svg", svg_layer("a", "M10 10H50"));
  rig.box.write("shop.toml", "[plotter]\nhoming = false" + rig.box.read("shop.toml").substr(9));
  rig.grbl().settings[22] = 1;
  rig.grbl().boot();
  const Outcome locked = rig.drive("plot a.svg --yes");
  EXPECT_EQ(locked.code, 1);
  EXPECT_THAT(locked.err, HasSubstr("The board is locked"));
  EXPECT_EQ(rig.grbl().state, "Alarm");
  EXPECT_EQ(rig.drive("plot a.svg").code, 0);
  rig.grbl().fall_asleep();
  EXPECT_THAT(rig.drive("plot a.svg --yes").err, HasSubstr("was asleep"));
  expect_same_ink(rig.seen(), rig.strokes_in("a.svg"));
  EXPECT_NEAR(rig.mechanism().ink_mm, 80, 0.1);
  rig.expect_parked();
}

TEST(GrblStart, HalfALineOfAnEarlierProgramIsNotRunAndAnOldFirmwareIsRefused) {
  GrblRig rig;
  for (const char byte : std::string("G0 X200 Y1")) rig.grbl().receive(byte);
  EXPECT_EQ(rig.run("machine up shop.toml").code, 0);
  rig.expect_parked();
  rig.grbl().banner = "Grbl 0.8c ['$' for help]";
  rig.board.restarts_when_opened = true;
  EXPECT_THAT(rig.run("machine up shop.toml").err, HasSubstr("before 0.9"));
}

TEST(GrblStop, KeepsThePlaceOnABoardThatReportsWorkPositionsInInches) {
  GrblRig rig;
  write_grbl_sheet(rig);
  rig.grbl().settings[10] = 0;
  rig.grbl().settings[13] = 1;
  rig.grbl().stored_offset = {30, 40, 0};
  rig.after(9, [&] { rig.signal(SIGINT); });
  EXPECT_THAT(rig.drive("plot a.svg").err, HasSubstr("paused"));
  EXPECT_EQ(rig.drive("plot a.svg --resume --yes").code, 0);
  expect_same_ink(rig.seen(), rig.strokes_in("a.svg"));
  rig.expect_parked();
}

TEST(GrblStop, ATimeLimitAndStretchesShareOutASheet) {
  GrblRig rig;
  const double whole_mm = write_grbl_sheet(rig);
  EXPECT_THAT(rig.drive("plot a.svg --for 5s").err, HasSubstr("the time is up"));
  rig.expect_parked();
  EXPECT_NEAR(rig.mechanism().ink_mm, 720, 0.1);  // it ends its stroke
  EXPECT_EQ(rig.drive("plot a.svg --from 0.72m --to 1m").code, 0);
  EXPECT_NEAR(rig.mechanism().ink_mm, 1000, 1);
  EXPECT_EQ(rig.drive("plot a.svg --resume --yes").code, 0);
  expect_same_ink(rig.seen(), rig.strokes_in("a.svg"));
  EXPECT_NEAR(rig.mechanism().ink_mm, whole_mm, 2);
  EXPECT_THAT(rig.grbl().complaints, IsEmpty());
}

}  // namespace
}  // namespace inkfield
