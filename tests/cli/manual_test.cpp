// The manual's examples, and what gets installed.

#include <gmock/gmock.h>

#include "core/text.h"
#include "support/sandbox.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

/// The lines of a page's code blocks in one language.
std::string blocks_in(const std::string& page, const std::string& language) {
  const std::string text = project_file(page);
  const std::string start = "```" + language + "\n";
  std::string lines;
  for (std::size_t at = text.find(start); at != std::string::npos; at = text.find(start, at)) {
    at += start.size();
    lines += text.substr(at, text.find("```", at) - at);
  }
  return lines;
}

std::string examples_in(const std::string& page) { return "set -e\n" + blocks_in(page, "sh"); }

TEST(Manual, TheReadmesExamplesRun) {
  const Sandbox box;
  // The real script would build, test and watch without end.
  box.write("run", R"sh(#!/bin/sh
    case "$*" in
      test|package) ;;
      studio) inkfield studio --no-open --port 0 >address & until [ -s address ]; do sleep 0.1; kill -0 $! || exit; done; kill $! ;;
      *--watch*) inkfield "$@" & until [ -e now.png ]; do sleep 0.1; kill -0 $! || exit; done; kill $! ;;
      *) exec inkfield "$@" ;;
    esac)sh");
  box.write("examples", examples_in("README.md"));
  box.ok(
      "chmod +x run; ln -s $ROOT/configs .; cp configs/photos/coffee.png me.jpg; cp "
      "$ROOT/tests/fuzz/inputs/svg/start.svg sketch.svg;"
      "sed -i 's/1\\.\\.20/1..2/' examples; bash examples");
  EXPECT_THAT(box.files(), testing::IsSupersetOf({"output/magnets-8.svg", "now.png", "mine.svg",
                                                  "plot.svg", "output/mine/index.html"}));
}

TEST(Manual, TheWalkThroughMakesItsEdition) {
  const Sandbox box;
  box.write("examples", examples_in("docs/series.md"));
  // With fewer seeds, and fewer particles.
  box.ok(R"(sed -i 's/1\.\.500/1..9/; /inkfield new/a sed -i s/1100/40/ tide.toml' examples
            PARALLEL_HOME=.. bash examples)");
  EXPECT_THAT(box.read("output/tide-edition/manifest.csv"), HasSubstr(",tide-97,20,20,Marée\n"));
  EXPECT_THAT(box.files(), testing::IsSupersetOf({"flipbook-1.svg", "flipbook-2.svg"}));
}

TEST(Manual, ThirtyWeddingCardsGoOnFourSheetsInTwoCommands) {
  const Sandbox box;
  box.write("card.toml", blocks_in("docs/layout.md", "toml"));
  std::string guests = blocks_in("docs/layout.md", "csv");
  for (int i = 4; i <= 30; ++i) guests += "Guest " + std::to_string(i) + ",3\n";
  box.write("guests.csv", guests);
  box.write("examples", examples_in("docs/layout.md"));
  const Outcome outcome = box.run("bash examples");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_EQ(outcome.err, "30 drawn, 0 up to date\n30 drawings on 4 sheets, 4 by 2\n");
  EXPECT_EQ(box.ok("grep -o 'width=\"420mm\" height=\"297mm\"\\|label=\"[^\"]*' sheet-4.svg"),
            "width=\"420mm\" height=\"297mm\"\nlabel=\"1 sage\nlabel=\"2 gold\n");
  EXPECT_EQ(box.ok("cut -d, -f2 output/card/manifest.csv | sort -u | wc -l"), "31\n");
  box.ok("inkfield plot sheet-1.svg --dry-run --set plotter.model=a3");
}

TEST(Manual, ALogoWithFieldLinesTakesUnderTwentyLines) {
  const Sandbox box;
  std::string config = blocks_in("docs/shapes.md", "toml");
  config = config.substr(config.find("version = 2"));
  config.resize(config.find("[[scene]]"));
  EXPECT_LT(std::ranges::count(config, '\n'), 20);
  box.write("a.toml", config);
  box.write("logo.svg", project_file("tests/shape/logo.svg"));
  EXPECT_EQ(box.ok("inkfield render a.toml -qo a.svg 2>&1; grep -c groupmode a.svg"), "4\n");
}

TEST(Manual, EachConfigOfTheDepthPageDraws) {
  const Sandbox box;
  box.write("bust.stl",
            "solid\nfacet\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 1\nendfacet\nendsolid");
  box.write("hills.tif", project_file("tests/depth/hills.tif"));
  box.write(
      "run.gpx",
      R"(<gpx><rte><rtept lat="60.004" lon="7.01"/><rtept lat="60.01" lon="7.03"/></rte></gpx>)");
  box.write("examples", examples_in("docs/depth.md"));
  box.ok(R"(sed -i 's,345/24,180/2,' examples; bash examples
            awk '/^```/ { on = /toml/; blocks += on; next } on { print > blocks ".toml" }' $ROOT/docs/depth.md)");
  for (const char* const name : {"1.toml", "2.toml", "3.toml", "4.toml", "5.toml"})
    EXPECT_THAT(box.ok(std::string("inkfield stats 2>&1 ") + name), testing::StartsWith("seed 1"))
        << name;
}

TEST(Manual, AOneLineFieldBecomesAPrint) {
  const Sandbox box;
  const std::string configs = blocks_in("docs/fields.md", "toml");
  const std::size_t second = configs.rfind("version = 2");
  box.write("waves.toml", configs.substr(0, second));
  box.write("print.toml", configs.substr(second, configs.find("lifetime =") - second));
  box.write("examples", examples_in("docs/fields.md"));
  box.ok(R"(sed -i 's/1\.\.20/1..2/' examples; bash examples)");
  EXPECT_THAT(box.files(), testing::IsSupersetOf({"arrows.png", "output/swirls/index.html"}));
  EXPECT_THAT(box.read("print.svg"), HasSubstr(R"(width="420mm")"));
}

TEST(Manual, ThePhotoExamplesRun) {
  const Sandbox box;
  box.write("examples", examples_in("docs/photos.md"));
  box.ok(
      R"(cp $ROOT/configs/photos/face.png me.jpg; sed -i 's/1\.\.20/1..2/' examples; bash examples)");
  EXPECT_THAT(box.files(), testing::IsSupersetOf({"output/me-1.svg", "output/me/me-2.svg",
                                                  "output/portrait-1-target.png"}));
}

TEST(Manual, TheInitialsCardIsMadeStepByStep) {
  const Sandbox box;
  box.write("examples", examples_in("docs/shapes.md"));
  const Outcome outcome = box.run("bash examples");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.err, testing::Not(HasSubstr("warning")));
  EXPECT_THAT(box.read("card.svg"), testing::AllOf(HasSubstr("2 sage"), HasSubstr("12 June 2027")));
}

TEST(Manual, EveryLinkLeadsSomewhere) {
  EXPECT_EQ(Sandbox().ok(R"sh(cd $ROOT; for page in README.md docs/*.md; do
      grep -o '](\([^)]*\))' $page | tr -d ']()' | grep -v ^https: | while IFS='#' read -r file part; do
        file=$(dirname $page)/${file:-$(basename $page)}
        [ -e $file ] && { [ -z "$part" ] || sed -n 's/^#* //p' $file | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-' |
          grep -qx -e "$part"; } || echo "$page: $file#$part"
      done
    done)sh"),
            "");
}

TEST(Install, GivesAProgramAManPageAndCompletion) {
  const Sandbox box;
  box.ok("cmake --install $BIN --prefix here");
  EXPECT_THAT(box.ok("here/bin/inkfield --version"), testing::StartsWith("inkfield 0."));
  EXPECT_TRUE(exists(box.path("here/share/doc/inkfield/docs/credits.md")));
  const auto completed = [&](const std::string& words) {
    return box.ok(
        "bash -c '. here/share/bash-completion/completions/inkfield; COMP_WORDS=(inkfield " +
        words +
        "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _inkfield inkfield \"${COMP_WORDS[-1]}\" "
        "${COMP_WORDS[-2]}; echo ${COMPREPLY[*]}'");
  };
  EXPECT_EQ(completed("p"), "preview plot\n");
  EXPECT_EQ(completed("plot --f"), "--for --from --force\n");
  EXPECT_EQ(completed("new ti"), "tide\n");

  const std::string manual = box.ok("zcat here/share/man/man1/inkfield.1.gz");
  const std::string commands = completed("\"\"");
  ASSERT_GT(split(commands, " \n").size(), 10);
  for (const std::string_view word : split(commands, " \n")) {
    if (word.starts_with('-')) continue;
    const std::string command(word);
    EXPECT_THAT(manual, HasSubstr(".SS " + command));
    EXPECT_THAT(box.ok("inkfield " + command + " --help"),
                testing::ContainsRegex("Example:\n *inkfield " + command + " [^\n]*\n*$"));
  }
}

}  // namespace
}  // namespace inkfield
