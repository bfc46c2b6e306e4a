// The README's "What you can rely on".

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <regex>
#include "compose/read_svg.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

/// The numbers that the README gives in the gaps of a sentence, which are written "#".
std::vector<double> promised(const std::string& sentence) {
  const std::regex pattern(
      std::regex_replace(std::regex_replace(sentence, std::regex(" "), R"(\s+)"), std::regex("#"),
                         R"((\d+\.?\d*\d|\d))"));
  const std::string readme = project_file("README.md");
  std::smatch match;
  EXPECT_TRUE(std::regex_search(readme, match, pattern)) << sentence;
  std::vector<double> numbers;
  for (std::size_t i = 1; i < match.size(); ++i) numbers.push_back(std::stod(match[i]));
  return numbers;
}

TEST(Promises, NoSpotGetsMoreThanTheStatedCoats) {
  const double most = promised("gets more than # ").at(0);
  const Sandbox box;
  box.write("a.toml",
            "page = { size = [40, 40], margin = 5 }\nmagnets.angle = 80\nfamily = [{ name = 'a', "
            "count = 300 }]");
  const auto peak_of = [&](const std::string& name) {
    return nlohmann::json::parse(box.ok("inkfield stats --json " + name))["peak_coats"]
        .get<double>();
  };
  box.ok(
      "inkfield render a.toml -o a.svg; inkfield render a.toml -o free.svg --set paths.max_coats=0;"
      "sed '/<metadata>/,/<.metadata>/d' free.svg >foreign.svg; inkfield optimize foreign.svg -o "
      "b.svg");
  ASSERT_GT(peak_of("foreign.svg"), 2 * most);
  for (const char* const name : {"a.svg", "b.svg"})
    EXPECT_THAT(peak_of(name), testing::AllOf(testing::Le(most), testing::Gt(most / 2))) << name;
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
  const std::vector<double> stated = promised("a plot takes # to # of the time");
  EXPECT_NEAR(std::ranges::min(shares), stated.at(0), 0.0051);
  EXPECT_NEAR(std::ranges::max(shares), stated.at(1), 0.0051);
}

}  // namespace

}  // namespace inkfield
