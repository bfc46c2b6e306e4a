#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <numbers>

#include "support/bitmap.h"
#include "support/sandbox.h"

namespace inkfield {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

class Commands : public testing::Test {
 protected:
  /// Two lines of 100 mm, 30 mm apart, and a spare pen.
  void SetUp() override {
    box.write("two.toml", R"(
      simulation.steps = 100
      magnets.speed = 0
      pen = [{ name = "black", width = 1 }, { name = "spare" }]
      family = [{ name = "a", particles = [{ x = -50, y = 0, vx = 1 }, { x = 50, y = 30, vx = -1 }] }])");
  }

  Sandbox box;
};

TEST_F(Commands, NewListsWritesAndNeverOverwrites) {
  EXPECT_THAT(box.ok("inkfield new"), testing::ContainsRegex("magnets +Dust circles"));
  EXPECT_EQ(box.ok("inkfield new magnets"), "magnets.toml\n");
  EXPECT_EQ(box.read("magnets.toml"), project_file("configs/magnets.toml"));
  EXPECT_EQ(box.run("inkfield new curve-force -o magnets.toml").code, 2);
  EXPECT_EQ(box.read("magnets.toml"), project_file("configs/magnets.toml"));
}

TEST_F(Commands, RenderAndPreviewWriteIntoOutputByDefault) {
  const Outcome outcome =
      box.run("inkfield render two.toml --seed 010 && inkfield preview two.toml --dpi 25.4");
  EXPECT_EQ(outcome.out, "output/two-10.svg\noutput/two-1.png\n");
  EXPECT_THAT(outcome.err,
              testing::MatchesRegex("(warning: the pen .spare. draws nothing[^\n]*\n){2}"));
  EXPECT_THAT(box.files(), ElementsAre("output/two-1.png", "output/two-10.svg", "two.toml"));
  EXPECT_EQ(Bitmap(box.read("output/two-1.png")).width, 297);
}

TEST_F(Commands, RenderWritesEachFormatByItsExtension) {
  EXPECT_EQ(box.ok("inkfield render -o 'é b.SVG' -o b.pdf two.toml -o c.png --quiet"), "");
  EXPECT_THAT(box.read("é b.SVG"), testing::StartsWith("<?xml"));
  EXPECT_THAT(box.read("b.pdf"), testing::StartsWith("%PDF"));
  EXPECT_THAT(box.read("c.png"), testing::StartsWith("\x89PNG"));
}

TEST_F(Commands, TheReportMeasuresTheDrawing) {
  const json report =
      json::parse(box.ok("inkfield render two.toml --json --seed 9223372036854775807 -o a.svg"));
  EXPECT_EQ(report["seed"], 9223372036854775807);
  EXPECT_THAT(box.read("a.svg"), HasSubstr(">" + report["fingerprint"].get<std::string>() + "<"));
  for (const json& figures : {report, report["pens"][0]}) {
    EXPECT_EQ(figures["strokes"], 2);
    EXPECT_EQ(figures["points"], 4);
    EXPECT_EQ(figures["pen_down_mm"], 200);
    EXPECT_EQ(figures["pen_up_mm"], 30);
    EXPECT_NEAR(figures["coverage"].get<double>() * 267 * 180, 200 + std::numbers::pi / 2, 0.5);
  }
  EXPECT_EQ(report["pens"][1]["name"], "spare");
  EXPECT_EQ(report["pens"][1]["coverage"], 0);
}

TEST_F(Commands, AnSvgGivesBackTheRecipeThatDrawsItAgain) {
  box.ok(
      R"(inkfield render "$ROOT/tests/recipe/everything.toml" --seed 5 --set 'title=]]></a>&amp; \ é' -o a.svg)");
  box.ok(
      "inkfield config a.svg > again.toml && inkfield render again.toml -o b.svg --threads 1 && "
      "cmp a.svg b.svg");
  EXPECT_THAT(box.read("again.toml"), HasSubstr(R"(title = "]]></a>&amp; \\ é")"));
  EXPECT_THAT(box.read("a.svg"), testing::Not(HasSubstr("everything")));
}

TEST_F(Commands, BadInputExitsTwoAndWritesNothing) {
  box.write("a.toml", "extends = 'b.toml'");
  box.write("b.toml", "\nextends = 'a.toml'");
  box.write("child.toml", "extends = 'typo.toml'\n[magnets]\ncount = 3");
  box.write("typo.toml", "[magnets]\n\nangel = 3");
  const auto before = box.files();
  const std::vector<std::pair<std::string, std::string>> faults{
      {"", "name a command"},
      {"rendr two.toml", R"(did you mean "render"?)"},
      {"render", "SOURCE is required"},
      {"render two.toml --sed 4", R"(did you mean "--seed"?)"},
      {"render two.toml two.toml", "one argument too many"},
      {"render none.toml", "none.toml: No such file"},
      {"render .", "Is a directory"},
      {"render a.toml", "b.toml:2:11: extends leads back"},
      {"render child.toml", "typo.toml:3:1: magnets has no key"},
      {"render two.toml --seed=-1", "0 to 2^63 - 1"},
      {"render two.toml --seed 9223372036854775808", "0 to 2^63 - 1"},
      {"render two.toml --threads 0", "--threads"},
      {"render two.toml -o a.svg -o a.jpg", ".svg, .pdf, .png"},
      {"render two.toml -o a.svg -o none/a.svg", "no folder none"},
      {"render two.toml -o a.svg -o a.png --dpi 9000", "use --dpi"},
      {"preview two.toml --dpi nan", "the dpi must be"},
      {"preview two.toml -o a.svg", "use render"},
      {"new magnet", R"(did you mean "magnets"?)"},
  };
  for (const auto& [arguments, message] : faults) {
    const Outcome outcome = box.run("inkfield " + arguments);
    EXPECT_EQ(outcome.code, 2) << arguments;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_EQ(box.files(), before);
}

TEST_F(Commands, AFailedWriteExitsOneAndLeavesTheEarlierFile) {
  box.write("a.png", "earlier");
  const Outcome outcome = box.run("(trap '' XFSZ; ulimit -f 1; inkfield render two.toml -o a.png)");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.err, HasSubstr("cannot write a.png"));
  EXPECT_EQ(box.read("a.png"), "earlier");
  EXPECT_THAT(box.files(), ElementsAre("a.png", "two.toml"));
  EXPECT_EQ(box.run("inkfield config two.toml > /dev/full").code, 1);
}

TEST_F(Commands, AnEmptyDrawingSaysWhy) {
  const Outcome outcome =
      box.run("inkfield render two.toml --set simulation.scale=1000 --set simulation.steps=1");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.err,
              HasSubstr("warning: the drawing is empty: the particles are off the canvas"));
}

TEST_F(Commands, WatchFollowsExtendedFilesAndOutlivesMistakes) {
  box.write("mine.toml", "extends = 'two.toml'");
  box.ok(R"(
    wait_for() { for try in $(seq 600); do grep -qs "$1" log && return; sleep 0.05; done; false; }
    inkfield preview mine.toml --watch --dpi 20 > log 2>&1 &
    wait_for mine-1.png &&
      printf '\nsede = 2' >> two.toml && wait_for 'two.toml:6:.*has no key' &&
      printf 'seed = 2\n[magnets]' > new && mv new two.toml && wait_for mine-2.png
    found=$?; kill $!; cat log >&2; exit $found)");
  EXPECT_EQ(Bitmap(box.read("output/mine-2.png")).height, 165);
}

}  // namespace
}  // namespace inkfield
