#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "recipe/scenes.h"
#include "recipe/writer.h"
#include "render/views/views.h"
#include "support/plain_polygon.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace inkfield {
namespace {

using testing::HasSubstr;

const std::string small_sheet = "page = { size = [120, 120], margin = 10 }\n";

/// Teeth 3 mm apart, which a wide join or a coarse simplify would gladly cut across.
const std::string comb_shape = R"([[shape]]
name = "comb"
polygon = [[-30, -30], [30, -30], [30, 30], [6, 30], [6, -9], [3, -9], [3, 30], [0, 30], [0, -9], [-3, -9], [-3, 30], [-30, 30], [20, -40]]
fill_rule = "evenodd"
)";

Rings comb_on_page() {
  Polyline corners = recipe_of(comb_shape).shapes[0].polygon.value_or(Polyline{});
  for (Point& p : corners) p += {60, 60};
  return {corners};
}

const Sets greedy_passes{"paths.join=6", "paths.simplify=2", "paths.skip_inked=true"};

void expect_on_side(const Layer& layer, const Rings& rings, bool inside) {
  EXPECT_GT(total_length(layer.strokes), 50);
  for (const Point p : points_along(layer.strokes, 0.3)) {
    ASSERT_TRUE(is_plainly_inside(rings, FillRule::evenodd, p) == inside ||
                distance_to_edges(rings, p) < 0.005)
        << p;
  }
}

TEST(Masks, HoldThroughEveryPass) {
  const std::string config = small_sheet + R"(magnets = { halo = 30, halo_pen = "a" }
family = [{ name = "a", count = 60 }, { name = "b", count = 60, mark = "circle", size = 2, every = 60 }]
)" + comb_shape;
  for (int seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    const auto layers_with = [&](Sets sets) {
      sets.insert(sets.end(), greedy_passes.begin(), greedy_passes.end());
      sets.push_back(fmt::format("seed={}", seed));
      if (seed % 2 == 0) sets.insert(sets.end(), {"paths.spacing=1", "paths.close_rings=true"});
      return render(recipe_of(config, sets)).drawing.layers;
    };
    const auto cut =
        layers_with({"magnets.halo=0", "family.a.outside=comb", "family.b.inside=comb"});
    expect_on_side(cut[0], comb_on_page(), false);
    expect_on_side(cut[1], comb_on_page(), true);
    for (const Layer& layer : layers_with({"obstacle=[{ shape = 'comb' }]"}))
      expect_on_side(layer, comb_on_page(), false);
  }
  expect_on_side(render(recipe_of(small_sheet + comb_shape +
                                      "hatch = { pen = 'a', spacing = 2, angle = [0, 60] }",
                                  greedy_passes))
                     .drawing.layers[0],
                 comb_on_page(), true);
}

TEST(Masks, CutOnlyTheirFamilyAndAddUpToTheWhole) {
  const std::string config = small_sheet +
                             "magnets = {}\npaths.fit = true\nfamily = [{ name = 'a', count = 150 "
                             "}, { name = 'b', count = 9 }]\n" +
                             comb_shape + "[[shape]]\nname = 'dot'\nradius = 20\ncenter = [25, 0]";
  const auto layers_with = [&](const Sets& sets) {
    return draw_picture(recipe_of(config, sets)).drawing.layers;
  };
  const auto whole = layers_with({});
  const auto inside = layers_with({"family.a.inside=['comb', 'dot']"});
  const auto outside = layers_with({"family.a.outside=['comb', 'dot']"});
  EXPECT_GT(total_length(inside[0].strokes), 1000);
  EXPECT_NEAR(total_length(inside[0].strokes) + total_length(outside[0].strokes),
              total_length(whole[0].strokes), 0.05);
  EXPECT_EQ(inside[1].strokes, whole[1].strokes);

  double nearest = infinity;
  const auto clear = layers_with({"family.a.outside=dot", "family.a.clearance=2"});
  for (const Point p : points_along(clear[0].strokes, 0.2))
    nearest = std::min(nearest, distance(p, {85, 60}));
  EXPECT_NEAR(nearest, 22, 0.005);
}

TEST(Masks, HoldForAPhotoToo) {
  const std::string config =
      small_sheet + "image = { file = 'sample:face', follow = 1 }\n" + comb_shape;
  expect_on_side(render(recipe_of(config, {"family.lines.outside=comb"})).drawing.layers[0],
                 comb_on_page(), false);
  const std::string framed = small_sheet + comb_shape +
                             "[[scene]]\nname = 'me'\ninside = 'comb'\nimage.file = 'sample:face'";
  expect_on_side(render(recipe_of(framed, greedy_passes)).drawing.layers[0], comb_on_page(), true);
}

/// Level lines 2 mm apart, from y = 50 to 70 on the page, in front of upright ones.
const std::string band_family =
    "name = 'band'\ncount = 11\nspeed = 1\nheading = 0\nspawn = { shape = 'line', from = [-60, "
    "-10], to = [-60, 10], layout = 'even' }\n";
const std::string upright_lines =
    small_sheet + R"(pen = [{ name = "back", width = 0.6 }, { name = "band", width = 0.2 }]
wind.acceleration = [0, 0]
[[family]]
name = "back"
count = 20
speed = 1
heading = 90
spawn = { shape = "line", from = [-45, -60], to = [45, -60], layout = "even" }
)";

TEST(Hiding, LeavesItsMarginOfCleanPaper) {
  for (const std::string& front :
       {"[[family]]\n" + band_family + "hides = 0.5",
        "[[scene]]\nname = 's'\nhides = 0.5\nwind.acceleration = [0, 0]\n[[scene.family]]\n" +
            band_family}) {
    const Drawing drawing =
        render(recipe_of(upright_lines + front, {"paths.join=30", "paths.reverse=false"})).drawing;
    double nearest = infinity;
    for (const Point p : points_along(drawing.layers[0].strokes, 0.1))
      nearest = std::min(nearest, std::abs(p.y - 60) - 10);
    EXPECT_THAT(nearest - 0.1 - 0.3, testing::AllOf(testing::Ge(0.5), testing::Lt(0.6)));
  }
}

TEST(Hiding, ShowsThroughGapsWiderThanSolid) {
  const std::string config = upright_lines + "[[family]]\n" + band_family + "hides = 0.5";
  const auto pieces = [&](const Sets& sets) {
    return draw_picture(recipe_of(config, sets)).drawing.layers[0].strokes.size();
  };
  EXPECT_EQ(pieces({"family.band.count=3"}), 20 * 4);
  EXPECT_EQ(pieces({"family.band.count=3", "family.band.solid=10.5"}), 20 * 2);
  EXPECT_EQ(pieces({"family.band.count=7", "family.band.solid=0"}),
            20 * 2);  // the rest would be crumbs
}

TEST(Hiding, KeepsClearOfAnyInkAndLeavesNoCrumbs) {
  const std::string config = small_sheet + R"(wind = {}
family = [{ name = "back", count = 40, speed = 1, damping = 0.001 }]
scene = [{ name = "front", hides = 1, magnets = {}, family = [{ name = "a", count = 25 }] }])";
  for (int seed = 1; seed <= 4; ++seed) {
    const Sets sets{fmt::format("seed={}", seed),
                    fmt::format("scene.front.solid={}", 2 * seed - 2)};
    const Drawing drawing = draw_picture(recipe_of(config, sets)).drawing;
    for (const Point p : points_along(drawing.layers[0].strokes, 0.5))
      ASSERT_GE(distance_to(p, drawing.layers[1].strokes), 1.3) << p;
    for (const Polyline& stroke : drawing.layers[0].strokes) {
      if (distance_to(stroke.front(), drawing.layers[1].strokes) < 1.4 &&
          drawing.page.canvas.box.grown(-3).contains(stroke.front())) {
        EXPECT_GE(length(stroke), 2);
      }
    }
  }
}

const std::string three_scenes =
    small_sheet +
    R"(shape = [{ name = "window", radius = { min = 18, max = 22 }, center = [20, -15], outline = "gold" }]
magnets = {}
[[scene]]
name = "sea"
wind = {}
[[scene]]
name = "view"
inside = "window"
hides = 2
magnets.count = 3
obstacle = [{ radius = { min = 3, max = 5 } }]
)";

TEST(Scenes, EditingOneLeavesTheOthersButForWhatItHides) {
  const auto layers_with = [](Sets sets) {
    sets.insert(sets.end(), {"paths.max_coats=0", "family.dust.count=50"});
    return render(recipe_of(three_scenes, sets)).drawing.layers;
  };
  const std::vector<Layer> before = layers_with({});
  ASSERT_THAT(pen_names(before), testing::ElementsAre("dust", "sea", "view", "gold"));
  for (const auto& [edit, changed] : std::vector<std::pair<std::string, std::vector<std::size_t>>>{
           {"magnets.angle=40", {0}},
           {"scene.sea.wind.turbulence=0.1", {1}},
           {"scene.sea.family.air.count=30", {1}},
           {"scene[0].paths.spacing=2", {1}},
           {"scene.sea.hides=1", {0}},
           {"scene.view.seed=9", {2}},
           {"scene.view.hides=4", {0, 1}}}) {
    const std::vector<Layer> after = layers_with({edit});
    for (std::size_t i = 0; i < 3; ++i)
      EXPECT_EQ(after[i].strokes != before[i].strokes, std::ranges::count(changed, i) > 0)
          << edit << " on " << i;
    EXPECT_EQ(after[3].strokes, before[3].strokes);
  }
}

TEST(Scenes, AShapeIsItsCanvasAndItsSilhouette) {
  const Drawing drawing = render(recipe_of(three_scenes, {"shape.window.radius=20"})).drawing;
  const auto radii = [&](std::size_t layer) {
    Interval range{infinity, 0};
    for (const Point p : points_along(drawing.layers[layer].strokes, 0.2))
      range = {std::min(range.low, distance(p, {80, 45})),
               std::max(range.high, distance(p, {80, 45}))};
    return range;
  };
  EXPECT_NEAR(radii(1).low, 20 + 2 + 0.3, 0.005);
  EXPECT_NEAR(radii(2).high, 20, 0.005);
  EXPECT_THAT(radii(2).low, testing::AllOf(testing::Gt(3),
                                           testing::Lt(12)));  // its obstacle is at its own origin
}

TEST(Scenes, HideShapesUnlessThoseAreInFront) {
  const std::string config =
      "shape = [{ name = 'sun', radius = 30, outline = 'red' }, { name = 'sea', size = [200, 60], "
      "center = [0, 30] }]\nscene = [{ name = 'sea', inside = 'sea', hides = 0 }]";
  EXPECT_NEAR(total_length(strokes_of(config)), 94, 0.5);
  EXPECT_NEAR(total_length(strokes_of(config, {"shape.sun.front=true"})), 188.5, 0.1);
}

TEST(Scenes, TakeAnotherConfigsSimulation) {
  const Sandbox box;
  box.ok("mkdir parts");
  box.write("parts/waves.toml",
            "seed = 3\npage.color = 'tan'\npaths = { spacing = 2, join = 9 }\nwind = {}\nfamily = "
            "[{ name = 'foam', count = 80 }]");
  box.write("a.toml", "[[scene]]\nname = 'sea'\nextends = 'parts/waves.toml'\nseed = 3");
  box.write("b.toml", "extends = 'a.toml'\n[scene.sea.family.foam]\ncount = 20");
  const auto fingerprint = [&](const std::string& arguments) {
    return nlohmann::json::parse(box.ok("inkfield stats --json " + arguments))["fingerprint"]
        .get<std::string>();
  };
  EXPECT_EQ(fingerprint("a.toml"), fingerprint("parts/waves.toml"));
  EXPECT_EQ(fingerprint("b.toml"), fingerprint("parts/waves.toml --set family.foam.count=20"));
  EXPECT_EQ(fingerprint("b.toml"), fingerprint("a.toml --set scene.sea.family.foam.count=20"));
  box.write("parts/waves.toml", "extends = '../a.toml'");
  EXPECT_THAT(box.run("inkfield stats a.toml").err, HasSubstr("leads back to"));
}

TEST(Scenes, AreReachedByEveryCommand) {
  const Sandbox box;
  box.write("a.toml", three_scenes);
  const auto json = [&](const std::string& command) {
    return nlohmann::json::parse(box.ok("inkfield " + command));
  };
  box.ok(
      "inkfield config a.toml --seed 5 --pin > pinned.toml; inkfield batch a.toml --seeds 5 "
      "--sweep scene.sea.wind.wavelength=80,20 -o b");
  EXPECT_THAT(box.read("pinned.toml"), testing::AllOf(HasSubstr("[[scene.magnets.place]]"),
                                                      testing::Not(HasSubstr("min = 18"))));
  const std::string fingerprint = json("stats a.toml --seed 5 --json")["fingerprint"];
  EXPECT_EQ(json("stats pinned.toml --json")["fingerprint"], fingerprint);
  EXPECT_THAT(box.read("b/a-5_wavelength-80.svg"), HasSubstr(fingerprint));
  EXPECT_THAT(box.read("b/a-5_wavelength-20.svg"), testing::Not(HasSubstr(fingerprint)));
  EXPECT_THAT(
      json("inspect a.toml --json").dump(),
      testing::AllOf(HasSubstr("scene.view.obstacle[0]: push"),
                     HasSubstr("scene.view.obstacle[0].radius"), HasSubstr("shape.window.radius")));
  const auto state = json("simulate a.toml --set scene.view.family.dust.count=7");
  EXPECT_EQ(state["scenes"][1]["name"], "view");
  EXPECT_EQ(state["scenes"][1]["particles"].size(), 7);
  box.ok(
      "for view in travel coats age setup; do inkfield preview a.toml --view $view --dpi 30; done");
}

TEST(Scenes, TheSetupViewHasRulersShapesAndReaches) {
  const Recipe recipe =
      recipe_of(three_scenes, {"shape.window.radius=20", "scene.view.obstacle[0].radius=4"});
  const Drawing view = setup_view(&recipe, render(recipe), no_progress);
  const auto layer = [&](const std::string& name) {
    return view.layers.at(index_of(name, pen_names(view.layers))).strokes;
  };
  const Box window = bounds(layer("shapes").front());
  const double scale = window.size().x / 40;
  // A long tick stands over x = 20, the window's centre.
  EXPECT_LT(distance_to({window.center().x, 2.4}, layer("rulers")), 0.01);
  EXPECT_NEAR(bounds(layer("obstacles")).size().x / scale, 2 * (4 + 15), 0.2);
  EXPECT_GT(layer("shapes").size(), 6);  // the name
}

TEST(Scenes, FaultsNameTheirScene) {
  EXPECT_THAT(refusal_of(three_scenes, {"scene.sea.wind.families=['dust']"}),
              HasSubstr("no [[scene.family]] has that name"));
  EXPECT_THAT(refusal_of(three_scenes, {"scene.sea.paths.join=1"}),
              HasSubstr("scene.sea.paths has no key \"join\"; that key belongs under [paths]"));
  EXPECT_THAT(refusal_of(three_scenes, {"scene.sea.simulation.steps=99999999"}),
              HasSubstr("scene.sea.simulation.steps with"));
  EXPECT_THAT(refusal_of(three_scenes, {"shape.window.center=[200, 0]"}),
              HasSubstr("scene.view.inside names a shape with less than 1 mm on the canvas"));
  EXPECT_THAT(refusal_of("[[scene]]\nname = 'a'"),
              HasSubstr(":1:1: scene.a has no force; add a line such as [scene.magnets]"));
  std::string many;
  for (int i = 0; i <= 32; ++i) many += fmt::format("[[scene]]\nname = 's{}'\nwind = {{}}\n", i);
  EXPECT_THAT(refusal_of(many), HasSubstr("scene has 33 entries; the limit is 32"));
}

}  // namespace

}  // namespace inkfield
