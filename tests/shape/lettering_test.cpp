// Single-stroke lettering, drawn logos and inward hatching, judged by the files that they give.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "compose/read_svg.h"
#include "geometry/hatch.h"
#include "geometry/shapes.h"
#include "support/sandbox.h"
#include "support/svg_text.h"
#include "text/lettering.h"
#include "text/stroke_faces.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

struct LetterBox : Sandbox {
  /// On 200 by 100 mm, with the pen "a".
  [[nodiscard]] Drawing draw(const std::string& config) const {
    write("a.toml", "version = 2\npage = { size = [200, 100], margin = 0 }\n" + config);
    ok("inkfield render a.toml -o a.svg");
    return read_svg(read("a.svg"), "a.svg").drawing;
  }

  [[nodiscard]] std::vector<Polyline> strokes_of(const std::string& keys) const {
    return draw("[[pen]]\nname = 'a'\n[[shape]]\nname = 't'\noutline = 'a'\n" + keys)
        .layers.at(0)
        .strokes;
  }
};

double gap_between(const std::vector<Polyline>& some, const std::vector<Polyline>& others) {
  double least = infinity;
  for (const Polyline& line : others) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      for (const Polyline& own : some) {
        for (const Point p : own)
          least = std::min(least, distance(p, nearest_on({line[i - 1], line[i]}, p)));
      }
    }
  }
  return least;
}

TEST(Lettering, EveryBuiltInFaceHasEuropesNames) {
  for (const BuiltInFace& face : built_in_faces()) {
    EXPECT_EQ(undrawable_in("Łucja Søren Þóra Çağrı Ştefan Dvořák Weiß Ægir Nguyễn O’Brien Ελένης "
                            "Юлія Щербак Ђорђе",
                            *stroke_face_named(face.name)),
              std::nullopt)
        << face.name;
  }
}

TEST(Lettering, AJoinedScriptLiftsOnlyForDotsAndBetweenWords) {
  const LetterBox box;
  const std::string script = "font = 'Hershey Script'\nfont_size = 12\n";
  EXPECT_EQ(box.strokes_of(script + "text = 'happy people'").size(), 2);
  EXPECT_EQ(box.strokes_of(script + "text = 'minimum'").size(), 3);
}

TEST(Lettering, AFontSizeKeepsLettersAndBaselineAndShrinksOnlyWhatIsTooLong) {
  const LetterBox box;
  const std::string keys =
      "font = 'Hershey Sans'\nfont_size = 16\nwidth = 80\ncenter = [0, 10]\ntext = ";
  const Box tall = bounds(box.strokes_of(keys + "'HAL'"));
  const Box low = bounds(box.strokes_of(keys + "'xxx'"));
  const Box wide = bounds(box.strokes_of(keys + "'HAL HAL HAL HAL HAL'"));
  for (const Box& own : {tall, low, wide}) EXPECT_NEAR(own.high.y, 60, 0.01);
  // Hershey's capitals are 21 of 30 units high, and his small letters 14.
  EXPECT_NEAR(tall.size().y, 11.2, 0.01);
  EXPECT_NEAR(low.size().y, 16.0 * 14 / 30, 0.01);
  EXPECT_NEAR(wide.size().x, 80, 0.01);
}

TEST(Lettering, ASingleLineFontsStrokesStayOpenAndAnOutlineFontsClosed) {
  const LetterBox box;
  box.write("stick.ttf", project_file("tests/shape/stick.ttf"));
  const std::vector<Polyline> open =
      box.strokes_of("text = 'LIV'\nfont = 'stick.ttf'\nheight = 40");
  ASSERT_EQ(open.size(), 3);
  EXPECT_NEAR(length(open[0]) + length(open[1]) + length(open[2]), 182.5, 0.1);
  for (const Polyline& ring : box.strokes_of("text = 'LIV'\nheight = 40"))
    EXPECT_LT(distance(ring.front(), ring.back()), 0.01);
}

TEST(Lettering, AnSvgFontServesShapesAndCaptionsAndTheRecipeNeedsItNoMore) {
  const LetterBox box;
  box.write("mine.svg", svg_of("<font horiz-adv-x='600'><font-face units-per-em='1000'/><glyph "
                               "unicode='L' d='M0 700V0H400'/></font>"));
  const std::vector<Polyline> strokes =
      box.strokes_of("text = 'LL'\nfont = 'mine.svg'\nfont_size = 10");
  ASSERT_EQ(strokes.size(), 2);
  EXPECT_NEAR(length(strokes[0]), 11, 0.01);
  EXPECT_NEAR(bounds(strokes).size().x, 10, 0.01);
  box.ok(
      R"(inkfield render a.toml --set page.margin=12 --set caption.text=L --set caption.font=mine.svg -o b.svg
            rm mine.svg; inkfield config b.svg >b.toml; inkfield render b.toml -o c.svg; cmp b.svg c.svg)");
  EXPECT_THAT(box.read("b.svg"), testing::Not(HasSubstr("mine")));
}

TEST(Lettering, TrailsKeepClearOfIt) {
  const Drawing drawing = LetterBox().draw(R"(
    pen = [{ name = "a" }, { name = "b" }]
    shape = [{ name = "t", text = "Dear Zoë,\ncome", font = "EMS Allure", font_size = 20, outline = "a" }]
    simulation.steps = 100
    field.direction = "0.4"
    family = [{ name = "b", count = 200 }])");
  const double gap = gap_between(drawing.layers.at(0).strokes, drawing.layers.at(1).strokes);
  EXPECT_GT(gap, 1.25);  // with half of each nib
  EXPECT_LT(gap, 1.7);
}

const std::string two_parts = svg_of(
    "<rect id='left' x='10' y='10' width='40' height='40' fill='#d00'/>"
    "<rect id='right' x='30' y='20' width='60' height='20' fill='#00d'/>");

TEST(DrawnLogo, HasItsColoursInTheNearestPensAndHidesWhatLiesUnder) {
  const LetterBox box;
  box.write("logo.svg", two_parts);
  const Drawing drawing = box.draw(R"(
    pen = [{ name = "navy", color = "#223377" }, { name = "red", color = "#cc3322" }]
    shape = [{ name = "logo", svg = "logo.svg", draw = true, width = 160 }])");
  const Box blue = bounds(drawing.layers.at(0).strokes);
  const Box red = bounds(drawing.layers.at(1).strokes);
  EXPECT_LT(distance(blue.low, {60, 30}) + distance(blue.high, {180, 70}), 0.05);
  EXPECT_LT(distance(red.low, {20, 10}) + distance(red.high, {100, 90}), 0.05);
  for (const Polyline& stroke : drawing.layers[1].strokes) {
    for (std::size_t i = 1; i < stroke.size(); ++i)
      ASSERT_FALSE(blue.grown(-0.05).contains(mix(stroke[i - 1], stroke[i], 0.5)));
  }
  box.ok(
      "rm logo.svg; inkfield config a.svg >b.toml; inkfield render b.toml -o b.svg; cmp a.svg "
      "b.svg");
}

TEST(DrawnLogo, ABackdropInThePapersColourTakesNoRoom) {
  const LetterBox box;
  box.write("logo.svg", svg_of("<rect width='100' height='100' fill='#fed'/><rect x='10' y='10' "
                               "width='20' height='10'/>"));
  box.write("a.toml",
            "version = 2\npage = { size = [200, 100], color = '#ffeedd' }\nshape = [{ name = 'l', "
            "svg = 'logo.svg', draw = true, width = 80 }]");
  const Box ink = bounds(read_svg(box.ok("inkfield render a.toml -qo a.svg; cat a.svg"), "")
                             .drawing.layers.at(0)
                             .strokes);
  EXPECT_LT(distance(ink.low, {60, 30}) + distance(ink.high, {140, 70}), 0.05);
}

TEST(DrawnLogo, PartsOfOneFileStayInRegister) {
  const LetterBox box;
  box.write("logo.svg", two_parts);
  const Drawing drawing = box.draw(R"(
    pen = [{ name = "a" }, { name = "b" }]
    shape = [{ name = "l", svg = "logo.svg", id = "left", width = 160, outline = "a" },
             { name = "r", svg = "logo.svg", id = "right", width = 160, outline = "b" }])");
  EXPECT_LT(distance(bounds(drawing.layers.at(0).strokes).low, {20, 10}), 0.01);
  EXPECT_LT(distance(bounds(drawing.layers.at(1).strokes).low, {60, 30}), 0.01);
}

TEST(InwardHatching, OfADiscIsEvenlySpacedCircles) {
  const Rings disc = filled({arc({{}, 20.5}, 0, 360, 0.002)}, FillRule::nonzero);
  const std::vector<Polyline> rings = inward_hatching(disc, 2, 2, false);
  ASSERT_EQ(rings.size(), 10);
  for (std::size_t i = 0; i < rings.size(); ++i) {
    for (const Point p : rings[i])
      ASSERT_NEAR(length(p), 18.5 - 2.0 * static_cast<double>(i), 0.05);
  }
  EXPECT_EQ(inward_hatching(disc, 2, 2, true).size(), 1);
}

}  // namespace

}  // namespace inkfield
