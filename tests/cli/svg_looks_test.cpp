// An SVG is drawn as it looks, with no key set.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <numbers>

#include "compose/read_svg.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/svg_text.h"
#include "svg/css_color.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

struct Rendered {
  Drawing drawing;
  std::string warnings;

  [[nodiscard]] std::vector<Polyline> strokes() const {
    std::vector<Polyline> all;
    for (const Layer& layer : drawing.layers) append(all, layer.strokes);
    return all;
  }
  /// The mm of line that stand out from white paper.
  [[nodiscard]] double visible_mm() const {
    double mm = 0;
    for (const Layer& layer : drawing.layers)
      mm += layer.pen.color.rgb == 0xffffff ? 0 : total_length(layer.strokes);
    return mm;
  }
};

Rendered rendered(const std::string& svg, const std::string& flags = "") {
  const Sandbox box;
  box.write("in.svg", svg);
  const Outcome outcome = box.run("inkfield render in.svg -o out.svg " + flags);
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  return {read_svg(box.read("out.svg"), "out.svg").drawing, outcome.err};
}

std::string sample(const std::string& name) {
  return project_file("tests/cli/svgs/" + name + ".svg");
}

TEST(SvgLooks, AWhiteShapeOnAColourShowsWhateverTheKeys) {
  EXPECT_NEAR(rendered(sample("white-on-colour")).visible_mm(), 80 * std::numbers::pi + 200, 0.1);
  for (const char* const hide : {"true", "false"}) {
    for (const char* const pens : {"auto", "one", "layers", "groups", "colors"}) {
      const auto with = [&](const char* fills) {
        return rendered(sample("white-on-colour"),
                        fmt::format("--set svg.hide={} --set svg.pens={} --set svg.fills={}", hide,
                                    pens, fills));
      };
      SCOPED_TRACE(fmt::format("{} {}", hide, pens));
      EXPECT_NEAR(with("outline").visible_mm(), 451.3, 0.1);
      EXPECT_GT(distance_to({50, 50}, with("hatch").strokes()), 4.9);  // the cross is left bare
    }
  }
}

TEST(SvgLooks, WhiteLinesAndLettersOnAColourAreDrawnInThatColour) {
  const std::string ground = R"(<rect x="10" y="10" width="80" height="80" fill="navy"/>)";
  const Rendered line = rendered(svg_of(ground + R"(<path d="M20 50H80" stroke="white"/>)"));
  EXPECT_NEAR(line.visible_mm(), 320 + 60, 0.1);
  const Rendered word = rendered(svg_of(ground + R"(<text x="20" y="60" fill="#fff">IT</text>)"));
  EXPECT_GT(word.visible_mm(), 320 + 40);
  EXPECT_EQ(word.drawing.layers.size(), 1);
}

TEST(SvgLooks, AFillHidesWhatItCoversButAPathWithNoStyleDoesNot) {
  const std::string line = R"(<path d="M0 50H100" stroke="black" stroke-width=".3"/>)";
  const std::string box = R"(<path d="M30 30H70V70H30Z" )";
  EXPECT_NEAR(rendered(svg_of(line + box + R"(fill="red"/>)")).visible_mm(), 60 + 160, 0.1);
  EXPECT_NEAR(rendered(svg_of(line + box + "/>")).visible_mm(), 100 + 160, 0.1);
}

TEST(SvgLooks, TextIsDrawn) {
  const Rendered card = rendered(sample("text-default"));
  EXPECT_EQ(card.warnings, "");
  std::vector<Polyline> letters = card.strokes();
  std::erase_if(letters, [](const Polyline& stroke) { return stroke.front().y < 60; });
  EXPECT_GE(letters.size(), 13);
  EXPECT_NEAR(bounds(letters).low.x, 26, 0.5);
  EXPECT_NEAR(bounds(letters).size().x, 75, 12);
}

TEST(SvgLooks, TextIsFittedToItsLengthAndUnderlined) {
  const auto ink_of = [](const std::string& attributes) {
    return rendered(svg_of(R"(<text x="50" y="50" text-anchor="middle" font-size="10" )"
                           R"(font-family="DejaVu Sans" )" +
                           attributes + ">TVTVT</text>"))
        .strokes();
  };
  // These letters fill their widths.
  for (const std::string adjust : {"spacing", "spacingAndGlyphs"}) {
    const std::vector<Polyline> ink = ink_of("textLength='80' lengthAdjust='" + adjust + "'");
    EXPECT_NEAR(bounds(ink).low.x, 10, 0.2);
    EXPECT_NEAR(bounds(ink).high.x, 90, 0.2);
    EXPECT_EQ(bounds(ink.front()).size().x > 10, adjust != "spacing");
  }
  const std::vector<Polyline> plain = ink_of("");
  EXPECT_NEAR(total_length(ink_of("text-decoration='underline'")),
              total_length(plain) + bounds(plain).size().x, 0.2);
}

TEST(SvgLooks, AFontIsFoundByItsPostScriptName) {
  const auto text_in = [](const std::string& style) {
    return rendered(svg_of("<text x='5' y='30' font-size='20' " + style + ">Ag</text>"));
  };
  const Rendered by_face = text_in("font-family='DejaVuSerif-Bold'");
  EXPECT_EQ(by_face.warnings, "");
  EXPECT_EQ(by_face.strokes(), text_in("font-family='DejaVu Serif' font-weight='bold'").strokes());
}

TEST(SvgLooks, ThePapersColourOutlivesOptimizing) {
  const Sandbox box;
  box.write(
      "a.svg",
      svg_of(
          R"(<rect width="100%" height="100%" fill="blue"/><path d="M9 9H50V50z" fill="#fff"/>)"));
  box.ok("inkfield optimize a.svg -o b.svg; inkfield optimize b.svg -o c.svg");
  EXPECT_THAT(box.ok("inkfield config c.svg"), HasSubstr(R"(color = "#0000ff")"));
}

TEST(SvgLooks, LetteringOutlivesMinLengthInLaterFiles) {
  const Sandbox box;
  box.write("card.toml",
            "page.size = [80, 50]\ncaption.text = 'Zoë.'\n[[shape]]\nname = 'a'\ntext = "
            "'Zoë.'\nwidth = 15\noutline = 'ink'");
  box.write("label.svg", svg_of("<text x='5' y='30' font-size='6'>Zoë.</text>"));
  box.ok("inkfield layout card.toml card.toml -o a.svg; inkfield optimize label.svg -o b.svg");
  for (const char* const name : {"a.svg", "b.svg"}) {
    const std::vector<Polyline> strokes = rendered(box.read(name)).strokes();
    EXPECT_TRUE(std::ranges::any_of(strokes, [](const Polyline& s) { return length(s) < 5; }));
    EXPECT_EQ(rendered(box.read(name), "--set paths.min_length=6").strokes(), strokes) << name;
  }
}

TEST(SvgLooks, MixedColoursAreMixed) {
  const Rendered line = rendered(svg_of(
      R"svg(<path d="M5 5H90" style="--a: #f00; stroke: color-mix(in srgb, var(--a) 20%, blue)"/>)svg"));
  EXPECT_EQ(line.drawing.layers.at(0).pen.color.rgb, 0x3300cc);
}

TEST(SvgLooks, AnHtmlLabelIsDrawnAndNotItsStandIn) {
  const Rendered label = rendered(sample("html-label"));
  std::vector<Polyline> letters = label.strokes();
  std::erase_if(letters, [](const Polyline& stroke) { return length(stroke) > 40; });
  // The same words as SVG text, where Chromium sets them.
  const Rendered plain = rendered(svg_of(
      R"(<g font-family="DejaVu Sans" font-size="14" text-anchor="middle">
      <text x="150.5" y="49">Water</text><text x="150.5" y="65">the tomatoes?</text></g>)",
      R"(width="301px" height="101px" viewBox="-0.5 -0.5 301 101")"));
  EXPECT_EQ(letters.size(), plain.strokes().size());
  EXPECT_LT(distance(bounds(letters).low, bounds(plain.strokes()).low), 0.3);
  EXPECT_LT(distance(bounds(letters).high, bounds(plain.strokes()).high), 0.3);
}

TEST(SvgLooks, AColouredBackdropIsHatchedRoundWhatLiesOnIt) {
  for (const char* const paper : {"", " --set page.color=white"}) {
    const Rendered icon =
        rendered(sample("backdrop"), std::string("--set svg.fills=hatch") + paper);
    ASSERT_EQ(icon.drawing.layers.size(), 1);
    EXPECT_EQ(icon.drawing.layers[0].pen.color.rgb, 0x3344cc);
    EXPECT_NEAR(icon.visible_mm() * 0.5, 3600 - 450, 130);
    EXPECT_GT(distance_to({30, 35}, icon.strokes()), 8.5);
  }
}

TEST(SvgLooks, ABroadOrAHairThinStrokeGetsAnOrdinaryPen) {
  const Rendered stripes = rendered(sample("wide-stroke"));
  EXPECT_NEAR(stripes.drawing.layers.at(0).pen.width, 0.3, 1e-3);
  EXPECT_NEAR(stripes.visible_mm(), 160, 0.01);
  const auto pen_mm = [](const char* width) {
    const std::string line = R"(<path d="M10 10H90" stroke="red" stroke-width="{}"/>)";
    return rendered(svg_of(fmt::format(fmt::runtime(line), width))).drawing.layers.at(0).pen.width;
  };
  EXPECT_NEAR(pen_mm("0.001"), 0.3, 1e-3);
  EXPECT_NEAR(pen_mm("0.8"), 0.8, 1e-3);
}

TEST(SvgLooks, ALayerDoesNotTakeTheWhiteOfItsFirstStroke) {
  EXPECT_NEAR(rendered(sample("layer-first-stroke")).visible_mm(), 180, 0.01);
}

TEST(SvgLooks, AffinitysPixelsAreThoseOfItsPrintSize) {
  const Rendered square = rendered(sample("affinity-px"));
  EXPECT_NEAR(square.visible_mm(), 60, 0.02);
  EXPECT_LT(distance(square.drawing.page.size, {210, 297}), 0.1);
  EXPECT_NEAR(rendered(sample("affinity-px"), "--set svg.dpi=96").visible_mm(), 187.5, 0.02);
}

TEST(SvgLooks, ManyColoursShareAFewPensOfNearColours) {
  const Rendered all = rendered(sample("many-colours"), "--set svg.max_pens=100");
  for (const auto& [flags, pens] : {std::pair{"", 8}, {"--set svg.max_pens=12", 12}}) {
    const Rendered few = rendered(sample("many-colours"), flags);
    EXPECT_EQ(few.strokes().size(), 120);
    EXPECT_EQ(few.drawing.layers.size(), pens);
    EXPECT_THAT(few.warnings, HasSubstr("svg.max_pens"));
    for (const Layer& own : all.drawing.layers) {
      const auto pen = std::ranges::find_if(few.drawing.layers, [&](const Layer& layer) {
        return distance_to(own.strokes[0][0], layer.strokes) < 0.01;
      });
      EXPECT_LT(color_distance(pen->pen.color, own.pen.color), 0.6) << own.pen.name;
    }
  }
}

TEST(SvgLooks, SmallCirclesBecomeDotsWhenAsked) {
  const std::vector<Polyline> dots =
      rendered(sample("stipple-circles"), "--set svg.dots=1").strokes();
  EXPECT_EQ(dots.size(), 100);
  EXPECT_NEAR(total_length(dots), 100 * 0.05, 0.2);
  EXPECT_LT(distance_to({14, 23}, dots), 0.01);
  const Rendered rings = rendered(sample("stipple-circles"), "--set svg.dots=0.7");
  EXPECT_NEAR(rings.visible_mm(), 80 * std::numbers::pi, 3);
}

TEST(SvgLooks, AllPensThatHatchAreEquallyWide) {
  const Rendered logo = rendered(sample("logo"), "--set svg.fills=hatch");
  ASSERT_EQ(logo.drawing.layers.size(), 3);
  for (const Layer& layer : logo.drawing.layers) EXPECT_NEAR(layer.pen.width, 0.3, 1e-3);
}

}  // namespace
}  // namespace inkfield
