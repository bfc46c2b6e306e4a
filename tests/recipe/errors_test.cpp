#include <gmock/gmock.h>

#include "recipe/load.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

TEST(ConfigErrors, GiveFileLineKeyAndFix) {
  EXPECT_EQ(refusal_of("seed = 3\n\n[magnets]\nsped = 1\n"),
            R"(test.toml:4:1: magnets has no key "sped"; did you mean "speed"?)");
  EXPECT_EQ(refusal_of("[magnets]\nexponent = 9\n"),
            "test.toml:2:12: magnets.exponent must be a whole number from 1 to 8, not 9");
  EXPECT_EQ(refusal_of("[magnets]", {"magnets.metric=rond"}),
            R"(--set magnets.metric=rond: magnets.metric cannot be "rond"; did you mean "round"?)");
}

TEST(ConfigErrors, NothingWrongPassesSilently) {
  const std::string family = "[[family]]\nname = 'a'\n";
  const std::string rule = family + "[[curve_force.rule]]\non = 'a'\nfrom = 'a'\n";
  // Each follows a first line of "[magnets]".
  const std::vector<std::pair<std::string, std::string>> faults{
      {"[magnet]", R"(:2:2: the top level has no key "magnet"; did you mean "magnets"?)"},
      {"steps = 3", "that key belongs under [simulation]"},
      {"seed = 3", "at the top of the file"},
      {"count = true", ":2:9: magnets.count must be a whole number from 1 to 10000, not true"},
      {"count = 2.5", "not 2.5"},
      {"count = '8'", R"(not "8")"},
      {"speed = nan", "not nan"},
      {"angle = inf", "must be a finite number"},
      {"speed = -1", "magnets.speed must be a number of at least 0, not -1"},
      {"speed = .5", "a digit on each side"},
      {"count = 1,000", "thousands with no comma"},
      {"speed = '0,5'", "write a decimal with a point"},
      {"[page]\nsize = '210x297'", "or write [width, height]"},
      {"[page]\nmargin = '200\u00a0mm'", "leaves less than 1 mm"},
      {"speed = 0,5", "write a decimal with a point"},
      {"metric = “round”", "use straight quotes"},
      {"metric = round", "in quotes"},
      {"speed = [1, 2]", "{ min = 1, max = 3 }"},
      {"speed = { min = 2, max = 1 }", "magnets.speed.max is below min"},
      {"speed = { min = -1, max = 1 }", "this can give -1"},
      {"speed = { min = 1, mx = 2 }", R"(did you mean "max"?)"},
      {"speed = { min = 1 }", R"(needs "max")"},
      {"speed = {}", "or a distribution"},
      {"families = ['dusk']",
       R"(:2:13: magnets.families[0] names "dusk", but no [[family]] has that name; did you mean "dust"?)"},
      {"[[magnets.place]]\npower = 1", R"(:2:1: magnets.place[0] needs "at": [x, y])"},
      {"[[magnets.place]]\nat = [1]", "must be [x, y], not a list of 1"},
      {"[[magnets.place]]\nat = [1, 1]\nvelocity = [1, 1]\norbit.period = 9",
       "cannot go with a velocity"},
      {"[[magnets.place]]\nat = [1, 1]\norbit.period = 0", "period must not be 0"},
      {"[page]\nsize = 'a44'", R"(did you mean "a4"?)"},
      {"[page]\nmargin = 105", ":3:10: page.margin leaves less than 1 mm"},
      {"[page]\nsize = [20, 20]", ":2:1: page.margin leaves"},
      {"[page]\nmargin = '3 ell'", "with a unit"},
      {"[page]\ncolor = 'ivroy'", R"(did you mean "ivory"?)"},
      {"[[page]]", "single brackets: [page]"},
      {"[pen]\nname = 'a'", "double brackets: [[pen]]"},
      {"[[pen]]\nname = ''", "must not be empty"},
      {"[[pen]]\nname = \"a\\u0001\"", "no control characters"},
      {"[simulation]\ndt = 0", "above 0"},
      {"[simulation]\nsteps = 1e8", "limit of 2e+10 particle-steps"},
      {family + family, ":5:8: family.a.name is taken"},
      {family + "pen = 'red'", "no [[pen]] has that name"},
      {family + "particles = []", "is empty"},
      {family + "particles = [{ x = 1 }]", R"(family.a.particles[0] needs "y")"},
      {family + "spawn = 'disc'", "must be a table"},
      {family + "speed = { values = [1, 2], weights = [0, 0] }",
       "family.a.speed.weights are all zero"},
      {family + "speed = { values = [1, 2], weights = [1] }",
       "one weight for each of the 2 values"},
      {family + "speed = { values = [] }", "is empty"},
      {family + "speed = { density = [[0, 0], [1, 0]] }", "all zero"},
      {family + "speed = { density = [[0, 1], [1, -1]] }", "negative weight"},
      {family + "speed = { min = 0, max = 1, log = true }", "above 0 when log"},
      {family + "speed = { min = 0, max = 1, mean = 3 }", R"(has no key "mean")"},
      {family + "speed = { mean = -1, deviation = 1 }", "add a clamp"},
      {family + "speed = { min = 0, max = 1, clamp = [1, 0] }", "lower number first"},
      {family + "speed = { by = 'age', curve = [[0, 1], [1, 2]] }", "cannot go by age"},
      {family + "spawn.radius = { by = 'x', curve = [[0, 1], [1, 2]] }", "drawn just once"},
      {family + "spawn.falloff = [[0, 0], [1, 0]]", "all zero"},
      {family + "pen = { by = 'age', curve = [[0, 'a'], [1, 'a']] }", "would never draw"},
      {rule + "min_distance = 150", "give both"},
      {"[gcode]\npen_up = ''", "the pen would not move"},
      {family + "fade = 2", "from 0 to 1"},
      {family + "pen = { values = ['a', 'b'] }", R"(pen.values[1] names "b")"},
      {family + "[flock]", ":2:1: family.a.max_speed is needed by [flock]"},
      {family + "[gravity]\npreset = 'solar'", "stands in for the families"},
      {"[gravity]\ncount = 1e6\nmethod = 'direct'", R"(use "tree")"},
      {"[flock]\nleaders = ['birds']\npredators = ['birds']", "choose one role"},
      {"[[obstacle]]", R"(needs "radius")"},
      {rule + "curve = [[0, 1]]", "at least two"},
      {rule + "curve = [[0.5, 1], [0.5, 2]]", "rule[0].curve[1] must have a higher position"},
      {rule + "curve = [[0, 1], [30, 2]]", "positions from 0 to 1"},
      {rule + "min_distance = 5\nmax_distance = 5",
       ":8:16: curve_force.rule[0].max_distance must be above"},
      {rule + rule.substr(family.size()), "is a second rule"},
  };
  for (const auto& [text, message] : faults) {
    EXPECT_THAT(refusal_of("[magnets]\n" + text),
                testing::AllOf(testing::StartsWith("test.toml:"), HasSubstr(message)));
  }
  EXPECT_THAT(refusal_of(""), HasSubstr("no force is on"));
  EXPECT_THAT(refusal_of("version = 3\n[hologram]"), HasSubstr("update inkfield"));
}

TEST(ConfigErrors, BadAssignmentsAreQuoted) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"magnets.angle", "write key=value"},
      {"magnet.angle=3", R"(did you mean "magnets"?)"},
      {"family.dusk.count=3", R"(did you mean "dust"?)"},
      {"family[1].count=3", "has 1 entries"},
      {"page.size=[1,", "array"},
      {"family.dust.count.max=3", "set that as a whole"},
      {"seed=1\ntitle='x'", "must be a whole number"},
      {"=3", R"(has no key "")"},
  };
  for (const auto& [assignment, message] : faults) {
    EXPECT_THAT(refusal_of("[magnets]", {assignment}),
                testing::AllOf(testing::StartsWith("--set " + assignment), HasSubstr(message)));
  }
}

TEST(ConfigErrors, AKeyWithNoEffectEarnsAWarning) {
  const auto loaded =
      parse_recipe("[magnets]\n[[family]]\nname = 'a'\nspawn.radius = 3", "test.toml");
  EXPECT_THAT(loaded.warnings, testing::ElementsAre("test.toml:4:16: family.a.spawn.radius has no "
                                                    "effect: it applies only to a disc or ring"));
}

}  // namespace
}  // namespace inkfield
