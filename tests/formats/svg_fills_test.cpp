// Hatching, hiding and lettering an SVG, against librsvg's picture of it and against closed forms.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "compose/read_svg.h"
#include "core/error.h"
#include "formats/format.h"
#include "support/bitmap.h"
#include "support/plain_polygon.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/svg_text.h"

namespace inkfield {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

SvgSettings solid_fills() {
  SvgSettings settings{SvgPens::colors, SvgFills::hatch, {{.spacing = 0.15}}, 0.3, true};
  settings.text = SvgText::outline;
  return settings;
}

/// Pixels of `a` whose colour is beyond all those within 3 pixels of them in `b`.
int off_color_pixels(const Bitmap& a, const Bitmap& b) {
  int count = 0;
  for (std::size_t y = 3; y + 4 < a.height; ++y) {
    for (std::size_t x = 3; x + 4 < a.width; ++x) {
      bool is_off = false;
      for (std::size_t channel = 0; channel < 3; ++channel) {
        int least = 255;
        int most = 0;
        for (std::size_t i = 0; i < 49; ++i) {
          const int near = b.at(x + i % 7 - 3, y + i / 7 - 3).at(channel);
          least = std::min(least, near);
          most = std::max(most, near);
        }
        const int own = a.at(x, y).at(channel);
        is_off = is_off || own < least - 70 || own > most + 70;
      }
      count += is_off ? 1 : 0;
    }
  }
  return count;
}

void expect_as_librsvg_paints(const std::string& body) {
  const Sandbox box;
  box.write("a.svg", svg_of(body));
  const Drawing drawing = read_svg(box.read("a.svg"), "a.svg", solid_fills()).drawing;
  const Bitmap ours(format_of("a.png").encode(drawing, {"", "", "", 144}));
  const Bitmap theirs(box.ok("rsvg-convert -z 1.5 a.svg"));
  EXPECT_GT(theirs.darkness(), 5000);
  EXPECT_LT(off_color_pixels(ours, theirs) + off_color_pixels(theirs, ours), 10);
}

TEST(SvgFills, PaintsGradientsInSteps) {
  expect_as_librsvg_paints(R"svg(
    <linearGradient id="a"><stop stop-color="navy"/><stop offset=".5" stop-color="red"/><stop offset="1" stop-color="gold"/></linearGradient>
    <linearGradient id="b" href="#a" gradientUnits="userSpaceOnUse" x1="50" x2="70" spreadMethod="reflect" gradientTransform="skewX(10)"/>
    <radialGradient id="c" href="#a" fx=".3" r=".45"/>
    <linearGradient id="d" x2="0" y2="1"><stop/><stop offset="1" stop-color="silver"/></linearGradient>
    <rect x="5" y="5" width="40" height="30" fill="url(#a)" transform="rotate(5)"/><circle cx="75" cy="25" r="20" fill="url(#b)"/>
    <rect x="5" y="55" width="45" height="35" fill="url(#c)"/><path d="M65 60L85 85" stroke="url(#d)" stroke-width="12"/>)svg");
}

TEST(SvgFills, SpacesAGradientsHatchingByItsTone) {
  SvgSettings settings{SvgPens::one, SvgFills::hatch, {{.spacing = 0.2}, true}};
  const SvgContent content = read_svg(svg_of(R"svg(
    <linearGradient id="a"><stop/><stop offset="1" stop-color="white"/></linearGradient>
    <rect x="10" y="10" width="80" height="80" fill="url(#a)"/>)svg"),
                                      "a.svg", settings);
  EXPECT_THAT(content.warnings, ElementsAre(HasSubstr("gradients drawn in steps")));
  ASSERT_EQ(content.drawing.layers.size(), 1U);
  std::array<double, 2> halves{};
  for (const Polyline& line : content.drawing.layers[0].strokes)
    halves.at(bounds(line).center().x < 50 ? 0 : 1) += length(line);
  // The halves are on average three quarters and one quarter dark.
  EXPECT_NEAR(halves[0], 0.75 * 40 * 80 / 0.2, 900);
  EXPECT_NEAR(halves[1], 0.25 * 40 * 80 / 0.2, 900);
}

TEST(SvgFills, GivesARepeatingGradientTheSamePensEachTime) {
  const SvgContent content = read_svg(svg_of(R"svg(
    <linearGradient id="a" x2=".3" spreadMethod="repeat"><stop/><stop offset="1" stop-color="white"/></linearGradient>
    <rect x="10" y="10" width="80" height="10" fill="url(#a)"/>)svg"),
                                      "a.svg", solid_fills());
  EXPECT_NEAR(static_cast<double>(content.drawing.layers.size()), 4.5, 0.5);
}

TEST(SvgFills, TheStepsOfManyGradientsShareAFewPens) {
  std::string body;
  for (int i = 0; i < 60; ++i) {
    body += fmt::format(
        R"svg(<linearGradient id="g{0}"><stop stop-color="rgb({1},0,0)"/><stop offset="1" stop-color="rgb({1},255,0)"/></linearGradient>
      <rect x="10" y="{0}" width="50" height=".9" fill="url(#g{0})"/>)svg",
        i, 4 * i);
  }
  const SvgContent content = read_svg(svg_of(body), "a.svg", solid_fills());
  EXPECT_EQ(content.drawing.layers.size(), 8U);
  EXPECT_THAT(content.warnings, ElementsAre(HasSubstr("svg.max_pens"), HasSubstr("colour: 60")));
}

TEST(SvgFills, JoinsAWideStrokeOnlyWhereItIsClosedAndUndashed) {
  expect_as_librsvg_paints(R"svg(<g fill="none" stroke="black" stroke-width="10">
    <path d="M10 10H40V40H10V10"/><path d="M60 10H90V40H60Z"/></g>)svg");
  const auto has_corner = [](const std::string& dashes) {
    const std::string path =
        R"(<path d="M20 20H60V60" fill="none" stroke="black" stroke-width="10" )";
    const Drawing drawing = read_svg(svg_of(path + dashes + "/>"), "a.svg", solid_fills()).drawing;
    return std::ranges::any_of(drawing.layers.at(0).strokes, [](const Polyline& line) {
      return std::ranges::any_of(line, [](Point p) { return p.x > 61 && p.y < 19; });
    });
  };
  EXPECT_TRUE(has_corner(""));
  EXPECT_FALSE(has_corner(R"(stroke-dasharray="40 0")"));
}

TEST(SvgFills, SkipsWhatABrowserFindsInvalid) {
  const auto drawn = [](const std::string& attributes, const std::string& more) {
    return read_svg(
        svg_of(R"(<path d="M10 10L60 20L10 30" fill="red" stroke="navy" stroke-width="5" )" +
               attributes + "/>" + more),
        "a.svg", solid_fills());
  };
  const std::string plain = fingerprint(drawn("", "").drawing);
  for (const char* const invalid :
       {R"(opacity="0mm")", R"(stroke-miterlimit="10mm")", R"(paint-order="stroke stroke")",
        R"(paint-order="stroke first")"})
    EXPECT_EQ(fingerprint(drawn(invalid, "").drawing), plain) << invalid;
  EXPECT_EQ(fingerprint(drawn("", R"(<rect xmlns="urn:other" width="9" height="9"/>)").drawing),
            plain);
  EXPECT_THAT(drawn("", R"(<ellipse rx="-4" ry="9"/>)").warnings,
              ElementsAre(HasSubstr("faulty numbers")));
  EXPECT_THAT(drawn("", R"svg(<rect width="9" height="9" fill="rgb(0, 50%, 0)"/>)svg").warnings,
              ElementsAre(HasSubstr("unknown colours")));
}

TEST(SvgFills, MeasuresRemByTheRootsFont) {
  const Drawing drawing =
      read_svg(
          R"(<svg xmlns="http://www.w3.org/2000/svg" width="100mm" height="100mm" viewBox="0 0 100 100" font-size="8">
    <g font-size="2rem"><line x1="1em" x2="5rem" y1="9" y2="9" stroke="black"/></g></svg>)",
          "a.svg", {})
          .drawing;
  const Box box = bounds(drawing.layers.at(0).strokes);
  EXPECT_NEAR(box.low.x, 16, 1e-6);
  EXPECT_NEAR(box.high.x, 40, 1e-6);
}

TEST(SvgFills, PaintsFillsClipsAndMasksInOrder) {
  expect_as_librsvg_paints(R"svg(
    <clipPath id="ring"><path clip-rule="evenodd" d="M55 5h40v40h-40zM65 15h20v20h-20z"/></clipPath>
    <mask id="bite"><rect width="100" height="100" fill="white"/><circle cx="30" cy="75" r="9"/></mask>
    <path d="M25 5L37 43L5 19H45L13 43" fill-rule="evenodd"/><circle cx="25" cy="12" r="5" fill="gold"/>
    <g clip-path="url(#ring)"><circle cx="75" cy="25" r="23" fill="navy"/><path d="M50 0l50 50H50" fill="red"/></g>
    <rect x="5" y="55" width="30" height="30" rx="5" fill="teal" mask="url(#bite)"/>
    <path d="M45 60H98" stroke="black" stroke-width=".3"/><rect x="55" y="55" width="35" height="35" fill="pink"/>
    <circle cx="72" cy="72" r="12" fill="white"/><path d="M50 72H95" stroke="black" stroke-width=".3"/>)svg");
}

TEST(SvgFills, PaintsWideStrokesWithTheirCapsJoinsAndDashes) {
  expect_as_librsvg_paints(R"svg(<g fill="none" stroke="black" stroke-width="6">
    <path d="M8 30L18 10L28 30"/><path d="M38 30L48 10L58 30" stroke-linejoin="round" stroke-linecap="round"/>
    <path d="M68 30L78 10L88 30" stroke-linejoin="bevel" stroke-linecap="square"/>
    <circle cx="22" cy="60" r="14" stroke-dasharray="9 5" fill="orange"/>
    <path d="M20 50l9 9l9-9z" stroke-width="2" transform="scale(2.4 1)" stroke-miterlimit="1.5"/>
    <rect x="55" y="72" width="30" height="18" fill="skyblue" paint-order="stroke"/></g>)svg");
}

TEST(SvgFills, MixesHighlightsAndShadowsWithTheFillThatTheyLieOn) {
  expect_as_librsvg_paints(R"svg(<rect x="5" y="5" width="90" height="60" fill="navy"/>
    <circle cx="20" cy="20" r="10" fill="white" fill-opacity=".6"/>
    <g opacity=".5" fill="yellow"><circle cx="65" cy="35" r="25"/><circle cx="65" cy="35" r="9" fill="red"/></g>
    <path d="M10 80h80" stroke="black" stroke-width="8" opacity=".4"/>)svg");
}

TEST(SvgFills, SetsTextWhereLibrsvgDoes) {
  expect_as_librsvg_paints(R"svg(<g font-family="DejaVu Sans" font-size="14">
    <text x="5" y="70" letter-spacing="2">Air</text><text x="5" y="20">Wave <tspan font-weight="bold" fill="red" dy="4">é&amp;1</tspan></text>
    <text x="50" y="50" text-anchor="middle" font-family="DejaVu Serif">  mid
      dle </text><text transform="translate(90 90) rotate(20)" text-anchor="end">End</text></g>)svg");
}

TEST(SvgFills, SingleStrokeTextLiesWhereItsOutlinesWould) {
  const std::string svg =
      svg_of(R"(<text x="50" y="50" font-size="10" text-anchor="middle">HILL</text>)");
  const auto letters = [&](SvgText text) {
    return read_svg(svg, "a", {.text = text}).drawing.layers.at(0).strokes;
  };
  const std::vector<Polyline> strokes = letters(SvgText::stroke);
  const Box outlines = bounds(letters(SvgText::outline));
  EXPECT_LT(distance(bounds(strokes).center(), outlines.center()), 0.5);
  EXPECT_NEAR(bounds(strokes).size().y, outlines.size().y, 0.5);
  EXPECT_LT(total_length(strokes), 0.6 * total_length(letters(SvgText::outline)));
}

TEST(SvgFills, HatchesByToneWhereAsked) {
  const auto mm_of = [](const std::string& fill, bool tone) {
    const SvgSettings settings{.fills = SvgFills::hatch, .hatch = {{0.5, 0.0, false}, tone}};
    const std::string square = "<path d='M10 10h80v80h-80z' " + fill + "/>";
    return total_length(read_svg(svg_of(square), "a", settings).drawing.layers.at(0).strokes);
  };
  EXPECT_NEAR(mm_of("fill='gray'", false), 80 * 80 / 0.5, 81);
  EXPECT_NEAR(mm_of("fill='black'", true), 80 * 80 / 0.5, 81);
  EXPECT_NEAR(mm_of("fill='gray'", true), 80 * 80 / 1.0, 81);
  EXPECT_NEAR(mm_of("fill='black' opacity='.25'", true), 80 * 80 / 2.0, 81);
}

TEST(SvgFills, DrawsPaleInkFirstAndLeavesRoomForPaleLines) {
  const Drawing drawing = read_svg(svg_of(R"(<path d="M10 10h30v80h-30z"/>
    <path d="M60 10h30v80h-30z" fill="beige"/><path d="M0 50H100" stroke="orange" stroke-width=".3"/>)"),
                                   "a", solid_fills())
                              .drawing;
  ASSERT_THAT(pen_names(drawing.layers), ElementsAre("beige", "orange", "black"));
  for (double x = 15; x < 35; x += 0.7) {
    EXPECT_NEAR(distance_to({x, 50}, drawing.layers[2].strokes), 0.28, 0.03);
    EXPECT_LT(distance_to({x + 50, 50}, drawing.layers[0].strokes), 0.08);
  }
}

TEST(SvgFills, WarnsOfATintOnlyIfItWouldLightenWhatIsBelow) {
  const auto warnings_with = [](const std::string& tint) {
    const std::string body = R"(<path stroke="navy" stroke-width=".2" d="M0 50H100"/>)"
                             R"(<circle cx="50" cy="50" r="9" opacity=".5" fill=")";
    return read_svg(svg_of(body + tint + R"("/>)"), "a", solid_fills()).warnings;
  };
  EXPECT_THAT(warnings_with("yellow"), ElementsAre(HasSubstr("only darkens")));
  EXPECT_THAT(warnings_with("black"), ElementsAre());
}

TEST(SvgFills, HidesWhatATestOfEachPointAgainstEachShapeHides) {
  std::mt19937 random(5);  // NOLINT(cert-*): the test must repeat
  const auto within = [&](unsigned most) { return static_cast<double>(random() % most) / 100; };
  Rings triangles;
  std::string body;
  for (int i = 0; i < 300; ++i) {
    const Point corner{within(7000), within(7000)};
    Polyline& triangle = triangles.emplace_back();
    body += "<polygon fill='white' stroke='black' points='";
    for (int k = 0; k < 3; ++k) {
      triangle.push_back(corner + Point{within(3000), within(3000)});
      body += fmt::format("{} {} ", triangle.back().x, triangle.back().y);
    }
    body += "'/>";
  }
  const auto strokes = read_svg(svg_of(body), "a", {.hide = true}).drawing.layers.at(0).strokes;
  constexpr double step = 0.02;
  double seen_mm = 0;
  for (auto own = triangles.begin(); own != triangles.end(); ++own) {
    const auto edge = points_along(closed({*own}), step);
    for (std::size_t i = 1; i < edge.size(); ++i) {
      const Point p = (edge[i - 1] + edge[i]) / 2;
      const bool is_hidden = std::any_of(own + 1, triangles.end(), [&](const Polyline& t) {
        const bool side = cross(t[1] - t[0], p - t[0]) > 0;
        return side == (cross(t[2] - t[1], p - t[1]) > 0) &&
               side == (cross(t[0] - t[2], p - t[2]) > 0);
      });
      if (is_hidden) continue;
      seen_mm += distance(edge[i - 1], edge[i]);
      if (i % 200 == 0) {
        EXPECT_LT(distance_to(p, strokes), step);
      }
    }
  }
  EXPECT_NEAR(total_length(strokes), seen_mm, 0.001 * seen_mm);
}

TEST(SvgFills, ATranslucentGroupHidesOnlyItsOwnLines) {
  const std::string svg = svg_of(R"(<path stroke="red" d="M0 40H100"/><g opacity=".5">
    <path stroke="blue" d="M0 60H100"/><path fill="white" d="M20 20h60v60h-60z"/></g>)");
  const Drawing drawing = read_svg(svg, "a", {.hide = true}).drawing;
  EXPECT_NEAR(total_length(drawing.layers.at(0).strokes), 100, 0.01);
  EXPECT_NEAR(total_length(drawing.layers.at(1).strokes), 40, 0.01);
}

TEST(SvgFills, AWhiteShapeOnAnOutlinedOneIsAHoleInIt) {
  const std::string svg = svg_of(
      R"(<path fill="red" d="M10 10h40v40h-40z"/><path fill="white" d="M40 20h30v10h-30z"/>)");
  const Drawing drawing = read_svg(svg, "a", {.hide = true}).drawing;
  ASSERT_THAT(pen_names(drawing.layers), ElementsAre("red"));
  EXPECT_NEAR(total_length(drawing.layers[0].strokes), 160 + 20, 0.01);
  EXPECT_NEAR(bounds(drawing.layers[0].strokes).high.x, 50, 0.01);
}

TEST(SvgFills, CountsDashesHatchingAndEntitiesBeforeItMakesThem) {
  std::string laughs = "<!DOCTYPE svg [<!ENTITY e0 '<g/><g/>'>";
  for (int i = 1; i < 40; ++i) laughs += fmt::format("<!ENTITY e{0} '&e{1};&e{1};'>", i, i - 1);
  SvgSettings settings = solid_fills();
  settings.hatch.spacing = 0.05;
  std::string squares;
  for (int i = 0; i < 5000; ++i) squares += "<path d='M1 1h98v98h-98z'/>";
  for (const auto& [svg, cause] :
       {std::pair{svg_of("<path stroke='red' stroke-dasharray='1e-9' d='M0 0H99'/>"), "points"},
        {svg_of(squares), "svg.hatch.spacing"},
        {laughs + "]>" + svg_of("&e39;"), "entities"}}) {
    EXPECT_THAT([&] { (void)read_svg(svg, "a", settings); },
                testing::ThrowsMessage<InputError>(HasSubstr(cause)));
  }
}

TEST(SvgFills, OpensNoFileThatAnSvgNames) {
  const Sandbox box;
  box.write("a.svg", "<!DOCTYPE svg SYSTEM 'pipe' [<!ENTITY e SYSTEM 'pipe'>]>" + svg_of(R"svg(&e;
    <style>@import "pipe"; @font-face { font-family: f; src: url(pipe) }</style>
    <use href="pipe#a"/><image href="pipe"/><text y="9" font-family="./pipe">a</text>
    <path clip-path="url(pipe#c)" stroke="red" d="M1 1H9"/>)svg"));
  // Opening a pipe that has no writer never returns.
  const Outcome outcome =
      box.run("mkfifo pipe && timeout 60 inkfield stats a.svg --set svg.text=outline");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.err, HasSubstr("entities left out"));
}

}  // namespace
}  // namespace inkfield
