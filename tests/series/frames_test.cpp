#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "recipe/check.h"
#include "render/render.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

/// One particle that goes 1 mm to the right in each step, from 50 mm left of an A4's centre.
constexpr const char* one_runner = R"([wind]
acceleration = [0, 0]
turbulence = 0
[simulation]
steps = 100
[[family]]
name = "a"
particles = [{ x = -50, y = 0, vx = 1, vy = 0 }]
)";

std::vector<Polyline> frame_of(int number, std::vector<std::string> sets = {}) {
  sets.insert(sets.end(), {"frame.count=4", fmt::format("frame.number={}", number)});
  return strokes_of(one_runner, sets);
}

TEST(Frames, GrowOrTrailInEvenSteps) {
  const double start = strokes_of(one_runner).at(0).front().x;
  for (int number = 1; number <= 4; ++number) {
    const Polyline grown = frame_of(number).at(0);
    EXPECT_NEAR(grown.front().x, start, 1e-9);
    EXPECT_NEAR(grown.back().x, start + 25 * number, 1e-9);
    const Polyline trail = frame_of(number, {"frame.window=30"}).at(0);
    EXPECT_NEAR(trail.front().x, start + std::max(0, 25 * number - 30), 1e-9);
    EXPECT_NEAR(trail.back().x, start + 25 * number, 1e-9);
  }
  EXPECT_NEAR(frame_of(1, {"simulation.warmup=7", "frame.window=10"}).at(0).front().x, start + 22,
              1e-9);
}

TEST(Frames, ShareOneFitAndLeaveDashesAndMarksInPlace) {
  for (const std::string look : {"paths.fit=true", "family.a.fade=0.5", "family.a.mark=dot"}) {
    const std::vector<std::string> sets{look, "family.a.fade=0.5"};
    const std::vector<Polyline> whole = strokes_of(one_runner, sets);
    const std::vector<Polyline> part = frame_of(3, {sets[0], sets[1], "frame.window=21"});
    EXPECT_NEAR(total_length(part) / total_length(whole), 0.21, 0.03) << look;
    for (const Polyline& stroke : part) {
      for (const Point p : stroke) EXPECT_LT(distance_to(p, whole), 1e-6) << look;
    }
  }
}

TEST(Frames, AreNamedInACaptionThatOtherwiseLeavesThemOut) {
  const CaptionSettings caption{
      .text = "{title} {frame}/{frames} end", .pen{}, .font{}, .glyphs{}, .number{}, .edition{}};
  EXPECT_EQ(caption_text(caption, {"Tide", 1, 3, 12}), "Tide 3/12 end");
  EXPECT_EQ(caption_text(caption, {"Tide", 1}), "Tide end");
}

TEST(Frames, OfABatchSortAndEachDrawsItselfAgain) {
  const Sandbox box;
  box.write("a.toml", "seed = 7\ncaption.text = '{frame}'\n" + std::string(one_runner));
  box.ok("inkfield batch a.toml --frames 12 --format svg");
  const auto report = [&](const std::string& source) {
    return nlohmann::json::parse(box.ok("inkfield stats --json " + source));
  };
  EXPECT_EQ(report("output/a-frames/a-7_frame-012.svg")["fingerprint"],
            report("a.toml")["fingerprint"]);
  EXPECT_EQ(box.ok("cd output/a-frames; ls *.svg | cut -c11-13 | xargs"),
            "001 002 003 004 005 006 007 008 009 010 011 012\n");
  box.ok(
      "f=output/a-frames/a-7_frame-005.svg; inkfield config $f >b.toml && "
      "inkfield render b.toml -o b.svg && cmp b.svg $f");
  EXPECT_EQ(caption_of(recipe_of(box.read("b.toml"))).strokes,
            caption_of(recipe_of(box.read("b.toml"), {"caption.text='5'"})).strokes);

  EXPECT_EQ(box.run("inkfield batch a.toml --frames 12 --format svg").err,
            "0 drawn, 12 up to date\n");
  box.ok("inkfield batch a.toml --frames 10 --window 5 --format svg");
  EXPECT_EQ(box.ok("cd output/a-frames; ls *.svg | wc -l; echo outdated/*-01[12].svg"),
            "10\noutdated/a-7_frame-011.svg outdated/a-7_frame-012.svg\n");
  for (const std::string wrong : {"", "--frames 0", "--seeds 1 --window 5", "--frames 2 --window 0",
                                  "--seeds 1..1000 --frames 1000"})
    EXPECT_EQ(box.run("inkfield batch a.toml " + wrong).code, 2) << wrong;
}

}  // namespace
}  // namespace inkfield
