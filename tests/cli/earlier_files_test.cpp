// What becomes of the files of an earlier run.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/sandbox.h"
#include "support/svg_text.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

struct RerunBox : Sandbox {
  RerunBox() {
    write("a.toml",
          "page.size = 'a6'\n[magnets]\n[simulation]\nsteps = 20\n"
          "[[family]]\nname = 'red'\ncount = 3\n[[family]]\nname = 'blue'\ncount = 3\n");
    write("c.svg", svg_of("<path stroke='red' d='M10 10h9'/>",
                          R"(width="60mm" height="40mm" viewBox="0 0 60 40")"));
  }

  [[nodiscard]] std::string names(const std::string& pattern) const {
    return ok("LC_ALL=C ls -d " + pattern + " | xargs");
  }
};

TEST(DefaultPaths, KeepEveryEarlierPictureOnce) {
  for (const auto& [command, stem, extension] : std::vector<std::array<std::string, 3>>{
           {"render a.toml", "a-1", ".svg"},
           {"render a.toml --split-pens", "a-1-2-blue", ".svg"},
           {"optimize c.svg", "c-optimized", ".svg"},
           {"preview a.toml --dpi 20", "a-1", ".png"},
           {"preview a.toml --dpi 20 --view coats", "a-1-coats", ".png"},
           {"calibrate pen", "calibrate-pen", ".svg"}}) {
    SCOPED_TRACE(command);
    const RerunBox box;
    const std::string path = fmt::format("output/{}{}", stem, extension);
    const auto kept_as = [name = stem, ending = extension](const char* version) {
      return fmt::format("output/outdated/{}{}{}", name, version, ending);
    };
    const std::string start = fmt::format("inkfield {} --set page.size=", command);
    const auto draw = [&](const char* size) { return box.run(start + size).err; };
    (void)draw("a4");
    (void)draw("a4");
    EXPECT_FALSE(exists(box.path("output/outdated")));
    for (const auto& [size, version] :
         {std::pair{"a3", ""}, {"a2", "-v2"}, {"a4", "-v3"}, {"a3", ""}, {"a4", "-v2"}}) {
      const std::string earlier = box.read(path);
      ASSERT_THAT(draw(size), HasSubstr(kept_as(version)));
      EXPECT_TRUE(box.read(kept_as(version)) == earlier);
      EXPECT_FALSE(box.read(path) == earlier);
    }
    EXPECT_FALSE(exists(box.path(kept_as("-v4"))));
  }
}

TEST(DefaultPaths, KeepAChartButNotAFileThatWasNamed) {
  const RerunBox box;
  box.write("output/a-1-inspect.png", "earlier");
  EXPECT_THAT(box.run("inkfield inspect a.toml").err, HasSubstr("outdated/a-1-inspect.png"));
  box.ok("inkfield render a.toml && inkfield render a.toml --set title=x -o output/a-1.svg");
  EXPECT_EQ(box.ok("cat output/outdated/*"), "earlier");
}

TEST(SplitPens, LeavesNoLayerOfAnEarlierPicture) {
  for (const std::string extension : {".svg", ".gcode", ".png"}) {
    SCOPED_TRACE(extension);
    const RerunBox box;
    const std::string render = "inkfield render a.toml --split-pens --dpi 20 -o p" + extension;
    const auto named = [&](const char* text) { return fmt::format(fmt::runtime(text), extension); };
    box.ok(render);
    const std::string blue = box.read("p-2-blue" + extension);
    box.write("p-3-mine" + extension, "mine");
    box.ok(named("inkfield render a.toml --split-pens --dpi 20 -o p-1{0}"));

    const std::string red_only = render + " --set family.blue.mark=none";
    EXPECT_THAT(box.run(red_only).err, HasSubstr(named("to outdated/p-2-blue{0}\n")));
    EXPECT_EQ(box.names("p-*"), named("p-1-1-red{0} p-1-2-blue{0} p-1-red{0} p-3-mine{0}\n"));
    box.ok(fmt::format("{0} --seed 2 && {1} && {0} && {1}", render, red_only));
    EXPECT_EQ(box.names("outdated/*"), named("outdated/p-2-blue-v2{0} outdated/p-2-blue{0}\n"));
    EXPECT_TRUE(box.read("outdated/p-2-blue" + extension) == blue);
  }
}

TEST(SplitPens, MovesNeitherItsSourceNorAFileThatTookALayersName) {
  const RerunBox box;
  box.ok("inkfield render a.toml --split-pens -o p.svg -o p.nc; echo mine >p-2-blue.nc");
  box.ok("inkfield optimize p-2-blue.svg --split-pens -o p.svg -o p.nc");
  EXPECT_EQ(box.names("p-*"), "p-1-blue.nc p-1-blue.svg p-2-blue.nc p-2-blue.svg\n");
}

TEST(Layout, LeavesNoSheetOfAnEarlierRun) {
  const RerunBox box;
  const auto lay = [&](int sheets, const std::string& flags) {
    return box.run(
        fmt::format("inkfield layout $(yes c.svg | head -{}) --grid 1x1 {}", sheets, flags));
  };
  const std::string both = "-o s.svg -o s.hpgl";
  box.ok("inkfield layout c.svg -o s-2027.svg; inkfield render a.toml -o s-4.svg");
  (void)lay(1, both);
  (void)lay(3, both);
  EXPECT_THAT(lay(2, both).err,
              HasSubstr("moved s-3.hpgl, of an earlier run, to outdated/s-3.hpgl"));
  EXPECT_EQ(box.names("s*"), "s-1.hpgl s-1.svg s-2.hpgl s-2.svg s-2027.svg s-4.svg\n");
  (void)lay(10, both);
  (void)lay(1, both);
  EXPECT_EQ(box.names("s*"), "s-2027.svg s-4.svg s.hpgl s.svg\n");

  (void)lay(2, "--split-pens -o t.svg -o t.nc");
  (void)lay(1, "--split-pens -o t.svg -o t.nc");
  EXPECT_EQ(box.names("t*"), "t-1-red.nc t-1-red.svg\n");
}

}  // namespace
}  // namespace inkfield
