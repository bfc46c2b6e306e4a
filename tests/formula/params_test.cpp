#include <gmock/gmock.h>

#include <set>

#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

const std::string with_params = R"(
  params = { twice = "2 * far", far = { min = 10, max = 20 }, other = 3 }
  simulation.steps = 1
  field.drift = ["twice", "other"]
  family = [{ name = "a", particles = [{ x = 0, y = 0 }, { x = "-far", y = 0 }] }])";

TEST(Params, AreDrawnOnceFromTheSeedAndMayGoByEachOther) {
  std::set<double> seen;
  for (const std::string seed : {"1", "2", "3"}) {
    const auto places = final_particles(with_params, {"seed=" + seed}).position;
    EXPECT_THAT(places[1].x, testing::AllOf(testing::Ge(10), testing::Le(20)));
    EXPECT_NEAR(places[0].x, 2 * places[1].x, 1e-12);
    seen.insert(places[1].x);
    EXPECT_EQ(
        final_particles(with_params, {"seed=" + seed, "params.other={min=1, max=2}"}).position[1].x,
        places[1].x);
  }
  EXPECT_EQ(seen.size(), 3);
}

TEST(Params, RefuseCirclesTakenNamesAndMisspeltEdits) {
  EXPECT_THAT(refusal_of(with_params, {"params.far=twice"}), HasSubstr("goes by itself"));
  EXPECT_THAT(refusal_of("params.x = 1\n[field]"), HasSubstr("another name"));
  EXPECT_THAT(refusal_of(with_params, {"params.fra=2"}), HasSubstr("far"));
}

TEST(Params, OfTwoScenesConfigsMustAgreeOrBeGiven) {
  const Sandbox box;
  box.write("a.toml", "params.k = 1\nfield.direction = 'k'");
  box.write("b.toml", "params.k = 2\nfield.direction = 'k'");
  const std::string scenes =
      "scene = [{ name = 'a', extends = 'a.toml' }, { name = 'b', extends = 'b.toml' }]";
  box.write("both.toml", scenes);
  EXPECT_THAT(box.run("inkfield config both.toml").err, HasSubstr("b.toml:1:12: another scene's"));
  box.write("both.toml", "params.k = 3\n" + scenes);
  EXPECT_THAT(box.ok("inkfield config both.toml"), HasSubstr("\nk = 3"));
}

TEST(Formulas, AreSweptWhole) {
  const Sandbox box;
  box.write("a.toml", with_params);
  box.ok("inkfield batch a.toml --sweep 'field.direction=sin(x),atan2(y, x)' -o series -q");
  EXPECT_EQ(box.ok("ls series/*.svg | wc -l"), "2\n");
}

TEST(Params, AreSweptAndStoredWithThePicture) {
  const Sandbox box;
  box.write("a.toml", with_params);
  box.ok("inkfield batch a.toml --sweep params.far=5,9 -o series -q");
  const auto fingerprint_of = [&](const std::string& source) {
    return box.ok("inkfield stats --json " + source + " | grep -o 'fingerprint[^,]*'");
  };
  EXPECT_NE(fingerprint_of("a.toml --set params.far=5"),
            fingerprint_of("a.toml --set params.far=9"));
  box.ok("inkfield config $(find series -name '*.svg' | sort | tail -1) > again.toml");
  EXPECT_EQ(fingerprint_of("again.toml"), fingerprint_of("a.toml --set params.far=9"));
}

TEST(FormulasForDistributions, GoByTheParticleAndAreReadAgainInItsLife) {
  const std::string row = R"(
    simulation.steps = 100
    wind.turbulence = 0
    [[family]]
    name = "a"
    count = 5
    spawn = { shape = "line", from = [0, 0], to = [40, 0], layout = "even" }
    heading = 90
    speed = { formula = "1 + x / 10" })";
  const Particles born = first_particles(row);
  for (std::size_t i = 0; i < 5; ++i)
    EXPECT_NEAR(born.velocity[i].y, 1 + born.position[i].x / 10, 1e-12);
  // The top speed falls from 1 in steps of 1/100, and the distance is their sum.
  EXPECT_NEAR(final_particles(row, {"family.a.max_speed='1 - age'"}).position[2].y, 50.5, 1e-9);
}

}  // namespace
}  // namespace inkfield
