#include <gmock/gmock.h>

#include <atomic>
#include <random>
#include <thread>

#include "app/configs.h"
#include "core/error.h"
#include "studio/pictures.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

const std::string layered_config = R"(
version = 2
page = { size = [70, 50], margin = [2, 2, 9, 2] }
caption.text = "{seed}"
pen = [{ name = "a" }, { name = "b", width = 0.5 }, { name = "ink", width = 0.8 }]
shape = [
  { name = "disc", radius = 12, center = [-15, 0], outline = "b" },
  { name = "frame", size = [22, 22], center = [18, 0] },
  { name = "word", text = "i.", height = 8, hatch = { pen = "a", spacing = 0.6 } },
]
simulation.steps = 60
magnets.count = 3
family = [{ name = "a", count = 25, outside = "disc" }, { name = "b", count = 6, hides = 0.5 }]
paths.spacing = 0.8

[[scene]]
name = "wind"
inside = "disc"
hides = 1
simulation.steps = 40
wind = {}
family = [{ name = "w", count = 20, damping = 0.2, pen = "b" }]

[[scene]]
name = "photo"
inside = "frame"
image = { file = "me.png", pens = ["ink"], embed = true }
)";

/// Keys, each with values to choose from.
using Choices = std::vector<std::pair<std::string, Sets>>;

const Choices plotting_keys{
    {"pen[0].color", {"red", "navy"}},       {"pen[0].width", {"0.3", "0.6"}},
    {"pen[0].opacity", {"1", "0.5"}},        {"pen[0].speed", {"5", "90"}},
    {"page.color", {"white", "ivory"}},      {"page.shape", {"rect", "circle"}},
    {"paths.spacing", {"0", "0.8", "1.5"}},  {"paths.close_rings", {"true", "false"}},
    {"paths.simplify", {"0.02", "0.3"}},     {"paths.min_length", {"0", "4"}},
    {"paths.max_coats", {"12", "1"}},        {"paths.order", {"fast", "none"}},
    {"paths.skip_inked", {"true", "false"}}, {"paths.bridge", {"true", "false"}},
    {"plotter.speed", {"2", "25", "110"}},   {"plotter.model", {"a4", "idraw-a4"}}};

const Choices picture_keys{{"seed", {"1", "2"}},
                           {"caption.text", {"one", "two"}},
                           {"magnets.count", {"3", "4"}},
                           {"family.b.hides", {"0.5", "2"}},
                           {"family.a.clearance", {"0", "2"}},
                           {"shape.disc.radius", {"12", "9"}},
                           {"shape.frame.center", {"[18, 0]", "[16, 2]"}},
                           {"shape.word.text", {"i.", "j"}},
                           {"pen.ink.width", {"0.8", "1.1"}},
                           {"pen.ink.color", {"black", "gray"}},
                           {"scene.wind.hides", {"1", "3"}},
                           {"scene.wind.paths.min_length", {"0", "3"}},
                           {"scene.wind.wind.turbulence", {"0.04", "0.1"}},
                           {"scene.photo.image.gamma", {"1", "2"}},
                           {"scene.photo.image.style", {"trails", "waves", "lines"}},
                           {"scene.photo.image.keep", {"[]", "[[[0.8, 0.5]]]"}},
                           {"scene.photo.image.crop", {"[0, 0, 1, 1]", "[0, 0, 0.5, 0.5]"}},
                           {"frame", {"{ number = 1, count = 2 }", "{ number = 2, count = 2 }"}}};

/// All that the studio shows and exports.
std::string outputs_of(const SourceRequest& request) {
  return exact_packet(request, "ink", no_progress) + exact_file(request, "a.svg", 96, no_progress);
}

/// Makes random edits, and now and then runs `change_files`.
void expect_kept_as_fresh(SourceRequest request, const Choices& choices, int rounds,
                          const std::function<void()>& change_files) {
  const Cache cache(usual_cache_bytes);
  std::mt19937 random(7);
  std::map<std::string, std::string> values;
  std::set<std::string> outputs;
  for (int round = 0; round < rounds; ++round) {
    const auto& [key, options] = choices[random() % choices.size()];
    values[key] = options[random() % options.size()];
    if (round % 16 == 15) change_files();
    Sets sets;
    for (const auto& [own, value] : values) sets.push_back((own + "=").append(value));
    request.edits = edits_of(sets);
    request.cache = {};
    const std::string fresh = outputs_of(request);
    request.cache = cache;
    ASSERT_TRUE(outputs_of(request) == fresh) << testing::PrintToString(sets) << " after " << key;
    outputs.insert(fresh);
  }
  EXPECT_GT(std::ssize(outputs), rounds / 4);
}

TEST(Stages, OfAConfigGiveTheBytesOfAFreshRenderAfterRandomEdits) {
  const Sandbox box;
  box.ok(
      "cp $ROOT/tests/image/files/ramp.png me.png; cp $ROOT/tests/image/files/plain.png you.png");
  box.write("a.toml", layered_config);
  Choices choices = plotting_keys;
  choices.insert(choices.end(), picture_keys.begin(), picture_keys.end());
  expect_kept_as_fresh({box.path("a.toml")}, choices, 150,
                       [&] { box.ok("mv me.png it; mv you.png me.png; mv it you.png"); });
}

TEST(Stages, OfRibbonsInAFormulasFieldGiveTheBytesOfAFreshRenderAfterRandomEdits) {
  const Sandbox box;
  box.write("a.toml", R"toml(
    page = { size = [60, 40], designed_for = [60, 40], margin = 2 }
    params = { k = 9, size = { min = 4, max = 8 } }
    pen = [{ name = "a" }]
    shape = [{ name = "disc", radius = "size" }, { name = "far", radius = 3, center = [20, 0] }]
    simulation.steps = 40
    field.direction = "sin(x / k) + distance('far') / 20"
    family = [{ name = "a", count = 20, mark = "ribbon", width = 2, pack = 0.5, outside = "disc" }])toml");
  const Choices choices{{"params.k", {"9", "5"}},
                        {"params.size", {"4", "7"}},
                        {"seed", {"1", "2"}},
                        {"shape.far.radius", {"3", "6"}},
                        {"page.designed_for", {"[60, 40]", "[45, 30]"}},
                        {"pen.a.width", {"0.3", "0.5"}},
                        {"family.a.pack", {"0.5", "2"}},
                        {"family.a.fill", {"along", "across"}},
                        {"family.a.ends", {"square", "round"}},
                        {"family.a.clearance", {"0", "2"}}};
  expect_kept_as_fresh({box.path("a.toml")}, choices, 60, [] {});
}

TEST(Stages, OfSolidsOnATerrainGiveTheBytesOfAFreshRenderAfterRandomEdits) {
  const Sandbox box;
  box.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3");
  box.write("b.obj", "v 0 0 0\nv 1 0 0\nv 1 2 1\nf 1 2 3");
  box.write("a.toml", R"toml(
    page = { size = [50, 40], margin = 2 }
    pen = [{ name = "a", color = "gray" }]
    terrain = { height = "4 * noise(x / 9, y / 9)", lines = "trails" }
    solid = [{ mesh = "a.obj", size = 25, center = [0, 0, 9] }]
    simulation.steps = 30
    magnets.count = 2
    family = [{ name = "a", count = 20 }])toml");
  const Choices choices{
      {"camera.azimuth", {"0", "30"}},           {"camera.elevation", {"35", "60"}},
      {"light.azimuth", {"-40", "70"}},          {"seed", {"1", "2"}},
      {"page.color", {"white", "black"}},        {"pen.a.width", {"0.3", "0.5"}},
      {"terrain.lines", {"trails", "contours"}}, {"paths.spacing", {"0", "2"}}};
  expect_kept_as_fresh({box.path("a.toml")}, choices, 50,
                       [&] { box.ok("mv a.obj it; mv b.obj a.obj; mv it b.obj"); });
}

TEST(Stages, OfAnSvgGiveTheBytesOfAFreshRenderAfterRandomEdits) {
  const Sandbox box;
  box.ok("cd $ROOT/tests/cli/svgs; cp logo.svg $OLDPWD/a.svg; cp covered-lines.svg $OLDPWD/b.svg");
  Choices choices = plotting_keys;
  choices.insert(choices.end(), {{"svg.fills", {"hatch", "outline"}},
                                 {"svg.hide", {"true", "false"}},
                                 {"paths.fit", {"true", "false"}}});
  SourceRequest request{box.path("a.svg")};
  request.svg_passes = {};
  expect_kept_as_fresh(request, choices, 60,
                       [&] { box.ok("mv a.svg it; mv b.svg a.svg; mv it b.svg"); });
}

TEST(Stages, FollowAConfigThatComesToExtendAnother) {
  const Sandbox box;
  box.write("top.toml", "extends = 'middle.toml'");
  box.write("middle.toml", "title = 'one'\n[magnets]");
  SourceRequest request{box.path("top.toml")};
  request.cache = Cache(usual_cache_bytes);
  EXPECT_EQ(load_source(request, no_progress).file.title, "one");
  box.write("middle.toml", "extends = 'base.toml'");
  for (const std::string title : {"two", "three"}) {
    box.write("base.toml", "title = '" + title + "'\n[magnets]");
    Paths files;
    EXPECT_EQ(load_source(request, no_progress, files).file.title, title);
    EXPECT_EQ(files.size(), 3);
  }
}

TEST(Stages, SimulateOnlyTheSceneThatAnEditTouches) {
  const Cache cache(usual_cache_bytes);
  const auto simulations = [&](const Sets& sets) {
    int count = 0;
    const Progress progress([&](std::string_view stage, double share) {
      count += stage == "simulating" && share == 0 ? 1 : 0;
    });
    (void)render(recipe_of(project_file("tests/release/0.1/configs/landscape.toml"), sets),
                 progress, cache);
    return count;
  };
  EXPECT_GT(simulations({}), 2);
  EXPECT_EQ(simulations({"scene[0].seed=5"}), 1);
  EXPECT_EQ(simulations({"scene[0].seed=5", "scene[1].seed=5"}), 1);
  EXPECT_EQ(simulations({"scene[0].paths.spacing=3", "pen[0].color=red", "paths.simplify=0.1"}), 0);
}

struct Blob {
  std::string bytes;
};

std::size_t bytes_of(const Blob& blob) { return blob.bytes.size(); }

TEST(Cache, StaysWithinItsBoundAndDropsWhatWasUsedLongestAgo) {
  const Cache cache(1'000'000);
  std::string made;
  for (const char key : std::string("abcadab")) {
    (void)cache.get({key}, no_progress, [&] {
      made += key;
      return Blob{std::string(300'000, key)};
    });
    EXPECT_LE(cache.kept_bytes(), 1'000'000);
  }
  EXPECT_EQ(made, "abcdb");
}

TEST(Cache, MakesAResultOnceForTwoThreadsUnlessTheFirstGivesUp) {
  for (const bool gives_up : {false, true}) {
    const Cache cache(1'000'000);
    std::atomic<bool> has_begun = false;
    const std::jthread first([&] {
      try {
        (void)cache.get("a", no_progress, [&] {
          has_begun = true;
          std::this_thread::sleep_for(std::chrono::milliseconds(30));
          if (gives_up) throw Cancelled();
          return Blob{"first"};
        });
      } catch (const Cancelled&) {
        EXPECT_TRUE(gives_up);
      }
    });
    while (!has_begun) std::this_thread::yield();
    EXPECT_EQ(cache.get("a", no_progress, [] { return Blob{"second"}; }).bytes,
              gives_up ? "second" : "first");
  }
}

}  // namespace

}  // namespace inkfield
