// The test sheets, plotted on virtual machines and read as their words say.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "support/grbl_rig.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

constexpr auto two_pens = "[[pen]]\nname = 'navy'\n[[pen]]\nname = 'red'\n";

/// What a scale reads: 0.05 mm for each tick from the middle to the pair that is best in line.
/// `along` is the axis that it measures. Only the ink tells which ticks there are.
double vernier_reading(const std::vector<Polyline>& first, const std::vector<Polyline>& tested,
                       Point along) {
  std::vector<Point> ticks;
  for (const Polyline& line : tested) {
    if (std::abs(dot(line.back() - line.front(), along)) < 0.1) ticks.push_back(line.front());
  }
  std::ranges::sort(ticks, {}, [&](Point p) { return dot(p, along); });
  EXPECT_EQ(ticks.size(), 41);
  const auto miss = [&](Point tick) {
    double least = infinity;
    for (const Polyline& line : first) {
      if (std::abs(cross(line.front() - tick, along)) < 1.1 && length(line) > 2.9)
        least = std::min(least, std::abs(dot(line.front() - tick, along)));
    }
    return least;
  };
  return 0.05 * static_cast<double>(std::ranges::min_element(ticks, {}, miss) - ticks.begin() - 20);
}

/// Plots each pen, and reads the sheet. The second pen's tip is `shift` from where the first's was.
Point registration_reading(const std::function<std::vector<Polyline>(const char*)>& plot_pen,
                           Point shift) {
  const std::vector<Polyline> first = plot_pen("navy");
  std::vector<Polyline> tested = plot_pen("red");
  for (Polyline& line : tested) {
    for (Point& p : line) p += shift;
  }
  return {vernier_reading(first, tested, {1, 0}), vernier_reading(first, tested, {0, 1})};
}

TEST(Calibrate, AShiftedPenReadsAsItsShiftAndAsZeroOnceThatIsSubtracted) {
  for (const Point shift : {Point{0.35, -0.8}, Point{-0.95, 0.05}}) {
    GrblRig grbl("idraw-a4");
    Rig axidraw("2.8.1");
    grbl.describe(two_pens);
    axidraw.box.write("shop.toml", two_pens);
    const auto on_grbl = [&](const char* pen) {
      grbl.mechanism().ink.clear();
      EXPECT_EQ(grbl.run(fmt::format("plot r.svg --yes --pen {}", pen)).code, 0);
      return grbl.seen();
    };
    const auto on_axidraw = [&](const char* pen) {
      axidraw.record().ink.clear();
      EXPECT_EQ(axidraw.run(fmt::format("plot r.svg --yes --pen {}", pen)).code, 0);
      return axidraw.record().ink;
    };
    const std::string command = "inkfield calibrate registration shop.toml -o r.svg";
    grbl.box.ok(command);
    axidraw.box.ok(command);
    EXPECT_LT(distance(registration_reading(on_grbl, shift), shift), 0.001);
    EXPECT_LT(distance(registration_reading(on_axidraw, shift), shift), 0.001);
    grbl.box.ok(fmt::format("{} --set 'pen.red.offset=[{},{}]'", command, -shift.x, -shift.y));
    EXPECT_EQ(registration_reading(on_grbl, shift), Point{});
  }
}

TEST(Calibrate, ThePenSheetRunsThroughItsSpeedsAndHeightsWithOnePrompt) {
  GrblRig grbl("idraw-a4");
  grbl.box.ok("inkfield calibrate pen shop.toml -o p.svg");
  const Outcome outcome = grbl.run("plot p.svg", "\n");
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  const std::vector<double>& feeds = grbl.grbl().drawing_feeds;
  EXPECT_EQ(std::set(feeds.begin(), feeds.end()).size(), 9);
  EXPECT_LE(std::ranges::max(feeds), 8000);
  EXPECT_THAT(grbl.grbl().log, testing::IsSupersetOf({"G1 Z1.85 F5000", "G1 Z4.55 F5000"}));
  grbl.expect_parked();

  Rig axidraw("2.8.1");
  axidraw.box.ok("inkfield calibrate pen -o p.svg");
  const Outcome other = axidraw.run("plot p.svg", "\n");
  EXPECT_EQ(other.code, 0) << other.err;
  EXPECT_THAT(other.out,
              testing::AllOf(HasSubstr("1+S110 "), HasSubstr("1+H50 "), HasSubstr("1+H15 ")));
  EXPECT_NEAR(axidraw.record().top_drawing_speed, 220.9, 8);
  axidraw.expect_ink(axidraw.strokes_in("p.svg"));
  axidraw.expect_parked();
}

TEST(Calibrate, SheetsStayOnTheCanvasOrSayWhatTheyNeed) {
  const Rig rig("2.8.1");
  rig.box.write("two.toml", two_pens);
  for (const char* const sheet : {"pen", "registration"}) {
    for (const Point size : {Point{140, 90}, Point{140, 200}, Point{420, 297}}) {
      const std::string command = fmt::format(
          "inkfield calibrate {} two.toml -o a.svg --set page.margin=5 --set 'page.size=[{},{}]'",
          sheet, size.x, size.y);
      rig.box.ok(command);
      EXPECT_TRUE(
          (Box{{4.99, 4.99}, size - Point{4.99, 4.99}}).encloses(bounds(rig.strokes_in("a.svg"))))
          << command;
    }
  }
  for (const auto& [arguments, words] :
       {std::pair{"pen --set page.size=a6", "needs a canvas of 130 by 80"},
        {"pens", "did you mean \"pen\""},
        {"pen two.toml --pen rad", "did you mean \"red\""},
        {"registration $ROOT/configs/magnets.toml --set 'pen=[{name=\"a\"}]'", "only one"}}) {
    const Outcome outcome = rig.box.run(fmt::format("inkfield calibrate {}", arguments));
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(words));
  }
}

}  // namespace
}  // namespace inkfield
