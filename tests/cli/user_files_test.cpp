// Files as people really save them, files past the limits, and runs that are cut short.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST(Users, GetTheSameFileHoweverTheyTypeTheConfig) {
  const Sandbox box;
  box.write("clean.toml",
            "[page]\nsize = 'a4'\norientation = 'landscape'\nmargin = 12.0\ncolor = '#aabbcc'\n"
            "[simulation]\nsteps = 5\ndt = 2.0\n[magnets]\n[[pen]]\nname = 'a'\ncolor = '#000080'\n"
            "[[family]]\nname = 'a'\ncount = 100\n");
  box.write(
      "mes œuvres/é 1.TOML",
      "\xef\xbb\xbf[page]\r\nsize = \"A4\"\r\norientation = 'Landscape'\r\nmargin = '12 mm'\r\n"
      "color = '#ABC'\r\n[simulation]\r\nsteps = 5.0\r\ndt = 2\r\n[magnets]\r\n[[pen]]\r\n"
      "name = 'a'\r\ncolor = 'Navy'\r\n[[family]]\r\nname = 'a'\r\ncount = 1e2");
  box.ok(
      "inkfield render clean.toml -o clean.svg && LC_ALL=de_DE.UTF-8 inkfield render mes*/* -o 'ü "
      "2.SVG'");
  EXPECT_EQ(box.read("ü 2.SVG"), box.read("clean.svg"));
}

TEST(Users, AreToldTheCauseOfWhatCannotBeRead) {
  const Sandbox box;
  const std::string dotted = repeated("a.", 100'000);
  std::string copies =
      R"(<svg><defs><path id="a0" d="M0 0)" + repeated("h1v1h-1v-1", 5000) + "\"/>";
  for (int i = 1; i < 6; ++i) {
    copies += "<g id='a" + std::to_string(i) + "'>" +
              repeated("<use href='#a" + std::to_string(i - 1) + "'/>", 10) + "</g>";
  }
  for (const auto& [name, text, message] : std::vector<std::array<std::string, 3>>{
           {"a.toml", std::string("[\0m\0]\0", 6), "a.toml:1: this is not UTF-8"},
           {"a.toml", "[magnets]\ncount\xc2\xa0= 3", "no-break space"},
           {"a.toml", "[magnets]\r[page]\r", "LF or CRLF"},
           {"a.toml", "[magnets]\n[page]\nmargin = '12,5 mm'", "with a point"},
           {"a.toml", "\n" + dotted + "a = 1", "a.toml:2: a key has over the limit of 32 parts"},
           {"a.toml", "a = '''\n'\n'''\n[" + repeated("'=' . ", 100'000) + "a]", "a.toml:4: a key"},
           {"a.json", repeated("[", 1'000'000), "a.json: it is nested"},
           {"a.svg", copies + "</defs><use href='#a5'/></svg>", "with each <use> copied"}}) {
    box.write(name, text);
    const Outcome outcome =
        box.run((name == "a.json" ? "inkfield simulate " : "inkfield stats ") + name);
    EXPECT_EQ(outcome.code, 2) << message;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_THAT(box.run("truncate -s 3G a.svg; inkfield stats a.svg").err, HasSubstr("2048 MiB"));

  const std::string dots = repeated(".", 99);
  box.write("a.toml", "title = \"\\\"" + dots + "\" # " + dots + "\n[magnets]\nflip_at = [" +
                          repeated("1.0, ", 99) + "]");
  box.ok("inkfield config a.toml");
}

TEST(Users, HearOfAnOverlongListBeforeItIsParsed) {
  // The broken last line shows that the parser never ran.
  const auto refusal = [](const std::string& config) {
    return refusal_of(config + "\n= broken" + std::string(100'000, ' '));
  };
  const std::string half = "[[family]]\nparticles = [" + repeated("{},", 1'000'000);
  EXPECT_THAT(refusal(half + "]\n" + half + "{}]"),
              HasSubstr(":4: particles has over the limit of 2000000"));
  EXPECT_THAT(refusal(repeated("[[ family ]]\r\n", 101)), HasSubstr(":101: family has over"));
  EXPECT_THAT(refusal("pen=[" + repeated("{},", 101)), HasSubstr(":1: pen has over"));
  EXPECT_THAT(refusal(repeated("[[magnets.place]]\n", 10'001)), HasSubstr("place has over"));
  EXPECT_THAT(refusal(repeated("[['obstacle']]\n", 1001)), HasSubstr("obstacle has over"));

  std::string full = "title = '" + repeated("[[family]]", 101) + "'\n[magnets]\n";
  for (int i = 0; i < 100; ++i)
    full += "[[family]]  # [[family]]\nname = 'f" + std::to_string(i) +
            "'\nvelocity = [{min=0,max=1}, {min=0,max=1}]\n";
  EXPECT_EQ(refusal_of(full + std::string(100'000, ' ')), "accepted");
  EXPECT_EQ(refusal_of("pen = [" + repeated("{},", 101) + "]\n[magnets]", {"pen=[{name='a'}]"}),
            "accepted");
  EXPECT_THAT(refusal_of(full + "[[family]]\nname = 'g'"), HasSubstr("has 101 entries"));
}

TEST(Users, HearOfABadOutputBeforeTheSimulation) {
  const Sandbox box;
  // This would end with nothing to write, and so with no failure.
  box.write("a.toml", "[magnets]\n[[family]]\nname = 'ink'\ncount = 1\nmark = 'none'");
  box.ok("mkdir b-1-ink.svg c.svg; inkfield render a.toml --split-pens -o c.svg");
  EXPECT_THAT(box.run("inkfield render a.toml --split-pens -o b.svg").err,
              HasSubstr("b-1-ink.svg is a folder"));
  EXPECT_THAT(box.run("inkfield render a.toml --split-pens -o " + repeated("a", 300) + ".svg").err,
              HasSubstr("too long"));
  EXPECT_EQ(box.run("mkdir -p d/records d/index.html; inkfield batch a.toml --seeds 1 -o d").code,
            2);
  EXPECT_FALSE(exists(box.path("d/a-1.svg")));
}

TEST(Users, LoseNothingToCtrlCOrToAFileThatIsNotTheirsToWrite) {
  const Sandbox box;
  box.write("a.toml", "[magnets]\n[simulation]\nsteps = 1");
  box.write("a.png", "earlier");
  // This signal comes in the middle of the write, and is as fatal as Ctrl-C.
  EXPECT_GT(box.run("(ulimit -c 0; ulimit -f 1; inkfield render a.toml -o a.png)").code, 128);
  const std::string unprivileged = getuid() == 0 ? "setpriv --bounding-set=-dac_override " : "";
  const std::string endless =
      unprivileged + "inkfield render a.toml --set simulation.steps=2e7 -o ";
  EXPECT_THAT(box.run("chmod -w a.png; " + endless + "a.png").err, HasSubstr("Permission denied"));
  EXPECT_THAT(box.run("mkdir -m 555 d; " + endless + "d/a.png").err,
              HasSubstr("Permission denied"));
  EXPECT_THAT(box.run("mkfifo b.png; " + endless + "b.png").err, HasSubstr("not a plain file"));
  EXPECT_EQ(box.read("a.png"), "earlier");
  EXPECT_THAT(box.files(), testing::ElementsAre("a.png", "a.toml", "b.png"));
}

TEST(Users, KeepWhatTheySetOnAnSvgAndItsPermissions) {
  const Sandbox box;
  box.write("a.toml", "[magnets]\n[simulation]\nsteps = 1");
  box.ok(
      "inkfield render a.toml -o a.svg; touch b.svg; chmod 600 b.svg; inkfield render a.svg -o "
      "b.svg "
      "--set plotter.model=a3 --set pen.dust.color=red");
  EXPECT_THAT(box.ok("inkfield plot b.svg --dry-run"), HasSubstr("the a3 model"));
  EXPECT_THAT(box.ok("inkfield stats b.svg --json"), HasSubstr("#ff0000"));
  EXPECT_EQ(box.ok("stat -c %a b.svg"), "600\n");
}

TEST(Users, GetLinesAndNotDotsFromASmallSvgThatIsFitted) {
  const Sandbox box;
  box.write("a.svg",
            R"(<svg width="100mm" height="100mm" viewBox="0 0 100 100" stroke="red" fill="none">
    <path d="M0 0l.03 .03m0 0l.03 .03m0 0l.04 .04"/></svg>)");
  const auto report =
      nlohmann::json::parse(box.ok("inkfield stats a.svg --json --set paths.fit=true"));
  EXPECT_NEAR(report["pen_down_mm"], 80 * std::sqrt(2), 0.01);
}

}  // namespace
}  // namespace inkfield
