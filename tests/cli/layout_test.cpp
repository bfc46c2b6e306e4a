// `layout`, judged by the files that it writes.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "compose/read_svg.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/svg_text.h"

namespace inkfield {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

struct CardBox : Sandbox {
  /// 1.svg to 9.svg are 60 by 40 mm, each with a red line that is as long as its number.
  CardBox() {
    for (int i = 1; i <= 9; ++i)
      card(fmt::format("{}.svg", i), fmt::format("<path stroke='red' d='M10 10h{}'/>", i));
  }

  void card(const std::string& name, const std::string& body) const {
    write(name, svg_of(body, R"(width="60mm" height="40mm" viewBox="0 0 60 40")"));
  }

  [[nodiscard]] Drawing sheet(const std::string& name) const {
    return read_svg(read(name), name).drawing;
  }

  [[nodiscard]] std::vector<Polyline> lines_on(const std::string& name) const {
    return sheet(name).layers.at(0).strokes;
  }

  /// The left end of each line, by its length.
  [[nodiscard]] std::map<long, std::pair<long, long>> places_on(const std::string& name) const {
    std::map<long, std::pair<long, long>> places;
    for (const Polyline& line : lines_on(name)) {
      const Point low = bounds(line).low;
      places[std::lround(length(line))] = {std::lround(low.x), std::lround(low.y)};
    }
    return places;
  }
};

TEST(Layout, FillsCellsRowByRowOnAsManySheetsAsItTakes) {
  const CardBox box;
  EXPECT_EQ(box.ok("inkfield layout 3.svg 1.svg 4.svg 9.svg 5.svg --grid 2x2 --gap 1cm "
                   "--set page.size=a5 -o s.svg"),
            "s-1.svg\ns-2.svg\n");
  using Places = std::map<long, std::pair<long, long>>;
  EXPECT_EQ(box.sheet("s-1.svg").page.size, (Point{210, 148}));
  EXPECT_EQ(box.places_on("s-1.svg"),
            (Places{{3, {50, 39}}, {1, {120, 39}}, {4, {50, 89}}, {9, {120, 89}}}));
  EXPECT_EQ(box.places_on("s-2.svg"), (Places{{5, {50, 39}}}));
}

TEST(Layout, DrawsAConfigAsRenderDoesWithItsCaptionAndMachine) {
  const CardBox box;
  box.write("a.toml",
            "title = 'Ada'\nplotter.model = 'idraw-a4'\n[page]\nsize = 'a6'\n[magnets]\n[caption]\n"
            "[[family]]\nname = 'navy'\ncount = 30");
  box.ok(
      "inkfield render a.toml -o a.svg && inkfield layout a.toml a.svg --grid 2x1 -o s.svg "
      "--set page.size=a4 && inkfield render s.svg -o s.gcode");
  const std::vector<Polyline> own = box.lines_on("a.svg");
  const Drawing sheet = box.sheet("s.svg");
  ASSERT_EQ(sheet.layers.size(), 1);
  EXPECT_NEAR(ink_length(sheet), 2 * total_length(own), 0.5);
  for (const Point corner : {Point{0.5, 52.5}, Point{148.5, 52.5}}) {
    for (const Polyline& stroke : own)
      EXPECT_LT(distance_to(stroke.front() + corner, sheet.layers[0].strokes), 0.005);
  }
  EXPECT_THAT(box.read("s.gcode"), HasSubstr("G1 Z0.5"));
}

TEST(Layout, MergesEqualPensAndKeepsEachDrawingsOrder) {
  const CardBox box;
  const auto layer = [](const char* name, const char* look) {
    return fmt::format(
        "<g id='{0}' inkscape:groupmode='layer' inkscape:label='{0}' {1}>"
        "<path d='M5 5h9'/></g>",
        name, look);
  };
  box.card("a.svg", layer("ink", "stroke='black'") + layer("brush", "stroke='black'"));
  box.card("b.svg", layer("wash", "stroke='pink'") + layer("noir", "stroke='black'") +
                        layer("ink", "stroke='black' stroke-width='2'"));
  const auto report =
      nlohmann::json::parse(box.ok("inkfield layout a.svg b.svg a.svg -o s.svg --json"));
  std::vector<std::string> pens;
  for (const auto& pen : report["sheets"][0]["pens"])
    pens.push_back(fmt::format("{}:{}", pen["name"].get<std::string>(), pen["strokes"].get<int>()));
  EXPECT_THAT(pens, ElementsAre("wash:1", "ink:3", "brush:2", "ink 2:1"));

  box.card("c.svg", layer("ink", "stroke='black'") + layer("wash", "stroke='pink'"));
  EXPECT_THAT(box.run("inkfield layout b.svg c.svg -o s.svg").err, HasSubstr("c.svg has its pens"));
}

TEST(Layout, OrdersStrokesAcrossTheSheet) {
  const CardBox box;
  const std::string layout = "inkfield layout ?.svg --grid 3x3 -o sheet.svg --json ";
  const auto travel = [&](const std::string& flags) {
    return nlohmann::json::parse(box.ok(layout + flags))["sheets"][0]["pen_up_mm"].get<double>();
  };
  // Down and up the columns is 6 steps of 40 mm and 2 of 60.
  EXPECT_LT(travel(""), 360);
  EXPECT_GT(travel("--set paths.order=none"), 550);
  EXPECT_LT(travel("--set paths.reverse=false"), 400);
  for (const Polyline& line : box.lines_on("sheet.svg")) EXPECT_LT(line.front().x, line.back().x);
}

TEST(Layout, MarksEveryCutOnThePageAndClearOfTheArt) {
  const CardBox box;
  box.card("full.svg", "<rect x='3' y='3' width='54' height='34' fill='none' stroke='red'/>");
  for (const auto& [width, height, gap] :
       {std::tuple{120, 80, 0}, {121, 90, 0}, {140, 100, 0}, {123, 83, 3}, {150, 110, 6}}) {
    SCOPED_TRACE(fmt::format("{} by {}", width, height));
    const Outcome outcome = box.run(fmt::format(
        "inkfield layout -q full.svg full.svg full.svg full.svg --marks -o s.svg --gap {} "
        "--set 'page.size=[{}, {}]'",
        gap, width, height));
    EXPECT_EQ(outcome.err, "");
    std::vector<Polyline> marks = box.lines_on("s.svg");
    std::vector<Polyline> art = marks;
    std::erase_if(marks, [](const Polyline& line) { return length(line) > 100; });
    std::erase_if(art, [](const Polyline& line) { return length(line) < 100; });
    std::set<std::pair<bool, long>> cuts;  // whether upright, and its half-mm from the middle
    const Box page{{}, {1.0 * width, 1.0 * height}};
    for (const Polyline& mark : marks) {
      for (const Point p : mark) {
        EXPECT_TRUE(page.grown(-1.99).contains(p));
        EXPECT_GT(distance_to(p, art), 1);
      }
      const bool is_upright = bounds(mark).size().x < 0.01;
      const Point offset = (mark.front() - page.center()) * 2;
      cuts.emplace(is_upright, std::lround(is_upright ? offset.x : offset.y));
    }
    std::set<std::pair<bool, long>> wanted;
    for (const int side : {-1, 1}) {
      wanted.insert({{true, side * gap}, {false, side * gap}});
      if (width >= 124 + gap) wanted.emplace(true, side * (120 + gap));
      if (height >= 84 + gap) wanted.emplace(false, side * (80 + gap));
    }
    EXPECT_EQ(cuts, wanted);
  }
  box.card("bleed.svg", "<path stroke='red' d='M0 0L60 40M0 40L60 0'/>");
  EXPECT_THAT(box.run("inkfield layout bleed.svg bleed.svg --marks -o s.svg "
                      "--set 'page.size=[120, 40]'")
                  .err,
              HasSubstr("no room to mark 1 cut"));
}

TEST(Layout, KeepsAFrameThatLiesOnThePagesEdge) {
  const CardBox box;
  box.write("e.svg",
            svg_of("<rect x='100' y='100' width='160' height='100' fill='none' stroke='red'/>",
                   R"(width="80mm" height="50mm" viewBox="100 100 160 100")"));
  EXPECT_EQ(box.run("inkfield layout -q e.svg e.svg -o s.svg --set 'page.size=[159.995, 50]'").err,
            "");
  EXPECT_NEAR(ink_length(box.sheet("s.svg")), 2 * 260, 0.1);
}

TEST(Layout, RefusesWhatDoesNotFitWithTheSizesAndWritesNothing) {
  const CardBox box;
  const std::vector<std::string> before = box.files();
  for (const auto& [flags, message] : std::vector<std::pair<std::string, std::string>>{
           {"--grid 5x2 --gap 5",
            "60 by 40 mm, with gaps of 5 mm, need 320 by 85 mm, and do not fit a sheet of 297 by "
            "210 mm"},
           {"--grid 1x7", "page.orientation=portrait"},
           {"--set page.size=a6 --set page.margin=40", "68 by 25 mm within its margins"},
           {"--grid 4", "such as 4x2"},
           {"--grid 2000000000x2000000000", "do not fit"},
           {"--gap -1", "--gap must be"},
           {"--set page.sise=a3", "size"},
           {"--set page.shape=circle", "circle"},
           {"none.svg", "none.svg"},
           {"--set caption.text=x", "for 1.svg"},
           {"-o 2.svg", "2.svg"}}) {
    const Outcome outcome = box.run("inkfield layout -o s.svg 1.svg 2.svg " + flags);
    EXPECT_EQ(outcome.code, 2) << flags;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_EQ(box.files(), before);
}

TEST(SplitPens, KeepsTheAccentsOfAPensName) {
  const Sandbox box;
  box.write("a.toml", "[magnets]\n[[family]]\nname = 'a'\ncount = 3\n[[pen]]\nname = 'x'");
  const auto name_for = [&](const std::string& pen) {
    return box.ok(
        fmt::format("inkfield render a.toml --split-pens -o b.svg --set 'pen[0].name={}'", pen));
  };
  EXPECT_EQ(name_for("Grün 0.5/墨"), "b-1-Grün_0.5_墨.svg\n");
  EXPECT_THAT(name_for("aéééééééééééééééééééééé"),
              AllOf(HasSubstr("-aééééééééééééééééééé.svg"), testing::SizeIs(48)));
}

}  // namespace
}  // namespace inkfield
