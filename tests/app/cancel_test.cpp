#include <gmock/gmock.h>
#include <algorithm>
#include <map>
#include "app/pictures.h"
#include "report/report.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

constexpr const char* every_stage_config = R"(
paths = { fit = true, spacing = 0.05, skip_inked = true, max_coats = 3 }
simulation.steps = 400
magnets.angle = 70
family = [{ name = "a", count = 600, fade = 0.9, spawn.layout = "even" }])";

/// Draws a photo, renders the config to three formats, reads the SVG back and measures it.
void run_every_stage(const Sandbox& box, const Progress& progress) {
  Source photo = load_source(
      {INKFIELD_ROOT "/configs/photos/coffee.png", edits_of({"page.size=[50, 50]"})}, progress);
  (void)draw(photo, progress);
  const OutputRequest files{{box.path("a.svg"), box.path("a.pdf"), box.path("a.png")}, 40};
  (void)render_files(load_source({box.path("a.toml")}, progress), files, progress);
  Source svg = load_source({.path = box.path("a.svg"), .svg_passes = no_passes}, progress);
  (void)measure(draw(svg, progress), {}, progress);
}

const std::vector<std::string> moving_stages{
    "spawning",     "fitting",      "simulating", "spacing",     "joining",      "simplifying",
    "skipping ink", "limiting ink", "ordering",   "writing SVG", "painting PNG", "writing PNG",
    "reading SVG",  "measuring",    "decoding",   "reducing",    "toning"};

TEST(Progress, MovesWithinEveryStageAndNeverBackwards) {
  const Sandbox box;
  box.write("a.toml", every_stage_config);
  std::map<std::string, std::vector<double>> heard;
  run_every_stage(box, Progress([&](std::string_view stage, double share) {
                    std::vector<double>& shares = heard[std::string(stage)];
                    if (share == 0) shares.clear();  // some stages run twice
                    shares.push_back(share);
                  }));
  for (const std::string& stage : moving_stages) {
    SCOPED_TRACE(stage);
    ASSERT_GE(heard[stage].size(), 3);
    EXPECT_TRUE(std::ranges::is_sorted(heard[stage]));
    EXPECT_THAT(heard[stage].back(), testing::AllOf(testing::Gt(0.3), testing::Le(1)));
  }
}

TEST(Progress, EveryStageEndsWhereItIsCancelledAndLeavesNoFile) {
  for (const std::string& wanted : moving_stages) {
    SCOPED_TRACE(wanted);
    const Sandbox box;
    box.write("a.toml", every_stage_config);
    std::vector<std::string> files_then;
    std::string last_stage;
    Progress progress;
    progress = Progress([&](std::string_view stage, double share) {
      last_stage = stage;
      if (stage != wanted || share == 0) return;
      files_then = box.files();
      progress.cancel();
    });
    EXPECT_THROW(run_every_stage(box, progress), Cancelled);
    EXPECT_EQ(last_stage, wanted);
    EXPECT_EQ(box.files(), files_then);
  }
}

TEST(Progress, ReachesIntoASingleStepOfEachForce) {
  Progress cancelled(nullptr);
  cancelled.cancel();
  for (const char* const force :
       {"gravity.method = 'direct'", "gravity.method = 'tree'", "gravity.method = 'grid'",
        "[flock]", "[curve_force]", "[magnets]", "[wind]", "obstacle = [{ radius = 5 }]"}) {
    const Recipe recipe = recipe_of(force);
    const Simulation simulation(recipe.scenes[0].families, recipe.scenes[0].forces,
                                world_of(recipe));
    auto [particles, rates] = first_rates(recipe);
    const StepState now{.particles = &particles,
                        .position = particles.position,
                        .velocity = particles.velocity,
                        .progress = &cancelled};
    EXPECT_THROW(simulation.forces().front()->add(now, rates), Cancelled) << force;
  }
}

TEST(Watch, DropsADrawWhenTheFileIsSavedAgain) {
  const Sandbox box;
  box.write("endless.toml",
            "[wind]\n[simulation]\nwarmup = 100000000\n[[family]]\nname = 'a'\ncount = "
            "190\nspawn.radius = 1");
  // The warning about the radius shows that the draw, which would take half an hour, has begun.
  const std::string names = box.ok(R"(
    cp endless.toml a.toml; : >log
    timeout 60 inkfield preview a.toml --watch -o a.png >names 2>log & watcher=$!
    until grep -q warning log || ! kill -0 $watcher; do sleep 0.02; done
    echo '[magnets]' >new.toml; mv new.toml a.toml
    until [ -s names ] || ! kill -0 $watcher; do sleep 0.02; done
    kill $watcher; cat names; inkfield preview a.toml -q -o b.png; cmp a.png b.png)");
  EXPECT_EQ(names, "a.png\n");
}

}  // namespace

}  // namespace inkfield
