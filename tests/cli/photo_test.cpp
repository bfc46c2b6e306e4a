// Photos, from the command line.

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include "support/bitmap.h"
#include "support/sandbox.h"

namespace inkfield {
namespace {

using testing::HasSubstr;
using testing::Not;

class Photos : public testing::Test {
 protected:
  void SetUp() override {
    box.ok(
        "cp $ROOT/tests/image/files/turned-6.jpg me.jpg; cp $ROOT/tests/image/files/grey.jpg "
        "other.jpg");
    box.write("art/me.toml", "image.file = '../me.jpg'\npage = { size = [60, 40], margin = 2 }");
  }
  [[nodiscard]] std::string fingerprint_of(const std::string& arguments) const {
    return nlohmann::json::parse(box.ok("inkfield stats --json " + arguments))["fingerprint"];
  }

  Sandbox box;
};

TEST_F(Photos, AreASourceForEveryCommand) {
  for (const char* const command : {"render", "preview", "optimize", "stats", "config", "inspect",
                                    "simulate", "plot --dry-run", "batch --seeds 1,2"}) {
    const Outcome outcome = box.run(std::string("inkfield ") + command +
                                    " me.jpg -q --set page.size=a6 --set pen.ink.width=1");
    EXPECT_EQ(outcome.code, 0) << command;
    EXPECT_EQ(outcome.err, "") << command;
  }
  EXPECT_THAT(box.files(),
              testing::IsSupersetOf({"output/me-1.svg", "output/me-1.png", "output/me/me-2.svg"}));
  EXPECT_EQ(
      box.run("cp $ROOT/tests/image/files/plain.png .; inkfield preview plain.png -o plain.png")
          .code,
      2);
}

TEST_F(Photos, TurnThePageToSuit) {
  EXPECT_THAT(box.ok("inkfield config me.jpg"), HasSubstr("orientation = \"landscape\""));
  EXPECT_THAT(box.ok("inkfield config me.jpg --set image.crop=[0,0,0.5,1]"),
              HasSubstr("orientation = \"portrait\""));
  EXPECT_THAT(box.ok("inkfield config me.jpg --set page.orientation=portrait"),
              HasSubstr("orientation = \"portrait\""));
}

TEST_F(Photos, TravelInTheRecipeWithoutTheirFileOrItsMetadata) {
  box.ok(
      "inkfield render art/me.toml --set image.crop=[0.1,0,0.8,1] -o a.svg; rm me.jpg; inkfield "
      "config a.svg > again.toml; inkfield render again.toml --threads 1 -o b.svg; cmp a.svg "
      "b.svg");
  EXPECT_THAT(box.read("a.svg"), testing::AllOf(HasSubstr("pixels = "), Not(HasSubstr("me.jpg")),
                                                Not(HasSubstr("Secret"))));
}

TEST_F(Photos, ThatAreNotEmbeddedMustBeNamedAgain) {
  box.ok(
      "inkfield render art/me.toml --set image.embed=false --set image.crop=[0.1,0,0.8,1] -o "
      "a.svg; inkfield config a.svg > again.toml; inkfield plot a.svg --dry-run");
  EXPECT_THAT(box.read("a.svg"),
              testing::AllOf(Not(HasSubstr("pixels")), Not(HasSubstr("me.jpg"))));
  EXPECT_THAT(box.run("inkfield render again.toml").err, HasSubstr("--set image.file="));
  EXPECT_EQ(
      box.run("inkfield render again.toml --set image.file=me.jpg -o b.svg && cmp a.svg b.svg")
          .code,
      0);
  EXPECT_THAT(box.run("inkfield stats again.toml --set image.file=other.jpg").err,
              HasSubstr("other.jpg is not the photo that this recipe was made from"));
}

TEST_F(Photos, AnSvgsRecipeOpensNoFile) {
  box.ok(
      "inkfield render art/me.toml -o a.svg; sed 's/^pixels = .*/file = \"me.jpg\"/' a.svg > "
      "b.svg; sed 's/version = 2/extends = \"art\\/me.toml\"/' a.svg > c.svg");
  for (const char* const command : {"config b.svg", "render b.svg", "config c.svg"}) {
    const Outcome outcome = box.run(std::string("inkfield ") + command);
    EXPECT_EQ(outcome.code, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr("which a stored recipe may not do"));
  }
}

TEST_F(Photos, ABatchKeepsOneCopyAndNoticesAnotherPhoto) {
  const std::string batch = "inkfield batch art/me.toml --seeds 1..3 --format svg -o out --json";
  box.ok("cp $ROOT/configs/photos/face.png me.jpg");
  const auto drawn = [&] { return nlohmann::json::parse(box.ok(batch))["drawn"]; };
  EXPECT_EQ(drawn(), 3);
  EXPECT_EQ(drawn(), 0);
  box.ok("cp $ROOT/configs/photos/coffee.png me.jpg");
  EXPECT_EQ(drawn(), 3);
  EXPECT_EQ(box.ok("grep -l 'pixels = ' out/records/* | wc -l"), "1\n");
  box.ok("rm out/records/*.shared");
  EXPECT_EQ(drawn(), 3);
  EXPECT_EQ(drawn(), 0);
}

TEST_F(Photos, WatchRedrawsForAnotherPhoto) {
  box.ok(R"(
    wait_for() { for try in $(seq 600); do [ $(wc -l < log) = $1 ] && return; sleep 0.05; done; false; }
    : > log; inkfield preview art/me.toml --watch -o a.png > log &
    wait_for 1 && cp other.jpg new && mv new me.jpg && wait_for 2
    found=$?; kill $!; inkfield preview art/me.toml -o b.png; cmp a.png b.png && exit $found)");
}

TEST_F(Photos, NewStartsAConfigThatKeepsItsComments) {
  box.ok(
      "inkfield new portrait --set image.file=me.jpg --set page.size=a6 --set "
      "family.lines.count=300 -o art/new.toml");
  EXPECT_THAT(box.read("art/new.toml"), testing::ContainsRegex("file = \"../me.jpg\" +# a JPEG"));
  EXPECT_EQ(fingerprint_of("art/new.toml"),
            fingerprint_of("$ROOT/configs/portrait.toml --set image.file=me.jpg --set page.size=a6 "
                           "--set family.lines.count=300"));
  EXPECT_EQ(
      box.run("inkfield new portrait --set image.file=none.jpg || test -e portrait.toml").code, 1);
}

TEST_F(Photos, TheTargetViewShowsWhatIsAskedFor) {
  box.ok(
      "inkfield preview art/me.toml --set image.file=other.jpg --view target --dpi 25.4 -o a.png");
  const Bitmap picture(box.read("a.png"));
  EXPECT_EQ(picture.at(0, 0)[0], 255);
  EXPECT_NEAR(picture.at(10, 6)[0], 255 - 0.8 * (255 - 30), 2);
  EXPECT_NEAR(picture.at(50, 34)[0], 255 - 0.8 * (255 - 230), 2);
  EXPECT_THAT(box.run("inkfield preview $ROOT/configs/solar.toml --view target").err,
              HasSubstr("needs a photo"));
}

}  // namespace

}  // namespace inkfield
