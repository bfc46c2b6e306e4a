#include <gmock/gmock.h>

#include <set>

#include "core/parallel.h"
#include "formats/format.h"
#include "recipe/built_in.h"
#include "recipe/load.h"
#include "recipe/reference.h"
#include "recipe/stored.h"
#include "recipe/writer.h"
#include "sim/forces/neighbours.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

std::string spelled_out(const std::string& config, const Sets& sets = {}) {
  return to_toml(recipe_of(config, sets), Comments::none);
}

TEST(Recipe, ReadsFilesAsPeopleTypeThem) {
  EXPECT_EQ(
      spelled_out(
          "\xef\xbb\xbf[page]\r\nsize = 'A3'\r\norientation = 'Portrait'\r\nmargin = '2 cm'\r\n"
          "color = '#ABC'\r\n[simulation]\r\nsteps = 1e3\r\ndt = 2\r\n[magnets]\r\ncount = 5.0"),
      spelled_out(
          "[page]\nsize = 'a3'\norientation = 'portrait'\nmargin = 20\n"
          "color = '#aabbcc'\n[simulation]\nsteps = 1000\ndt = 2.0\n[magnets]\ncount = 5\n"));
}

TEST(Recipe, LaysOutThePage) {
  const auto page = [](const std::string& keys) {
    return lay_out(recipe_of("[magnets]\n[page]\n" + keys).page);
  };
  EXPECT_EQ(page("").size, (Point{297, 210}));
  EXPECT_EQ(page("size = 'letter'\norientation = 'portrait'").size, (Point{215.9, 279.4}));
  EXPECT_EQ(page("size = [100, '10in']").size, (Point{100, 254}));
  EXPECT_EQ(page("size = [100, 200]\norientation = 'landscape'").size, (Point{200, 100}));
  EXPECT_EQ(page("margin = [1, 2, 3, 4]").canvas.box.low, (Point{4, 1}));
  EXPECT_EQ(page("margin = [1, 2, 3, 4]").canvas.box.high, (Point{295, 207}));
  EXPECT_EQ(page("shape = 'circle'").canvas.box.low, (Point{58.5, 15}));
}

TEST(Recipe, AForceBringsFamiliesAndEachFamilyAPen) {
  const Recipe recipe =
      recipe_of("[curve_force]", {"pen.b.color=red", "family.c.count=7", "simulation.steps=9"});
  ASSERT_EQ(recipe.scenes[0].families.size(), 4);
  ASSERT_EQ(recipe.pens.size(), 4);
  EXPECT_EQ(recipe.pens[1].color, Color{0xff0000});
  EXPECT_NE(recipe.pens[2].color, recipe.pens[3].color);
  EXPECT_EQ(recipe.scenes[0].families[2].count, 7);
  EXPECT_EQ(recipe.scenes[0].simulation.steps, 9);
}

TEST(Recipe, FamiliesTakeTheNamedPenOrThePensInTurn) {
  const Recipe recipe = recipe_of(R"(
    pen = [{ name = "x" }, { name = "teal" }]
    family = [{ name = "teal" }, { name = "b", pen = "x" }, { name = "c" }, { name = "d" }]
    [magnets])");
  std::vector<std::string> pens;
  for (const Family& family : recipe.scenes[0].families)
    pens.insert(pens.end(), family.pen.values.begin(), family.pen.values.end());
  EXPECT_THAT(pens, testing::ElementsAre("teal", "x", "x", "teal"));
  EXPECT_EQ(recipe.pens[1].color, Color{0x008080});
}

TEST(Recipe, SetTakesTomlOrABareWord) {
  const Recipe recipe = recipe_of("[magnets]\n[[pen]]\nname = 'no. 5'",
                                  {R"(title=it's a = "b")", "pen.no. 5.color=#102030",
                                   "pen[0].width=0.02in", "seed=4", "seed = 5"});
  EXPECT_EQ(recipe.title, R"(it's a = "b")");
  EXPECT_EQ(recipe.pens[0].color, Color{0x102030});
  EXPECT_DOUBLE_EQ(recipe.pens[0].width, 0.508);
  EXPECT_EQ(recipe.seed, 5);
  EXPECT_EQ(recipe_of("[magnets]", {"title=2024.10"}).title, "2024.10");
}

TEST(Recipe, ExtendsMergesTablesAndReplacesTheRest) {
  const Sandbox box;
  box.write("studio/paper.toml",
            "[page]\nsize = 'a3'\nmargin = 5\n[[pen]]\nname = 'old'\n[magnets]\npower = { min = 1, "
            "max = 2 }");
  box.write("studio/all.toml", "extends = 'paper.toml'\n[[pen]]\nname = 'new'");
  box.write("mine.toml",
            "extends = 'studio/all.toml'\npage.margin = 9\n[magnets]\npower = { values = [3, 4] }");
  std::vector<std::filesystem::path> files;
  EXPECT_EQ(to_toml(load_recipe({box.path("mine.toml")}, files).recipe, Comments::none),
            spelled_out("page = { size = 'a3', margin = 9 }\npen = [{ name = 'new' "
                        "}]\nmagnets.power.values = [3, 4]"));
  EXPECT_EQ(files.size(), 3);
}

TEST(Recipe, TheReferencePageIsCurrent) {
  EXPECT_EQ(project_file("docs/keys.md"), reference_page())
      << "run: ./run config --keys > docs/keys.md";
}

void expect_to_be_spelled_out_and_pinned(std::string_view config, const std::string& name) {
  SCOPED_TRACE(name);
  const LoadedRecipe loaded = parse_recipe(config, name);
  const Picture original = draw_picture(loaded.recipe);
  EXPECT_THAT(loaded.warnings, testing::Each(testing::HasSubstr("only the photo's hash")));
  EXPECT_THAT(original.warnings, testing::IsEmpty());

  const std::string text = config_text(loaded.recipe);
  const LoadedRecipe again = parse_recipe(text, name);
  EXPECT_EQ(again.warnings, loaded.warnings);
  EXPECT_TRUE(config_text(again.recipe) == text);
  EXPECT_EQ(draw_picture(recipe_of(config_text(pinned(again.recipe)))).fingerprint,
            original.fingerprint);
}

TEST(Recipe, SpelledOutOrPinnedItDrawsTheSamePicture) {
  expect_to_be_spelled_out_and_pinned(project_file("tests/recipe/everything.toml"), "everything");
}

TEST(SweepOfBuiltInConfigs, DrawTheSamePicturesSpelledOutOrPinned) {
  for (const auto& [name, text] : built_in_configs())
    expect_to_be_spelled_out_and_pinned(text, std::string(name));
}

TEST(Recipe, PinnedForcesNoLongerFollowTheSeed) {
  const std::string config = R"(
    family = [{ name = "a", particles = [{ x = 1, y = 2 }] }, { name = "b", particles = [{ x = 30, y = 2 }] }]
    magnets = { wander = 0.1, angle = { min = 0, max = 90 } }
    [curve_force])";
  const std::string fixed_forces = to_toml(pinned(recipe_of(config)), Comments::none);
  EXPECT_EQ(strokes_of(fixed_forces, {"seed=2"}), strokes_of(config));
  EXPECT_NE(strokes_of(config, {"seed=2"}), strokes_of(config));
}

TEST(Recipe, PinnedTablesStillTakeEditsOrSayThatTheyCannot) {
  const std::string config =
      to_toml(pinned(recipe_of("[magnets]", {"family.dust.count=50"})), Comments::none);
  EXPECT_NE(strokes_of(config, {"magnets.capture=10"}), strokes_of(config));
  EXPECT_THAT(parse_recipe(config, "a", edits_of({"magnets.power=1"})).warnings,
              testing::ElementsAre(testing::HasSubstr("has no effect")));
}

TEST(Recipe, ThreadsAndInstructionSetsGiveTheSameBytes) {
  const std::string config = project_file("tests/recipe/everything.toml");
  for (const Sets& sets :
       {Sets{"simulation.edges=wrap"}, Sets{"simulation.integrator=rk4", "gravity.method=grid"},
        Sets{"simulation.integrator=euler", "gravity.method=direct", "family.a.count=600"}}) {
    const Recipe recipe = recipe_of(config, sets);
    std::set<std::string> results;
    std::set<std::size_t> widths;
    on_every_target([&] {
      widths.insert(float_lanes());
      for (const int threads : {1, 2}) {
        const auto limit = limit_threads(threads);
        const Rendering rendering = render(recipe);
        std::string bytes = rendering.fingerprint;
        for (const char* name : {"a.svg", "a.pdf", "a.png"})
          bytes += format_of(name).encode(rendering.drawing, {"", "", "", 40});
        results.insert(bytes);
      }
    });
    EXPECT_EQ(results.size(), 1);
    EXPECT_GT(widths.size(), 1) << "the instruction set never changed";
  }
}

}  // namespace
}  // namespace inkfield
