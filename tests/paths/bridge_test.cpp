// Bridges, against a plain count of ink and the plotter's own planner.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "geometry/shapes.h"
#include "paths/passes.h"
#include "paths/prepare.h"
#include "plotter/estimate.h"
#include "random/stream.h"
#include "support/plain_coats.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

Drawing with_bridges(Drawing drawing, const PathSettings& paths = {},
                     const PlotterSettings& plotter = {}) {
  std::vector<PenTiming> timings;
  timings.reserve(drawing.layers.size());
  for (const Layer& layer : drawing.layers)
    timings.push_back(timing_of(layer.pen, profile_of(plotter)));
  return bridge_strokes(std::move(drawing), timings, paths);
}

std::size_t lifts_after_bridging(std::vector<Polyline> strokes, const PathSettings& paths = {}) {
  return with_bridges(drawing_with(std::move(strokes)), paths).layers[0].strokes.size() - 1;
}

/// Short arcs that cross and touch often, in order.
Drawing tangle_of_arcs(std::int64_t seed, std::size_t count) {
  const Stream random(seed);
  std::vector<Polyline> arcs;
  for (std::size_t i = 0; i < count; ++i) {
    const auto own = [&](std::size_t k) { return random.uniform(5 * i + k); };
    arcs.push_back(arc({{30 + 25 * own(0), 30 + 25 * own(1)}, 1 + 6 * own(2)}, 360 * own(3),
                       30 + 90 * own(4), 0.002));
  }
  return order_strokes(drawing_with(arcs), {});
}

TEST(Bridge, FollowsACurveThatAStraightLineWouldLeave) {
  // Two long lines end on an arc, 5 mm apart, and the arc is drawn from far away.
  Polyline bow = arc({{50, 50}, 5}, -150, 270, 0.001);
  bow.insert(bow.begin(), {5, 40});
  bow.push_back({5, 60});
  const auto ray = [](double degrees) {
    return Polyline{Point{50, 50} + direction(degrees) * 45,
                    Point{50, 50} + direction(degrees) * 5};
  };
  const Drawing drawing = drawing_with({ray(-40), ray(20), bow});
  const Drawing bridged = with_bridges(drawing);
  ASSERT_EQ(bridged.layers[0].strokes.size(), 2U);
  EXPECT_NEAR(ink_length(bridged) - ink_length(drawing), 5 * 3.1416 / 3, 0.3);
  EXPECT_NEAR(count_coats_plainly(bridged).inked_mm2, count_coats_plainly(drawing).inked_mm2, 0.03);
}

TEST(Bridge, LiftsOverBarePaperOtherPensAndLongWays) {
  const Polyline left{{10, 50}, {40, 50}};
  EXPECT_EQ(lifts_after_bridging({left, {{40.1, 50}, {70, 50}}}), 0U);
  EXPECT_EQ(lifts_after_bridging({left, {{40.4, 50}, {70, 50}}}), 1U);
  // A stroke that starts on another is reached by going back along that, unless it is far.
  EXPECT_EQ(lifts_after_bridging({left, {{35, 50}, {35, 90}}}), 0U);
  EXPECT_EQ(lifts_after_bridging({{{10, 50}, {90, 50}}, {{50, 50}, {50, 90}}}), 1U);

  Drawing two_pens = drawing_with({left, {{42, 50}, {70, 50}}});
  two_pens.layers.push_back({Pen{}, {{{30, 50}, {50, 50}}}});
  EXPECT_EQ(with_bridges(two_pens).layers[0].strokes.size(), 2U);
}

TEST(Bridge, IsNoQuickerForASlowPen) {
  Drawing drawing = drawing_with({{{10, 50}, {40, 50}}, {{32, 50}, {32, 90}}});
  EXPECT_EQ(with_bridges(drawing).layers[0].strokes.size(), 1U);
  drawing.layers[0].pen.codes.speed = 3;
  EXPECT_EQ(with_bridges(drawing).layers[0].strokes.size(), 2U);
}

TEST(Bridge, CrossesNoMask) {
  Drawing drawing = drawing_with({{{10, 50}, {40, 50}}, {{40.1, 50}, {70, 50}}});
  drawing.layers[0].barriers.add(
      polygon_of(filled({corners_of({{40.04, 40}, {40.06, 60}})}, FillRule::nonzero)));
  EXPECT_EQ(with_bridges(drawing).layers[0].strokes.size(), 2U);
}

TEST(Bridge, KeepsTheOrderAndDirectionsThatAreAskedFor) {
  const std::vector<Polyline> strokes{
      {{1, 50}, {50, 50}}, {{10, 10}, {40, 10}}, {{99, 50}, {50.1, 50}}};
  EXPECT_EQ(lifts_after_bridging(strokes), 1U);
  EXPECT_EQ(lifts_after_bridging(strokes, {.reverse = false}), 2U);
  EXPECT_EQ(with_bridges(drawing_with(strokes), {.order = Order::none}).layers[0].strokes, strokes);
}

TEST(Bridge, SavesTimeOnAnyMachineAndKeepsThePicture) {
  for (const Model model : {PlotterSettings{}.model, Model::grbl}) {
    PlotterSettings plotter;
    plotter.model = model;
    const Drawing drawing = tangle_of_arcs(1, 200);
    const Drawing bridged = with_bridges(drawing, {}, plotter);
    EXPECT_LT(plot_seconds(bridged, profile_of(plotter))[0],
              0.95 * plot_seconds(drawing, profile_of(plotter))[0]);
    const double before = count_coats_plainly(drawing).inked_mm2;
    const double after = count_coats_plainly(bridged).inked_mm2;
    EXPECT_GT(after, 0.9999 * before);
    EXPECT_LT(after, 1.004 * before);
  }
}

TEST(Bridge, LetsSkippingLeaveOutAStretchThatIsNotWorthALift) {
  // The second stroke runs along the first for 10 mm, which is half of what a lift costs.
  const Drawing drawing =
      drawing_with({{{0, 50}, {100, 50}}, {{40, 20}, {40, 50}, {50, 50}, {50, 80}}});
  const auto skipped_mm = [&](bool bridge) {
    const PathSettings paths{.skip_inked = true, .bridge = bridge};
    return prepare(drawing, paths, {20, {timing_of({}, profile_of({}))}}).savings.skip_inked;
  };
  EXPECT_NEAR(skipped_mm(false), 0, 0.01);
  EXPECT_NEAR(skipped_mm(true), 10, 0.5);
}

TEST(Bridge, ChangesNothingForAPenThatIsTooFineAndSaysSo) {
  const Sandbox box;
  box.write("a0.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="1189mm" height="841mm"
      viewBox="0 0 1189 841"><path fill="none" stroke="black" stroke-width="0.1"
      d="M5 50H1180V830 M40 20V50H50V80"/></svg>)");
  const std::string command =
      "inkfield optimize a0.svg -o a.svg --json --set paths.skip_inked=true";
  const Outcome bridged = box.run(command + " --set paths.bridge=true");
  EXPECT_THAT(bridged.err, HasSubstr("paths.bridge leaves the pen \"black\" alone"));
  EXPECT_EQ(bridged.out, box.ok(command));
}

TEST(Bridge, HoldsTheInkLimit) {
  for (const int limit : {3, 5, 7, 12}) {
    const Drawing limited = order_strokes(limit_coats(tangle_of_arcs(limit, 1500), limit), {});
    const Drawing bridged = with_bridges(limited, {.max_coats = limit});
    EXPECT_LE(plot_seconds(bridged, profile_of({}))[0],
              (limit > 5 ? 0.98 : 1.0001) * plot_seconds(limited, profile_of({}))[0]);
    EXPECT_LE(count_coats_plainly(bridged).peak,
              std::max(limit, count_coats_plainly(limited).peak));
  }
  // With the limit off, a bridge still adds nothing to a pile.
  const std::vector<Polyline> pile(20, {{10, 50}, {12, 50}});
  EXPECT_EQ(lifts_after_bridging(pile, {.max_coats = 0}), 19U);
}

TEST(Bridge, StaysOnARoundCanvasAndLeavesTheCaptionWhereItIs) {
  const std::string config =
      "page = { size = 'a6', shape = 'circle' }\ncaption.text = 'Hatch #{seed}'\n"
      "simulation.steps = 60\n[magnets]\n[[family]]\nname = 'a'\ncount = 500";
  const Drawing plain = render(recipe_of(config)).drawing;
  const Drawing bridged = render(recipe_of(config, {"paths.bridge=true"})).drawing;
  EXPECT_LT(bridged.layers[0].strokes.size(),
            0.8 * static_cast<double>(plain.layers[0].strokes.size()));
  for (const Polyline& stroke : bridged.layers[0].strokes) {
    for (const Point p : stroke)
      ASSERT_EQ(plain.page.canvas.contains(p), plain.page.canvas.contains(stroke.front()));
  }
  EXPECT_LT(count_coats_plainly(bridged).inked_mm2, 1.004 * count_coats_plainly(plain).inked_mm2);
}

TEST(Bridge, WarnsOfATranslucentPen) {
  const std::string config =
      "simulation.steps = 40\npaths.bridge = true\n[magnets]\n[[pen]]\nname = "
      "'a'\n[[family]]\nname = 'a'\ncount = 900";
  EXPECT_THAT(render(recipe_of(config)).warnings, testing::IsEmpty());
  EXPECT_THAT(render(recipe_of(config, {"pen.a.opacity=0.5"})).warnings,
              testing::ElementsAre(HasSubstr("builds up where paths.bridge")));
}

// The official driver's seconds for vpype's output, on the benchmark drawings of seed 1.
TEST(Bridge, TakesTheStatedShareOfTheOfficialDriversTime) {
  const Sandbox box;
  box.ok(R"(python3 "$ROOT/tests/bench/make-drawings" .)");
  const auto seconds = [&](const std::string& arguments) -> double {
    return nlohmann::json::parse(
        box.ok("inkfield optimize -o out.svg --json --set paths.bridge=true " +
               arguments))["plot_seconds"];
  };
  EXPECT_LT(seconds("trails.svg") + seconds("dashes.svg") + seconds("curls.svg") +
                seconds("segments.svg"),
            0.645 * 17'180);
  EXPECT_LT(seconds("dense.svg --set paths.skip_inked=true"), 0.455 * 7906);
}

TEST(QuickerPlot, ADryRunSaysWhatTheFlagsThatItNamesWouldSave) {
  const Sandbox box;
  box.write(
      "a.toml",
      "page.size = 'a6'\nsimulation.steps = 60\n[magnets]\n[[family]]\nname = 'a'\ncount = 1500");
  const auto seconds = [&](const Outcome& outcome) -> double {
    return nlohmann::json::parse(outcome.out)["plot_seconds"];
  };
  const std::string flags = "--set paths.skip_inked=true --set paths.bridge=true";
  const Outcome plain = box.run("inkfield plot a.toml --dry-run --json");
  ASSERT_THAT(plain.err, HasSubstr(flags + " would save about"));
  const Outcome quick = box.run("inkfield plot a.toml --dry-run --json " + flags);
  EXPECT_THAT(quick.err, testing::Not(HasSubstr("would save")));
  EXPECT_NEAR(std::stod(plain.err.substr(plain.err.rfind('(') + 1)),
              100 * (1 - seconds(quick) / seconds(plain)), 3);
  EXPECT_THAT(box.run("inkfield plot a.toml --dry-run --set family.a.count=20").err,
              testing::Not(HasSubstr("would save")));
}

}  // namespace
}  // namespace inkfield
