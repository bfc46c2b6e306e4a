#include <gmock/gmock.h>

#include "core/text.h"
#include "geometry/svg_syntax.h"
#include "migrations/journal_1/first_numbers.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

std::vector<Polyline> lines_of_path(std::string_view data, bool is_sound = true) {
  Tracer tracer({}, no_progress);
  EXPECT_EQ(trace_path_data(data, tracer), is_sound) << data;
  return tracer.lines;
}

TEST(SvgSyntax, ShorthandsGiveWhatTheirLongFormsDo) {
  for (const auto& [brief, full] :
       {std::pair{"m1,1 2 0-.5.5h1v-2z", "M1 1 L3 1 L2.5 1.5 L3.5 1.5 L3.5 -0.5 Z"},
        {"M0 0c0 4 4 4 4 0s4-4 4 0", "M0 0 C0 4 4 4 4 0 C4 -4 8 -4 8 0"},
        {"M0 0q2 4 4 0t4 0", "M0 0 Q2 4 4 0 Q6 -4 8 0"},
        {"M0 0L4 0S8 4 8 0", "M0 0 L4 0 C4 0 8 4 8 0"},
        {"M0 0a2 2 0 104 0", "M0 0 A2 2 0 1 0 4 0"},
        {"M1 1h2zl+1e1 0", "M1 1 L3 1 Z L11 1"}})
    EXPECT_EQ(lines_of_path(brief), lines_of_path(full)) << brief;
}

TEST(SvgSyntax, AnArcTooSmallForItsEndsGrowsToAHalfCircle) {
  const Polyline arc = lines_of_path("M0 0A1 1 30 0 1 20 0").at(0);
  for (const Point p : arc) EXPECT_NEAR(distance(p, {10, 0}), 10, 1e-6);
  EXPECT_NEAR(bounds(arc).low.y, -10, 0.01);
}

TEST(SvgSyntax, APathIsDrawnUpToItsFault) {
  for (const char* const data : {"M0 0H5L9", "M0 0H5X", "M0 0H5A1 1 0 2 0 3 3", "M0 0H5Lnan 3"})
    EXPECT_EQ(lines_of_path(data, false), lines_of_path("M0 0H5"));
}

TEST(SvgSyntax, TransformsApplyFromTheRight) {
  const auto moved = [](std::string_view text) {
    return parse_transform(text).value_or(scaling(0))({1, 0});
  };
  EXPECT_LT(distance(moved("translate(10-5), scale(2) rotate(90deg)"), {10, -3}), 1e-12);
  EXPECT_LT(distance(moved("rotate(180 2 0)skewY(45)"), {3, -1}), 1e-12);
  for (const char* const text : {"rotate(1 2)", "scale()", "shift(1)", "scale(2", "scale(2) x"})
    EXPECT_FALSE(parse_transform(text)) << text;
}

TEST(SvgSyntax, TheFirstReleaseRoundedLongNumbersTwice) {
  EXPECT_EQ(as_first_read("M1.5-2e3 .25", false), "M1.5-2e3 .25");
  EXPECT_NE(number_in<double>("780.57710105581731"), 78057710105581731.0 / 1e14);
  EXPECT_EQ(number_in<double>(as_first_read("780.57710105581731", false)),
            78057710105581731.0 / 1e14);
}

}  // namespace

}  // namespace inkfield
