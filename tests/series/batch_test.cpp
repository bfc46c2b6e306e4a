#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "series/batch_box.h"
#include "series/seeds.h"
#include "support/sandbox.h"

namespace inkfield {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(Seeds, KeepTheirEndsAndTheirOrder) {
  const Sandbox box;
  box.write("picks.txt",
            "\xef\xbb\xbf"
            "97 # the best\r\n\r\n3, 010\r\n8..9");
  EXPECT_THAT(parse_seeds("5..3, 41,@" + box.path("picks.txt").string() + ",9223372036854775807",
                          "--seeds"),
              ElementsAre(5, 4, 3, 41, 97, 3, 10, 8, 9, INT64_MAX));
  for (const char* const bad : {"", "1-5", "1...5", "-1", "1..", "1.5", "0..9223372036854775807"})
    EXPECT_THROW((void)parse_seeds(bad, "--seeds"), InputError) << bad;
}

TEST(Sweeps, AreListsOrEvenRanges) {
  EXPECT_THAT(parse_sweep("a=-0.3..0.3/4", "--sweep").values,
              ElementsAre("-0.3", "-0.1", "0.1", "0.3"));
  EXPECT_THAT(parse_sweep(R"(a=[1, 2], {b = "]", c = 1},"x,y",it's,z)", "--sweep").values,
              ElementsAre("[1, 2]", R"({b = "]", c = 1})", R"("x,y")", "it's", "z"));
  for (const char* const bad : {"a", "a=", "a=1,,2", "a=1..2", "a=1..2/1", "seed=1,2"})
    EXPECT_THROW((void)parse_sweep(bad, "--sweep"), InputError) << bad;
}

TEST(Batch, WritesWhatRenderWouldAndListsItsReport) {
  const BatchBox box;
  EXPECT_EQ(box.batch("--seeds 7,2,7 --sweep magnets.angle=60..90/2 --format svg,PDF"), 4);
  auto report = nlohmann::json::parse(
      box.ok("inkfield render a.toml --seed 7 --set magnets.angle=90 -o one.svg --json"));
  EXPECT_EQ(box.read("output/a/a-7_angle-90.svg"), box.read("one.svg"));
  EXPECT_TRUE(exists(box.path("output/a/a-2_angle-60.pdf")));
  const auto rows = box.manifest("output/a");
  ASSERT_EQ(rows.size(), 4);
  EXPECT_EQ(rows[1]["magnets.angle"], "90");
  EXPECT_EQ(rows[1]["fingerprint"], report["fingerprint"]);
  for (const char* const field : {"seed", "strokes", "points", "pen_down_mm", "pen_up_mm",
                                  "coverage", "peak_coats", "plot_seconds"})
    EXPECT_EQ(std::stod(rows[1][field].get<std::string>()), report[field].get<double>()) << field;
  const double red = report["pens"][0]["coverage"];
  const double blue = report["pens"][1]["coverage"];
  EXPECT_NEAR(std::stod(rows[1]["balance"].get<std::string>()), blue / red, 0.001);
}

TEST(Batch, PagesItsContactSheet) {
  const BatchBox box;
  EXPECT_EQ(box.batch("--seeds 101..113 --format svg --set title=Marée"), 13);
  EXPECT_THAT(box.ok("pdftotext -f 2 output/a/sheet.pdf -"),
              testing::AllOf(HasSubstr("Marée"), HasSubstr("page 2 of 2"), HasSubstr("seed 113"),
                             Not(HasSubstr("seed 112"))));
  box.ok("pdfimages -j output/a/sheet.pdf got && cmp got-012.jpg output/a/thumbnails/a-113.jpg");
}

TEST(Batch, DoesOnlyWhatIsMissingOrStale) {
  const BatchBox box;
  EXPECT_EQ(box.batch("--seeds 1..4 -o d"), 4);
  const std::string sums = "find d -type f | sort | xargs md5sum";
  const std::string first = box.ok(sums);
  box.ok("echo '# a remark' >>a.toml");
  EXPECT_EQ(box.batch("--seeds 1..4 -o d"), 0);
  box.ok("rm d/a-1.png; truncate -s 100 d/a-2.svg; echo '{' >d/records/a-3.json");
  EXPECT_EQ(box.batch("--seeds 1..4 -o d"), 3);
  EXPECT_EQ(box.ok("cat d/outdated/a-2-altered.svg | wc -c; rm -r d/outdated"), "100\n");
  EXPECT_EQ(box.ok(sums), first);
  EXPECT_EQ(box.batch("--seeds 1..2 -o d --dpi 30"), 2);
  EXPECT_EQ(box.batch("--seeds 1..2 -o d --format svg"), 0);

  box.ok("echo 'max_speed = 9' >>a.toml; touch d/a-1.pdf");
  EXPECT_THAT(box.run("inkfield batch a.toml --seeds 1..3 -o d --format svg").err,
              HasSubstr("1 drawing from another config, sweep or edition, such as a-4"));
  EXPECT_EQ(box.ok("cd d; echo a-*"), "a-1.pdf a-1.svg a-2.svg a-3.svg a-4.png a-4.svg\n");
  EXPECT_EQ(box.manifest("d").size(), 3);
}

TEST(Batch, LeavesOnlyWholeNewFilesWhenItIsKilled) {
  const BatchBox box;
  const std::string batch = "inkfield batch a.toml --seeds 1..40 ";
  box.ok(batch + "-o killed --set title=old && " + batch + "-o whole");
  box.ok(batch +
         "-o killed & until cmp -s killed/a-5.svg whole/a-5.svg; do :; done; kill -9 $!; wait");
  EXPECT_FALSE(exists(box.path("killed/a-40.svg")) || exists(box.path("killed/index.html")));
  box.ok(
      "cd killed; for f in $(find . -type f ! -name '*.json' ! -path './outdated/*'); do cmp $f "
      "../whole/$f || exit; "
      "done");
  EXPECT_LT(box.batch("--seeds 1..40 -o killed"), 40);
  box.ok("diff -r -x index.html -x outdated killed whole");
}

TEST(Batch, KeepsItsListsForAsLongAsTheyAreTrue) {
  const BatchBox box;
  EXPECT_EQ(box.batch("--seeds 1 -o d"), 1);
  const std::string index = box.read("d/index.html");
  const std::string dying = "(ulimit -c 0; ulimit -f 1; inkfield batch a.toml -o d --seeds 1..2";
  EXPECT_GT(box.run(dying + ")").code, 128);
  EXPECT_EQ(box.read("d/index.html"), index);
  EXPECT_EQ(box.manifest("d").size(), 1);
  EXPECT_GT(box.run(dying + " --set magnets.angle=60)").code, 128);
  EXPECT_FALSE(exists(box.path("d/index.html")));
}

TEST(Batch, CarriesOnPastAFailingSeed) {
  const BatchBox box;
  const Outcome outcome = box.run("mkdir -p d/a-2.svg; inkfield batch a.toml --seeds 1..3 -o d");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.err, HasSubstr("error: a-2: cannot write d/a-2.svg"));
  EXPECT_EQ(box.manifest("d").size(), 2);
  for (const char* const bad : {"--shard 0/2", "--format svg,tiff", "--sweep magnets.exponent=8,9",
                                "--only a-9", "--seeds 1 --edition", "--dpi 9999"}) {
    EXPECT_EQ(box.run(std::string("inkfield batch a.toml -o e --seeds 1 ") + bad).code, 2) << bad;
    EXPECT_FALSE(exists(box.path("e")));
  }
}

TEST(Batch, BlamesTheFlagThatAValueCameFrom) {
  const BatchBox box;
  const std::string batch = "inkfield batch a.toml --seeds 1 --sweep magnets.exponent=8,9";
  EXPECT_THAT(box.run(batch).err, HasSubstr("error: --sweep magnets.exponent=9: "));
  EXPECT_THAT(box.run(batch + " --set magnets.count=0").err,
              HasSubstr("error: --set magnets.count=0: "));
}

TEST(Batch, SharesItsWorkUnderGnuParallel) {
  const BatchBox box;
  box.ok(
      "PARALLEL_HOME=.. parallel -j 3 inkfield batch a.toml --seeds 1..10 -o shared "
      "--shard {}/3 ::: 1 2 3");
  EXPECT_FALSE(exists(box.path("shared/index.html")));
  EXPECT_EQ(box.batch("--seeds 1..10 -o shared"), 0);
  EXPECT_EQ(box.batch("--seeds 1..10 -o alone --shard 2/3"), 3);
  EXPECT_EQ(box.batch("--seeds 1..10 -o alone --threads 1"), 7);
  box.ok("diff -r -x index.html shared alone");
}

TEST(Edition, IsNumberedInTheOrderGivenAndThenGuarded) {
  const BatchBox box;
  EXPECT_EQ(box.batch("--seeds 41,3,97 --edition -o e"), 3);
  box.ok(
      "inkfield render a.toml --seed 3 --set caption.number=2 --set caption.edition=3 -o 3.svg "
      "&& cmp 3.svg e/a-3.svg");
  box.ok("inkfield config e/a-3.svg >r.toml && inkfield render r.toml -o r.svg && cmp r.svg 3.svg");
  EXPECT_EQ(box.manifest("e")[2]["number"], "3");
  EXPECT_EQ(box.batch("--seeds 41,3,97 --edition -o e --format svg,png,gcode"), 3);

  const std::string sums = "find e -type f | sort | xargs md5sum";
  const std::string before = box.ok(sums);
  for (const char* const change :
       {"--seeds 3,41,97 --edition", "--seeds 41,3,5 --edition", "--seeds 41,3,97", "--seeds 6",
        "--seeds 41,3,97 --edition --set title=x", "--seeds 41,3,97 --edition --dpi 50"}) {
    const Outcome outcome = box.run(std::string("inkfield batch a.toml -o e ") + change);
    EXPECT_EQ(outcome.code, 2) << change;
    EXPECT_THAT(outcome.err, HasSubstr("--force"));
  }
  EXPECT_EQ(box.ok(sums), before);
  EXPECT_EQ(box.run("rm -r e/records; inkfield batch a.toml -o e --seeds 3 --edition").code, 2);
  EXPECT_EQ(box.read("e/a-3.svg"), box.read("3.svg"));
  EXPECT_EQ(box.batch("--seeds 3 --edition -o e --force"), 1);
  EXPECT_NE(box.read("e/a-3.svg"), box.read("3.svg"));
}

TEST(Edition, PutsThePrintsThatItDropsAside) {
  const BatchBox box;
  EXPECT_EQ(box.batch("--seeds 1..5 --edition -o e"), 5);
  const std::string dropped = box.read("e/a-2.svg");
  box.write("e/a-2.png", "my edit");
  EXPECT_EQ(box.batch("--seeds 1,3,4,5 --edition -o e --force"), 4);
  EXPECT_EQ(box.ok("cd e; echo *.svg outdated/a-2*"),
            "a-1.svg a-3.svg a-4.svg a-5.svg outdated/a-2-altered.png outdated/a-2.svg\n");
  EXPECT_EQ(box.read("e/outdated/a-2.svg"), dropped);
  EXPECT_EQ(box.run("inkfield batch a.toml --seeds 1,3,4,5 --edition -o e").err,
            "0 drawn, 4 up to date\n");
}

TEST(Sweeps, RoundTheStepsOfWholeNumbersAndTheirNamesSort) {
  const BatchBox box;
  EXPECT_EQ(box.batch("--sweep simulation.steps=60..680/12 --format svg -o d"), 12);
  EXPECT_EQ(box.ok("cd d; ls *.svg | cut -c11-13 | xargs"),
            "060 116 173 229 285 342 398 455 511 567 624 680\n");
  EXPECT_THAT(box.read("d/a-1_steps-116.svg"), HasSubstr("steps = 116\n"));
  EXPECT_EQ(box.batch("--sweep magnets.count=1..3/5 --sweep magnets.angle=1..2/3 "
                      "--sweep family.red.count=9..10/3 --format svg -o e"),
            18);
  EXPECT_TRUE(exists(box.path("e/a-1_count-2_angle-1.5_count-09.svg")));
  // Scripts know the names of the sweeps that needed no rounding.
  EXPECT_EQ(box.batch("--sweep simulation.steps=50..100/2 --format svg -o f"), 2);
  EXPECT_EQ(box.ok("cd f; echo *.svg"), "a-1_steps-100.svg a-1_steps-50.svg\n");
  for (const std::string wrong : {"simulation.steps=1.5,2", "pen.red.opacity=0.6..1.2/3"})
    EXPECT_EQ(box.run("inkfield batch a.toml -o g --sweep " + wrong).code, 2) << wrong;
}

TEST(Edition, IsOfThePicturesThatWereChosen) {
  const BatchBox box;
  EXPECT_EQ(box.batch("--seeds 3 -o d"), 1);
  const std::string edition = "inkfield batch a.toml --seeds 3 --edition -o e --expect " +
                              box.manifest("d")[0]["fingerprint"].get<std::string>().substr(0, 3);
  EXPECT_THAT(box.run(edition + " --set magnets.count=2").err, HasSubstr("has the config changed"));
  EXPECT_FALSE(exists(box.path("e/a-3.svg")));
  box.ok(edition +
         " && inkfield batch e/a-3.svg --seeds 3 -o again && cmp again/a-3-3.svg d/a-3.svg");
}

TEST(Sweeps, DrawARepeatedValueEachTime) {
  const BatchBox box;
  box.ok("printf \"[[shape]]\\nname = 'guest'\\ntext = 'X'\\noutline = 'red'\\n\" >>a.toml");
  const std::string cards = "--format svg -o d --sweep shape.guest.text=";
  EXPECT_EQ(box.batch(cards + "A,B,A"), 3);
  EXPECT_EQ(box.manifest("d").size(), 3);
  EXPECT_THAT(box.run("inkfield layout d/*.svg -o s.svg").err, HasSubstr("3 drawings"));
  EXPECT_EQ(box.batch(cards + "A,B,A,A"), 1);
  EXPECT_EQ(box.batch("--edition -o e --sweep shape.guest.text=a,a_copy-2,a"), 3);
}

TEST(Sweeps, LeaveNoCardOfAValueThatWasDropped) {
  const BatchBox box;
  EXPECT_EQ(box.batch("--seeds 1,2 --format svg -o d --sweep title=ada,bjron,ada"), 6);
  EXPECT_EQ(box.batch("--format svg -o d --sweep title=ada,bjorn --only a-1_title-bjorn"), 1);
  EXPECT_FALSE(exists(box.path("d/outdated")));
  EXPECT_EQ(box.batch("--format svg -o d --sweep title=ada,bjorn"), 0);
  EXPECT_EQ(box.ok("cd d; export LC_ALL=C; ls a-1*; ls outdated/*.svg; ls a-2* | wc -l"),
            "a-1_title-ada.svg\na-1_title-bjorn.svg\n"
            "outdated/a-1_title-ada_copy-2.svg\noutdated/a-1_title-bjron.svg\n3\n");
}

TEST(Edition, IsNumberedWhateverItsCaption) {
  const BatchBox box;
  box.ok("grep -v caption a.toml >bare.toml");
  for (const auto& [config, same_as] : std::vector<std::pair<std::string, std::string>>{
           {"a.toml --set caption.text=Tide", "--set 'caption.text=Tide  2/2'"},
           {"a.toml --set 'caption.text=\"{{number}}\"'",
            "--set 'caption.text=\"{{number}}  2/2\"'"},
           {"a.toml --set 'caption.text=No. {number}'", "--set 'caption.text=No. 2'"},
           {"bare.toml", "--set 'caption.text=\"2/2\"'"},
           {"bare.toml --set page.margin=6",
            "--set page.margin=6 --set caption.height=2 --set 'caption.text=\"2/2\"'"}}) {
    SCOPED_TRACE(config);
    const std::string batch = "inkfield batch " + config + " --seeds 7,3 --edition -o e";
    EXPECT_EQ(box.run("rm -rf e; " + batch).err, "2 drawn, 0 up to date\n");
    EXPECT_EQ(box.run(batch).err, "0 drawn, 2 up to date\n");
    box.ok("inkfield render a.toml --seed 3 -o 3.png " + same_as + " && cmp 3.png e/*-3.png");
  }
  const Outcome no_room =
      box.run("inkfield batch bare.toml --seeds 1 --edition -o f --set page.margin=0");
  EXPECT_EQ(no_room.code, 2);
  EXPECT_THAT(no_room.err, HasSubstr("widen page.margin"));
  EXPECT_FALSE(exists(box.path("f")));
}

TEST(Edition, ThatWasStoredWithoutNumbersGetsThemOnlyWithForce) {
  const Sandbox box;
  box.ok("cp -r $ROOT/tests/series/stored/* .; grep -v 'caption\\|^text' tiny.toml >bare.toml");
  const std::string batch =
      "inkfield batch bare.toml --seeds 5 --edition -o unnumbered --format svg";
  const std::string print = box.read("unnumbered/bare-5.svg");
  EXPECT_THAT(box.run(batch).err, testing::AllOf(HasSubstr("add --force"), HasSubstr("0 drawn")));
  EXPECT_EQ(box.run(batch + ",gcode").code, 2);  // which would have a number beside none
  EXPECT_EQ(box.read("unnumbered/bare-5.svg"), print);
  box.ok(batch + " --force && grep -q '{number}' unnumbered/bare-5.svg");
  EXPECT_EQ(box.read("unnumbered/outdated/bare-5.svg"), print);
}

TEST(Batch, LeavesFilesAloneThatNoBatchMade) {
  const BatchBox box;
  box.write("site/index.html", "mine");
  box.write("d/a-1.png", "mine");
  EXPECT_EQ(box.run("inkfield batch a.toml --seeds 1 -o site").code, 2);
  EXPECT_EQ(box.run("inkfield batch a.toml --seeds 1..2 -o d").code, 1);
  EXPECT_EQ(box.read("site/index.html") + box.read("d/a-1.png"), "minemine");
  EXPECT_EQ(box.batch("--seeds 1..2 -o d --force --set family.red.pen=blue"), 2);
  EXPECT_EQ(box.manifest("d")[0]["balance"], "0");
  EXPECT_EQ(box.read("d/outdated/a-1-altered.png"), "mine");
}

TEST(Edition, OfVersionOneIsStillUpToDate) {
  const Sandbox box;
  box.ok("cp -r $ROOT/tests/series/stored/* .");
  EXPECT_THAT(
      box.ok("inkfield batch tiny.toml --seeds 5,2 --edition --format svg -o edition --json"),
      HasSubstr(R"("drawn":0,"up_to_date":2)"));
}

TEST(Edition, OfVersionOneGainsAFormatAndKeepsItsPrints) {
  const Sandbox box;
  box.ok("cp -r $ROOT/tests/series/stored/* .");
  const std::string print = box.read("edition/tiny-5.svg");
  EXPECT_EQ(
      box.run("inkfield batch tiny.toml --seeds 5,2 --edition -q -o edition --format svg,pdf").err,
      "");
  EXPECT_EQ(box.read("edition/tiny-5.svg"), print);
  EXPECT_TRUE(exists(box.path("edition/tiny-5.pdf")));
}

TEST(Batch, KeepsEveryEditOfAFile) {
  const BatchBox box;
  EXPECT_EQ(box.batch("--seeds 1 -o d"), 1);
  for (const char* const edit : {"first", "second", "third"}) {
    box.write("d/a-1.svg", edit);
    EXPECT_EQ(box.batch("--seeds 1 -o d"), 1);
  }
  EXPECT_EQ(box.ok("cd d/outdated; cat a-1-altered.svg a-1-altered-2.svg a-1-altered-3.svg"),
            "firstsecondthird");
}

TEST(Batch, RefusesAFolderWhereOtherSettingsAreBeingDrawn) {
  const BatchBox box;
  // The first run is held still in mid-batch, and then killed.
  EXPECT_EQ(box.ok(R"(
    batch='inkfield batch a.toml -q -o d --format svg'
    $batch --seeds 1..5000 & until [ -e d/a-1.svg ]; do sleep 0.01; done; kill -STOP $!
    $batch --seeds 1..2 --set magnets.angle=60 2>&1 | grep -c 'other settings'
    $batch --seeds 9001..9004 --shard 1/2; echo $?
    kill -9 $!; wait
    $batch --seeds 1..2 --set magnets.angle=60; echo $?)"),
            "1\n0\n0\n");
}

TEST(Batch, KeepsUsersTextAsTextAndItsFilesInTheFolder) {
  const BatchBox box;
  const std::string text = R"(</script>"&=1+1,../x)";
  box.ok("sed -i \"s|^name = 'red'|name = '</script>\\\"\\&=1+1,../x'|\" a.toml");
  EXPECT_EQ(box.batch("--seeds 1 -o in/d --format svg,gcode --set caption.height=2 --sweep "
                      R"('title="</script>\"&=1+1,../x",=cmd(),../../up,..\..\up')"),
            4);
  const auto rows = box.manifest("in/d");
  EXPECT_EQ(rows[1]["title"], "'=cmd()");
  for (const std::string& file : box.files()) {
    EXPECT_TRUE(file == "a.toml" || file.starts_with("in/d/")) << file;
    EXPECT_THAT(file, Not(HasSubstr("..")));
  }
  const std::string name = "in/d/" + rows[0]["name"].get<std::string>();
  EXPECT_EQ(box.ok("python3 -c 'import sys, xml.dom.minidom as x; print(x.parse(sys.argv[1])"
                   ".getElementsByTagName(\"g\")[0].getAttribute(\"inkscape:label\"))' " +
                   name + ".svg"),
            "1 " + text + "\n");
  EXPECT_THAT(box.read(name + ".gcode"), testing::StartsWith("(title: " + text + ")\n"));
  EXPECT_EQ(box.ok("grep -o '</script' in/d/index.html | wc -l"), "2\n");
}

}  // namespace
}  // namespace inkfield
