#include <gmock/gmock.h>

#include "image/cutout.h"
#include "image/levels.h"
#include "support/made_photo.h"
#include "support/plain_polygon.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

using testing::HasSubstr;
using testing::Not;

double mean_level(const Photo& photo) { return mean_of(channel_of(photo, 0, {{}, {1, 1}})); }

Photo auto_leveled(const Photo& photo) {
  return leveled(photo, {}, palette_of({0xffffff}, {Pen{}}));
}

TEST(Levels, HardlyChangeAGoodPhoto) {
  for (const std::string name : {"face", "chelsea", "coffee"}) {
    const Photo photo = recipe_of("image.file = 'sample:" + name + "'")
                            .scenes[0]
                            .image.value_or(ImageSettings{})
                            .pixels.value_or(Photo{});
    EXPECT_NEAR(mean_level(auto_leveled(photo)), mean_level(photo), 0.035) << name;
  }
}

TEST(Levels, BringOutDarkFlatAndPalePhotos) {
  for (const auto& [low, high] : {std::pair{0.02, 0.2}, {0.4, 0.62}, {0.72, 0.98}}) {
    const Photo photo = auto_leveled(
        made_photo(100, 20, [a = low, b = high](Point p) { return a + (b - a) * p.x / 100; }));
    const auto [darkest, lightest] = std::ranges::minmax(*photo.samples);
    EXPECT_GT(lightest - darkest, 200) << low;
    EXPECT_NEAR(mean_level(photo), 0.52, 0.1) << low;
  }
  const Photo plain = made_photo(20, 20, [](Point p) { return 0.5 + p.x / 1000; });
  EXPECT_EQ(*auto_leveled(plain).samples, *plain.samples);
}

TEST(Levels, LeaveANearlyWhiteBackdropBare) {
  const auto strokes =
      strokes_of(config_with_photo([](Point p) { return p.x < 40 ? p.y / 100 : 0.97; }));
  EXPECT_LT(bounds(strokes).high.x, 42);
}

TEST(Levels, MayBeGiven) {
  ImageSettings image;
  image.levels = LevelEnds{0.2, 0.6};
  EXPECT_NEAR(mean_level(leveled(made_photo(2, 2, [](Point) { return 0.302; }), image, {})), 0.255,
              0.003);
  EXPECT_THAT(refusal_of("image = { file = 'sample:face', levels = [0.6, 0.2] }"),
              HasSubstr("black below white"));
}

/// A subject with a dark half and a light one, before stripes that have both of those greys too.
bool is_on_subject(Point mm) { return std::hypot((mm.x - 40) / 18, (mm.y - 45) / 28) < 1; }
double subject_level(Point mm) {
  if (is_on_subject(mm)) return mm.y < 45 ? 0.15 : 0.85;
  return 0.5 + 0.12 * std::sin(mm.x / 2) + (mm.y < 6 ? -0.35 : 0);
}

TEST(Cutouts, FindTheEdgeBetweenAFewStrokesWhateverTheCrop) {
  const std::string config = config_with_photo(subject_level) +
                             "image.keep = [[[0.5, 0.3], [0.5, 0.8]]]\nimage.drop = [[[0.1, 0.9], "
                             "[0.1, 0.03], [0.9, 0.03]]]";
  for (const double left : {0.0, 0.5}) {
    const Recipe recipe =
        recipe_of(config, {"image.crop=[" + std::to_string(left) + ", 0, 0.5, 1]"});
    const Grid kept = kept_shares(recipe.scenes[0].image.value_or(ImageSettings{}),
                                  {{80 * left, 0}, {80 * left + 40, 80}}, 120, 240);
    int wrong = 0;
    for (std::size_t i = 0; i < kept.values.size(); ++i)
      wrong += (kept.values[i] > 0.5F) != is_on_subject(kept.middle_of(i % 120, i / 120)) ? 1 : 0;
    EXPECT_LT(wrong, 150) << "of 220 pixels along its edge";
  }
  for (const Point p : points_along(strokes_of(config), 1))
    ASSERT_LT(std::hypot((p.x - 40) / 20, (p.y - 45) / 30), 1) << p;
}

TEST(Cutouts, TakeAMaskThatIsWhiteOrOpaque) {
  const Sandbox box;
  box.ok("cp $ROOT/tests/image/files/* .");
  const auto kept_with = [&](const std::string& mask) {
    const Recipe recipe = recipe_of("", {"image.file=" + box.path("plain.png").string(),
                                         "image.mask=" + box.path(mask).string()});
    const Grid kept =
        kept_shares(recipe.scenes[0].image.value_or(ImageSettings{}), {{}, {2, 2}}, 2, 2);
    return std::vector<float>(kept.values.begin(), kept.values.end());
  };
  const auto near = [](const std::vector<float>& shares) {
    return testing::Pointwise(testing::FloatNear(0.02F), shares);
  };
  EXPECT_THAT(kept_with("transparent.png"), near({1, 0, 1, 0.5}));
  EXPECT_THAT(kept_with("grey.jpg"), near({0.02F, 0.32F, 0.66F, 1}));
  EXPECT_THAT(box.run("inkfield stats plain.png --set image.mask=ramp.png").err,
              HasSubstr("other proportions"));
}

TEST(Cutouts, AVignetteFadesTheToneOutAtTheEdge) {
  const Picture picture =
      draw_picture(recipe_of(config_with_photo([](Point) { return 0.5; }), {"image.vignette=20"}));
  const Grid& target = picture.targets.at(0).shares;
  EXPECT_NEAR(target.at({40, 40}), 0.4, 0.005);
  EXPECT_NEAR(target.at({10, 40}), 0.2, 0.005);
  EXPECT_NEAR(target.at({40, 80}), 0, 0.005);
}

TEST(Blanking, LeavesNothingOfWhatIsHiddenAndTheSvgDrawsTheSamePictureAgain) {
  const std::string moon =
      "shape = [{ name = 'moon', radius = { min = 12, max = 14 }, center = [30, 30] }]\n";
  for (const std::string& cover :
       Sets{"page.shape = 'circle'", "image.vignette = 35",
            "obstacle = [{ center = [30, 30], radius = 13 }]",
            moon + "obstacle = [{ shape = 'moon' }]",
            moon + "family = [{ name = 'a', outside = 'moon' }]",
            moon + "scene = [{ name = 'a', inside = 'moon', hides = 1 }]",
            "image.fit = 'cover'\npage.size = [80, 40]",
            R"(scene = [{ name = 'a', hides = 1, field.direction = 0, family = [
              { name = 'a', count = 20, spawn = { shape = 'line', from = [18, 18], to = [18, 40], layout = 'even' } }] }])"}) {
    SCOPED_TRACE(cover);
    const Sandbox box;
    box.write("cover.toml", "extends = 'photo.toml'\n" + cover);
    for (const double secret : {0.0, 1.0}) {
      box.write("photo.toml", config_with_photo([&](Point p) {
                  return distance(p, {74, 74}) < 3 ? secret : 0.3 + p.x / 200;
                }));
      const Outcome drawn = box.run("inkfield render cover.toml --seed 3 -o " +
                                    std::string(secret == 0 ? "a.svg" : "b.svg"));
      EXPECT_THAT(drawn.err, Not(HasSubstr("hash")));
    }
    EXPECT_TRUE(box.read("a.svg") == box.read("b.svg"));
    box.ok("inkfield optimize a.svg -o c.svg && inkfield config c.svg --pin > again.toml");
    const std::string fingerprint = " --json | grep -o 'fingerprint[^,]*'";
    EXPECT_EQ(box.ok("inkfield stats again.toml" + fingerprint),
              box.ok("inkfield stats a.svg" + fingerprint));
  }
}

TEST(Blanking, TakesACutAwayBackgroundAndTheMasksNameOutOfTheSvg) {
  const Sandbox box;
  box.ok(
      "cp $ROOT/tests/image/files/plain.png me.png; cp $ROOT/tests/image/files/transparent.png "
      "client.png");
  box.ok("inkfield render me.png --set image.mask=client.png --set page.size=a6 -o a.svg");
  EXPECT_THAT(box.read("a.svg"), Not(HasSubstr("client")));
  const Recipe stored = recipe_of(box.ok("inkfield config a.svg"));
  const Photo pixels = stored.scenes[0].image.value_or(ImageSettings{}).pixels.value_or(Photo{});
  // The green quarter is cut away, and its grey is 149.
  EXPECT_EQ(std::ranges::count_if(*pixels.samples, [](int grey) { return grey > 140; }), 0);
  EXPECT_THAT(box.read("a.svg"), HasSubstr(draw_picture(stored).fingerprint));
}

TEST(Blanking, TakesAHiddenPartOfTheCutoutToo) {
  const std::string config = config_with_photo([](Point p) { return p.y / 80; }) +
                             "obstacle = [{ center = [20, 20], radius = 15 }]\n";
  const auto stored_with = [&](double radius) {
    const Photo cutout = made_photo(
        240, 240, [&](Point p) { return p.x < 90 || distance(p, {180, 180}) < radius ? 1 : 0; });
    return file_options(recipe_of(config, {"image.cutout=" + to_text(cutout)}), 96).recipe;
  };
  EXPECT_TRUE(stored_with(10) == stored_with(35));
}

TEST(Cutouts, GoWithThePixelsAndAPhotoThatIsNamedAgainNeedsItsMask) {
  const Sandbox box;
  box.ok(
      "cp $ROOT/tests/image/files/plain.png me.png; cp $ROOT/tests/image/files/transparent.png "
      "mask.png");
  box.ok("inkfield render me.png --set image.mask=mask.png --set page.size=a6 -o a.svg");
  box.ok("inkfield optimize a.svg --set image.embed=false -o b.svg");
  EXPECT_THAT(box.read("b.svg"),
              testing::AllOf(Not(HasSubstr("cutout =")), Not(HasSubstr("pixels ="))));
  for (const std::string svg : {"a.svg", "b.svg"}) {
    box.ok("inkfield config " + svg + " > again.toml");
    EXPECT_THAT(box.run("inkfield stats again.toml --set image.file=me.png").err,
                HasSubstr("name a mask too"));
    const std::string report =
        box.ok("inkfield stats again.toml --set image.file=me.png --set image.mask=mask.png");
    EXPECT_THAT(box.read("a.svg"), HasSubstr(report.substr(report.find("fingerprint") + 12, 16)));
  }
}

}  // namespace
}  // namespace inkfield
