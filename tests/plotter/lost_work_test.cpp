#include <gmock/gmock.h>
#include <sys/resource.h>
#include <regex>
#include "support/rig.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

std::ptrdiff_t occurrences(const std::string& text, const std::string& pattern) {
  const std::regex wanted(pattern);
  return std::distance(std::sregex_iterator(text.begin(), text.end(), wanted), {});
}

TEST(PenChange, IsSkippedOnlyForTheSamePenAndEveryOutputAgrees) {
  struct Case {
    std::string first;
    std::string second;
    std::string second_look;
    bool is_same;
  };
  for (const Case& c : std::vector<Case>{{"0.1mm black", "0.5mm red", "", false},
                                         {"2B pencil", "2H pencil", "", false},
                                         {"1 black", "1 red", "", false},
                                         {"1 mm outline", "1 mm hatch", "", false},
                                         {"2 B", "2 H", "", false},
                                         {"05 Micron", "5 Posca", "", false},
                                         {"1 light blue", "1 dark blue", "", false},
                                         {"1 black/fill", "1 red/fill", "", false},
                                         {"1 gold", "1 copper", "", false},
                                         {"1 gel 0.5", "1 gel 0.8", "", false},
                                         {"1 outline", "1 hatch", R"(stroke="red")", false},
                                         {"1 outline", "1 hatch", R"(stroke-width="0.8")", false},
                                         {"ink", "ink", "", false},
                                         {"1 outline", "01+S9 hatch", "", true},
                                         {"2B pencil", "2B pencil", "", true}}) {
    SCOPED_TRACE(c.first + ", " + c.second + " " + c.second_look);
    Rig rig("3.0.3");
    rig.write_svg("a.svg", svg_layer(c.first, "M10 10h9") + "<g " + c.second_look + ">" +
                               svg_layer(c.second, "M10 20h9") + "</g>");
    const int pens = c.is_same ? 1 : 2;
    EXPECT_EQ(occurrences(rig.run("plot a.svg", "\n\n").err, "Fit the pen"), pens);
    EXPECT_EQ(occurrences(rig.run("plot a.svg --dry-run").out, "the same pen"), 2 - pens);
    rig.box.ok("inkfield render a.svg -o a.gcode -o a.hpgl");
    EXPECT_EQ(occurrences(rig.box.read("a.gcode"), "\nM0\n"), pens - 1);
    EXPECT_EQ(occurrences(rig.box.read("a.hpgl"), "SP2"), pens - 1);
  }
}

TEST(PenChange, OutlivesTheCodesThatWeAddToALabel) {
  Rig rig("3.0.3");
  rig.write_svg("a.svg", svg_layer("2B pencil", "M10 10h9") + svg_layer("2H pencil", "M10 20h9"));
  EXPECT_THAT(rig.box.ok("inkfield render a.svg -o b.svg --set 'pen[0].speed=9' --set "
                         "'pen[1].speed=9'; inkfield plot b.svg --dry-run"),
              testing::Not(HasSubstr("the same pen")));
}

TEST(TwoPlots, OfOneFileAreRefusedAndAKilledOneLeavesNoLock) {
  Rig rig("2.8.1");
  rig.write_svg("a.svg", R"(<path d="M10 10h200v100"/>)");
  const Sandbox elsewhere;
  const std::string folder = "cd " + rig.box.path("").string() + "; ";
  std::vector<Outcome> meanwhile;
  rig.after(3, [&] {
    // As an editor saves it, and by another path.
    for (const char* const command :
         {"cp a.svg b.svg; cp a.svg c; mv c a.svg; inkfield plot ../work/a.svg --force --port none",
          "inkfield plot a.svg --resume --dry-run", "inkfield plot b.svg --port none"})
      meanwhile.push_back(elsewhere.run(folder + command));
    rig.signal(SIGKILL);
  });
  EXPECT_GT(rig.run("plot a.svg --yes").code, 128);
  ASSERT_EQ(meanwhile.size(), 3);
  EXPECT_EQ(meanwhile[0].code, 2);
  EXPECT_THAT(meanwhile[0].err, HasSubstr("another inkfield is plotting"));
  EXPECT_EQ(meanwhile[1].code, 0);
  EXPECT_THAT(meanwhile[2].err, HasSubstr("no board at none"));
  EXPECT_EQ(rig.run("plot a.svg --yes --resume").code, 0);
  rig.expect_ink(rig.strokes_in("a.svg"));
  EXPECT_THAT(rig.box.files(), testing::ElementsAre("a.svg", "b.svg", "port"));
}

TEST(FullDisk, LeavesACommandThatDrawsNothingTwice) {
  // A journal that cannot grow stays current. One that cannot be written at all is passed over.
  for (const bool can_overwrite : {true, false}) {
    Rig rig("3.0.3");
    rig.write_svg("a.svg", svg_layer("1 a", "M10 10h250v9H10") +
                               svg_layer("2 b", "M10 30h250v9H10") +
                               svg_layer("3 c", "M10 50h250"));
    rig.after(2, [&] {
      const rlimit limit{can_overwrite ? file_size(rig.box.path("a.svg.journal")) + 9 : 999,
                         RLIM_INFINITY};
      prlimit(std::stoi(rig.box.read("../pid")), RLIMIT_FSIZE, &limit, nullptr);
      rig.after(18, [&] { rig.board.ebb.button_latch = true; });
    });
    const Outcome stopped = rig.run("plot a.svg --yes");
    ASSERT_EQ(stopped.code, 3) << stopped.err;
    EXPECT_EQ(occurrences(stopped.err, "--resume"), can_overwrite ? 1 : 0);
    const std::size_t start = stopped.err.find("inkfield plot");
    const std::string still_full = can_overwrite ? "" : "ulimit -f 1; ";
    const Outcome resumed = rig.shell(
        still_full + stopped.err.substr(start, stopped.err.size() - start - 1) + " --yes -q");
    EXPECT_EQ(occurrences(resumed.err, "inkfield plot"), 0) << resumed.err;
    EXPECT_EQ(resumed.code, 0) << resumed.err;
    rig.expect_ink(rig.strokes_in("a.svg"));
    EXPECT_NEAR(rig.record().ink_mm, total_length(rig.strokes_in("a.svg")), 1);
  }
}

}  // namespace

}  // namespace inkfield
