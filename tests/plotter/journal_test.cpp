#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include "app/plot.h"
#include "support/rig.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

/// Begins a plot of a.toml, which a.svg holds too, and stops part of the way.
void begin_a_plot(Rig& rig) {
  rig.box.write("a.toml",
                "seed = 4\npaths.skip_inked = true\n[magnets]\n[simulation]\nsteps = "
                "90\n[[family]]\nname = 'ink'\ncount = 12\n");
  rig.box.ok("inkfield render a.toml -o a.svg");
  ASSERT_EQ(rig.run("plot a.toml --yes --for 4s").code, 3);
}

TEST(Journal, ResumesOnItsOwnStrokesWhateverTheSourceNowDraws) {
  Rig rig("3.0.3");
  begin_a_plot(rig);
  const std::string first = rig.box.read("a.toml.journal");
  // Rendering this would take half an hour.
  rig.box.write("a.toml",
                "page.orientation = 'portrait'\nplotter.speed = 50\n[wind]\n[simulation]\nwarmup = "
                "100000000\n[[family]]\nname = 'ink'\ncount = 190\n");
  const Outcome second = rig.run("plot a.toml --yes --resume --for 2s");
  EXPECT_EQ(second.code, 3);
  EXPECT_THAT(second.err, HasSubstr("a.toml was edited"));
  EXPECT_THAT(rig.box.read("a.toml.journal"), testing::StartsWith(first));
  EXPECT_GT(rig.record().top_drawing_speed, 70);

  const Outcome last =
      rig.run("plot a.toml --yes --resume --json --set pen.ink.height=20 --set plotter.speed=9");
  EXPECT_EQ(nlohmann::json::parse(last.out)["seed"], 4);
  EXPECT_TRUE(rig.was_sent("SC,5,13450"));
  rig.expect_ink(rig.strokes_in("a.svg"));
  rig.expect_parked();
}

TEST(Journal, GivesItsStrokesToAStretchWithThisRunsOffset) {
  Rig rig("2.8.1");
  rig.write_svg("a.svg", R"(<path d="M10 10h200M10 20h200"/>)");
  ASSERT_EQ(rig.run("plot a.svg --yes --for 1s").code, 3);
  rig.write_svg("a.svg", R"(<path d="M50 50v5"/>)");
  rig.record().ink.clear();
  EXPECT_THAT(rig.run("plot a.svg --dry-run --from 1cm").out, HasSubstr("0.39"));
  EXPECT_THAT(rig.run("plot a.svg --yes --from 1cm --to 3cm --set 'pen.black.offset=[0, 2]'").err,
              HasSubstr("was edited"));
  rig.expect_ink({{{20, 12}, {40, 12}}});
  EXPECT_THAT(rig.run("plot a.svg --yes").err, HasSubstr("journal of another drawing"));
  EXPECT_EQ(rig.run("plot a.svg --dry-run").code, 0);
}

TEST(Journal, RefusesFlagsThatChangeTheStrokesAndNoOthers) {
  Rig rig("2.8.1");
  begin_a_plot(rig);
  const std::string journal = rig.box.read("a.toml.journal");
  for (const std::string flags : {"--seed 5", "--set magnets.angle=60", "--set paths.order=none"}) {
    const Outcome outcome = rig.run("plot a.toml --yes --resume " + flags);
    EXPECT_EQ(outcome.code, 2) << flags;
    EXPECT_THAT(outcome.err, HasSubstr("journal of another drawing"));
  }
  for (const std::string flags : {"--seed 4", "--set title=Dust", "--set plotter.speed=90"}) {
    const Outcome outcome = rig.run("plot a.toml --dry-run --resume " + flags);
    EXPECT_EQ(std::pair(outcome.code, outcome.err), std::pair(0, std::string())) << flags;
  }
  rig.box.write("a.toml", "seed = 9\n[flock]");
  EXPECT_EQ(rig.run("plot a.toml --dry-run --resume --seed 4").code, 0);
  EXPECT_EQ(rig.box.read("a.toml.journal"), journal);
}

TEST(Journal, FollowsEachLayerThroughAnEditOfTheLabels) {
  Rig rig("2.8.1");
  const auto write_layers = [&](const std::vector<std::string>& labels) {
    std::string layers;
    for (const std::string& label : labels) layers += svg_layer(label, "M10 10h99");
    rig.write_svg("a.svg", layers);
  };
  const auto resumed_as = [&](const std::vector<std::string>& labels) {
    write_layers(labels);
    return rig.run("plot a.svg --resume --dry-run").out;
  };
  write_layers({"1+H10 black", "2+S10 black", "3+S100 black", "4"});
  ASSERT_EQ(rig.run("plot a.svg --yes --for 1s").code, 3);
  using testing::ContainsRegex;
  EXPECT_THAT(resumed_as({"2+S10 black", "3+S100 black", "4"}),
              ContainsRegex("2.S10 black\n.*3.S100 black\n.* 4\n"));
  EXPECT_THAT(resumed_as({"1+H10 black", "3+S7 black", "2+S8 black", "5+S9 red"}),
              ContainsRegex("2.S8 black\n.*3.S7 black\n.*5.S9 red\n"));
  write_layers({"2+S10 black", "3+S100 black"});
  EXPECT_THAT(rig.run("plot a.svg --resume --dry-run").err,
              HasSubstr("no longer has the pen \"4\""));
}

TEST(Journal, NoticesAnyDamageToItsStrokes) {
  Rig rig("2.8.1");
  begin_a_plot(rig);
  rig.box.ok("cp a.toml.journal whole");
  for (const std::string damage :
       {"3d", R"(3s/\./.1/)", "2s/.*/[1,1]/", "1s/297/2e9/", "1s/pens/pans/", "5,$d"}) {
    rig.box.ok("sed '" + damage + "' whole >a.toml.journal");
    EXPECT_THAT(rig.run("plot a.toml --resume").err, HasSubstr("is damaged")) << damage;
  }
}

TEST(Journal, OfVersionOneBecomesVersionTwoOnlyOnceThePenMoves) {
  Rig rig("2.8.1");
  rig.box.ok("cp $ROOT/tests/plotter/stored/* .");
  const std::string first = rig.box.read("waves.toml.journal");
  EXPECT_EQ(rig.run("plot waves.toml --resume --dry-run").code, 0);
  EXPECT_EQ(rig.run("plot waves.toml --resume").code, 3);  // nobody answers the prompt
  EXPECT_EQ(rig.box.read("waves.toml.journal"), first);
  EXPECT_EQ(rig.run("plot waves.toml --resume --yes --for 1s").code, 3);
  rig.box.write("waves.toml", "[flock]");
  EXPECT_EQ(rig.run("plot waves.toml --resume --yes").code, 0);
  EXPECT_NEAR(rig.record().ink_mm, 150, 0.5);
}

/// A machine that is nothing but the interface.
class ListingPlotter final : public Plotter {
 public:
  explicit ListingPlotter(std::vector<Polyline>& drawn) : drawn_(&drawn) {}
  [[nodiscard]] bool knows_place() const override { return true; }
  [[nodiscard]] Point place() const override { return place_; }
  [[nodiscard]] std::string homing_advice() const override { return {}; }
  void require_ready() override {}
  void begin(const Pen& /*pen*/, std::function<void(Odometer)> /*report*/) override {}
  void wait(int /*ms*/) override {}
  void travel_to(Point place) override { place_ = place; }
  void draw(Polyline path) override { place_ = drawn_->emplace_back(std::move(path)).back(); }
  void trace(const Polyline& /*path*/) override {}
  [[nodiscard]] bool is_stopping() const override { return false; }
  [[nodiscard]] Odometer queued() const override { return {}; }
  void rest() override {}
  void release_lift() override {}
  void free_motors() override {}
  void leave_pen_down() override {}
  void raise_pen() override {}
  [[nodiscard]] bool can_home() const override { return false; }
  void find_home() override {}

 private:
  std::vector<Polyline>* drawn_;
  Point place_;
};

TEST(Journal, HandsAnyPlotterTheVeryBitsThatWereRendered) {
  Rig rig("2.8.1");
  begin_a_plot(rig);
  const Plot plot = plan_plot({.source = {rig.box.path("a.toml")}, .from_mm = 0}, no_progress).plot;
  ASSERT_TRUE(plot.is_in_journal);
  std::vector<Polyline> drawn;
  const PlotEnd end = draw_plot(plot, std::make_unique<ListingPlotter>(drawn),
                                {[](const PenRun&, const Plotter&) { return true; }, {}, {}});
  EXPECT_EQ(end.reason, StopReason::finished);
  EXPECT_EQ(drawn, render(recipe_of(rig.box.read("a.toml"))).drawing.layers[0].strokes);
}

}  // namespace

}  // namespace inkfield
