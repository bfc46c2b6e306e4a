// The setup, and all that follows the machine which it saves.

#include <gmock/gmock.h>

#include "support/grbl_rig.h"

namespace inkfield {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr auto own_file = "../config/inkfield/machine.toml";
constexpr auto path_of_an_f = "M30 80V20H70M30 45H55";

TEST(MachineSetup, LearnsAClonesScaleAndServoForEveryLaterPlot) {
  Rig rig("2.8.1");
  rig.mechanism().steps_per_mm = 100;
  rig.mechanism().is_lift_reversed = true;
  const Outcome setup = rig.run("machine setup", "1\n\n\nsank\n\nrose\n\n\n8 cm\n");
  ASSERT_EQ(setup.code, 0) << setup.err;
  EXPECT_THAT(setup.err, HasSubstr("back left corner"));
  EXPECT_NEAR(rig.record().visited.high.x, 80, 0.1) << "the person's answer was not true";
  rig.record().ink.clear();
  rig.write_svg("a.svg", svg_layer("a", path_of_an_f));
  EXPECT_EQ(rig.shell("inkfield plot a.svg --yes").code, 0);
  rig.expect_ink(rig.strokes_in("a.svg"));
  EXPECT_EQ(rig.mechanism().place(), Point{});
}

TEST(MachineSetup, ReadsAGrblBoardsLimitsAndLearnsItsAxesForPlotsAndFiles) {
  GrblRig rig;
  rig.grbl().settings[120] = 750;
  // This person sees X go away from them, and Y go to the left.
  const Outcome setup =
      rig.run("machine setup", "another\n\nmotor\n\nyes\n\n\naway\n\nleft\n220\n\n\n\n\n");
  ASSERT_EQ(setup.code, 0) << setup.err;
  EXPECT_THAT(rig.box.read(own_file),
              AllOf(HasSubstr("acceleration = 750"), HasSubstr("travel = [220, 229]")));
  rig.box.ok(std::string("sed -i s/229/320/ ") + own_file);
  rig.write_svg("a.svg", svg_layer("a", path_of_an_f));
  const std::vector<Polyline> on_bed{{{130, -30}, {190, -30}, {190, -70}},
                                     {{165, -30}, {165, -55}}};
  const Outcome plot = rig.shell("inkfield plot a.svg --yes");
  EXPECT_THAT(plot.err, Not(HasSubstr("times shown are off")));
  expect_same_ink(std::exchange(rig.mechanism().ink, {}), on_bed);
  rig.box.ok("inkfield render a.svg -o a.gcode");
  rig.send_file("a.gcode");
  expect_same_ink(rig.mechanism().ink, on_bed);
  rig.expect_parked();
}

TEST(MachineSetup, PutsHomeAtTheSwitchesAndTakesTheTravelFromTheBoard) {
  GrblRig rig;
  rig.grbl().settings[20] = rig.grbl().settings[22] = 1;
  rig.grbl().switches = {0, 0, 5.05};
  rig.mechanism().place = {-50, -50, 3};
  rig.grbl().boot();
  const Outcome setup =
      rig.run("machine setup", "another\n\nmotor\n\n\nyes\n\n\nleft\n\ntoward\n\n\n50\n");
  ASSERT_EQ(setup.code, 0) << setup.err;
  EXPECT_THAT(setup.out, AllOf(HasSubstr("back right corner"), HasSubstr("to 160.0")));
  EXPECT_THAT(rig.box.read(own_file), HasSubstr("travel = [329, 229]"));
  rig.write_svg("a.svg", svg_layer("a", "M30 80V20"));
  EXPECT_EQ(rig.shell("inkfield plot a.svg --yes").code, 0);
  expect_same_ink(rig.mechanism().ink, {{{-267, -80}, {-267, -20}}});
  rig.expect_parked();
}

TEST(MachineSetup, ThatIsStoppedLeavesThePenUpAndTheEarlierMachineAsItWas) {
  GrblRig rig;
  rig.box.write(own_file, "plotter.model = 'a3'\n");
  const Outcome stopped = rig.run("machine setup", "another\n\nmotor\n");
  EXPECT_THAT(stopped.err, HasSubstr("nothing was saved"));
  EXPECT_EQ(rig.box.read(own_file), "plotter.model = 'a3'\n");
  rig.expect_parked();
}

TEST(OwnMachine, GivesWayToAnotherModelAndEntersNoRecipe) {
  const Sandbox box;
  box.write("a.toml", "[magnets]\n[simulation]\nsteps = 20\n");
  box.ok("inkfield render a.toml -o before.svg");
  box.write(own_file, "[plotter]\nmodel = 'idraw-a3'\n[gcode]\nfeed = 1234\n");
  box.ok("inkfield render a.toml -o after.svg -o a.gcode && cmp before.svg after.svg");
  EXPECT_THAT(box.read("a.gcode"), HasSubstr("F1234"));
  EXPECT_THAT(box.ok("inkfield plot after.svg --dry-run"), HasSubstr("idraw-a3 model"));
  EXPECT_THAT(box.ok("inkfield plot after.svg --dry-run --set plotter.model=a4"),
              HasSubstr("the a4 model"));
  EXPECT_THAT(box.run("inkfield plot after.svg --dry-run --set plotter.model=a4").err,
              HasSubstr("you set up is not used"));
  box.ok("inkfield render a.toml -o b.gcode --set gcode.feed=999");
  EXPECT_THAT(box.read("b.gcode"), AllOf(HasSubstr("F999"), HasSubstr("Z0.5")));
}

TEST(OwnMachine, ABatchWritesItsGcodeAgainForANewOne) {
  const Sandbox box;
  box.write("a.toml", "[magnets]\n[simulation]\nsteps = 20\n");
  for (const std::string feed : {"1234", "1500"}) {
    box.write(own_file, "[plotter]\nmodel = 'idraw-a3'\n[gcode]\nfeed = " + feed);
    box.ok("inkfield batch a.toml --seeds 1 --format gcode -o out");
    EXPECT_THAT(box.read("out/a-1.gcode"), HasSubstr("F" + feed));
  }
}

TEST(Trial, DrawsThatMuchAndLeavesAnyJournalAsItWas) {
  GrblRig rig;
  write_grbl_sheet(rig);
  EXPECT_EQ(rig.drive("plot a.svg --trial 50cm").code, 0);
  EXPECT_NEAR(rig.mechanism().ink_mm, 500, 0.1);
  EXPECT_FALSE(exists(rig.box.path("a.svg.journal")));
  rig.mechanism().ink.clear();
  EXPECT_EQ(rig.drive("plot a.svg --for 5s").code, 3);
  const std::string journal = rig.box.read("a.svg.journal");
  const std::vector<Polyline> sheet = std::exchange(rig.mechanism().ink, {});
  rig.mechanism().ink_mm = 0;
  EXPECT_EQ(rig.drive("plot a.svg --trial 10cm --pen b --yes").code, 0);
  EXPECT_NEAR(rig.mechanism().ink_mm, 100, 0.2);
  EXPECT_EQ(rig.box.read("a.svg.journal"), journal);
  rig.mechanism().ink = sheet;
  EXPECT_EQ(rig.drive("plot a.svg --resume --yes").code, 0);
  expect_same_ink(rig.seen(), rig.strokes_in("a.svg"));
}

TEST(Refill, StopsAtHomeBeforeThePenRunsDryInPlotsAndFiles) {
  GrblRig rig;
  rig.write_svg("a.svg", svg_layer("a", "M10 10H70M10 20H70M10 30H40M10 40H260"));
  const std::string rest = " a.svg --config shop.toml --set pen.a.refill=10cm";
  const Outcome first = rig.run("plot" + rest, "\n\n");
  EXPECT_THAT(first.out, HasSubstr("4 refills"));
  EXPECT_THAT(first.err, HasSubstr("Refill the pen"));
  EXPECT_NEAR(rig.mechanism().ink_mm, 150, 0.1);
  rig.expect_parked();
  EXPECT_EQ(rig.run("plot --resume" + rest, "\n\n\n").code, 0);
  expect_same_ink(rig.seen(), rig.strokes_in("a.svg"));
  EXPECT_EQ(rig.box.ok("inkfield render -q -o a.gcode" + rest + " && grep -c '^M0' a.gcode"),
            "4\n");
}

TEST(Wakefulness, LastsAsLongAsThePlotAndIsMissedAloud) {
  GrblRig rig;
  write_grbl_sheet(rig);
  std::string lock;
  rig.after(3, [&] { lock = exists(rig.box.path("awake")) ? rig.box.read("awake") : ""; });
  const std::string plot = " plot a.svg --config shop.toml --port port --yes --trial 50cm";
  EXPECT_THAT(rig.shell("AWAKE=awake inkfield" + plot).err, Not(HasSubstr("awake")));
  EXPECT_THAT(lock, HasSubstr("--what=sleep"));
  EXPECT_FALSE(exists(rig.box.path("awake")));
  EXPECT_THAT(rig.shell("PATH=$BIN inkfield" + plot).err, HasSubstr("cannot be kept awake"));
}

}  // namespace
}  // namespace inkfield
