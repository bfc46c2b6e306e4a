// A file that is passed on holds nothing that its picture does not show.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/sandbox.h"

namespace inkfield {
namespace {

using testing::HasSubstr;
using testing::Not;

class Privacy : public testing::Test {
 protected:
  void SetUp() override { box.ok("cp $ROOT/tests/image/files/plain.JPG me.jpg"); }

  /// A small sheet, with further lines after `[image]`.
  void write_config(const std::string& rest) const {
    box.write("me.toml",
              "page = { size = [60, 50], margin = 2 }\npen = [{ name = 'ink', width = 1 }]\n"
              "[image]\nfile = 'me.jpg'\n" +
                  rest);
  }
  [[nodiscard]] bool has_pixels(const std::string& path) const {
    return box.run("grep -rq 'pixels = ' " + path).code == 0;
  }

  Sandbox box;
};

const std::string disc = "[[shape]]\nname = 'disc'\nradius = 12\n";

TEST_F(Privacy, APrintedConfigSaysThatItHoldsAHiddenPhoto) {
  write_config("");
  EXPECT_THAT(box.run("inkfield config me.toml --set page.shape=circle").err,
              HasSubstr("holds the whole photo"));
  EXPECT_EQ(box.run("inkfield config me.toml").err, "");
}

TEST_F(Privacy, APhotoThatIsPartlyHiddenLeavesOnlyItsHash) {
  for (const auto& [rest, flags] : std::vector<std::pair<std::string, std::string>>{
           {disc + "[[family]]\nname = 'a'\ncount = 200\ninside = 'disc'", ""},
           {disc + "[[family]]\nname = 'a'\ncount = 200\noutside = 'disc'", ""},
           {disc + "[[scene]]\nname = 'patch'\ninside = 'disc'\nhides = 1", ""},
           {"[[obstacle]]\nradius = 10", ""},
           {disc + "front = true\nhatch = { pen = 'ink', spacing = 0.5 }", ""},
           {"[[family]]\nname = 'a'\nspawn = { shape = 'disc', radius = 5 }", ""},
           {"fit = 'cover'", " --set page.size=[30,60]"},
           {"", " --set page.shape=circle"},
           {"tone = false", ""}}) {
    SCOPED_TRACE(rest + flags);
    write_config(rest);
    EXPECT_THAT(box.run("inkfield render me.toml -o a.svg" + flags).err,
                HasSubstr("keep only the photo's hash"));
    box.ok("rm -rf out; inkfield batch me.toml --seeds 1 -o out" + flags);
    EXPECT_FALSE(has_pixels("a.svg out"));
    box.ok(
        "inkfield config a.svg > again.toml && inkfield render again.toml -o b.svg --set "
        "image.file=me.jpg && cmp a.svg b.svg");
    EXPECT_THAT(box.run("inkfield render me.toml -o a.svg --set image.embed=true" + flags).err,
                Not(HasSubstr("hash")));
    EXPECT_TRUE(has_pixels("a.svg"));
  }
}

TEST_F(Privacy, ABatchThatKeepsOnlyTheHashIsUpToDateTheSecondTime) {
  write_config("tone = false");
  box.ok("inkfield batch me.toml --seeds 1,2 -o out");
  const Outcome again = box.run("inkfield batch me.toml --seeds 2,3 -o out --json");
  EXPECT_EQ(nlohmann::json::parse(again.out)["up_to_date"], 1);
  EXPECT_THAT(again.err, Not(HasSubstr("another config")));
}

TEST_F(Privacy, OptimizeStripsAPhotoAndLaterCommandsDoNotBringItBack) {
  write_config("");
  box.ok("inkfield render me.toml -o a.svg; inkfield optimize a.svg -o kept.svg");
  EXPECT_TRUE(has_pixels("kept.svg"));
  box.ok(
      "inkfield optimize a.svg --set image.embed=false -o b.svg; inkfield optimize b.svg -o c.svg;"
      "inkfield optimize a.svg --set page.margin=15 -o cut.svg");
  EXPECT_FALSE(has_pixels("b.svg c.svg cut.svg"));
  box.ok("inkfield config c.svg > again.toml");
  const Outcome again = box.run("inkfield render again.toml --set image.file=me.jpg -o d.svg");
  EXPECT_EQ(again.err, "");
  EXPECT_EQ(box.ok("grep -o 'fingerprint>[0-9a-f]\\+' a.svg d.svg -h | uniq | wc -l"), "1\n");
}

TEST_F(Privacy, NoUnusedWordsAndNoNamesOfFilesTravel) {
  box.ok(
      "cp $ROOT/tests/cli/svgs/white-on-colour.svg secret-client.svg; cp \"$(fc-match -f '%{file}' "
      "'DejaVu Sans')\" secret-font.ttf");
  box.write("a.toml", R"(pen = [{ name = "ink" }]
    shape = [{ name = "draft", text = "Secret words" },
             { name = "logo", svg = "secret-client.svg", outline = "ink" },
             { name = "word", text = "Hi", font = "secret-font.ttf", outline = "ink" }])");
  box.ok(
      "inkfield render a.toml -o a.svg -o a.pdf -o a.png -o a.gcode; inkfield batch a.toml --seeds "
      "1 -o out; inkfield optimize a.svg -o b.svg");
  EXPECT_EQ(box.run("grep -ril secret a.svg a.pdf a.png a.gcode b.svg out").out, "");
  box.ok(
      "rm secret*; inkfield config a.svg > b.toml; inkfield render b.toml -o c.svg; cmp a.svg "
      "c.svg");
}

}  // namespace
}  // namespace inkfield
