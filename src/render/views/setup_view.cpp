#include <algorithm>

#include "geometry/shapes.h"
#include "render/views/sketch.h"
#include "render/views/views.h"
#include "text/lettering.h"

namespace inkfield {
namespace {

constexpr double sign_radius = 2.6;  // mm
constexpr double name_height = 2.6;

std::vector<Polyline> cross_at(Point p, double arm) {
  return {{p - Point{arm, 0}, p + Point{arm, 0}}, {p - Point{0, arm}, p + Point{0, arm}}};
}

/// Draws where a family starts, and returns the place for its name.
Point draw_spawn(Layer& layer, const Family& family, const Simulation& simulation, Range members,
                 const Frame& frame) {
  if (!family.particles.empty()) {
    const auto& starts = simulation.particles().position;
    for (std::size_t i = members.begin; i < members.end; ++i)
      add(layer, cross_at(frame.to_page(starts[i]), 1));
    return frame.to_page(starts[members.begin]);
  }
  const World& world = simulation.world();
  const Site site =
      draw_site(family.spawn, world.canvas, family_stream(world, family.name) / "spawn");
  const Point center = frame.to_page(site.center);
  const Point half = site.half * frame.mm_per_unit;
  switch (site.shape) {
    case Shape::line: layer.strokes.push_back({center - half, center + half}); return center;
    case Shape::rect: layer.strokes.push_back(outline(Box{center - half, center + half})); break;
    case Shape::point: add(layer, cross_at(center, 2)); break;
    default: layer.strokes.push_back(outline(Disc{center, half.x}));
  }
  return center - Point{0, half.y};
}

void draw_landmark(const Landmark& landmark, const Frame& frame, Layer& layer) {
  const Disc disc = frame.to_page(landmark.disc);
  if (disc.radius > 0) layer.strokes.push_back(outline(disc));
  if (landmark.kind == Landmark::Kind::obstacle) {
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
                                const Frame& frame) {
  constexpr int samples = 400;
  std::vector<Polyline> tracks;
  for (int sample = 0; sample <= samples; ++sample) {
    const auto now = force.landmarks(settings.total_steps() * settings.dt * sample / samples);
    tracks.resize(now.size());
    for (std::size_t i = 0; i < now.size(); ++i)
      tracks[i].push_back(frame.to_page(now[i].disc.center));
  }
  return tracks;
}

/// Shrinks the drawing until `guide` is on the sheet too, within reason.
void zoom_out(Drawing& drawing, const Layer& guide) {
  const Box sheet = drawing.page.sheet().box;
  const Box furthest = sheet.grown(length(sheet.size()) / 2);
  Box wanted = sheet;
  for (const Polyline& stroke : guide.strokes) {
    const Box box = bounds(stroke).grown(3);
    wanted.include(furthest.nearest(box.low));
    wanted.include(furthest.nearest(box.high));
  }
  const Frame view{wanted.center(), sheet.center(),
                   std::min(sheet.size().x / wanted.size().x, sheet.size().y / wanted.size().y)};
  for (Layer& layer : drawing.layers) {
    for (Polyline& stroke : layer.strokes) {
      for (Point& p : stroke) p = view.to_page(p);
    }
  }
}

}  // namespace

Drawing setup_view(const Recipe* config, const Rendering& rendering, const Progress& progress) {
  const Recipe& recipe = *config;
  Drawing drawing = faded(rendering.drawing);
  Layer guides = layer_of("guides", 0x909090, 0.2);
  Layer spawns = layer_of("spawn shapes", 0x0a7d3c, 0.4);
  std::array landmarks{layer_of("positive", 0xd92b1c, 0.5), layer_of("negative", 0x1c5bd9, 0.5),
                       layer_of("obstacles", 0x202020, 0.4)};
  add(guides, {outline(drawing.page.canvas), outline(drawing.page.sheet())});

  const Simulation simulation(recipe.families, recipe.forces, world_of(recipe), progress);
  std::vector<Point> labels;
  for (std::size_t i = 0; i < recipe.families.size(); ++i) {
    const Family& family = recipe.families[i];
    const Point top =
        draw_spawn(spawns, family, simulation, simulation.particles().families[i], rendering.frame);
    Point label = drawing.page.sheet().nearest(top - Point{0, 2});
    while (std::ranges::any_of(labels, [&](Point other) { return distance(label, other) < 4; }))
      label.y += 4.5;
    labels.push_back(label);
    add(spawns, lettering(family.name, label, name_height, 0.5));
  }
  for (const auto& force : simulation.forces()) {
    for (const Landmark& landmark : force->landmarks(0)) {
      draw_landmark(landmark, rendering.frame,
                    landmarks.at(static_cast<std::size_t>(landmark.kind)));
    }
    add(guides, tracks_of(*force, recipe.simulation, rendering.frame));
  }
  drawing.layers.insert(drawing.layers.end(),
                        {guides, spawns, landmarks[0], landmarks[1], landmarks[2]});
  zoom_out(drawing, spawns);
  return clip_to(std::move(drawing), rendering.drawing.page.sheet());
}

}  // namespace inkfield
