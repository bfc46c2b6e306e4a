// The pictures of released recipes. These fingerprints are recorded, not derived: the cases and the
// plain versions show that the pictures are right, and this that they never change. Add to
// fingerprints.txt, but edit a line of it only to correct a wrong result.

#include <gtest/gtest.h>

#include <filesystem>

#include "support/sandbox.h"
#include "support/scenes.h"
#include "text/lettering.h"

namespace inkfield {
namespace {

std::vector<std::string> frozen_recipes() {
  std::vector<std::string> names;
  for (const std::filesystem::path& file :
       std::filesystem::directory_iterator(INKFIELD_ROOT "/tests/frozen")) {
    if (file.extension() == ".toml") names.push_back(file.stem());
  }
  std::ranges::sort(names);
  return names;
}

class Frozen : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Recipes, Frozen, testing::ValuesIn(frozen_recipes()),
                         [](const auto& test) {
                           std::string name = test.param;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

TEST_P(Frozen, IsTheSamePictureOnAnyTargetAndThreads) {
  const std::string recorded = project_file("tests/frozen/fingerprints.txt");
  const Recipe recipe = recipe_of(project_file("tests/frozen/" + GetParam() + ".toml"));
  on_every_target([&] {
    for (const int threads : {1, 2}) {
      const auto limit = limit_threads(threads);
      const Picture picture = draw_picture(recipe);
      EXPECT_GT(ink_length(picture.drawing), 100);
      const std::string line = picture.fingerprint + " " + GetParam() + "\n";
      EXPECT_NE(recorded.find(line), std::string::npos) << line << "on threads: " << threads;
    }
  });
}

TEST(FrozenFont, WritesTheSameCaptions) {
  const auto strokes = lettering("Tide 7/20 - àéîõüÿçąčďģőåệơ øłđħðþæœß ¿¡…©€«»“”–—×·°", {}, 3);
  EXPECT_EQ(fingerprint({{}, {{{}, strokes}}}), "b5aa225453abfd3a");
}

}  // namespace
}  // namespace inkfield
