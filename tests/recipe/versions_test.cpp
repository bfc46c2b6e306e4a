#include <gmock/gmock.h>

#include "recipe/built_in.h"
#include "recipe/stored.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

using testing::HasSubstr;
using testing::Not;

bool closes_rings(const Sandbox& box, const std::string& arguments) {
  const std::string recipe = box.ok("inkfield config " + arguments);
  EXPECT_THAT(recipe, testing::StartsWith("version = 2"));
  return recipe.find("close_rings = true") != std::string::npos;
}

TEST(Versions, OnlyTheSecondClosesRingsByDefault) {
  const Sandbox box;
  box.write("one.toml", "[magnets]");
  box.write("two.toml", "version = 2\n[magnets]");
  for (const std::string edits :
       {" --set paths.spacing=1", " --set 'paths={ spacing = 1 }'",
        " --set 'scene=[{ name = \"a\", wind = {}, paths.spacing = 1 }]'"}) {
    EXPECT_FALSE(closes_rings(box, "one.toml" + edits)) << edits;
    EXPECT_TRUE(closes_rings(box, "two.toml" + edits)) << edits;
    EXPECT_TRUE(closes_rings(box, "one.toml --set version=2" + edits)) << edits;
  }
  EXPECT_THAT(refusal_of("version = 3\nnew_key = 1"), HasSubstr("update inkfield"));
}

TEST(Versions, AConfigLooksAsTheOneThatItExtends) {
  const Sandbox box;
  box.write("one.toml", "paths.spacing = 1\n[magnets]");
  box.write("two.toml", "version = 2\npaths.spacing = 1\n[magnets]");
  for (const std::string base : {"one", "two"}) {
    for (const std::string start :
         {"", "[[scene]]\nname = 'a'\n", "version = 2\n[[scene]]\nname = 'a'\n"}) {
      box.write("a.toml", (start + "extends = '").append(base).append(".toml'"));
      EXPECT_EQ(closes_rings(box, "a.toml"), base == "two") << start << base;
    }
  }
}

TEST(Versions, NewConfigsAreOfTheSecondAndEditsLeaveAConfigInItsOwn) {
  for (const BuiltInConfig& config : built_in_configs())
    EXPECT_THAT(config.text, HasSubstr("\nversion = 2\n")) << config.name;
  const Value document = parse_recipe("[magnets]", "a", edits_of({"paths.spacing=1"})).document;
  EXPECT_FALSE(document["version"].is_set());
  EXPECT_FALSE(document["paths"]["close_rings"].is_set());
}

TEST(Versions, ARecipeHoldsOnlyTheMachineKeysThatWereSet) {
  EXPECT_THAT(stored_text(recipe_of("[magnets]")),
              Not(testing::ContainsRegex("plotter|gcode|hpgl|pdf")));
  const std::string text =
      stored_text(recipe_of("[magnets]", {"plotter.speed=25", "gcode.feed=3000"}));
  EXPECT_THAT(text, testing::EndsWith("\n[plotter]\nspeed = 25\n\n[gcode]\nfeed = 3000\n"));
  EXPECT_EQ(stored_text(recipe_of(text)), text);
}

TEST(Versions, AnIdrawObeysWhatItsUserWrites) {
  const Sandbox box;
  const std::string keys = "feed = 3000\npen_up = 'G0 Z5'\npen_down = 'G1 Z0 F1000'";
  box.write(
      "a.toml",
      "page.size = 'a6'\nplotter.model = 'idraw-a4'\nsimulation.steps = 9\n[magnets]\n[gcode]\n" +
          keys);
  box.ok("cp $ROOT/tests/release/0.1/work/idraw.svg old.svg; inkfield render a.toml -o a.svg");
  for (const std::string source : {"a.toml", "a.svg",
                                   "old.svg --set gcode.feed=3000 --set 'gcode.pen_up=G0 Z5' --set "
                                   "'gcode.pen_down=G1 Z0 F1000'"}) {
    box.ok("inkfield render -o a.gcode " + source);
    EXPECT_THAT(box.read("a.gcode"), testing::AllOf(HasSubstr(" F3000\n"), HasSubstr("\nG0 Z5\n"),
                                                    Not(HasSubstr("F5000"))))
        << source;
  }
}

TEST(Gcode, ForAModelThatTakesNoneKeepsThePenUpAndRefusesARelativeLift) {
  const Sandbox box;
  box.write("a.toml", "simulation.steps = 9\n[magnets]");
  box.ok("inkfield render a.toml -o a.gcode --set 'gcode.pen_up=M3 S90' --set gcode.pen_down=M5");
  EXPECT_THAT(box.read("a.gcode"), testing::EndsWith("M3 S90\nG0 X0 Y0\n"));
  const Outcome relative =
      box.run("inkfield render a.toml -o b.gcode --set 'gcode.pen_up=G91 G0 Z5'");
  EXPECT_EQ(relative.code, 2);
  EXPECT_THAT(relative.err, HasSubstr("gcode.pen_up has G91"));
}

}  // namespace

}  // namespace inkfield
