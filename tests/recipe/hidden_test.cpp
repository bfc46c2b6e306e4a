// What a config hides is no part of its recipe.

#include <gmock/gmock.h>

#include "app/text_edit.h"
#include "document/toml.h"
#include "paths/passes.h"
#include "recipe/stored.h"
#include "render/owner.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string crowded_sheet = R"(version = 2
page.size = "a6"
pen = [{ name = "a", width = 1 }, { name = "b", width = 1 }]
shape = [{ name = "word", text = "Secret", width = 40, center = [0, -25], outline = "a" },
         { name = "frame", size = [30, 30], center = [40, 15] }]
simulation.steps = 20
magnets.count = 2
wind.turbulence = 0.1
obstacle = [{ radius = 5 }, { radius = 6, center = [20, 0] }]
family = [{ name = "a", count = 9 }, { name = "b", count = 9 }]
[[scene]]
name = "photo"
inside = "frame"
hides = 1
image.file = "sample:face"
magnets.count = 2
[[scene]]
name = "things"
solid = [{ sphere = 9, center = [-20, 0, 0] }, { box = [9, 9, 9] }]
field.direction = "x / 9"
[[scene]]
name = "land"
terrain = { lines = "trails", size = [40, 30] }
simulation.steps = 20
magnets.count = 2
family = [{ name = "a", count = 20 }]
)";

Recipe with_hidden(const std::vector<std::string>& keys) {
  Edits edits;
  edits.reserve(keys.size());
  for (const std::string& key : keys) edits.push_back({key + ".hidden", {true}});
  Paths files;
  return load_recipe({.path = "a.toml", .text = crowded_sheet, .edits = edits}, files).recipe;
}

TEST(Hidden, AnyPartLeavesARecipeThatDrawsThatPictureAgain) {
  const std::string whole = draw_picture(with_hidden({})).fingerprint;
  for (const char* const key :
       {"shape.word", "magnets", "wind", "obstacle[0]", "family.a", "scene.photo",
        "scene.photo.image", "scene.photo.magnets", "scene.things", "scene.things.solid[0]",
        "scene.things.field", "scene.land.terrain", "scene.land.magnets"}) {
    const Recipe recipe = with_hidden({key});
    const std::string fingerprint = draw_picture(recipe).fingerprint;
    EXPECT_NE(fingerprint, whole) << key;
    Recipe embedded = recipe;
    for (Scene& scene : embedded.scenes) {
      if (scene.image) scene.image->embed = true;
    }
    EXPECT_EQ(draw_picture(parse_recipe(stored_text(embedded), "").recipe).fingerprint, fingerprint)
        << key;
  }
}

TEST(Hidden, WordsAndPhotosDoNotTravel) {
  EXPECT_THAT(stored_text(with_hidden({})),
              testing::AllOf(HasSubstr("Secret"), HasSubstr("scene.image")));
  EXPECT_THAT(stored_text(with_hidden({"shape.word", "scene.photo.image"})),
              testing::AllOf(Not(HasSubstr("Secret")), Not(HasSubstr("scene.image"))));
}

TEST(Hidden, ThePartsThatShowAreFoundInTheConfig) {
  Paths files;
  const LoadedRecipe loaded = load_recipe({.path = "a.toml",
                                           .text = crowded_sheet,
                                           .edits = {{"scene.photo.hidden", {true}},
                                                     {"scene.things.solid[0].hidden", {true}},
                                                     {"scene.land.hidden", {true}}}},
                                          files);
  const std::optional<Part> part = owner_at(loaded.recipe, {74, 52}, 3, no_progress, {});
  EXPECT_EQ(as_in_config(part.value_or(Part{}), loaded.notes), (Part{2, "solid", 1}));
}

TEST(InkOverTheLimit, IsWhatTheLimitLeavesOut) {
  const Drawing whole =
      draw_picture(recipe_of("[magnets]\n[simulation]\nsteps = 60\n[[family]]\nname = 'a'\ncount = "
                             "600\nspawn = { shape = 'disc', radius = 3 }"))
          .drawing;
  const double removed = ink_length(whole) - ink_length(limit_coats(whole, 12));
  EXPECT_GT(removed, 1000);
  EXPECT_NEAR(ink_length(ink_over_limit(whole, 12)), removed, 0.01 * removed);
}

}  // namespace

}  // namespace inkfield
