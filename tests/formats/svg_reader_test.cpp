#include <gmock/gmock.h>

#include "compose/read_svg.h"
#include "core/error.h"
#include "formats/format.h"
#include "support/bitmap.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/svg_text.h"

namespace inkfield {
namespace {

using testing::ElementsAre;

/// Dark pixels of `a` with none near them in `b`.
int stray_pixels(const Bitmap& a, const Bitmap& b) {
  int strays = 0;
  for (std::size_t y = 2; y + 3 < a.height; ++y) {
    for (std::size_t x = 2; x + 3 < a.width; ++x) {
      bool matched = a.at(x, y)[1] > 128;
      for (std::size_t i = 0; i < 25 && !matched; ++i)
        matched = b.at(x + i % 5 - 2, y + i / 5 - 2)[1] < 240;
      strays += matched ? 0 : 1;
    }
  }
  return strays;
}

TEST(SvgReader, DrawsWhatLibrsvgDraws) {
  const std::string body = R"svg(
    <style><![CDATA[ /* note */ .a, .b { stroke: #000 } path.b { display: none } #c { stroke: none } ]]></style>
    <defs><path id="tick" d="m0 0 3 3 3-6"/><symbol id="s" viewBox="-1 -1 12 12"><circle cx="5" cy="5" r="5" stroke-width=".2"/></symbol></defs>
    <g fill="none" stroke="black" stroke-width="0.3" stroke-linejoin="round">
      <path d="M5,5h10v10H5zl5 3M20 5c5-5 5 15 10 5s5-5 8 0Q45 0 48 10t8 0"/>
      <path d="M5 30a8 4 30 1110 5A1 1 0 0 0 30 30a9 9 0 1 0 5 5a0 3 0 0 1 4 4m1e1-.5.5 8"/>
      <g transform="translate(60,20) rotate(30)"><g transform="scale(1 -1)skewX(20)">
        <rect width="20" height="10" rx="3"/><ellipse cx="5" cy="-15" rx="8" ry="3" transform="rotate(40 5 -15)"/></g></g>
      <polygon points="5,60 20,60 10,70"/><polyline points="25 60 30-5e0,+35 70" transform="matrix(1 0 0 .1 0 60)"/>
      <line x1="1in" y1="80%" x2="40" y2="25mm"/><rect x="45" y="60" width="9" height="5"/>
      <use xlink:href="#tick" x="60" y="70" transform="translate(5)"/><use href="#s" x="70" y="75" width="24" height="12"/>
      <svg x="5" y="75" width="20" height="20" viewBox="0 0 10 20" preserveAspectRatio="xMaxYMid"><path d="M1 1L9 19"/></svg>
      <g style="display:none"><path d="M0 0L99 99"/></g><path d="M0 9L99 90" opacity="0"/>
      <g visibility="hidden"><path d="M0 99L99 0"/><path visibility="visible" d="M40 90h9"/></g>
      <path stroke="none" class="x a" d="M40 94h9"/><path class="b" d="M40 96h9"/><path id="c" class="a" d="M40 98h9"/>
    </g>)svg";
  const Sandbox box;
  for (const char* size : {R"(width="100mm" height="100mm" viewBox="0 0 100 100")",
                           R"(width="5in" height="288pt" viewBox="-5 -2 110 104")"}) {
    box.write("a.svg", svg_of(body, size));
    const SvgContent content = read_svg(box.read("a.svg"), "a.svg");
    // Two shapes are scaled, and their strokes with them.
    EXPECT_THAT(content.warnings,
                ElementsAre(testing::ContainsRegex("width and not their own.*: 2")));
    const Bitmap ours(format_of("a.png").encode(content.drawing, {"", "", "", 192}));
    const Bitmap theirs(box.ok("rsvg-convert -z 2 a.svg"));
    ASSERT_NEAR(static_cast<double>(ours.width), static_cast<double>(theirs.width), 1);
    EXPECT_GT(ours.darkness(), 5000);
    EXPECT_EQ(stray_pixels(ours, theirs), 0) << size;
    EXPECT_EQ(stray_pixels(theirs, ours), 0) << size;
  }
}

TEST(SvgReader, FindsThePagesSize) {
  for (const char* size : {R"(width="96" height="192px")", R"(width="2.54cm" height="12pc")",
                           R"(width="100%" height="100%" viewBox="0,0,96,192")",
                           R"(width="1in" viewBox="0 0 5 10")"}) {
    EXPECT_EQ(read_svg(svg_of("", size), "a").drawing.page.size, (Point{25.4, 50.8})) << size;
  }
}

TEST(SvgReader, TakesLayersOrElseColoursAsPens) {
  const Drawing drawing = read_svg(svg_of(R"svg(
    <rect width="100%" height="100%" fill="rgb(100%,0%,50%)"/>
    <g inkscape:groupmode="layer" inkscape:label="5 sky" fill="none" stroke-width="0.5">
      <g inkscape:groupmode="layer" inkscape:label="inner"><path stroke="blue" d="M1 1h5"/></g><path stroke="red" d="M1 2h5"/></g>
    <path style="fill:none;stroke:rgba(255, 0, 0, 0.5)" d="M1 3h5 M9 9"/><line color="#F00" stroke="currentColor" x1="7" x2="7"/>)svg"),
                                   "a")
                              .drawing;
  EXPECT_EQ(drawing.page.paper, Color{0xff0080});
  ASSERT_THAT(pen_names(drawing.layers), ElementsAre("sky", "red"));
  EXPECT_EQ(label_of(drawing, 0), "5 sky");
  EXPECT_EQ(drawing.layers[0].pen.color, Color{0x0000ff});
  EXPECT_EQ(drawing.layers[0].pen.width, 0.5);
  EXPECT_EQ(drawing.layers[1].pen.opacity, 0.5);
  ASSERT_EQ(drawing.layers[1].strokes.size(), 2);
  EXPECT_NEAR(length(drawing.layers[1].strokes[1]), 0.05, 1e-9);
}

TEST(SvgReader, ReadsIllustratorsLayersAndUntidyCss) {
  const SvgContent content = read_svg("<!-- Generator: Adobe Illustrator -->" + svg_of(R"svg(
    <style>.a { /* was: red */ stroke: #0000ff80 /* blue */; fill: none } @media print { b { x: y } .a { display: none } }</style>
    <path stroke="red" d="M1 1h5"/><path fill="white" stroke="white" d="M0 0H100V100H0z"/>
    <g id="_x32__sky"><circle r="2" fill="white"/><path class="z&#10;a" style="transform: translate(10px, 5px)" d="M0 0h5"/>
      <path stroke="red" d="M1 1h5"/></g>)svg"),
                                      "a");
  const Layer& sky = content.drawing.layers.back();
  EXPECT_EQ(content.drawing.layers.size(), 1);
  EXPECT_EQ(sky.label, "2 sky");
  EXPECT_EQ(sky.pen.color, Color{0x0000ff});
  ASSERT_EQ(sky.strokes.size(), 2);
  EXPECT_LT(distance(sky.strokes[0].front(), {10, 5}), 1e-9);
  EXPECT_THAT(content.warnings, testing::Contains(testing::HasSubstr("main colour")));
}

TEST(SvgReader, CountsWhatWillNotLookTheSame) {
  const auto warnings = read_svg(svg_of(R"svg(
    <text>a</text><text><tspan>b</tspan></text><text display="none">c</text><image href="photo.png"/><use href="other.svg#a"/>
    <circle r="5"/><path stroke="red" d="M0 0L5 5L"/>)svg"),
                                 "a", {.text = SvgText::none})
                            .warnings;
  const auto counts = [](const std::string& what, int count) {
    return testing::MatchesRegex("a: " + what + ".*: " + std::to_string(count));
  };
  EXPECT_THAT(warnings, testing::UnorderedElementsAre(counts("texts", 2), counts("images", 1),
                                                      counts("<use>", 1), counts("filled", 1),
                                                      counts("shapes with faulty", 1)));
}

TEST(SvgReader, WarnsOfRareThingsThatItDoesNotFollow) {
  const SvgSettings settings{.hide = true, .text = SvgText::stroke};
  for (const auto& [body, cause] :
       {std::pair{"<text y='9'>\xcf\xf0</text>", "not in UTF-8"},
        {"<rect width='5' style='height:5px'/>", "only their style gives"},
        {"<marker id='m'/><path d='M1 1h5' marker-end='url(#m)' paint-order='markers'/>",
         "paint-order"}}) {
    EXPECT_THAT(read_svg(svg_of(body), "a", settings).warnings,
                testing::Contains(testing::HasSubstr(cause)));
  }
}

TEST(SvgReader, RefusesWhatItCannotHold) {
  std::string doubling = R"(<path id="n0" stroke="red" d="M0 0h1"/>)";
  std::string nested;
  for (int i = 1; i < 60; ++i) {
    const std::string use = "<use href='#n" + std::to_string(i - 1) + "'/>";
    doubling.append("<g id='n")
        .append(std::to_string(i))
        .append("'>")
        .append(use)
        .append(use)
        .append("</g>");
  }
  for (const char* tag : {"<g>", "</g>"}) {
    for (int i = 0; i < 50'000; ++i) nested += tag;
  }
  for (const std::string& bad :
       {std::string(), std::string("<html/>"), svg_of("<g>"),
        svg_of("", "width='9000mm' height='5mm'"), svg_of("<g id='a'><use href='#a'/></g>"),
        svg_of(doubling), svg_of(nested)}) {
    EXPECT_THROW((void)read_svg(bad, "a"), InputError) << bad.substr(0, 200);
  }
}

}  // namespace
}  // namespace inkfield
