// An AxiDraw as other programs leave it, on a weak supply, or deaf to what it is sent.

#include <gmock/gmock.h>
#include "support/rig.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

class AfterOthers : public testing::TestWithParam<const char*> {
 protected:
  AfterOthers() { rig.write_svg("a.svg", R"(<path d="M10 10h200v50H10"/>)"); }

  void leave_behind(std::initializer_list<const char*> commands) {
    for (const char* const command : commands) (void)rig.board.ebb.answer(command);
    rig.mechanism().drain();
  }

  void expect_a_whole_plot(const std::string& flags = "") {
    const Outcome outcome = rig.run("plot a.svg --yes " + flags);
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    rig.expect_ink(rig.strokes_in("a.svg"));
    rig.expect_parked();
  }

  Rig rig{GetParam()};
};
INSTANTIATE_TEST_SUITE_P(Board, AfterOthers, testing::Values("2.5.3", "2.8.1", "3.0.3"));

TEST_P(AfterOthers, ABrushlessPenMovesThoughSaxiTookItsSlot) {
  rig.mechanism().lift_pin = 2;
  leave_behind({"S2,9000,5,0,0"});
  expect_a_whole_plot("--set plotter.lift=brushless");
}

TEST_P(AfterOthers, ABoardThatDropsMovesIsNoticedAndTheJournalKept) {
  for (const double moment : {0.001, 3.0}) {
    rig.after(moment, [&] { rig.board.ebb.drops_moves = true; });
    const Outcome outcome = rig.run("plot a.svg --yes --force");
    EXPECT_EQ(outcome.code, 3);
    EXPECT_THAT(outcome.err, HasSubstr("does not make the moves"));
    EXPECT_FALSE(rig.mechanism().is_pen_down);
    rig.board.ebb.drops_moves = false;
    rig.mechanism().true_steps = {};  // slid home
  }
  rig.record().complaints.clear();
  expect_a_whole_plot("--resume");
}

TEST_P(AfterOthers, EvenTheSmallestPlotNoticesDroppedMoves) {
  rig.write_svg("a.svg", R"(<path d="M0 0h1"/>)");
  rig.board.ebb.drops_moves = true;
  EXPECT_EQ(rig.run("plot a.svg --yes").code, 3);
  EXPECT_THAT(rig.run("plot a.svg --resume --dry-run --json").out,
              HasSubstr(R"("pen_down_mm":1.0)"));
}

TEST_P(AfterOthers, TheSupplyIsJudgedByTheMakersThresholds) {
  rig.board.ebb.supply_reading = 199;
  EXPECT_THAT(rig.run("plot a.svg --yes").err, HasSubstr("plotter.check_supply"));
  rig.board.ebb.supply_reading = 245;  // an older board's sound 9 V
  rig.after(3, [&] { rig.board.ebb.dip(rig.board.ebb.supply_reading = 140); });
  expect_a_whole_plot();
  rig.board.ebb.supply_reading = 20;
  rig.after(3, [&] { rig.board.ebb.dip(20); });
  expect_a_whole_plot("--set plotter.check_supply=false");
  rig.board.ebb.supply_reading = 245;
  rig.after(3, [&] { rig.board.ebb.dip(rig.board.ebb.supply_reading = 130); });
  EXPECT_THAT(rig.run("plot a.svg --yes").err, HasSubstr("lost their power"));
}

TEST_P(AfterOthers, TheirNotesOnTheBoardAreWipedOnceUntrue) {
  auto& notes = rig.board.ebb.notes;
  for (const char* const command : {"machine up a.svg", "machine off", "plot a.svg --yes"}) {
    notes.fill(7);
    EXPECT_EQ(rig.run("machine status").code, 0);
    EXPECT_EQ(notes[0], 7);
    EXPECT_EQ(rig.run(command).code, 0);
    EXPECT_EQ(notes[0], 0) << command;
    EXPECT_EQ(notes[10] + notes[11] + notes[12], GetParam()[0] == '3' ? 0 : 21) << command;
    EXPECT_EQ(notes[9] + notes[13], 14);
  }
}

TEST_P(AfterOthers, WithNoConfigTheLiftIsDrivenAsTheBoardHasIt) {
  rig.mechanism().lift_pin = 2;
  EXPECT_EQ(rig.run("machine off").code, 0);
  EXPECT_EQ(rig.run("machine down --set plotter.lift=brushless").code, 0);
  EXPECT_EQ(rig.run("machine off").code, 0);
  rig.expect_parked();
  rig.after(3, [&] { rig.signal(SIGKILL); });
  EXPECT_GT(rig.run("plot a.svg --yes --set plotter.lift=brushless").code, 128);
  rig.mechanism().drain();
  ASSERT_TRUE(rig.mechanism().is_pen_down);
  const double ink_mm = rig.record().ink_mm;
  EXPECT_EQ(rig.run("machine home").code, 0);
  EXPECT_EQ(rig.record().ink_mm, ink_mm);
  rig.expect_parked();
}

TEST(Board, TheLimitLatchIsClearedAtTheStartAndStopsAPlotLater) {
  Rig rig("3.0.3");
  rig.write_svg("a.svg", R"(<path d="M10 10h200"/>)");
  rig.board.ebb.limit_latch = true;
  EXPECT_EQ(rig.run("plot a.svg --yes").code, 0);
  rig.expect_ink(rig.strokes_in("a.svg"));
  rig.after(2, [&] { rig.board.ebb.limit_latch = true; });
  EXPECT_EQ(rig.run("plot a.svg --yes").code, 3);
}

TEST(Board, APenThatTheBoardDoesNotLowerIsNoticed) {
  Rig rig("2.8.1");
  rig.write_svg("a.svg", R"(<path d="M200 100h20"/>)");
  rig.after(1.5, [&] { rig.board.ebb.drops_lifts = true; });
  EXPECT_THAT(rig.run("plot a.svg --yes").err, HasSubstr("does not lower the pen"));
}

TEST(Board, ThePortIsExclusiveForJustAsLongAsThePlot) {
  Rig rig("3.0.3");
  rig.write_svg("a.svg", R"(<path d="M10 10h200"/>)");
  bool was_exclusive = false;
  rig.after(2, [&] { was_exclusive = rig.board.is_exclusive(); });
  const std::string ask =
      R"( && python3 -c 'import fcntl, os; print(fcntl.ioctl(os.open("port", os.O_RDWR | os.O_NOCTTY), 0x80045440, bytes(4))[0])')";
  EXPECT_EQ(rig.shell("inkfield plot a.svg -q --yes --port port" + ask).out, "0\n");
  EXPECT_TRUE(was_exclusive);
}

}  // namespace

}  // namespace inkfield
