#include <algorithm>
#include <array>

#include "geometry/ruler.h"
#include "geometry/shapes.h"
#include "recipe/scenes.h"
#include "render/views/rulers.h"
#include "render/views/sketch.h"
#include "render/views/views.h"
#include "render/world.h"
#include "sim/forces/contours.h"
#include "sim/starts.h"
#include "text/lettering.h"

namespace inkfield {
namespace {

constexpr double sign_radius = 2.6;  // mm
constexpr double name_height = 2.6;

std::vector<Polyline> cross_at(Point p, double arm) {
  return {{p - Point{arm, 0}, p + Point{arm, 0}}, {p - Point{0, arm}, p + Point{0, arm}}};
}

/// Dashes along the parts of `lines` that are on the sheet.
std::vector<Polyline> dashed(const std::vector<Polyline>& lines, const Canvas& whole) {
  constexpr double dash_mm = 1.5;
  std::vector<Polyline> visible;
  for (const Polyline& line : lines) draw_clipped(visible, line, {whole, {}});
  std::vector<Polyline> dashes;
  for (const Polyline& line : visible) {
    Ruler ruler(line);
    for (int dash = 0; (dash + 1) * dash_mm < ruler.length(); dash += 2)
      dashes.push_back(ruler.slice(dash * dash_mm, (dash + 1) * dash_mm, whole));
  }
  return dashes;
}

/// Draws where a family starts, and returns the place for its name.
Point draw_spawn(Layer& layer, const Family& family, const Simulation& simulation, Range members,
                 const PageTransform& transform) {
  if (!family.particles.empty()) {
    const auto& starts = simulation.particles().position;
    for (std::size_t i = members.begin; i < members.end; ++i)
      add(layer, cross_at(transform.to_page(starts[i]), 1));
    return transform.to_page(starts[members.begin]);
  }
  const World& world = simulation.world();
  const Site site = site_of(family.spawn, world, family_stream(world, family.name) / "spawn");
  const Point center = transform.to_page(site.center);
  const Point half = site.half * transform.mm_per_unit;
  if (family.spawn.is_on_shapes()) {
    add(layer, closed(area_of(family.spawn.of, world.shapes)->rings()));
    return center - Point{0, half.y};
  }
  switch (site.shape) {
    case SpawnShape::line: layer.strokes.push_back({center - half, center + half}); return center;
    case SpawnShape::rect:
      layer.strokes.push_back(outline(Box{center - half, center + half}));
      break;
    case SpawnShape::point: add(layer, cross_at(center, 2)); break;
    default: layer.strokes.push_back(outline(Disc{center, half.x}));
  }
  return center - Point{0, half.y};
}

void draw_landmark(const Landmark& landmark, const PageTransform& transform, const Canvas& whole,
                   Layer& layer) {
  const Disc disc = transform.to_page(landmark.disc);
  if (disc.radius > 0) layer.strokes.push_back(outline(disc));
  if (landmark.kind == Landmark::Kind::obstacle) {
    if (landmark.reach > 0)
      add(layer,
          dashed({outline(Disc{disc.center, disc.radius + landmark.reach * transform.mm_per_unit})},
                 whole));
    for (int hatch = -4; hatch <= 4; ++hatch) {
      const double across = hatch / 5.0;
      const Point middle = disc.center + direction(45) * (across * disc.radius);
      const Point half = direction(-45) * (std::sqrt(1 - across * across) * disc.radius);
      layer.strokes.push_back({middle - half, middle + half});
    }
    return;
  }
  layer.strokes.push_back(outline(Disc{disc.center, sign_radius}));
  std::vector<Polyline> sign = cross_at(disc.center, 0.6 * sign_radius);
  if (landmark.kind == Landmark::Kind::negative) sign.pop_back();
  add(layer, sign);
}

/// The path that each landmark follows during the run.
std::vector<Polyline> tracks_of(const Force& force, const SimulationSettings& settings,
                                const PageTransform& transform) {
  constexpr int samples = 400;
  std::vector<Polyline> tracks;
  for (int sample = 0; sample <= samples; ++sample) {
    const auto now = force.landmarks(settings.total_steps() * settings.dt * sample / samples);
    tracks.resize(now.size());
    for (std::size_t i = 0; i < now.size(); ++i)
      tracks[i].push_back(transform.to_page(now[i].disc.center));
  }
  return tracks;
}

/// On a grid over the canvas. Their lengths go by the force's strength, against that of most of
/// them.
std::vector<Polyline> arrows_of(const Force& force, const Canvas& canvas,
                                const PageTransform& transform) {
  const Point size = canvas.box.size();
  const double step = std::max(size.x, size.y) / 30;
  std::vector<Segment> arrows;  // each a place, and a motion
  std::vector<double> strengths;
  for (int row = 0; (row + 0.5) * step < size.y; ++row) {
    for (int column = 0; (column + 0.5) * step < size.x; ++column) {
      const Point place = canvas.box.low + Point{column + 0.5, row + 0.5} * step;
      const Point motion = force.arrow_at(transform.to_world(place)).value_or(Point{});
      if (!canvas.contains(place) || !std::isnormal(length(motion))) continue;
      arrows.push_back({place, motion});
      strengths.push_back(length(motion));
    }
  }
  std::ranges::sort(strengths);
  std::vector<Polyline> lines;
  for (const auto& [place, motion] : arrows) {
    const Point half =
        unit(motion) *
        (0.4 * step * std::clamp(length(motion) / strengths[strengths.size() * 3 / 4], 0.25, 1.0));
    const Point barb = quarter_turn(half) * 0.35;
    lines.push_back({place - half, place + half});
    lines.push_back({place + half * 0.3 + barb, place + half, place + half * 0.3 - barb});
  }
  return lines;
}

/// Shrinks the drawing until `guide` is on the sheet too, within reason. Returns the frame that did
/// so.
PageTransform zoom_out(Drawing& drawing, const Layer& guide) {
  const Box whole = drawing.page.whole().box;
  const Box furthest = whole.grown(length(whole.size()) / 2);
  Box wanted = whole;
  for (const Polyline& stroke : guide.strokes) {
    const Box box = bounds(stroke).grown(3);
    wanted.include(furthest.nearest(box.low));
    wanted.include(furthest.nearest(box.high));
  }
  const PageTransform view{
      wanted.center(), whole.center(),
      std::min(whole.size().x / wanted.size().x, whole.size().y / wanted.size().y)};
  for (Layer& layer : drawing.layers) {
    for (Polyline& stroke : layer.strokes) {
      for (Point& p : stroke) p = view.to_page(p);
    }
  }
  return view;
}

class SetupSketch {
 public:
  SetupSketch(const Page& page, const PlacedShapes& shapes)
      : whole_(page.whole()), shapes_(&shapes) {
    add(guides_, {outline(page.canvas), outline(whole_)});
    for (const PlacedShape& shape : shapes) {
      add(outlines_, closed(shape.area->rings()));
      label(outlines_, shape.name, {shape.area->box().center().x, shape.area->box().low.y});
    }
  }

  void add_scene(const Scene& scene, const SceneContext& context, const PageTransform& transform,
                 const Progress& progress) {
    const std::string& name = scene.name;
    const Simulation simulation(scene.families, scene.forces, world_of(scene, context, progress),
                                progress);
    for (std::size_t i = 0; i < scene.families.size(); ++i) {
      const Family& family = scene.families[i];
      label(spawns_, name.empty() ? family.name : name + ": " + family.name,
            draw_spawn(spawns_, family, simulation, simulation.particles().families[i], transform));
    }
    for (const auto& force : simulation.forces()) {
      for (const Landmark& landmark : force->landmarks(0))
        draw_landmark(landmark, transform, whole_,
                      landmarks_.at(static_cast<std::size_t>(landmark.kind)));
      add(guides_, tracks_of(*force, scene.simulation, transform));
      add(arrows_, arrows_of(*force, context.page.canvas, transform));
    }
    Forces forces = scene.forces;
    pin(forces, simulation.world());
    for (const Obstacle& obstacle : forces.obstacles) {
      if (obstacle.shape)
        add_reach(landmarks_.back(), *obstacle.shape, fixed(obstacle.reach) * transform.mm_per_unit,
                  progress);
    }
    if (forces.contours)
      add_reach(outlines_, forces.contours->of, forces.contours->reach * transform.mm_per_unit,
                progress);
    if (name.empty()) return;
    // A scene's own coordinates count from here.
    add(guides_, cross_at(transform.to_page(Point{}), 3));
    add(guides_,
        lettering(name + ": 0, 0", transform.to_page(Point{}) + Point{1, -1}, 0.7 * name_height));
  }

  /// Lays the sketch over `drawing`, and returns the transform through which the page is seen.
  PageTransform finish(Drawing& drawing) const {
    drawing.layers.insert(drawing.layers.end(), {guides_, arrows_, outlines_, spawns_});
    drawing.layers.insert(drawing.layers.end(), landmarks_.begin(), landmarks_.end());
    return zoom_out(drawing, spawns_);
  }

 private:
  void label(Layer& layer, const std::string& name, Point top) {
    Point place = whole_.nearest(top - Point{0, 2});
    while (std::ranges::any_of(labels_, [&](Point other) {
      return std::abs(place.y - other.y) < 4 && std::abs(place.x - other.x) < 20;
    }))
      place.y += 4.5;
    labels_.push_back(place);
    add(layer, lettering(name, place, name_height, 0.5));
  }

  void add_reach(Layer& layer, const ShapeNames& names, double reach_mm, const Progress& progress) {
    if (reach_mm > 0 && reach_mm < limits::page_mm)
      add(layer,
          dashed(closed(grown(area_of(names, *shapes_, progress)->rings(), reach_mm, progress)),
                 whole_));
  }

  Canvas whole_;
  const PlacedShapes* shapes_;
  Layer guides_ = layer_of("guides", 0x909090, 0.2);
  Layer arrows_ = layer_of("field", 0xd9701c, 0.35);
  Layer outlines_ = layer_of("shapes", 0x9a2fb5, 0.4);
  Layer spawns_ = layer_of("spawn shapes", 0x0a7d3c, 0.4);
  std::array<Layer, 3> landmarks_{layer_of("positive", 0xd92b1c, 0.5),
                                  layer_of("negative", 0x1c5bd9, 0.5),
                                  layer_of("obstacles", 0x202020, 0.4)};
  std::vector<Point> labels_;
};

}  // namespace

Drawing setup_view(const Recipe* config, const Rendering& rendering, const Progress& progress) {
  const Recipe& recipe = *config;
  Drawing drawing = faded(rendering.drawing);
  const PlacedShapes shapes = shapes_of(recipe, progress);
  SetupSketch sketch(drawing.page, shapes);
  for (std::size_t i = 0; i < recipe.scenes.size(); ++i) {
    if (!recipe.scenes[i].families.empty() && !has_depth(recipe.scenes[i]))
      sketch.add_scene(recipe.scenes[i], context_of(recipe, i, shapes), rendering.transforms[i],
                       progress);
  }
  const PageTransform view = sketch.finish(drawing);
  const auto seen = [&](const PageTransform& transform) {
    return PageTransform{transform.world_center, view.to_page(transform.page_center),
                         transform.mm_per_unit * view.mm_per_unit};
  };
  const PageTransform in_mm{{}, drawing.page.canvas.box.center(), zoom_of(recipe.page)};
  add_rulers(drawing, seen(recipe.scenes[0].families.empty() ? in_mm : rendering.transforms[0]),
             RulerSides::top_and_left);
  add_rulers(drawing, seen(in_mm), RulerSides::bottom_and_right);
  return clip_to(std::move(drawing), rendering.drawing.page.whole());
}

}  // namespace inkfield
