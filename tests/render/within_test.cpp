#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/sandbox.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

auto is_just_under(double seconds) {
  return testing::AllOf(testing::Ge(0.85 * seconds), testing::Le(seconds));
}

TEST(Within, FitsPhotosAndSimulationsAndLeavesItsKeysInTheRecipe) {
  const Sandbox box;
  for (const std::string name :
       {"portrait", "tour", "squiggle", "stipple", "magnets", "spaced", "bands", "initials"}) {
    const auto report = nlohmann::json::parse(
        box.ok("inkfield render --set page.size=a6 --within 150s --json -o a.svg $ROOT/configs/" +
               name + ".toml"));
    EXPECT_THAT(report["plot_seconds"].get<double>(), is_just_under(150)) << name;
    EXPECT_THAT(box.ok("inkfield config a.svg > b.toml; inkfield stats b.toml"),
                HasSubstr(report["fingerprint"].get<std::string>()))
        << name;
  }
}

TEST(Within, SaysWhyItCannot) {
  const Sandbox box;
  box.write("a.toml", "shape = [{ name = 'a', radius = 80, outline = 'ink' }]");
  EXPECT_THAT(box.run("inkfield render a.toml --within 1h -o a.svg").err, HasSubstr("takes only"));
  EXPECT_THAT(box.run("inkfield stats a.toml --within 2s").err, HasSubstr("allow more time"));
  EXPECT_THAT(box.run("inkfield stats a.svg --within 2s").err, HasSubstr("inkfield config a.svg"));
  EXPECT_THAT(box.run("inkfield stats a.toml --within 30").err, HasSubstr("such as 90min"));
}

TEST(Within, FitsEachDrawingOfABatchAndAnotherTimeDrawsThemAgain) {
  const Sandbox box;
  box.write("a.toml", "page.size = 'a6'\n[magnets]");
  const std::string batch = "inkfield batch a.toml --seeds 1..2 -o series --within ";
  EXPECT_THAT(box.run(batch + "1min").err, HasSubstr("2 drawn"));
  EXPECT_THAT(box.run(batch + "60s").err, HasSubstr("2 up to date"));
  EXPECT_THAT(box.run(batch + "40s").err, HasSubstr("2 drawn"));
  const auto report =
      nlohmann::json::parse(box.ok("inkfield stats a.toml --seed 2 --within 40s --json"));
  EXPECT_THAT(report["plot_seconds"].get<double>(), is_just_under(40));
  const std::string fingerprint = report["fingerprint"];
  EXPECT_THAT(box.read("series/manifest.csv"), HasSubstr("\n2," + fingerprint));
  EXPECT_THAT(box.read("series/index.html"), HasSubstr("--within 40s"));
  box.ok("inkfield batch a.toml --seeds 2 --edition -o prints --within 40s --expect " +
         fingerprint);
}

}  // namespace
}  // namespace inkfield
