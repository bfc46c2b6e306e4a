#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <numbers>

#include "recipe/load.h"
#include "recipe/scenes.h"
#include "support/bitmap.h"
#include "support/plain_polygon.h"
#include "support/sandbox.h"
#include "support/scenes.h"
#include "support/svg_text.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

const std::string square_page = "page = { size = [200, 200], margin = 0 }\n";
constexpr Point page_middle{100, 100};

Rings rings_of_shape(const std::string& keys, const Sandbox& box = {}) {
  box.write("shape.toml", square_page + "[[shape]]\nname = 's'\n" + keys);
  std::vector<std::filesystem::path> files;
  return shapes_of(load_recipe({box.path("shape.toml")}, files).recipe).at(0).area->rings();
}

/// The share of an SVG's dark pixels, in rsvg-convert's picture, on which a shape disagrees once it
/// is laid over them.
double mismatch_with(const Rings& rings, const std::string& svg, const Sandbox& box) {
  box.ok("rsvg-convert -w 1600 -b white -o theirs.png " + svg);
  const Bitmap theirs(box.read("theirs.png"));
  const Box dark = theirs.dark_bounds();
  const Polygon ours(rings);
  const double scale = ours.box().size().x / dark.size().x;
  double wrong = 0;
  for (std::size_t y = 0; y < theirs.height; ++y) {
    for (std::size_t x = 0; x < theirs.width; ++x) {
      const Point pixel{static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5};
      const bool is_dark = theirs.at(x, y)[1] < 128;
      wrong +=
          is_dark == ours.contains(ours.box().center() + (pixel - dark.center()) * scale) ? 0 : 1;
    }
  }
  return wrong / theirs.darkness();
}

std::string svg_holding(const std::string& content) {
  return "<svg xmlns='http://www.w3.org/2000/svg' "
         "xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape' viewBox='0 0 400 200'>" +
         content + "</svg>";
}

TEST(Shapes, HaveTheirClosedForms) {
  constexpr double pi = std::numbers::pi;
  EXPECT_NEAR(area_within(rings_of_shape("radius = '4cm'\ngrow = -10")), pi * 900, 0.5);
  EXPECT_NEAR(area_within(rings_of_shape("radius = { min = '1in', max = '2.54cm' }")),
              pi * 25.4 * 25.4, 0.5);
  EXPECT_NEAR(area_within(rings_of_shape("size = [80, 50]\ngrow = 5")), 4000 + 260 * 5 + pi * 25,
              0.1);
  EXPECT_NEAR(area_within(rings_of_shape("size = [80, 50]\ngrow = -5\nrotate = 33")), 70 * 40,
              0.05);
  EXPECT_THAT(
      rings_of_shape("polygon = [[0, 0], [30, 0], [0, 10]]\ncenter = [5, -20]\nrotate = 90")[0],
      testing::UnorderedElementsAre(Point{105, 80}, Point{105, 110}, Point{95, 80}));
  const std::string star = "polygon = [[0, -50], [29, 40], [-48, -15], [48, -15], [-29, 40]]\n";
  EXPECT_EQ(winding_of(rings_of_shape(star), page_middle), 1);
  EXPECT_EQ(winding_of(rings_of_shape(star + "fill_rule = 'evenodd'"), page_middle), 0);
}

TEST(Shapes, TextIsSetAsAnotherProgramSetsIt) {
  const Sandbox box;
  // Kerned pairs, a composed and a combining accent, counters, and Hebrew among digits.
  for (const auto& [text, font, style] :
       {std::tuple{"AVATO Ta\u0301é8", "DejaVu Serif Bold",
                   "font-family='DejaVu Serif' font-weight='bold'"},
        {"Yo, Bö", "dejavu sans mono", "font-family='DejaVu Sans Mono'"},
        {"a שלום 27", "DejaVu Sans", "font-family='DejaVu Sans'"}}) {
    box.write("text.svg", svg_holding(fmt::format("<text x='5' y='120' font-size='50' {}>{}</text>",
                                                  style, text)));
    const Rings rings =
        rings_of_shape(fmt::format("text = '{}'\nfont = '{}'\nwidth = 150", text, font));
    EXPECT_NEAR(bounds(rings).size().x, 150, 0.001);
    EXPECT_LT(distance(bounds(rings).center(), page_middle), 0.001);
    EXPECT_LT(mismatch_with(rings, "text.svg", box), 0.08) << text;
  }
}

TEST(Shapes, LinesOfTextStandUnderEachOther) {
  const auto stems = [](const std::string& keys) {
    Rings rings = rings_of_shape("text = \"\"\"\r\nIII\r\nI\r\n\"\"\"\nheight = 100\n" + keys);
    std::vector<Point> middles;
    for (const Polyline& ring : rings) middles.push_back(bounds(ring).center());
    return middles;
  };
  const std::vector<Point> centred = stems("");
  ASSERT_EQ(centred.size(), 4);
  EXPECT_NEAR(centred[3].x, centred[1].x, 0.001);
  EXPECT_GT(centred[3].y, centred[1].y + 50);
  EXPECT_NEAR(stems("align = 'left'")[3].x, centred[0].x, 0.001);
  EXPECT_NEAR(stems("align = 'right'")[3].x, centred[2].x, 0.001);
  EXPECT_GT(stems("letter_spacing = 0.5")[2].x, centred[2].x + 20);
}

TEST(Shapes, ALogoIsWhatItsFillsShow) {
  const Sandbox box;
  box.write("logo.svg", svg_holding(R"svg(<rect width="400" height="200" fill="#fefefe"/>
    <g id="g1" inkscape:label="Mark" transform="rotate(5)">
      <path id="even" fill-rule="evenodd" d="M30 20h80v80h-80z M50 40h40v40h-40z"/>
      <path d="M130 20h80v80h-80z M150 40h40v40h-40z"/></g>
    <circle cx="300" cy="100" r="70"/><circle cx="310" cy="100" r="40" fill="white"/>
    <path d="M280 90C300 60 330 130 380 100L380 120"/>)svg"));
  EXPECT_LT(mismatch_with(rings_of_shape("svg = 'logo.svg'", box), "logo.svg", box), 0.02);
  EXPECT_NEAR(area_within(rings_of_shape(
                  "svg = 'logo.svg'\nid = 'even'\nrotate = -5\nwidth = 86.668", box)),
              4800, 1);
  EXPECT_EQ(rings_of_shape("svg = 'logo.svg'\nlayer = 'Mark'", box).size(), 3);

  // An icon's curves are as smooth as a poster's, and a white logo is a logo too.
  box.write("logo.svg",
            "<svg viewBox='0 0 1 1'><circle cx='.5' cy='.5' r='.4' fill='#fff'/></svg>");
  for (const Point p :
       points_along(closed(rings_of_shape("svg = 'logo.svg'\nwidth = 180", box)), 0.2))
    ASSERT_NEAR(distance(p, page_middle), 90, 0.005);
}

TEST(Shapes, ARecipeNeedsNeitherTheLogoNorTheFont) {
  const Sandbox box;
  box.ok("mkdir private; cp \"$(fc-match -f %{file} 'DejaVu Sans Mono')\" private/Mine.ttf");
  box.write("private/logo.svg", svg_holding("<circle cx='90' cy='90' r='60'/>"));
  box.write("a.toml",
            R"(shape = [{ name = "a", text = "Zoë <3", font = "private/Mine.ttf", outline = "red" },
    { name = "b", svg = "private/logo.svg", width = 30, center = [0, 60], hatch.pen = "red" }])");
  const std::string fingerprint = " --json | grep -o '\"fingerprint\":\"[0-9a-f]*'";
  const std::string first = box.ok("inkfield render a.toml -o a.svg" + fingerprint);
  box.ok("rm -r private; inkfield config a.svg > b.toml");
  EXPECT_EQ(box.ok("inkfield stats b.toml" + fingerprint), first);
  EXPECT_THAT(box.read("b.toml"), HasSubstr("Zoë <3"));
  EXPECT_THAT(box.read("a.svg"), testing::Not(HasSubstr("private")));

  // New words are never drawn with the old outlines, and a stored recipe opens no file for them.
  EXPECT_THAT(box.run("inkfield stats b.toml --set shape.a.text=Max").err,
              HasSubstr("add --set shape.a.font=FILE"));
  EXPECT_THAT(box.run("inkfield config a.svg --set shape.a.text=Max").err,
              HasSubstr("add --set shape.a.font=FILE"));
  EXPECT_NE(box.ok("inkfield stats b.toml --set 'shape.a.font=DejaVu Serif'" + fingerprint), first);
}

TEST(Shapes, APinnedConfigFollowsItsLogoAndNeverOverwritesIt) {
  const Sandbox box;
  box.write("a.toml", "shape = [{ name = 'a', svg = 'logo.svg', width = 40, outline = 'ink' }]");
  box.write("logo.svg", svg_of(R"(<rect x="5" y="5" width="50" height="50"/>)"));
  box.ok("inkfield config a.toml --pin > pinned.toml");
  box.write("logo.svg", svg_of(R"(<rect x="5" y="5" width="50" height="25"/>)"));
  EXPECT_THAT(box.ok("inkfield stats pinned.toml --json"),
              testing::HasSubstr("\"pen_down_mm\":120"));
  const std::string logo = box.read("logo.svg");
  EXPECT_EQ(box.run("inkfield render pinned.toml -o logo.svg").code, 2);
  EXPECT_EQ(box.read("logo.svg"), logo);
  const Outcome alone = box.run("rm logo.svg; inkfield stats pinned.toml --json");
  EXPECT_THAT(alone.err, testing::HasSubstr("logo.svg is not there"));
  EXPECT_THAT(alone.out, testing::HasSubstr("\"pen_down_mm\":160"));
}

TEST(Shapes, MinLengthTakesNoDotFromAName) {
  const std::string card = R"(pen = [{ name = "ink" }]
    magnets.count = 3
    simulation.steps = 20
    family = [{ name = "a", count = 300, outside = "name", clearance = 2 }]
    [[shape]]
    name = "name"
    text = "Zoë Li."
    height = 4
    outline = "ink"
    hatch = { pen = "ink", spacing = 0.4 })";
  const Sandbox box;
  box.write("a.toml", card);
  const auto mm_of = [&](const std::string& command) -> double {
    return nlohmann::json::parse(box.ok("inkfield " + command + " --json"))["pen_down_mm"];
  };
  box.write("name.toml", card.substr(card.find("[[shape]]")));
  const double name_mm = mm_of("stats name.toml");
  const std::string strict = " --set paths.min_length=400 --set paths.keep_dots=false";
  EXPECT_GT(mm_of("render a.toml -o a.svg"), name_mm + 100);
  EXPECT_NEAR(mm_of("stats a.toml" + strict), name_mm, 0.01);
  EXPECT_NEAR(mm_of("optimize a.svg -o b.svg" + strict), name_mm, 0.3);
}

TEST(Shapes, ALongTextKeepsItsClearance) {
  std::string text;
  for (int line = 0; line < 10; ++line) text += "the quick brown fox jumps over a lazy dog\\n";
  const std::string shape = "[[shape]]\nname = 'a'\nwidth = 120\ntext = \"" + text + "\"\n";
  const std::vector<Polyline> letters = strokes_of(shape + "outline = 'ink'");
  const std::vector<Polyline> trails = strokes_of(
      "magnets.count = 3\nsimulation.steps = 30\nfamily = [{ name = 'a', count = 400, outside = "
      "'a', clearance = 3 }]\n" +
      shape);
  double nearest = infinity;
  for (const Polyline& trail : trails)
    nearest = std::min(
        {nearest, distance_to(trail.front(), letters), distance_to(trail.back(), letters)});
  EXPECT_NEAR(nearest, 3, 0.03);
}

TEST(Shapes, AChangedLogoMakesABatchStale) {
  const Sandbox box;
  box.write("logo.svg", svg_holding("<circle cx='90' cy='90' r='60'/>"));
  box.write("a.toml", "shape = [{ name = 'a', svg = 'logo.svg', outline = 'red' }]");
  const std::string batch = "inkfield batch a.toml --seeds 1..2 --json";
  box.ok(batch);
  EXPECT_THAT(box.ok(batch), HasSubstr("\"up_to_date\":2"));
  box.write("logo.svg", svg_holding("<rect width='50' height='60'/>"));
  EXPECT_THAT(box.run(batch).out, testing::Not(HasSubstr("\"up_to_date\":2")));
}

TEST(Shapes, EachFaultHasItsLineAndItsFix) {
  const Sandbox box;
  box.write("lines.svg",
            svg_holding("<path id='wave' d='M0 0L9 9L9 0' fill='none' stroke='red'/>"));
  box.write("broken.svg", "<svg");
  box.write("not.ttf", "words");
  for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
           {"radius = 9\n[contours]\nof = 'logs'",
            ":5:6: contours.of names \"logs\", but no [[shape]] has that name; did you mean "
            "\"logo\"?"},
           {"svg = 'gone.svg'", ":3:7: shape.logo.svg names gone.svg, which is not a file"},
           {"svg = 'lines.svg'",
            ":3:7: shape.logo.svg names lines.svg, in which nothing is filled; give"},
           {"svg = 'lines.svg'\nid = 'wove'",
            ":4:6: shape.logo.id names \"wove\", but lines.svg shows no such id; did you mean "
            "\"wave\"?"},
           {"svg = 'broken.svg'",
            ":3:7: shape.logo.svg cannot be used: broken.svg is not a well-formed SVG"},
           {"text = 'a'\nfont = 'DejaVu Serf'",
            ":4:8: shape.logo.font names \"DejaVu Serf\", but no such font is installed; did you "
            "mean \"DejaVu Serif\"?"},
           {"text = 'a'\nfont = 'not.ttf'",
            ":4:8: shape.logo.font is not a TrueType or OpenType font"},
           {"text = 'a海'",
            ":3:8: shape.logo.text has \"海\" (U+6D77), for which the font has no outline"},
           {"text = ' '", ":3:8: shape.logo.text has no letters"},
           {"text = '" + std::string(2001, 'a') + "'", "has 2001 characters; the limit is 2000"},
           {"text = 'i'\nheight = 9\ngrow = -2",
            ":5:8: shape.logo.grow is -2 mm, which shrinks the shape to nothing"},
           {"radius = 2\ngrow = -2", ":4:8: shape.logo.grow is -2 mm"},
           {"polygon = [[0, 0], [1, 1], [2, 2]]", ":1:1: shape.logo encloses no area"},
           {"text = 'a'\nsize = [9, 9]",
            ":4:8: shape.logo.size cannot stand beside text; give that its size with width"},
           {"", ":1:1: shape.logo needs one of text, svg, route, radius, size and polygon"},
           {"text = 'a'\ntraced = 'x'\n[[shape]]\nname = 'logo'\nradius = 1",
            "is taken by an earlier shape"},
           {"radius = 9\n[contours]\nof = 'logo'\n[paths]\nfit = true",
            ":5:6: contours.of goes by a shape, which paths.fit would move"}}) {
    box.write("a.toml", "[[shape]]\nname = 'logo'\n" + keys);
    const Outcome outcome = box.run("inkfield stats a.toml");
    EXPECT_EQ(outcome.code, 2) << keys;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

const std::string ell_shape =
    square_page +
    R"(shape = [{ name = "ell", polygon = [[-60, -60], [0, -60], [0, 0], [60, 0], [60, 60], [-60, 60]] }]
)";

TEST(Shapes, SpoiltLettersAndLogosEarnAWarning) {
  const Sandbox box;
  box.write("a.toml", R"(
    shape = [{ name = "n", text = "Anna", width = 120, outline = "k" },
             { name = "b", radius = 80, center = [0, -150] }]
    scene = [{ name = "patch", inside = "b", hides = 1 }])");
  const auto warnings = [&](const std::string& flags) {
    const Outcome outcome = box.run("inkfield render a.toml -q -o a.svg " + flags);
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    return outcome.err;
  };
  EXPECT_EQ(warnings(""), "");
  EXPECT_THAT(warnings("--set shape.b.center=[0,0]"), HasSubstr("give it front = true"));
  EXPECT_EQ(warnings("--set shape.b.center=[0,0] --set shape.n.front=true"), "");
  EXPECT_THAT(warnings("--set shape.n.width=400"), HasSubstr("runs off the canvas"));
  EXPECT_THAT(warnings(R"(--set 'shape.n.text=A\nM')"), HasSubstr("double quotes"));
  EXPECT_THAT(box.run("inkfield render a.toml --set shape.n.width=0").err,
              HasSubstr("above 0 and up to"));
  EXPECT_THAT(box.run("inkfield render a.toml --sweep shape.n.width=9,90").err,
              HasSubstr("it belongs to batch"));

  box.write("a.toml", R"(shape = [{ name = "n", svg = "logo.svg", outline = "k" }])");
  box.write("logo.svg", R"(<svg viewBox="0 0 9 9"><circle cx="4" cy="4" r="3" fill="navy"/>
                           <circle id="dot" cx="4" cy="4" r="1" fill="gold"/></svg>)");
  EXPECT_THAT(warnings(""), HasSubstr("its 2 colours become one area"));
  EXPECT_EQ(warnings("--set shape.n.id=dot"), "");
}

TEST(Shapes, ParticlesStartEvenlyInsideOrAlongThem) {
  const Rings ell = {
      {{-30, -30}, {0, -30}, {0, 0}, {30, 0}, {30, 30}, {-30, 30}}};  // at a scale of 2
  const std::string config =
      ell_shape +
      "simulation.scale = 2\nwind = {}\nfamily = [{ name = 'a', count = 2400, speed = 1, "
      "heading_from = 'radius', spawn = { of = 'ell', shape = 'inside' } }]";
  const Particles inside = first_particles(config);
  for (const Point p : inside.position) ASSERT_EQ(winding_of(ell, p), 1);
  EXPECT_NEAR(
      static_cast<double>(std::ranges::count_if(inside.position, [](Point p) { return p.y < 0; })),
      800, 70);

  const Particles along =
      first_particles(config, {"family.a.spawn.shape=outline", "family.a.spawn.layout=even"});
  for (std::size_t i = 1; i < along.count(); ++i) {
    ASSERT_LT(distance_to_edges(ell, along.position[i]), 1e-9);
    ASSERT_NEAR(distance(along.position[i - 1], along.position[i]), 0.1, 0.03);
    ASSERT_EQ(winding_of(ell, along.position[i] + along.velocity[i] * 0.01), 0);
  }
}

TEST(Shapes, PushAsTheCircleOfAnObstacleDoes) {
  const std::string particles =
      "family = [{ name = 'a', count = 300, spawn = { shape = 'disc', radius = 60 } }]\n";
  const FirstRates circle =
      first_rates(recipe_of(particles + "obstacle = [{ center = [5, 0], radius = 30 }]"));
  const FirstRates shape = first_rates(recipe_of(
      particles +
      "obstacle = [{ shape = 's' }]\nshape = [{ name = 's', center = [5, 0], radius = 30 }]"));
  int pushed = 0;
  for (std::size_t i = 0; i < 300; ++i) {
    if (distance(circle.particles.position[i], {5, 0}) < 28) continue;
    pushed += length(circle.rates.acceleration[i]) > 0.005 ? 1 : 0;
    EXPECT_LT(distance(circle.rates.acceleration[i], shape.rates.acceleration[i]), 0.0006);
  }
  EXPECT_GT(pushed, 30);
}

TEST(Contours, FollowTheirEquationRoundACircle) {
  const std::string config =
      "shape = [{ name = 's', radius = 30 }]\nmagnets = {}\nfamily = [{ name = 'a', count = 400, "
      "spawn = { shape = 'disc', radius = 60 } }]\n";
  const FirstRates free = first_rates(recipe_of(config));
  for (const std::string way : {"clockwise", "anticlockwise", "either"}) {
    const FirstRates held = first_rates(recipe_of(
        config, {"contours={ of = 's', reach = 20, strength = 0.9 }", "contours.way=" + way}));
    for (std::size_t i = 0; i < 400; ++i) {
      const Point p = free.particles.position[i];
      const Point drift = free.rates.drift[i];
      const double share = std::min(std::abs(length(p) - 30) / 20, 1.0);
      const Point along = quarter_turn(unit(p));
      const double speed =
          way == "either" ? dot(drift, along) : length(drift) * (way == "clockwise" ? 1 : -1);
      const Point expected =
          mix(drift, along * speed, 0.9 * (1 - 3 * share * share + 2 * share * share * share));
      EXPECT_LT(distance(held.rates.drift[i], expected), 0.015) << way << " at " << p;
    }
  }
}

TEST(Contours, TurnAStreamAsideBeforeItArrives) {
  const std::string config = ell_shape + R"(contours = { of = "ell", speed = 0 }
    simulation.steps = 120
    family = [{ name = "a", count = 9, speed = 0.5, heading = 0, spawn = { shape = "line", from = [-85, -20], to = [-85, 20] } }])";
  const Particles particles = final_particles(config);
  for (std::size_t i = 0; i < particles.count(); ++i)
    EXPECT_NEAR(length(particles.velocity[i]), 0.5, 1e-9);
  EXPECT_LT(bounds(strokes_of(config, {"simulation.steps=80"})).high.x, 40);
  EXPECT_GT(bounds(strokes_of(config, {"simulation.steps=80", "contours.strength=0"})).high.x, 50);
}

TEST(Contours, AloneTheyBringFilingsAndNoFit) {
  const Recipe alone = recipe_of(ell_shape + "contours.of = 'ell'");
  EXPECT_EQ(alone.scenes[0].families.at(0).name, "filings");
  EXPECT_GT(ink_length(draw_picture(alone).drawing), 3000);
  EXPECT_TRUE(recipe_of(ell_shape + "curve_force = {}").scenes[0].paths.fit);
  EXPECT_FALSE(recipe_of(ell_shape + "curve_force = {}\ncontours.of = 'ell'").scenes[0].paths.fit);
}

}  // namespace

}  // namespace inkfield
