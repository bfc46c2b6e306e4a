#include <gmock/gmock.h>

#include <numbers>
#include <pugixml.hpp>

#include "formats/format.h"
#include "support/bitmap.h"
#include "support/sandbox.h"

namespace inkfield {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

Pen pen_of(std::uint32_t rgb, double width, double opacity = 1) {
  return {"pen", {rgb}, width, opacity, {}};
}

Drawing on_card(std::vector<Layer> layers, std::uint32_t paper = 0xffffff) {
  return {{{150, 60}, {{{0, 0}, {150, 60}}, false}, {paper}}, std::move(layers)};
}

/// At ten pixels to the mm.
std::string encode(const Drawing& drawing, const std::string& name) {
  return format_of(name).encode(drawing, {"A title", "0123", "seed = 1\n", 254});
}

TEST(Formats, AHundredMillimetreLineMeasuresAHundredInOtherPrograms) {
  const Sandbox box;
  const Drawing drawing = on_card({{pen_of(0, 1), {{{20, 15}, {120, 15}}}}});
  for (const std::string name : {"line.svg", "line.pdf", "line.png"})
    box.write(name, encode(drawing, name));
  box.ok(
      "rsvg-convert -d 254 -p 254 line.svg > from-svg.png && pdftoppm -r 254 -png -singlefile "
      "line.pdf from-pdf");
  for (const std::string name : {"from-svg.png", "from-pdf.png", "line.png"}) {
    SCOPED_TRACE(name);
    const Bitmap picture(box.read(name));
    EXPECT_NEAR(static_cast<double>(picture.width), 1500, 1);
    EXPECT_NEAR(static_cast<double>(picture.height), 600, 1);
    const Box line = picture.dark_bounds().grown(-5);  // less the nib
    EXPECT_LE(distance(line.low, {200, 150}), 1);
    EXPECT_LE(distance(line.high, {1200, 150}), 1);
  }
  EXPECT_THAT(box.ok("pdfinfo line.pdf"), ContainsRegex("Page size: +425.197 x 170.079 pts"));
}

TEST(Svg, HoldsOneLayerOfPlainPathsForEachPen) {
  Drawing drawing = on_card({{pen_of(0x1b2a49, 0.3, 0.8),
                              {{{25.4, 0}, {0, 25.4}, {0, 0}, {25.4, 0}}, {{9, 9}, {9.05, 9}}}},
                             {pen_of(0xff0000, 0.5), {}}},
                            0x123456);
  drawing.layers[0].pen.name = "navy";
  drawing.layers[1].pen.name = R"(</g>"&é)";
  const std::string svg = encode(drawing, "a.SVG");
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(svg.c_str()));
  EXPECT_STREQ(document.child("svg").attribute("width").value(), "150mm");

  std::vector<std::string> labels;
  for (const auto& layer :
       document.select_nodes("/svg/g[@inkscape:groupmode='layer'][@fill='none']")) {
    labels.emplace_back(layer.node().attribute("inkscape:label").value());
  }
  EXPECT_THAT(labels, testing::ElementsAre("1 navy", R"(2 </g>"&é)"));
  const auto inside = document.select_nodes("/svg/g/*");
  ASSERT_EQ(inside.size(), 2);
  EXPECT_STREQ(inside[0].node().attribute("d").value(), "M 96 0 L 0 96 L 0 0 L 96 0");
  EXPECT_THAT(inside[1].node().attribute("d").value(),
              testing::MatchesRegex("M 34.0[0-9]* [0-9.]+ L 34.2[0-9]* [0-9.]+"));
  for (const char* banned : {"transform", "clip", "dasharray", "<text", "<rect", "123456"}) {
    EXPECT_THAT(svg, Not(HasSubstr(banned)));
  }
}

TEST(Svg, KeepsEveryStrokeInOrder) {
  Layer layer{pen_of(0, 0.3), {}};
  for (int i = 0; i < 1000; ++i) layer.strokes.push_back({{i * 0.15, 0}, {i * 0.15, 60}});
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(encode(on_card({layer}), "a.svg").c_str()));
  const auto paths = document.select_nodes("//path");
  ASSERT_EQ(paths.size(), 1000);
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const double x_px = std::stod(paths[i].node().attribute("d").value() + 1);
    EXPECT_NEAR(x_px * 25.4 / 96, layer.strokes[i][0].x, 0.001);
  }
}

TEST(Pdf, IsVectorAndHoldsNoDateOrPaper) {
  const Sandbox box;
  box.write("a.pdf",
            encode(on_card({{pen_of(0, 1, 0.5), {{{20, 15}, {120, 15}}}}}, 0x808080), "a.pdf"));
  EXPECT_THAT(box.ok("pdfinfo a.pdf"),
              testing::AllOf(ContainsRegex("Title: +A title"), Not(HasSubstr("Date"))));
  EXPECT_EQ(box.ok("pdfimages -list a.pdf | tail -n +3"), "");
  EXPECT_EQ(Bitmap(box.ok("pdftoppm -r 20 -png a.pdf")).at(1, 1), (std::array{255, 255, 255}));
}

TEST(Png, RecordsItsDpiAndTruePenWidths) {
  const std::string png = encode(on_card({{pen_of(0, 0.3), {{{20, 5}, {60, 35}}}}}), "a.png");
  EXPECT_THAT(png,
              HasSubstr(std::string("pHYs\0\0\x27\x10\0\0\x27\x10\1", 13)));  // 10,000 to the metre
  const double area_mm2 = 50 * 0.3 + std::numbers::pi * 0.15 * 0.15;
  EXPECT_NEAR(Bitmap(png).darkness() / 100, area_mm2, 0.01 * area_mm2);
}

TEST(Png, TranslucentInksMultiplyAndOpaqueOnesCover) {
  const Bitmap picture(encode(on_card({{pen_of(0x00ffff, 4, 0.5), {{{10, 30}, {140, 30}}}},
                                       {pen_of(0xffff00, 4, 0.5), {{{50, 5}, {50, 55}}}},
                                       {pen_of(0xffffff, 4), {{{100, 5}, {100, 55}}}}},
                                      0xc8c8c8),
                              "a.png"));
  EXPECT_EQ(picture.at(5, 5), (std::array{200, 200, 200}));
  const auto half = testing::AllOf(testing::Ge(99), testing::Le(101));
  EXPECT_THAT(picture.at(500, 300), testing::ElementsAre(half, 200, half));
  EXPECT_EQ(picture.at(1000, 300), (std::array{255, 255, 255}));
}

}  // namespace
}  // namespace inkfield
