// Pipes, a studio for other computers, and completion in zsh.

#include <gmock/gmock.h>
#include <zbar.h>

#include "core/text.h"
#include "series/batch_box.h"
#include "support/served_folder.h"

namespace inkfield {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Pipe, CarriesTheBytesThatFilesWould) {
  const BatchBox box;
  box.ok(
      "inkfield render a.toml -o stdin.svg; inkfield optimize stdin.svg --set paths.simplify=0.3 "
      "-o b.svg");
  EXPECT_EQ(
      box.ok("inkfield render a.toml -o - | inkfield optimize - --set paths.simplify=0.3 -o -"),
      box.read("b.svg"));
  for (const std::string command : {"stats", "config"})
    EXPECT_EQ(box.ok("inkfield " + command + " - <b.svg"),
              box.ok("inkfield " + command + " b.svg"));
  EXPECT_THAT(box.ok("inkfield layout - b.svg -o - <b.svg"), HasSubstr("width=\"297mm\""));
  EXPECT_THAT(box.ok("inkfield preview - -o - <b.svg"), testing::StartsWith("\x89PNG"));
  EXPECT_THAT(box.files(), testing::ElementsAre("a.toml", "b.svg", "stdin.svg"));
  box.ok("inkfield plot - --dry-run <b.svg; cmp b.svg output/stdin-*.svg");
}

TEST(Pipe, LeavesNothingBehindWhenItsReaderStops) {
  const BatchBox box;
  EXPECT_EQ(box.ok("mkdir t; TMPDIR=$PWD/t inkfield fonts -o - | head -c 5; ls t"), "<?xml");
}

TEST(Pipe, DoesNotReplaceTheFileOnStdin) {
  const BatchBox box;
  box.ok("inkfield render a.toml -o b.svg");
  const std::string before = box.read("b.svg");
  EXPECT_THAT(box.run("inkfield optimize - -o b.svg <b.svg").err, HasSubstr("is an input"));
  EXPECT_EQ(box.read("b.svg"), before);
}

TEST(Pipe, SaysWhatItCannotCarry) {
  const BatchBox box;
  const Outcome damaged = box.run("echo '<svg' | inkfield optimize - -o -");
  EXPECT_EQ(damaged.out, "");
  EXPECT_THAT(damaged.err, testing::StartsWith("error: stdin.svg"));
  EXPECT_THAT(box.run("true | inkfield optimize - -o -").err, HasSubstr("nothing came on stdin"));
  EXPECT_THAT(box.run("inkfield render - -o - <a.toml").err, HasSubstr("takes only an SVG"));
  for (const char* const command :
       {"preview a.toml --watch", "render a.toml --json", "render a.toml --split-pens",
        "layout a.toml a.toml --grid 1x1"}) {
    const Outcome outcome = box.run(std::string("inkfield ") + command + " -o -");
    EXPECT_EQ(outcome.code, 2) << command;
    EXPECT_EQ(outcome.out, "") << command;
  }
}

TEST(Listening, KeepsTheChecksAndConfigsNameNoFileOutsideTheFolder) {
  const auto fault_in = [](const ServedFolder& studio, const std::string& text) {
    return studio.ask("form", {{"name", "a.toml"}, {"text", text}})
        .value("fault", nlohmann::json())
        .dump();
  };
  {
    const ServedFolder studio{.listen = "127.0.0.1"};
    EXPECT_EQ(studio.status_of("/"), 403);
    EXPECT_EQ(studio.status_of("/?" + studio.token, {{"Host", "other.example"}}), 403);
    EXPECT_EQ(studio.status_of("/?" + studio.token, {{"Origin", "http://other.example"}}), 403);
    EXPECT_EQ(studio.status_of("/?" + studio.token), 200);
    for (const char* const text :
         {"extends = '../other.toml'", "extends = 'link.toml'", "image.file = '../other.toml'",
          "solid = [{ mesh = '../a.stl' }]", "terrain.file = '../a.asc'",
          "shape = [{ name = 'a', text = 'a', font = '../a.ttf' }]",
          "shape = [{ name = 'a', svg = '../a.svg' }]"})
      EXPECT_THAT(fault_in(studio, text), HasSubstr("outside the studio's folder")) << text;
    studio.box.write("art/base.toml", "[magnets]");
    EXPECT_EQ(fault_in(studio, "extends = 'base.toml'"), "null");
  }
  EXPECT_EQ(fault_in(ServedFolder{}, "extends = '../other.toml'"), "null");
}

/// What ZBar reads in a picture of the coloured rows of half blocks that a terminal would show.
std::string qr_text_in(const std::string& printed) {
  std::string pixels;
  std::size_t width = 0;
  for (const std::string_view line : split(printed, "\n")) {
    if (!line.starts_with('\x1b')) continue;
    const std::size_t start = line.find('m') + 1;
    const std::u32string cells = code_points_of(line.substr(start, line.rfind('\x1b') - start));
    width = 4 * cells.size();
    for (int y = 0; y < 8; ++y) {
      for (const char32_t cell : cells)
        pixels.append(4, cell == U'█' || cell == (y < 4 ? U'▀' : U'▄') ? '\0' : '\xff');
    }
  }
  if (width == 0) return "";
  zbar::Image image(static_cast<unsigned>(width), static_cast<unsigned>(pixels.size() / width),
                    "Y800", pixels.data(), pixels.size());
  zbar::ImageScanner scanner;
  return scanner.scan(image) == 1 ? image.symbol_begin()->get_data() : "";
}

TEST(Listening, PrintsItsAddressAsAQrCodeAndSaysThatItIsNotEncrypted) {
  const Sandbox box;
  box.ok(R"(inkfield studio --listen 127.0.0.1 --port 0 >address 2>notes &
            until grep -q Ctrl-C notes; do sleep 0.05; kill -0 $! || exit; done; kill $!)");
  EXPECT_EQ(qr_text_in(box.read("notes")) + "\n", box.read("address"));
  EXPECT_THAT(box.read("notes"), HasSubstr("not encrypted"));
  EXPECT_THAT(box.run("inkfield studio --listen plotter").err, HasSubstr("0.0.0.0"));
}

TEST(Install, GivesCompletionForZsh) {
  const Sandbox box;
  box.ok("cmake --install $BIN --prefix here");
  const auto completed = [&](const std::string& words) {
    return box.ok(
        "zsh -fc 'fpath=(here/share/zsh/site-functions); autoload _inkfield; compadd() { print -- "
        "$@ }; words=(inkfield " +
        words + "); CURRENT=$#words; _inkfield'");
  };
  EXPECT_THAT(completed("p"), HasSubstr(" preview "));
  EXPECT_THAT(completed("plot --"),
              testing::AllOf(HasSubstr(" --resume "), Not(HasSubstr("--seeds"))));
  EXPECT_THAT(completed("new t"), HasSubstr(" tide "));
}

TEST(DefaultLists, TakeATableByAnEntrysName) {
  const Sandbox box;
  box.write("a.toml",
            "[magnets]\n[family.dust]\ncount = 7\n[family.dust.spawn]\nshape = "
            "'disc'\n[pen.dust]\ncolor = 'red'\n");
  box.write("b.toml", "[magnets]\n");
  EXPECT_EQ(box.ok("inkfield config a.toml"),
            box.ok("inkfield config b.toml --set family.dust.count=7 --set "
                   "family.dust.spawn.shape=disc --set pen.dust.color=red"));
  box.write("c.toml", "[magnets]\n[family.lines]\ncount = 7\n");
  EXPECT_THAT(box.run("inkfield config c.toml").err,
              testing::AllOf(HasSubstr("c.toml:3"), HasSubstr("dust")));
}

}  // namespace

}  // namespace inkfield
