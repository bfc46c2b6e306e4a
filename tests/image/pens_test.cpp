#include <gmock/gmock.h>

#include <bit>
#include <cmath>

#include "image/levels.h"
#include "recipe/scenes.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

/// The root mean square of how far some pixels, as the pens mix them, are from a print of them.
/// Each ink's share adds a little for how far its hue is from the pixel's.
double error_of_mix(const Photo& photo, const ImageSettings& image, const Palette& palette) {
  const Separation separation(palette, image, no_progress);
  double sum = 0;
  double count = 0;
  for (std::size_t i = 0; i < photo.width * photo.height; i += 37, count += 3) {
    const std::array color{(*photo.samples)[3 * i], (*photo.samples)[3 * i + 1],
                           (*photo.samples)[3 * i + 2]};
    const Rgb aim{0.2 + 0.8 * color[0] / 255, 0.2 + 0.8 * color[1] / 255,
                  0.2 + 0.8 * color[2] / 255};
    Rgb mixed{1, 1, 1};
    for (std::size_t pen = 0; pen < palette.pens.size(); ++pen) {
      mixed = inked(mixed, palette.pens[pen], separation.share(pen, color));
      const Rgb ink = inked({1, 1, 1}, palette.pens[pen], 1);
      for (std::size_t c = 0; c < 3; ++c)
        sum += 0.003 * separation.share(pen, color) *
               std::pow(ink[c] - aim[c] - ink[(c + 1) % 3] + aim[(c + 1) % 3], 2);
    }
    for (std::size_t c = 0; c < 3; ++c) sum += std::pow(mixed[c] - aim[c], 2);
  }
  return std::sqrt(sum / count);
}

TEST(SweepOfPenSets, TheChosenFourAreWithinATenthOfTheBest) {
  for (const std::string name : {"face", "chelsea", "coffee"}) {
    const Recipe recipe = recipe_of(project_file("tests/image/files/twelve-pens.toml"),
                                    {"image.file=sample:" + name});
    const ImageSettings image = recipe.scenes[0].image.value_or(ImageSettings{});
    const Palette chosen = context_of(recipe, 0, {}).palette;
    const Photo photo = leveled(image.pixels.value_or(Photo{}), image, chosen);
    double best = infinity;
    for (unsigned set = 0; set < 1U << 12U; ++set) {
      if (std::popcount(set) != 4) continue;
      Palette palette{chosen.paper, {}};
      for (unsigned pen = 0; pen < 12; ++pen) {
        if ((set >> pen & 1U) != 0) palette.pens.push_back(recipe.pens[pen]);
      }
      best = std::min(best, error_of_mix(photo, image, palette));
    }
    ASSERT_EQ(chosen.pens.size(), 4);
    EXPECT_LE(error_of_mix(photo, image, chosen), 1.1 * best) << name;
    RecordProperty(name, std::to_string(error_of_mix(photo, image, chosen) / best));
  }
}

TEST(NearInks, DrawAGreyInGreyAndBlackAlone) {
  const Recipe recipe = recipe_of(project_file("tests/image/files/twelve-pens.toml"));
  const Separation separation(palette_of(recipe.page.color, recipe.pens), {}, no_progress);
  for (const std::uint8_t grey : {std::uint8_t{64}, std::uint8_t{128}, std::uint8_t{191}}) {
    double colored = 0;
    for (std::size_t pen = 0; pen < 10; ++pen) colored += separation.share(pen, {grey, grey, grey});
    EXPECT_LT(colored, 0.03) << int{grey};
  }
}

TEST(ChosenPens, AreInTheReportTheManifestAndTheRecipe) {
  const Sandbox box;
  box.ok("cp $ROOT/tests/image/files/twelve-pens.toml a.toml");
  const std::string flags =
      " --set page.size=[50,50] --set page.margin=0 --set image.choose_pens=2";
  const Outcome stats = box.run("inkfield stats a.toml" + flags);
  EXPECT_EQ(stats.err, "");
  const std::size_t at = stats.out.find("pens: ") + 6;
  const std::string names = stats.out.substr(at, stats.out.find('\n', at) - at);
  EXPECT_EQ(std::ranges::count(names, ','), 1) << names;
  for (int run = 0; run < 2; ++run) {
    box.ok("inkfield batch a.toml --seeds 1 -o series" + flags);
    EXPECT_THAT(
        box.read("series/manifest.csv"),
        testing::ContainsRegex(",tone_error,photo_pens\n.*,0\\.0[0-9]*,\"" + names + "\"\n"));
  }
  EXPECT_EQ(box.ok("inkfield config series/a-1.svg > b.toml; inkfield stats b.toml"), stats.out);
}

}  // namespace
}  // namespace inkfield
