// Plots that are stopped in every way that we know of, and carried on.

#include <gmock/gmock.h>

#include <csignal>

#include "random/stream.h"
#include "support/rig.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

using testing::HasSubstr;
using virtual_ebb::Cable;

/// About 40 seconds: long lines, curves, dashes and dots, by two pens, of which one is fast.
void write_sampler(const Rig& rig) {
  std::string dashes;
  for (int i = 0; i < 12; ++i) dashes += i % 3 == 0 ? "m1 1h0" : "m1 1h3";
  rig.write_svg(
      "a.svg", svg_layer("1 navy", "M20 20H250l-9 9C0 0 200 150 20 100a9 9 0 1 1 1 1" + dashes) +
                   svg_layer("2+S110 red", "M30 150H280v5H30v5H280v5H30v5H280c0 60 -99 0 -200 30"));
}

struct Mishap {
  const char* name;
  void (*strike)(Rig&);
  int code;
  bool is_gentle;
  bool loses_place;
  bool can_raise_pen;
};

constexpr int killed = 128 + SIGKILL;

void cut_supply(Rig& rig) {
  rig.mechanism().has_supply = false;
  rig.board.ebb.supply_latch = true;
}

constexpr auto mishaps = std::to_array<Mishap>({
    {"Button", [](Rig& rig) { rig.board.ebb.button_latch = true; }, 3, true, false, true},
    {"CtrlC", [](Rig& rig) { rig.signal(SIGINT); }, 3, true, false, true},
    {"PulledCable", [](Rig& rig) { rig.board.cable = Cable::pulled; }, 3, false, false, false},
    {"Mute", [](Rig& rig) { rig.board.cable = Cable::mute; }, 3, false, false, true},
    {"Deaf", [](Rig& rig) { rig.board.cable = Cable::deaf_and_mute; }, 3, false, false, false},
    {"Kill", [](Rig& rig) { rig.signal(SIGKILL); }, killed, false, false, false},
    {"MotorSupply", cut_supply, 3, false, true, true},
    {"PowerCut",
     [](Rig& rig) {
       cut_supply(rig);
       rig.mechanism().drop_moves();
       rig.board.cable = Cable::pulled;
       rig.signal(SIGKILL);
     },
     killed, false, true, false},
});

void recover(Rig& rig, const Mishap& mishap) {
  if (mishap.loses_place) {
    if (rig.board.cable == Cable::pulled) rig.board.ebb.reboot();
    EXPECT_EQ(rig.mechanism().step_mode, 0) << "the carriage cannot be slid home";
    rig.mechanism().true_steps = {};
    rig.mechanism().has_supply = true;
  }
  rig.board.plug_in();
}

void expect_a_clean_stop(Rig& rig, const Mishap& mishap) {
  if (mishap.can_raise_pen) {
    rig.mechanism().drain();
    EXPECT_FALSE(rig.mechanism().is_pen_down);
  }
  if (mishap.is_gentle) {
    EXPECT_LT(rig.record().hardest_stop, 12);
    EXPECT_THAT(rig.board.ebb.servo_timeout_ms, testing::Eq(rig.was_sent("SR") ? 0 : 60'000));
  }
}

class Resuming : public testing::TestWithParam<std::tuple<const char*, Mishap>> {};
INSTANTIATE_TEST_SUITE_P(Plot, Resuming,
                         testing::Combine(testing::Values("2.5.3", "2.8.1", "3.0.3"),
                                          testing::ValuesIn(mishaps)),
                         [](const auto& test) {
                           return std::string(std::get<1>(test.param).name) + "On" +
                                  std::get<0>(test.param)[0] + std::get<0>(test.param)[2];
                         });

TEST_P(Resuming, DrawsAllTheInkAndLittleTwice) {
  const Mishap mishap = std::get<1>(GetParam());
  const std::string name = mishap.name;
  const char* const wanted = std::getenv("INKFIELD_STOPS");
  const int usual = name == "Mute" || name == "Deaf" ? 1 : 5;  // silence takes real seconds
  const int stops = wanted != nullptr ? std::stoi(wanted) : usual;
  const Stream moments = Stream(1) / name / std::get<0>(GetParam());
  for (int stop = 0; stop < stops; ++stop) {
    Rig rig(std::get<0>(GetParam()));
    write_sampler(rig);
    const double moment = 0.6 + 28 * moments.uniform(static_cast<std::size_t>(stop));
    SCOPED_TRACE(moment);
    rig.after(moment, [&] { mishap.strike(rig); });
    const Outcome stopped = rig.run("plot a.svg --yes");
    ASSERT_EQ(stopped.code, mishap.code) << stopped.err;
    expect_a_clean_stop(rig, mishap);
    recover(rig, mishap);

    const Outcome resumed = rig.run("plot a.svg --yes --resume");
    ASSERT_EQ(resumed.code, 0) << resumed.err;
    const auto strokes = rig.strokes_in("a.svg");
    rig.expect_ink(strokes);
    rig.expect_parked();
    EXPECT_LT(rig.record().ink_mm - total_length(strokes), mishap.is_gentle ? 1 : 100);
    EXPECT_THAT(rig.box.files(), testing::ElementsAre("a.svg", "port"));
  }
}

TEST(Resume, PlotsOverSeveralEveningsAndParksAtHome) {
  Rig rig("3.0.3");
  write_sampler(rig);
  EXPECT_THAT(rig.run("plot a.svg --yes --for 3s").err,
              HasSubstr("the time is up\nTo carry on: inkfield plot a.svg --port port --resume"));
  int evenings = 1;
  for (int code = 3; code == 3 && evenings < 20; ++evenings) {
    rig.expect_parked();
    EXPECT_EQ(rig.board.ebb.servo_timeout_ms, 0);
    rig.board.ebb.reboot();  // switched off for the night
    code = rig.run("plot a.svg --yes --resume --for 0.05min").code;
  }
  EXPECT_THAT(evenings, testing::AllOf(testing::Gt(3), testing::Lt(20)));
  rig.expect_ink(rig.strokes_in("a.svg"));
  EXPECT_EQ(rig.record().ink.size(), rig.strokes_in("a.svg").size());  // none was broken
}

TEST(Resume, KeepsItsPlaceThroughARedrawAndRefusesToLoseIt) {
  Rig rig("2.8.1");
  write_sampler(rig);
  EXPECT_EQ(rig.run("plot a.svg", "\n").code, 3);  // nobody is there for the second pen
  const std::string journal = rig.box.read("a.svg.journal");
  EXPECT_THAT(rig.run("plot a.svg --yes").err, HasSubstr("carry on with --resume"));
  rig.box.ok("cp a.svg same.svg; sed -i s/H250/H251/ a.svg");
  const Outcome refused = rig.run("plot a.svg --yes");
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.err, HasSubstr("journal of another drawing"));
  EXPECT_EQ(rig.box.read("a.svg.journal"), journal);

  rig.box.ok("mv same.svg a.svg");
  EXPECT_EQ(rig.run("plot a.svg --yes --from 5cm --to 8cm").code, 0);
  rig.box.ok(R"(printf '{"left":[[1' >>a.svg.journal)");  // a note torn by a power cut
  EXPECT_THAT(rig.run("plot a.svg --resume", "\n").err, HasSubstr("\"red\""));
  rig.expect_ink(rig.strokes_in("a.svg"));
  EXPECT_NEAR(rig.record().ink_mm - total_length(rig.strokes_in("a.svg")), 30, 0.5);
}

TEST(Resume, TakesTheCarriageHomeIfThatWasAllThatWasLeft) {
  Rig rig("2.8.1");
  rig.write_svg("a.svg", R"(<path d="M250 200h1"/>)");
  rig.after(4, [&] { rig.signal(SIGTERM); });
  EXPECT_EQ(rig.run("plot a.svg --yes").code, 3);
  EXPECT_GT(rig.mechanism().place().x, 20);
  EXPECT_EQ(rig.run("plot a.svg --resume").code, 0);
  rig.expect_parked();
  EXPECT_EQ(rig.record().ink.size(), 1);
}

TEST(Resume, DoesNotTrustCountersThatOutlivedTheMotorsPower) {
  Rig rig("3.0.3");
  write_sampler(rig);
  rig.after(3, [&] { rig.board.ebb.button_latch = true; });
  EXPECT_EQ(rig.run("plot a.svg --yes").code, 3);
  rig.board.ebb.supply_latch = true;
  const Point place = rig.mechanism().place();
  EXPECT_THAT(rig.run("plot a.svg --yes --resume").err, HasSubstr("slide the carriage home"));
  EXPECT_EQ(rig.mechanism().place(), place);
  EXPECT_EQ(rig.mechanism().step_mode, 0);
}

TEST(Resume, SaysToSlideHomeWheneverItFreesTheMotorsInMidSheet) {
  for (const char* const command : {"plot a.svg --yes --resume", "machine up", "machine down"}) {
    Rig rig("2.8.1");
    write_sampler(rig);
    rig.after(3, [&] { rig.board.ebb.button_latch = true; });
    EXPECT_EQ(rig.run("plot a.svg --yes").code, 3);
    cut_supply(rig);
    EXPECT_THAT(rig.run(command).err, HasSubstr("slide the carriage home"));
  }
}

TEST(Resume, GoesHomeAtThePlotsOwnPenHeight) {
  Rig rig("2.8.1");
  write_sampler(rig);
  rig.after(3, [&] { rig.signal(SIGKILL); });
  EXPECT_EQ(rig.run("plot a.svg -y --set plotter.height=60 --set plotter.up_height=85").code,
            killed);
  rig.board.ebb.log.clear();
  EXPECT_EQ(rig.run("machine home").code, 0);
  EXPECT_FALSE(rig.was_sent("SC"));
  rig.expect_parked();
  EXPECT_THAT(rig.run("plot a.svg --yes --to 50cm").err,
              testing::AllOf(HasSubstr("--resume will skip it"), HasSubstr("left for --resume")));
}

TEST(Resume, ReadsAJournalOfVersionOne) {
  Rig rig("2.8.1");
  rig.box.ok("cp $ROOT/tests/plotter/stored/* .");
  for (const std::string source : {"waves.svg", "waves.toml"}) {
    const Outcome outcome = rig.run("plot " + source + " --resume --yes");
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_NEAR(std::exchange(rig.record().ink_mm, 0), 150, 0.5);
  }
  for (const auto& [text, message] : {std::pair{R"({"version":3})", "newer inkfield"},
                                      {"{\"drawing\":\"\"}\n{\"left\":[[2,1]]}", "damaged"},
                                      {"", "damaged"}}) {
    rig.box.write("waves.svg.journal", text);
    EXPECT_THAT(rig.run("plot waves.svg --resume").err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace inkfield
