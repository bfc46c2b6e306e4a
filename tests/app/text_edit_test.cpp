#include "app/text_edit.h"

#include <gmock/gmock.h>

#include "app/configs.h"
#include "core/error.h"
#include "core/text.h"
#include "document/toml.h"
#include "recipe/built_in.h"
#include "recipe/scenes.h"
#include "render/draft.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

Change setting(KeyPath path, const std::string& toml) {
  return {Change::Kind::set, std::move(path), parse_toml("it = " + toml, "")["it"]};
}

SourceRequest config_in(const Sandbox& box, const std::string& text) {
  return {.path = box.path("a.toml"), .text = text};
}

TEST(ChangingText, KeepsExtendsAndAddsOnlyWhatDiffers) {
  const Sandbox box;
  box.write("base.toml", "[magnets]\ncount = 3\nangle = 70\n[[family]]\nname = 'a'\ncount = 9\n");
  const std::string text = "extends = 'base.toml' # why\n";
  const SourceRequest request = config_in(box, text);
  EXPECT_EQ(changed_text(request, {setting({"magnets", "angle"}, "60")}),
            text + "\n[magnets]\nangle = 60\n");
  EXPECT_EQ(changed_text(request, {setting({"family", 0U, "count"}, "5")}),
            text + "\n[[family]]\nname = \"a\"\ncount = 5\n");
  EXPECT_THROW((void)changed_text(request, {{Change::Kind::remove, {"magnets"}}}), InputError);

  const std::string first = "[[scene]]\nname = 'one'\nextends = 'base.toml'\n";
  const std::string second = "\n[[scene]]\nname = 'two'\nextends = 'base.toml'\n";
  const SourceRequest scenes = config_in(box, first + second);
  EXPECT_EQ(changed_text(scenes, {setting({"scene", 1U, "magnets", "angle"}, "60")}),
            first + second + "\n[scene.magnets]\nangle = 60\n");
  EXPECT_EQ(changed_text(scenes, {{Change::Kind::remove, {"scene", 0U}}}),
            second + "\n[[pen]]\nname = \"two\"\ncolor = \"#d6402f\"\n");
}

TEST(ChangingText, SpellsOutDefaultPensAndFamiliesWithNoOtherEffect) {
  const Sandbox box;
  const auto recipe_in = [&](const std::string& text) {
    return recipe_of(load_source(config_in(box, text), no_progress));
  };
  for (const char* text : {"[magnets]", "[wind]", "[flock]", "[curve_force]", "[gravity]",
                           "[image]\nfile = 'sample:face'"}) {
    const Recipe before = recipe_in(text);
    const Recipe after =
        recipe_in(changed_text(config_in(box, text), {setting({"family", 0U, "dash"}, "2"),
                                                      setting({"pen", 0U, "opacity"}, "1")}));
    EXPECT_EQ(draw_draft(after, {4, 0.1}, no_progress).fingerprint,
              draw_draft(before, {4, 0.1}, no_progress).fingerprint)
        << text;
    EXPECT_EQ(after.pens.back().color, before.pens.back().color) << text;
  }
}

TEST(ChangingText, PinsMagnetsAndRulesWithoutChangingThePicture) {
  const Sandbox box;
  for (const auto& [text, list] :
       {std::pair{"[magnets]\ncount = 4\nwander = 0.1\nangle = { min = 60, max = 90 }\n",
                  KeyPath{"magnets", "place"}},
        {"[curve_force]\n", {"curve_force", "rule"}}}) {
    const std::string before = text + std::string("[simulation]\nsteps = 30\n");
    const std::string after = changed_text(config_in(box, before), {{Change::Kind::pin, list}});
    EXPECT_TRUE(value_at(parse_toml(after, ""), list)[1].is_set());
    EXPECT_THAT(load_source(config_in(box, after), no_progress).warnings, testing::IsEmpty());
    EXPECT_EQ(strokes_of(after), strokes_of(before));
  }
}

TEST(ChangingText, KeepsEveryCommentAtTheFirstDragOfAMagnet) {
  const Sandbox box;
  for (const char* name : {"magnets", "halos", "spirals"}) {
    const std::string text(built_in_config(name).text);
    const std::string after =
        changed_text(config_in(box, text), {{Change::Kind::pin, {"magnets", "place"}},
                                            setting({"magnets", "place", 0U, "at"}, "[1, 2]")});
    for (const std::string_view line : split(text, "\n")) {
      if (line.find("# ") == std::string_view::npos) continue;
      EXPECT_THAT(after, testing::HasSubstr(std::string(line))) << name;
    }
    EXPECT_THAT(load_source(config_in(box, after), no_progress).warnings, testing::IsEmpty());
  }
}

TEST(ChangingText, KeepsEachCommentWithItsMagnetWhenOneIsPinnedAndDeleted) {
  const Sandbox box;
  const std::string text = R"([magnets]
power = { values = [2] }
place = [  # three
  { at = [1, 0] },  # left
  { at = [2, 0] },  # middle
  { at = [3, 0] },  # right
]
)";
  EXPECT_EQ(changed_text(config_in(box, text), {{Change::Kind::pin, {"magnets", "place"}},
                                                {Change::Kind::remove, {"magnets", "place", 0U}}}),
            R"([magnets]
place = [  # three
  # { at = [1, 0], power = 2 },  # left
  { at = [2, 0], power = 2 },  # middle
  { at = [3, 0], power = 2 },  # right
]
)");
}

/// Every pen but the one at `index` keeps its colour and its families.
void expect_pen_to_go_alone(const std::string& text, std::size_t index) {
  const Sandbox box;
  const auto recipe_in = [&](const std::string& own) {
    return recipe_of(load_source(config_in(box, own), no_progress));
  };
  const std::string changed =
      changed_text(config_in(box, text), {{Change::Kind::remove, {"pen", index}}});
  SCOPED_TRACE(changed);
  Recipe before = recipe_in(text);
  const Recipe after = recipe_in(changed);
  const std::string gone = before.pens[index].name;
  std::erase_if(before.pens, [&](const Pen& pen) { return pen.name == gone; });
  ASSERT_EQ(names_in(after.pens), names_in(before.pens));
  for (std::size_t i = 0; i < after.pens.size(); ++i)
    EXPECT_EQ(after.pens[i].color, before.pens[i].color);
  for (std::size_t scene = 0; scene < after.scenes.size(); ++scene) {
    for (const Family& family : after.scenes[scene].families) {
      for (const Family& had : before.scenes[scene].families) {
        if (had.name != family.name || is_among(gone, had.pen.values)) continue;
        EXPECT_EQ(family.pen.values, had.pen.values) << family.name;
      }
    }
  }
}

TEST(SweepOfBuiltInConfigs, LoseAnyPenAndKeepTheOthers) {
  for (const BuiltInConfig& config : built_in_configs()) {
    const Value pens = parse_toml(config.text, "")["pen"];
    for (std::size_t i = 0; pens[1].is_set() && pens[i].is_set(); ++i)
      expect_pen_to_go_alone(std::string(config.text), i);
  }
}

TEST(ChangingText, KeepsTheDefaultsThatGoByThePensOrder) {
  expect_pen_to_go_alone(
      "pen = [{ name = 'p' }, { name = 'q' }, { name = 'r' }]\n"
      "family = [{ name = 'a' }, { name = 'b' }, { name = 'c' }]\n[magnets]",
      0);
  expect_pen_to_go_alone("family = [{ name = 'a' }, { name = 'b' }, { name = 'c' }]\n[magnets]", 1);
}

TEST(Drafts, KeepTheAmountOfInkWithFewerLines) {
  const Recipe recipe = recipe_of("[magnets]\n[[family]]\nname = 'a'\ncount = 1500");
  const Drawing exact = draw_picture(recipe).drawing;
  const Drawing draft = draw_draft(recipe, {.coarseness = 3}, no_progress).drawing;
  EXPECT_NEAR(ink_length(draft) / ink_length(exact), 1 / 3.0, 0.03);
  EXPECT_NEAR(draft.layers[0].pen.width, 3 * exact.layers[0].pen.width, 1e-9);
}

TEST(Drafts, KeepTheWidthAndToneOfSpacedLines) {
  const Recipe recipe = recipe_of(
      "paths.spacing = 2\n[magnets]\n[[family]]\nname = 'a'\ncount = 1500\n"
      "[[scene]]\nname = 'few'\nmagnets = {}\nfamily = [{name = 'b', count = 3}]");
  const Drawing exact = draw_picture(recipe).drawing;
  const Drawing draft = draw_draft(recipe, {.coarseness = 3}, no_progress).drawing;
  EXPECT_NE(fingerprint(draft), fingerprint(exact));
  EXPECT_NEAR(ink_length(draft) / ink_length(exact), 1, 0.15);
  EXPECT_EQ(draft.layers[0].pen.width, exact.layers[0].pen.width);
}

TEST(Drafts, KeepTheToneOfRibbonsRidgesAndEngravings) {
  for (const char* text :
       {"field.direction = '0'\nfamily = [{name = 'a', mark = 'ribbon', width = 6, count = 9, "
        "spacing = 0.5}]",
        "terrain.count = 60", "paths.fit = true\n[[solid]]\ndistance = 'hypot(x, y, z) - 9'"}) {
    const Recipe recipe = recipe_of("version = 2\npage.size = 'a6'\n" + std::string(text));
    const Drawing exact = draw_picture(recipe).drawing;
    const Drawing draft = draw_draft(recipe, {.coarseness = 2}, no_progress).drawing;
    EXPECT_NEAR(ink_length(draft) / ink_length(exact), 0.5, 0.1) << text;
    EXPECT_NEAR(draft.layers[0].pen.width, 2 * exact.layers[0].pen.width, 1e-9) << text;
  }
}

TEST(Drafts, GrowWithinTheFrameOfTheWholePicture) {
  const Recipe recipe = recipe_of("[gravity]\npreset = 'solar'\ncount = 4");
  const Picture whole = draw_picture(recipe);
  const Picture half = draw_draft(recipe, {.growth = 0.5}, no_progress);
  // A planet's speed changes along its orbit.
  EXPECT_NEAR(ink_length(half.drawing) / ink_length(whole.drawing), 0.5, 0.2);
  std::vector<Polyline> all;
  for (const Layer& layer : whole.drawing.layers) append(all, layer.strokes);
  for (const Layer& layer : half.drawing.layers) {
    for (const Polyline& stroke : layer.strokes) EXPECT_LT(distance_to(stroke.back(), all), 0.05);
  }
}

}  // namespace
}  // namespace inkfield
