#include "render/space.h"

#include <fmt/format.h>

#include "depth/ground.h"
#include "depth/solid_mesh.h"
#include "render/plan.h"
#include "sim/space_run.h"

namespace inkfield {
namespace {

class SpaceBuilder {
 public:
  SpaceBuilder(const Scene& scene, const SceneContext& context, const SceneContext& plan,
               const std::vector<Pen>& pens, const Progress& progress)
      : scene_(&scene),
        context_(&context),
        plan_(&plan),
        pens_(&pens),
        progress_(&progress),
        random_(depth_stream(context, progress)),
        space_{pinned(scene.depth, random_)},
        camera_(space_.depth.camera.value_or(Camera{})) {}

  SceneSpace build(const Cache& cache) && {
    if (space_.depth.terrain) add_terrain(*space_.depth.terrain);
    for (const Solid& solid : space_.depth.solids) add_solid(solid);
    if (!scene_->families.empty())
      moves_in_space(scene_->forces) ? add_orbits() : add_flat_trails(cache);
    aim_camera();
    if (const auto& terrain = space_.depth.terrain;
        ground_ && terrain && terrain->lines == TerrainLines::ridges)
      add_ridges(*ground_, *terrain);
    return std::move(space_);
  }

 private:
  [[nodiscard]] std::size_t pen_named(const std::optional<std::string>& name) const {
    return index_of(name.value_or(""), context_->pens);
  }

  void lay(const Polyline& line, std::size_t pen, SpaceStroke::Role role) {
    if (ground_) {
      for (SpaceLine& part : draped(line, *ground_))
        space_.strokes.push_back({std::move(part), pen, role});
      return;
    }
    SpaceLine& flat = space_.strokes.emplace_back(SpaceStroke{{}, pen, role}).line;
    for (const Point p : line) extent_.push_back(flat.emplace_back(at_height(p, 0)));
  }

  /// Ridges alone hide each other as cut-out boards do, so that each ends on the one in front.
  [[nodiscard]] bool has_only_ridges(const Terrain& terrain) const {
    return terrain.lines == TerrainLines::ridges && !terrain.outlines &&
           space_.depth.solids.empty() && scene_->families.empty();
  }

  void add_ground_surface(const Ground& ground, const Terrain& terrain) {
    Finish finish{.pen = pen_named(terrain.pen),
                  .axis = at_height(quarter_turn(direction(-fixed(camera_.azimuth))), 0.8),
                  .has_outlines = terrain.outlines,
                  .is_ground = true};
    if (terrain.lines == TerrainLines::engraved)
      finish.lines =
          scene_->forces.magnets || scene_->forces.field ? SolidLines::flow : SolidLines::slices;
    space_.surfaces.add(top_of(ground), finish);
    finish.crease_cosine = 0.5;
    finish.axis = {0, 0, 1};
    finish.is_ground = false;
    space_.surfaces.add(sides_of(ground), finish);
  }

  void add_ridges(const Ground& ground, const Terrain& terrain) {
    const bool are_the_surface = has_only_ridges(terrain);
    const std::size_t pen = pen_named(terrain.pen);
    std::optional<int> count = terrain.count;
    if (count) *count = static_cast<int>(std::round(*count * context_->zoom));
    const double foreshortening = std::max(std::abs(direction(fixed(camera_.elevation)).y), 0.35);
    const double spacing =
        4.5 * std::max((*pens_)[pen].width, 0.1) / (space_.lens.scale * foreshortening);
    std::vector<SpaceLine> ridges;
    for (const Polyline& line : ridge_lines(ground.size, fixed(camera_.azimuth), count, spacing)) {
      progress_->check();
      std::ranges::move(draped(line, ground, are_the_surface ? 1 : 3), std::back_inserter(ridges));
    }
    if (are_the_surface) space_.surfaces.add(curtains_under(ridges, ground), {});
    for (SpaceLine& ridge : ridges) space_.strokes.push_back({std::move(ridge), pen});
  }

  void add_terrain(const Terrain& terrain) {
    const Progress progress = progress_->stage("shaping");
    const std::size_t pen = pen_named(terrain.pen);
    const double cell_mm = std::clamp(1.5 * (*pens_)[pen].width, 0.3, 1.0) / context_->zoom;
    const Ground& ground =
        ground_.emplace(ground_of(terrain, plan_->designed.box.size(), cell_mm, random_, progress));
    if (std::ranges::count(ground.known, 1) == 0)
      space_.warnings.emplace_back("the terrain's formula gives no number anywhere");
    for (const Point corner : corners_of({ground.size / -2, ground.size / 2}))
      extent_.insert(extent_.end(),
                     {at_height(corner, ground.range.low), at_height(corner, ground.range.high)});
    if (!has_only_ridges(terrain)) add_ground_surface(ground, terrain);
    if (terrain.lines == TerrainLines::contours) {
      for (const Polyline& line : contour_lines(ground, terrain, progress)) {
        progress.check();
        lay(line, pen, SpaceStroke::Role::line);
      }
    }
    const Point span =
        terrain.heights ? ground.size : Point{1, 1} * std::min(ground.size.x, ground.size.y);
    for (Polyline line : track_in(terrain.track.value_or(""))) {
      for (Point& p : line) p = {(p.x - 0.5) * span.x, (p.y - 0.5) * span.y};
      lay(line, pen_named(terrain.route_pen), SpaceStroke::Role::route);
    }
  }

  void add_solid(const Solid& solid) {
    const std::size_t pen = pen_named(solid.pen);
    const Canvas& canvas = context_->page.canvas;
    const SolidViewing viewing{
        camera_,
        {{canvas.box.low / context_->zoom, canvas.box.high / context_->zoom}, canvas.round},
        context_->zoom * fixed(camera_.zoom),
        scene_->paths.fit,
        (*pens_)[pen].width};
    const Mesh mesh = mesh_of(solid, viewing, random_, progress_->stage("shaping"));
    if (mesh.faces.empty())
      space_.warnings.push_back(
          fmt::format("the formula of the solid \"{}\" is nowhere below 0, so it has no inside",
                      solid.name.value_or("distance")));
    std::ranges::copy(mesh.vertices, std::back_inserter(extent_));
    const Point3 axis = fixed(solid.axis.value_or(RandomPoint3{}));
    space_.surfaces.add(
        mesh, {pen, solid.lines, axis, solid.tone, solid.outlines, direction(solid.crease).x});
  }

  void add_flat_trails(const Cache& cache) {
    SceneContext plan = *plan_;
    plan.window = nullptr;
    const SceneInk ink = kept_ink_of(plan_of(*scene_), plan, *pens_, *progress_, cache);
    std::ranges::copy(ink.warnings, std::back_inserter(space_.warnings));
    for (std::size_t pen = 0; pen < ink.drawing.layers.size(); ++pen) {
      for (Polyline line : ink.drawing.layers[pen].strokes) {
        progress_->check();
        for (Point& p : line) p = (p - plan.page.canvas.box.center()) / plan.zoom;
        lay(line, pen, SpaceStroke::Role::spaced_line);
      }
    }
  }

  void add_orbits() {
    const SpaceRun run =
        run_in_space(scene_->families, scene_->forces, world_of(*scene_, *plan_, *progress_),
                     progress_->stage("simulating"));
    if (const auto lost = std::ranges::count(run.particles.life, Life::lost); lost > 0) {
      space_.warnings.push_back(fmt::format(
          "{} of {} particles fly off to infinity, or meet a formula that gives no number, and are "
          "left out; try a smaller simulation.dt, or start them nearer the attractor",
          lost, run.particles.count()));
    }
    const double scale = scene_->simulation.scale;
    for (const SpaceTrail& trail : run.trails) {
      // All frames are fitted alike.
      for (const Point3 p : trail.line) extent_.push_back(p * scale);
      SpaceLine line = part_in(context_->frame.value_or(Moment{}), trail, scene_->simulation);
      for (Point3& p : line) p = p * scale;
      space_.strokes.push_back(
          {std::move(line), trail.pen, SpaceStroke::Role::line, &scene_->families[trail.family]});
    }
  }

  void aim_camera() {
    const Canvas& canvas = context_->page.canvas;
    Point3 target;
    double scale = context_->zoom;
    if (ground_ && space_.depth.solids.empty())
      target.z = (ground_->range.low + ground_->range.high) / 2;
    if (scene_->paths.fit && !extent_.empty()) {
      target = at_height(bounds_in_space(extent_).center().flat(), 0);
      std::vector<Point3> centered = extent_;
      for (Point3& p : centered) p = p - target;
      scale = fitting_scale(centered, camera_, canvas, target.z);
    }
    space_.lens =
        lens_of(camera_, camera_.center ? fixed(*camera_.center) : target, scale, canvas, extent_);
  }

  const Scene* scene_;
  const SceneContext* context_;
  const SceneContext* plan_;
  const std::vector<Pen>* pens_;
  const Progress* progress_;
  Stream random_;
  SceneSpace space_;
  Camera camera_;
  std::optional<Ground> ground_;
  std::vector<Point3> extent_;  // points of all that there is
};

}  // namespace

SceneSpace space_of(const Scene& scene, const SceneContext& context, const SceneContext& plan,
                    const std::vector<Pen>& pens, const Progress& progress, const Cache& cache) {
  return SpaceBuilder(scene, context, plan, pens, progress).build(cache);
}

}  // namespace inkfield
