// Each kind of SVG that is easy to misread, in two forms: a file in svgs/, and one written here.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <numbers>

#include "compose/read_svg.h"
#include "support/bitmap.h"
#include "support/rig.h"
#include "support/scenes.h"
#include "support/svg_text.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

std::string svg_named(const std::string& name) {
  return project_file("tests/cli/svgs/" + name + ".svg");
}

/// A page of 100 mm on which shapes are thin black lines, unless they say otherwise.
std::string line_art(const std::string& body, const std::string& attributes = square_svg_page) {
  return svg_of(body, attributes + R"( fill="none" stroke="black" stroke-width=".3")");
}

struct RightResult {
  std::size_t strokes = 1;
  double mm = 0;
  Box bounds;
  std::string flags{};
  std::string warning{};  // a part of one
  Point page{100, 100};
  std::vector<std::pair<std::string, double>> pens{};  // names and mm; if empty, one black pen
  int warnings = warning.empty() ? 0 : 1;
};

void expect_pens(const nlohmann::json& pens, RightResult right) {
  if (right.pens.empty()) right.pens = {{"black", right.mm}};
  ASSERT_EQ(pens.size(), right.pens.size());
  for (std::size_t i = 0; i < pens.size(); ++i) {
    EXPECT_EQ(pens[i]["name"], right.pens[i].first);
    EXPECT_NEAR(pens[i]["pen_down_mm"].get<double>(), right.pens[i].second, 0.06);
  }
}

/// Returns the strokes of the file that `render` writes.
std::vector<Polyline> expect_result(const std::string& svg, const RightResult& right) {
  SCOPED_TRACE(svg.substr(0, 600));
  const Sandbox box;
  box.write("in.svg", svg);
  const Outcome outcome = box.run("inkfield render in.svg -o out.svg --json " + right.flags);
  EXPECT_THAT(outcome.err, HasSubstr(right.warning));
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), right.warnings) << outcome.err;
  expect_pens(nlohmann::json::parse(outcome.out)["pens"], right);
  const Drawing written = read_svg(box.read("out.svg"), "out.svg").drawing;
  std::vector<Polyline> strokes;
  for (const Layer& layer : written.layers) append(strokes, layer.strokes);
  EXPECT_EQ(strokes.size(), right.strokes);
  EXPECT_NEAR(total_length(strokes), right.mm, 0.06);
  EXPECT_LT(distance(bounds(strokes).low, right.bounds.low), 0.03) << bounds(strokes).low;
  EXPECT_LT(distance(bounds(strokes).high, right.bounds.high), 0.03) << bounds(strokes).high;
  EXPECT_LT(distance(written.page.size, right.page), 0.02) << written.page.size;
  return strokes;
}

TEST(SvgKinds, LayersWhoseLabelsStartAlikeGetAPenChange) {
  for (const std::string& svg :
       {svg_named("pen-change"),
        line_art(svg_layer("2B pencil", "M10 10H90") + svg_layer("2H pencil", "M10 20H90"))}) {
    Rig rig("2.8.1");
    rig.box.write("a.svg", svg);
    EXPECT_THAT(rig.run("plot a.svg", "\n\n").err,
                testing::ContainsRegex("Fit the pen.*Fit the pen"));
    rig.expect_ink({{{10, 10}, {90, 10}}, {{10, 20}, {90, 20}}});
  }
}

TEST(SvgKinds, ClipsCut) {
  expect_result(svg_named("clip"), {2, 100, {{30, 20}, {70, 80}}});
  expect_result(line_art(R"svg(
    <clipPath id="half" clipPathUnits="objectBoundingBox"><rect width=".5" height="1"/></clipPath>
    <clipPath id="top"><rect width="100" height="30" transform="translate(0 10)"/></clipPath>
    <g clip-path="url(#top)"><path clip-path="url(#half)" d="M20 20H80V60H20Z"/></g>)svg"),
                {1, 50, {{20, 20}, {50, 40}}, "--set paths.join=0.01"});
}

TEST(SvgKinds, AClipThatHidesNothingGetsNoWarning) {
  expect_result(svg_named("clip-false-alarm"), {1, 80, {{10, 50}, {90, 50}}});
  expect_result(line_art(R"svg(<clipPath id="c"><path d="M10 10H90V90H10z"/></clipPath>
    <rect clip-path="url(#c)" x="10" y="10" width="80" height="80"/>)svg"),
                {1, 320, {{10, 10}, {90, 90}}});
}

TEST(SvgKinds, CurvesAreFlattenedAfterAFit) {
  const std::string arcs = R"(<path d="M1 2a1 1 0 0 1 2 0a1 1 0 0 1-2 0"/>)";
  for (const std::string& svg : {svg_named("fit-facets"), line_art(arcs)}) {
    const auto strokes =
        expect_result(svg, {1,
                            297 * std::numbers::pi,
                            {{61.5, 0}, {358.5, 297}},
                            "--set paths.fit=true --set page.size=a3 --set page.margin=0",
                            "",
                            {420, 297}});
    for (std::size_t i = 1; i < strokes.at(0).size(); ++i) {
      const Point middle = (strokes[0][i - 1] + strokes[0][i]) / 2;
      EXPECT_NEAR(distance(middle, {210, 148.5}), 148.5, 0.006);  // with the file's rounding
    }
  }
}

TEST(SvgKinds, TransformsHaveAnOrigin) {
  expect_result(svg_named("transform-origin"), {1, 120, {{35, 35}, {65, 65}}});
  expect_result(line_art(R"svg(<rect x="10" y="30" width="40" height="10"
    style="transform-box:fill-box;transform-origin:center;transform:rotate(90deg)"/>)svg"),
                {1, 100, {{25, 15}, {35, 55}}});
}

TEST(SvgKinds, AFillOfThePapersColourGetsNoPen) {
  expect_result(svg_named("white-fill"), {1, 100, {{15, 40}, {95, 70}}, "", "", {120, 80}});
  expect_result(line_art(R"svg(<g stroke="none" fill="ivory"><rect width="100" height="100"/>
    <circle cx="50" cy="50" r="30"/></g><path d="M10 50H90"/>)svg"),
                {1, 80, {{10, 50}, {90, 50}}});
}

TEST(SvgKinds, IllustratorsExportsKeepTheirLayersAndSize) {
  expect_result(svg_named("illustrator-export"), {2,
                                                  203.2,
                                                  {{25.4, 25.4}, {127, 50.8}},
                                                  "",
                                                  "",
                                                  {210, 297},
                                                  {{"fine", 101.6}, {"bold", 101.6}}});
  const std::string card =
      line_art(R"(<path d="M72 72H144"/>)", R"(data-name="Layer 1" viewBox="0 0 288 144")");
  expect_result(card,
                {1, 19.05, {{19.05, 19.05}, {38.1, 19.05}}, "", "svg.dpi = 72", {76.2, 38.1}});
  expect_result(card,
                {1, 25.4, {{25.4, 25.4}, {50.8, 25.4}}, "--set svg.dpi=72", "", {101.6, 50.8}});
}

TEST(SvgKinds, AGuessedSizeIsWarnedOfOrPutRight) {
  const std::string affinity = svg_named("guessed-size");
  expect_result(affinity, {1, 101.6, {{25.4, 25.4}, {127, 25.4}}, "", "", {210.06, 297.01}});
  expect_result(line_art(R"(<path d="M300 300H1500"/>)", R"(viewBox="0 0 2481 3508")"),
                {1,
                 317.5,
                 {{79.375, 79.375}, {396.875, 79.375}},
                 "",
                 "a guess, as the file states none; with svg.dpi = 300 it is a4",
                 {656.43, 928.16}});
  expect_result(line_art(R"(<path d="M90 90H180"/>)",
                         R"(inkscape:version="0.48.4 r9939" width="744.094" height="1052.362")"),
                {1, 25.4, {{25.4, 25.4}, {50.8, 25.4}}, "", "", {210, 297}});
}

TEST(SvgKinds, GroupsCanBePens) {
  RightResult right{2, 130, {{10, 10}, {90, 30}}, "--set svg.pens=groups"};
  right.pens = {{"1-fineliner", 80}, {"2-brush", 50}};
  expect_result(svg_named("named-groups"), right);
  right.pens = {{"sky", 80}, {"wet sand", 50}};
  expect_result(line_art(R"(<g id="sky"><g id="inner"><path d="M10 10H90"/></g></g>
    <g id="wet_sand"><path d="M10 30H60"/></g>)"),
                right);
}

TEST(SvgKinds, OnlyAShapeThatWasGivenAFillIsClosed) {
  const std::string warning = R"(svg.fills = "hatch")";
  expect_result(svg_named("open-fill"), {1, 120, {{10, 10}, {50, 40}}, "", warning});
  expect_result(svg_of(R"(<polyline points="10 10 50 10 50 40" style="fill:#000"/>
    <path d="M10 50H50V80"/><path d="M60 10H90V40" fill="black" stroke="black" stroke-width=".3"/>)"),
                {3, 120 + 70 + 60, {{10, 10}, {90, 80}}, "", warning});
}

TEST(SvgKinds, CoveredLinesCanBeHidden) {
  expect_result(svg_named("covered-lines"), {3, 200, {{10, 30}, {90, 70}}});
  const std::string frame = line_art(R"(<path d="M0 50H100"/><g stroke="none" fill="white">
    <path fill-rule="evenodd" d="M10 10H90V90H10zM30 30H70V70H30z"/></g>)");
  expect_result(frame, {3, 60, {{0, 50}, {100, 50}}});
  expect_result(frame, {1, 100, {{0, 50}, {100, 50}}, "--set svg.hide=false", "svg.hide = true"});
}

TEST(SvgKinds, CirclesOfNoRadiusAreDots) {
  expect_result(svg_named("zero-radius"), {4, 80.15, {{10, 20}, {90, 50}}});
  expect_result(line_art(R"(<ellipse cx="20" cy="30" rx="0" ry="0"/>
    <circle cx="40" cy="40" r="0" stroke="none" fill="red"/>)"),
                {1, 0.05, {{19.975, 30}, {20.025, 30}}});
}

TEST(SvgKinds, ATintOverThePageIsNotPaper) {
  RightResult right{1, 80, {{10, 50}, {90, 50}}, "", "over the whole page left out"};
  right.warnings = 2;  // the other is of the blend mode
  expect_result(svg_named("false-background"), right);
  right.warnings = 1;
  expect_result(line_art(R"(<path d="M10 50H90"/>
    <g opacity=".2"><rect width="100%" height="100%" stroke="none" fill="teal"/></g>)"),
                right);
}

TEST(SvgKinds, TheRootsStyleGivesTheSize) {
  const RightResult right{1, 180, {{10, 10}, {190, 10}}, "", "", {200, 100}};
  expect_result(svg_named("style-size"), right);
  expect_result(
      line_art(R"(<path d="M10 10H190"/>)", R"(width="5" height="5" viewBox="0 0 200 100" )"
                                            R"(style="WIDTH: 20cm; height: 10cm !important")"),
      right);
}

TEST(SvgKinds, TheRootsStyleGivesThePaper) {
  const std::string by_rule =
      line_art(R"(<style>svg{background-color:#000}</style><path stroke="white" d="M10 50H90"/>)");
  for (const std::string& svg : {svg_named("style-paper"), by_rule}) {
    const Sandbox box;
    box.write("a.svg", svg);
    box.ok("inkfield preview a.svg -o a.png --dpi 254");
    const Bitmap picture(box.read("a.png"));
    EXPECT_THAT(picture.at(0, 0), testing::Each(0));
    EXPECT_THAT(picture.at(500, 500), testing::Each(255));
  }
}

TEST(SvgKinds, APageOfAnySizeCanBeFitted) {
  const RightResult right{1,
                          760,
                          {{53.5, 10}, {243.5, 200}},
                          "--set paths.fit=true --set page.size=a4 --set page.margin=10",
                          "",
                          {297, 210}};
  expect_result(svg_named("fit-refused"), right);
  expect_result(line_art(R"(<rect x="9" y="9" width="50000" height="50000"/>)",
                         R"(width="60000" height="60000")"),
                right);
}

TEST(SvgKinds, AnyNumberOfPensCanBeOne) {
  std::string layers;
  for (int i = 0; i < 120; ++i)
    layers += svg_layer("", "M10 " + std::to_string(5 + i * 0.75) + "h80");
  for (const std::string& svg : {svg_named("many-pens"), line_art(layers)}) {
    const Sandbox box;
    box.write("a.svg", svg);
    EXPECT_EQ(nlohmann::json::parse(box.ok("inkfield stats a.svg --json"))["strokes"], 120);
    const auto report =
        nlohmann::json::parse(box.ok("inkfield stats a.svg --json --set svg.pens=one"));
    EXPECT_EQ(report["pens"].size(), 1);
    EXPECT_EQ(report["strokes"], 120);
    EXPECT_NEAR(report["pen_down_mm"].get<double>(), 9600, 0.01);
  }
}

TEST(SvgKinds, ALayersColoursCanBePens) {
  RightResult right{2, 130, {{10, 10}, {90, 20}}, "--set svg.pens=colors"};
  right.pens = {{"red", 80}, {"blue", 50}};
  expect_result(svg_named("layer-colours"), right);
  right.strokes = 3;
  expect_result(line_art(R"(<g inkscape:groupmode="layer" stroke="red"><path d="M10 10H50"/></g>
    <g inkscape:groupmode="layer"><path stroke="blue" d="M10 20H60"/>
      <path stroke="#f00" d="M50 15H90"/></g>)"),
                right);
}

TEST(SvgKinds, DashesHaveGaps) {
  expect_result(svg_named("dashes"), {4, 40, {{10, 50}, {80, 50}}});
  // Scaled, the list is 10 4 2 10 4 2, and starts at 6: dashes from 0, 8, 20 and 26 mm.
  expect_result(line_art(R"svg(<path transform="scale(2)" d="M5 5H20V10"
    stroke-dasharray="5,2,1" stroke-dashoffset="3"/>)svg"),
                {4, 4 + 2 + 4 + 10, {{10, 10}, {40, 16}}});
}

TEST(SvgKinds, InnerViewportsCut) {
  expect_result(svg_named("inner-viewport"), {1, 40, {{20, 40}, {60, 40}}});
  expect_result(line_art(R"(<symbol id="s" viewBox="0 0 10 10"><path d="M-5 5H15"/></symbol>
    <use href="#s" x="10" y="10" width="10" height="10"/>
    <svg y="50" width="10" height="10" overflow="visible"><path d="M5 5H45"/></svg>)"),
                {2, 50, {{5, 15}, {45, 55}}});
}

TEST(SvgKinds, SelectorsAndImportanceCount) {
  const RightResult right{1, 80, {{10, 10}, {90, 10}}};
  expect_result(svg_named("css-selectors"), right);
  expect_result(svg_of(R"(<style>g.a > line.b.c, x y { stroke: black !important }
    line { fill: none } #n { stroke: none } g.b line { stroke: red }</style>
    <g class="a"><line id="n" class="c b" style="stroke:red" x1="10" y1="10" x2="90" y2="10"/>
      <line class="b" x2="50"/><g><line class="b c" y2="50"/></g></g>)"),
                right);
}

TEST(SvgKinds, HslIsAColour) {
  RightResult right{2, 130, {{10, 10}, {90, 20}}};
  right.pens = {{"red", 80}, {"blue", 50}};
  expect_result(svg_named("hsl"), right);
  right.pens = {{"green", 80}, {"yellow", 50}};
  expect_result(line_art(R"svg(<path stroke="HSL(120deg 100% 25.1%)" d="M10 10H90"/>
    <path stroke="hsla(-300, 100%, 50%, 1)" d="M10 20H60"/>)svg"),
                right);
}

TEST(SvgKinds, MarkersAreDrawn) {
  expect_result(svg_named("markers"), {2, 90, {{10, 45}, {90, 55}}});
  // The marker is scaled by the stroke's width, and turned along the path.
  expect_result(line_art(R"svg(<marker id="m" orient="auto" overflow="visible">
      <path stroke-width="1" stroke="black" d="M0 0V20"/></marker>
    <path d="M50 10V30V60" marker-mid="url(#m)"/>)svg"),
                {2, 56, {{44, 10}, {50, 60}}});
}

TEST(SvgKinds, AnEmIsTheFontSize) {
  const RightResult right{1, 60, {{10, 10}, {30, 20}}};
  expect_result(svg_named("em-units"), right);
  expect_result(line_art(R"(<g style="font: bold 20px serif"><g font-size="50%">
    <rect x="1em" y="1em" width="2em" height="1em"/></g></g>)"),
                right);
}

TEST(SvgKinds, EntitiesAreExpanded) {
  const RightResult right{2, 130, {{10, 30}, {90, 60}}};
  expect_result(svg_named("entities"), right);
  expect_result(R"(<!DOCTYPE svg [<!ENTITY ink "black"><!ENTITY st0 "fill:none;stroke:&ink;">]>)" +
                    svg_of(R"(<path style="&st0;" d="M10 30H60M10 60H90"/>)"),
                right);
}

TEST(SvgKinds, ConditionsAreObeyed) {
  const RightResult right{1, 50, {{10, 50}, {60, 50}}};
  expect_result(svg_named("conditions"), right);
  expect_result(line_art(R"(<switch><path requiredExtensions="urn:x" d="M1 1H9"/>
    <path systemLanguage="de" d="M1 2H9"/><path systemLanguage="fr, en-GB" d="M10 50H60"/>
    <path d="M1 3H9"/></switch>)"),
                right);
}

TEST(SvgKinds, TheRootCanBeClippedOrHidden) {
  expect_result(svg_named("root-attributes"),
                {1, 47.63, {{5.29, 26.46}, {52.92, 26.46}}, "", "", {105.83, 105.83}});
  const std::string hidden = line_art(R"(<path d="M1 1H9"/>)", square_svg_page + " display='none'");
  EXPECT_FALSE(has_ink(read_svg(hidden, "a").drawing));
}

}  // namespace
}  // namespace inkfield
