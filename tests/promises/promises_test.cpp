// The README's "What you can rely on".

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sstream>
#include "formats/svg_reader/read_svg.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

/// Each sentence of the section, by how it starts, and the tests that fail without it.
const std::vector<std::pair<std::string, std::vector<std::string>>> promises{
    {"Every stroke is cut", {"Promises.EveryStrokeEndsOnTheCanvasAndNothingIsHidden"}},
    {"Nothing is hidden", {"Promises.EveryStrokeEndsOnTheCanvasAndNothingIsHidden"}},
    {"No spot", {"MaxCoats.HoldsInEveryBuiltInConfig", "MaxCoats.TamesASpiralAndLeavesItsLooks"}},
    {"The pen travels", {"Benchmarks.NeedAQuarterLessTravelThanVpypeLeaves"}},
    {"On four benchmark",
     {"Promises.PlotsTakeTheStatedShareOfTheOfficialDriversTime",
      "Plot/OnFirmware.DrawsAPictureInTheTimeThatItSays"}},
    {"With `paths.bridge`", {"Bridge.TakesTheStatedShareOfTheOfficialDriversTime"}},
    {"A plot resumes", {"Plot/Resuming.DrawsAllTheInkAndLittleTwice"}},
    {"A config and a seed",
     {"Recipes/Frozen.IsTheSamePictureOnAnyTargetAndThreads",
      "Release.BuiltInConfigsKeepTheirPicturesAndInkedArea"}},
    {"Each SVG", {"Commands.AnSvgGivesBackTheRecipeThatDrawsItAgain"}},
    {"[A photo]", {"Privacy.APhotoThatIsPartlyHiddenLeavesOnlyItsHash"}},
    {"A mistake",
     {"ConfigErrors.GiveFileLineKeyAndFix", "ConfigErrors.NothingWrongPassesSilently"}}};

bool is_a_test(const std::string& name) {
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  for (int i = 0; i < all.total_test_suite_count(); ++i) {
    const testing::TestSuite& suite = *all.GetTestSuite(i);
    for (int k = 0; k < suite.total_test_count(); ++k) {
      if ((std::string(suite.name()) + "." + suite.GetTestInfo(k)->name()).starts_with(name))
        return true;
    }
  }
  return false;
}

TEST(Promises, EachSentenceHasATest) {
  const std::string sentences =
      Sandbox().ok(R"(sed -n '/^## What you can rely on/,/^## M/p' $ROOT/README.md | grep -v '^#' |
      tr '\n' ' ' | sed -E 's/^ *- //; s/\. +(- )?([[A-Z])/.\n\2/g')");
  std::istringstream lines(sentences);
  std::size_t count = 0;
  for (std::string line; std::getline(lines, line); ++count) {
    ASSERT_LT(count, promises.size()) << line;
    EXPECT_THAT(line, testing::StartsWith(promises[count].first));
    for (const std::string& test : promises[count].second) EXPECT_TRUE(is_a_test(test)) << test;
  }
  EXPECT_EQ(count, promises.size());
}

TEST(Promises, EveryStrokeEndsOnTheCanvasAndNothingIsHidden) {
  const Sandbox box;
  box.write("a.toml",
            "page.margin = 30\nwind.acceleration = [0.01, 0.003]\n[[family]]\nname = 'a'\ncount = "
            "200\nspeed = 1");
  for (const bool round : {false, true}) {
    box.ok(std::string("inkfield render a.toml -o a.svg --set page.shape=") +
           (round ? "circle" : "rect"));
    EXPECT_THAT(box.read("a.svg"),
                testing::Not(testing::ContainsRegex("clip-path|<clipPath|mask=|<mask")));
    int on_the_edge = 0;
    const Drawing drawing = read_svg(box.read("a.svg"), "a").drawing;
    for (const Polyline& stroke : drawing.layers[0].strokes) {
      for (const Point p : stroke) {
        const Point offset = p - Point{148.5, 105};
        const double beyond = round ? length(offset) - 75
                                    : std::max(std::abs(offset.x) - 118.5, std::abs(offset.y) - 75);
        ASSERT_LT(beyond, 0.002);
        on_the_edge += beyond > -0.002 ? 1 : 0;
      }
    }
    EXPECT_GT(on_the_edge, 150);
  }
}

// The official driver's seconds are those of docs/performance.md.
TEST(Promises, PlotsTakeTheStatedShareOfTheOfficialDriversTime) {
  const Sandbox box;
  box.ok(R"(python3 "$ROOT/tests/bench/make-drawings" .)");
  std::vector<double> shares;
  for (const auto& [name, official] :
       {std::pair{"trails", 2760}, {"dashes", 11'789}, {"curls", 2131}, {"segments", 500}}) {
    const auto report = nlohmann::json::parse(
        box.ok(std::string("inkfield optimize --json -o a.svg ") + name + ".svg"));
    shares.push_back(report["plot_seconds"].get<double>() / official);
  }
  EXPECT_LT(std::ranges::min(shares), 0.775);
  EXPECT_LT(std::ranges::max(shares), 0.975);
}

}  // namespace

}  // namespace inkfield
