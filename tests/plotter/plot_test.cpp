// Whole plots, by the binary, on the virtual board.

#include <fcntl.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <termios.h>

#include <nlohmann/json.hpp>

#include "support/rig.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

class OnFirmware : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Plot, OnFirmware, testing::Values("2.5.3", "2.8.1", "3.0.3"));

/// Plots a.svg, and checks all that holds for any plot.
void expect_a_sound_plot(Rig& rig, const std::string& sets, double speed, double travel_speed) {
  const Outcome outcome = rig.run("plot a.svg --yes --json " + sets);
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  rig.expect_parked();
  rig.expect_ink(rig.strokes_in("a.svg"));
  const double estimate = nlohmann::json::parse(outcome.out)["plot_seconds"];
  EXPECT_NEAR(rig.busy_seconds() / estimate, 1, 0.01);
  EXPECT_NEAR(rig.record().top_drawing_speed / speed, 1, 0.05);
  EXPECT_LT(rig.record().top_travel_speed / travel_speed, 1.05);
  EXPECT_LT(rig.record().hardest_stop, 12);
  EXPECT_LE(rig.board.ebb.longest_unasked_ms, 200);
  EXPECT_THAT(rig.box.files(), testing::Not(testing::Contains("a.svg.journal")));
}

TEST_P(OnFirmware, DrawsAPictureInTheTimeThatItSays) {
  Rig rig(GetParam());
  rig.box.write("a.toml",
                "[magnets]\n[wind]\n[simulation]\nsteps = 150\n[[family]]\nname = 'a'\ncount = 20\n"
                "[[family]]\nname = 'b'\ncount = 2\nmark = 'dot'\nevery = 10");
  rig.box.ok("inkfield render a.toml -o a.svg");
  ASSERT_GT(total_length(rig.strokes_in("a.svg")), 500);
  expect_a_sound_plot(rig, "", 50.2, 150.6);
  const std::string version = GetParam();
  EXPECT_EQ(rig.was_sent("LM"), version != "2.5.3");
  EXPECT_EQ(rig.board.ebb.deepest, version == "3.0.3" ? 32 : 1);
  EXPECT_EQ(rig.board.ebb.depth, 1);
  EXPECT_GE(rig.record().shortest_move_ticks, version == "2.5.3" ? 170 : 125);
}

TEST_P(OnFirmware, DrawsAwkwardShapesAtAnySpeed) {
  std::string shapes = R"(<path d="M0 0L297 210M297 0L0 .01M5 5h0M6 5h.004M7 5h9h-9h9"/>
    <circle cx="30" cy="30" r="0.02"/><circle cx="40" cy="30" r="0.4"/><circle cx="60" cy="60" r="25"/>
    <path d="M100 100)";
  for (int i = 0; i < 300; ++i) shapes += i % 2 == 0 ? "l.07 .09" : "l.07 -.09";
  shapes += R"("/>)";
  for (const int setting : {3, 25, 110}) {
    SCOPED_TRACE(setting);
    Rig rig(GetParam());
    rig.write_svg("a.svg", shapes);

    expect_a_sound_plot(
        rig, fmt::format("--set plotter.speed={0} --set plotter.travel_speed={0}", setting),
        setting * 2.0082, setting * 2.0082);
    EXPECT_GE(rig.record().visited.low.x, 0);
    EXPECT_GE(rig.record().visited.low.y, 0);
  }
}

TEST(Plot, SendsNothingNewerThanTheFirmwareInBetween) {
  for (const char* const version : {"2.4.4", "2.6.0", "2.6.3", "2.7.0", "3.0.1"}) {
    SCOPED_TRACE(version);
    Rig rig(version);
    rig.write_svg("a.svg", R"(<path d="M10 10h50v50"/>)");
    expect_a_sound_plot(rig, "", 50.2, 150.6);
  }
  EXPECT_THAT(Rig("2.3.0").run("machine up").err, HasSubstr("update it to 2.4.4"));
}

TEST(Plot, TurnsAPortraitPageAndShiftsAPenByItsOffset) {
  Rig rig("2.8.1");
  rig.box.write("a.svg", R"(<svg width="210mm" height="297mm" viewBox="0 0 210 297">
    <path d="M200 10V280H20" fill="none" stroke="red"/></svg>)");
  EXPECT_THAT(rig.run("plot a.svg -y --set 'pen.red.offset=[1, -2]'").out, HasSubstr("turned"));
  rig.expect_ink({{{8, 9}, {278, 9}, {278, 189}}});
  rig.expect_parked();
}

TEST(Plot, RefusesWhatDoesNotFitBeforeItTouchesTheBoard) {
  Rig rig("2.8.1");
  rig.write_svg("a.svg", R"(<path d="M0 10h200"/>)");
  for (const auto& [arguments, message] :
       {std::pair{"--set plotter.model=minikit",
                  "0.00 to 200.00 mm by 10.00 to 10.00 mm from home, and the minikit model travels "
                  "160 by 101.6 mm"},
        {"--set 'pen.black.offset=[-1, 0]'", "smaller pen offset"},
        {"--set pen.black.height=60", "would never lift"},
        {"--pen 2", "the pens are: black (1)"},
        {"--for 90m", "such as 90min"},
        {"--from 31", "such as 31m"},
        {"--from 1m", "has 0.200 m"},
        {"--from 5cm --to 4cm", "further along"},
        {"--resume", "no plot of this drawing is unfinished"}}) {
    const Outcome outcome = rig.run(std::string("plot a.svg --yes ") + arguments);
    EXPECT_EQ(outcome.code, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_THAT(rig.run("plot a.svg --dry-run").out, testing::ContainsRegex("1 +0.20 +6 s.*black"));
  EXPECT_THAT(rig.board.ebb.log, testing::IsEmpty());
  EXPECT_THAT(rig.box.files(), testing::ElementsAre("a.svg", "port"));
}

TEST(Plot, JudgesItsFlagsBeforeItSimulates) {
  const Sandbox box;
  // The simulation would end in a warning that the drawing is empty.
  box.write("a.toml", "[magnets]\n[[family]]\nname = 'ink'\ncount = 1\nmark = 'none'");
  EXPECT_THAT(box.run("inkfield plot a.toml --dry-run --pen 1").err, HasSubstr("is empty"));
  for (const std::string flags :
       {"--for 90m", "--from 31", "--from 2m --to 1m", "--pen red", "--resume"}) {
    const Outcome outcome = box.run("inkfield plot a.toml --dry-run " + flags);
    EXPECT_EQ(outcome.code, 2) << flags;
    EXPECT_THAT(outcome.err, testing::StartsWith("error: "));
  }
}

std::string coded_layers() {
  return svg_layer("1 navy", "M10 10h50") + svg_layer("% notes", "M10 15h50") +
         svg_layer("01+s5 slow navy", "M10 20h50") + svg_layer("!1+S999 dry navy", "M10 30h50") +
         svg_layer("5+D2500+H20+S40 red", "M10 40h50");
}

TEST(Plot, ObeysLayerCodesAndAsksOnlyWhereHandsAreNeeded) {
  Rig rig("3.0.3");
  rig.write_svg("a.svg", coded_layers());
  const Outcome outcome = rig.run("plot a.svg --json", "\n\n\n");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.err, testing::ContainsRegex("\"navy\".*\"dry navy\".*\"red\""));
  rig.expect_ink(
      {{{10, 10}, {60, 10}}, {{10, 20}, {60, 20}}, {{10, 30}, {60, 30}}, {{10, 40}, {60, 40}}});
  EXPECT_NEAR(rig.record().top_drawing_speed, 80.3, 3);
  EXPECT_TRUE(rig.was_sent("SC,5,13450"));
  const auto report = nlohmann::json::parse(outcome.out);
  EXPECT_GT(report["pens"][1]["plot_seconds"], 50 / 10.1);
  EXPECT_GT(report["pens"][3]["plot_seconds"], 2.5 + 50 / 80.4);
  EXPECT_NEAR(rig.busy_seconds() / report["plot_seconds"].get<double>(), 1, 0.01);
}

TEST(Plot, PicksAPenOrAStretch) {
  for (const auto& [arguments, ink] : std::vector<std::pair<std::string, std::vector<Polyline>>>{
           {"--pen red", {{{10, 40}, {60, 40}}}},
           {"--pen 1", {{{10, 10}, {60, 10}}, {{10, 20}, {60, 20}}, {{10, 30}, {60, 30}}}},
           {"--from 0.04m --to 7cm", {{{50, 10}, {60, 10}}, {{10, 20}, {30, 20}}}},
           {"--pen 5 --from 45mm", {{{55, 40}, {60, 40}}}}}) {
    SCOPED_TRACE(arguments);
    Rig rig("2.8.1");
    rig.write_svg("a.svg", coded_layers());
    EXPECT_EQ(rig.run("plot a.svg " + arguments, "\n\n").code, 0);
    rig.expect_ink(ink);
    rig.expect_parked();
  }
}

TEST(Plot, WritesLayerCodesAndLetsAnEditedLabelWin) {
  const Sandbox box;
  box.write("a.toml",
            "[magnets]\n[simulation]\nsteps = 5\n[[pen]]\nname = '+S110'\n"
            "[[pen]]\nname = 'red'\nspeed = 40\nheight = 25\ndelay = 500\npause = true\n");
  box.ok("inkfield render a.toml -o a.svg");
  EXPECT_THAT(box.read("a.svg"), HasSubstr(R"(label="1 +S110")"));
  EXPECT_THAT(box.read("a.svg"), HasSubstr(R"(label="!2+H25+S40+D500 red")"));
  EXPECT_THAT(box.ok("sed -i s/+S40/+s9/ a.svg; inkfield render a.svg -o b.svg "
                     "--set pen.red.delay=0; cat b.svg"),
              HasSubstr(R"(label="!2+H25+S9 red")"));
}

TEST(Plot, GetsPastWhatAnotherProgramLeftBehind) {
  Rig rig("3.0.3");
  rig.write_svg("a.svg", R"(<path d="M10 10h50"/>)");
  for (const char* const command : {"CU,4,32", "EM,1,1", "SM,900,8000,0", "SM,900,0,800"})
    (void)rig.board.ebb.answer(command);
  rig.board.ebb.has_future_replies = true;
  rig.board.ebb.button_latch = true;
  rig.board.fragment = "Z";
  EXPECT_EQ(rig.run("plot a.svg --yes").code, 0);
  EXPECT_EQ(std::exchange(rig.record().complaints, {}).size(), 1);  // the fragment
  EXPECT_FALSE(rig.board.ebb.has_future_replies);
  rig.expect_ink({{{10, 10}, {60, 10}}});
  rig.expect_parked();
}

TEST(Plot, ShowsItsProgressButNeverWaitsForTheTerminal) {
  Rig rig("2.8.1");
  rig.write_svg("a.svg", R"(<path d="M10 10h250v150"/>)");
  rig.board.pace = 0.1;
  const int screen = posix_openpt(O_RDWR | O_NOCTTY);
  ASSERT_EQ(grantpt(screen) + unlockpt(screen), 0);
  const std::string terminal = ptsname(screen);
  const int held = open(terminal.c_str(), O_RDWR | O_NOCTTY);
  rig.after(7, [&] {
    tcflow(held, TCOOFF);  // as Ctrl-S does
    rig.after(2, [&] { tcflow(held, TCOON); });
  });
  EXPECT_EQ(rig.shell("timeout -s KILL 60 inkfield plot a.svg -y --port port 2>" + terminal).code,
            0);
  std::string shown(4000, ' ');
  EXPECT_GT(read(screen, shown.data(), shown.size()), 0);
  EXPECT_THAT(shown,
              testing::ContainsRegex("black +\\[#+\\.+\\] +[0-9]+% +0\\.[0-9]+ m, [0-9] s left"));
  close(held);
  close(screen);
}

TEST(Machine, NamesEachReasonWhyItCannotStart) {
  Rig rig("2.8.1");
  rig.write_svg("a.svg", R"(<path d="M10 10h50"/>)");
  const std::string plot = "inkfield plot a.svg --yes --port ";
  const auto expect_failure = [&](const std::string& command, const char* message) {
    const Outcome outcome = rig.shell(command);
    EXPECT_EQ(outcome.code, 1) << command;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  };
  expect_failure(plot + "absent", "there is no board at absent");
  expect_failure("flock port " + plot + "port", "is busy");
  const std::string unprivileged = getuid() == 0 ? "setpriv --bounding-set=-dac_override " : "";
  expect_failure("chmod 0 port; " + unprivileged + plot + "port", "sudo usermod -aG ");
  rig.mechanism().has_supply = false;
  expect_failure("chmod 600 port; " + plot + "port", "the motors have no power");
  EXPECT_FALSE(rig.was_sent("LM"));
  rig.board.cable = virtual_ebb::Cable::mute;
  expect_failure(plot + "port", "nothing at port answers");
  EXPECT_THAT(rig.box.run(plot + "a.svg").err, HasSubstr("not a serial port"));
  EXPECT_THAT(rig.box.files(), testing::ElementsAre("a.svg", "port"));
}

TEST_P(OnFirmware, DoesWhatMachineIsTold) {
  Rig rig(GetParam());
  const auto status = [&] { return nlohmann::json::parse(rig.run("machine status --json").out); };
  EXPECT_EQ(status()["firmware"], GetParam());
  EXPECT_EQ(status()["x_mm"], nullptr);
  EXPECT_THAT(rig.run("machine home").err, HasSubstr("slide the carriage"));

  rig.box.write("mine.toml", "[page]\nsize = 'a5'\nmargin = 10\n[plotter]\nlift = 'brushless'");
  rig.mechanism().lift_pin = 2;
  EXPECT_EQ(rig.run("machine frame mine.toml").code, 0);
  rig.mechanism().lift_pin = 1;
  EXPECT_EQ(rig.record().visited.high, (Point{200, 138}));
  EXPECT_TRUE(rig.was_sent("SC,4,9720"));
  EXPECT_EQ(rig.run("machine frame --set page.size=a3").code, 2);
  rig.after(2, [&] { rig.board.ebb.button_latch = true; });
  EXPECT_EQ(rig.run("machine frame").code, 1);
  EXPECT_GT(status()["x_mm"], 50);
  EXPECT_THAT(rig.record().ink, testing::IsEmpty());

  EXPECT_EQ(rig.run("machine down").code, 0);
  EXPECT_TRUE(rig.mechanism().is_pen_down);
  EXPECT_EQ(status()["pen_up"], false);
  EXPECT_EQ(rig.run("machine home").code, 0);
  EXPECT_EQ(rig.record().ink_mm, 0);
  rig.expect_parked();
  EXPECT_EQ(rig.run("machine down").code + rig.run("machine up").code, 0);
  EXPECT_FALSE(rig.mechanism().is_pen_down);
  EXPECT_EQ(rig.run("machine off").code, 0);
  EXPECT_EQ(status()["motors_on"], false);
}

}  // namespace
}  // namespace inkfield
