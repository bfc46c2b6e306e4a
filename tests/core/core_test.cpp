#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "core/color.h"
#include "core/maths.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "core/units.h"

namespace inkfield {
namespace {

TEST(Maths, AgreesWithTheCLibrary) {
  for (int i = -200; i <= 200; ++i) {
    const double degrees = i * 3.7;
    const auto [sine, cosine] = portable::sine_cosine(degrees);
    EXPECT_NEAR(sine, std::sin(degrees * std::numbers::pi / 180), 1e-14);
    EXPECT_NEAR(cosine, std::cos(degrees * std::numbers::pi / 180), 1e-14);
    EXPECT_NEAR(portable::pow(1.01, degrees) / std::pow(1.01, degrees), 1, 1e-14);
  }
}

TEST(Maths, RightAnglesAreExact) {
  EXPECT_EQ(portable::sine_cosine(90).cosine, 0);
  EXPECT_EQ(portable::sine_cosine(-90).sine, -1);
  EXPECT_EQ(portable::sine_cosine(540).sine, 0);
}

TEST(Units, LengthsBecomeMillimetres) {
  for (const char* inch : {"1in", "25.4mm", "2.54 cm", " 72PT ", "96px", "6pc", "0.0254m"}) {
    EXPECT_NEAR(parse_length(inch).value_or(0), 25.4, 1e-12) << inch;
  }
  for (const char* bad : {"", "12", "mm", "1,5mm", "3 furlongs"})
    EXPECT_FALSE(parse_length(bad)) << bad;
}

TEST(Colors, TakeHexAndCssNames) {
  EXPECT_EQ(parse_color("#ABC"), Color{0xaabbcc});
  EXPECT_EQ(parse_color("#1b2a49"), Color{0x1b2a49});
  EXPECT_EQ(parse_color("RebeccaPurple"), Color{0x663399});
  for (const char* bad : {"", "#", "#12", "#12345g", "#-12345", "1b2a49", "nevy"})
    EXPECT_FALSE(parse_color(bad)) << bad;
}

TEST(Text, SuggestsOnlyWhatIsClose) {
  const std::vector<std::string> known{"speed", "angle", "count"};
  EXPECT_EQ(closest("sped", known), "speed");
  EXPECT_EQ(closest("Angel", known), "angle");
  EXPECT_EQ(suggestion("radius", known), "choose from: speed, angle, count");
}

}  // namespace
}  // namespace inkfield
