#include "sim/forces/obstacles.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.h"
#include "random/sampler.h"
#include "sim/forces/outline_field.h"

namespace inkfield {
namespace {

struct PushingObstacle {
  std::optional<Disc> disc;             // unset for a shape
  std::optional<OutlineField> outline;  // for a shape that pushes
  double reach;
  double push;
  std::vector<bool> moves;

  [[nodiscard]] std::optional<OutlineField::Sample> surface_from(Point place) const {
    if (!disc) return outline ? outline->at(place) : std::nullopt;
    const Point away = place - disc->center;
    return OutlineField::Sample{length(away) - disc->radius, unit(away)};
  }

  [[nodiscard]] double push_at(double gap) const {
    return gap < reach && reach > 0 ? push * (1 - gap / reach) : 0;
  }
};

class ObstacleForce final : public Force {
 public:
  ObstacleForce(const Obstacles& obstacles, const World& world)
      : everybody_(family_mask({}, world)) {
    std::vector<Box> reaches;
    for (const Obstacle& o : obstacles) {
      PushingObstacle& added = obstacles_.emplace_back(
          PushingObstacle{{}, {}, fixed(o.reach), fixed(o.push), family_mask(o.families, world)});
      const Disc disc{fixed(o.center), fixed(o.radius)};
      if (!o.shape) added.disc = disc;
      if (added.reach == 0) continue;
      Box box = bounds_of(disc);
      if (o.shape) {
        added.outline.emplace(*o.shape, added.reach, world);
        const Box on_page = area_of(*o.shape, world.shapes, world.progress)->box().grown(1);
        box = {world.transform.to_world(on_page.low), world.transform.to_world(on_page.high)};
      }
      pushers_.push_back(obstacles_.size() - 1);
      reaches.push_back(with_rounding_margin(box.grown(added.reach)));
    }
    reaches_ = BoxTree(reaches);
  }

  [[nodiscard]] Influence influence() const override { return Influence::acceleration; }

  void add(const StepState& now, Rates& rates) override {
    if (pushers_.empty()) return;
    each_moved(now, everybody_, 4096, [&](std::size_t i) {
      const Point place = now.position[i];
      reaches_.each_near({place, place}, [&](std::size_t pusher) {
        const PushingObstacle& obstacle = obstacles_[pushers_[pusher]];
        if (!obstacle.moves[now.particles->family[i]]) return;
        const auto surface = obstacle.surface_from(place);
        const double push = surface ? obstacle.push_at(surface->distance) : 0;
        if (surface && push != 0) rates.acceleration[i] += surface->outward * push;
      });
    });
  }

  [[nodiscard]] std::vector<Disc> holes() const override {
    std::vector<Disc> discs;
    for (const Landmark& landmark : landmarks(0)) discs.push_back(landmark.disc);
    return discs;
  }

  [[nodiscard]] std::vector<Landmark> landmarks(double /*time*/) const override {
    std::vector<Landmark> all;
    for (const PushingObstacle& obstacle : obstacles_) {
      if (obstacle.disc) all.push_back({Landmark::Kind::obstacle, *obstacle.disc, obstacle.reach});
    }
    return all;
  }

  [[nodiscard]] std::vector<Graph> graphs() const override {
    std::vector<Graph> all;
    for (std::size_t i = 0; i < obstacles_.size(); ++i) {
      if (obstacles_[i].reach == 0) continue;
      all.push_back(graph_of(fmt::format("obstacle[{}]: push", i), {0, obstacles_[i].reach},
                             [&](double gap) { return obstacles_[i].push_at(gap); }));
    }
    return all;
  }

 private:
  std::vector<PushingObstacle> obstacles_;
  std::vector<std::size_t> pushers_;  // the obstacles that do more than mask
  BoxTree reaches_;                   // one box for each pusher
  std::vector<bool> everybody_;
};

}  // namespace

void check_against(const Obstacles& obstacles, std::span<const Family> /*families*/,
                   const SimulationSettings& /*simulation*/) {
  if (obstacles.size() > limits::obstacles) {
    throw KeyError("obstacle", fmt::format("has {} entries; the limit is {}", obstacles.size(),
                                           limits::obstacles));
  }
  const auto shaped =
      std::ranges::count_if(obstacles, [](const Obstacle& o) { return o.shape.has_value(); });
  if (std::cmp_greater(shaped, limits::shapes))
    throw KeyError("obstacle", fmt::format("has {} entries with a shape; the limit is {}", shaped,
                                           limits::shapes));
}

void pin(Obstacles& obstacles, const World& world) {
  const Stream stream = world.random / "obstacle";
  for (std::size_t i = 0; i < obstacles.size(); ++i) {
    Obstacle& o = obstacles[i];
    o.center = exactly(draw(o.center, stream / "center", i));
    o.radius = draw(o.radius, stream / "radius", i);
    o.reach = draw(o.reach, stream / "reach", i);
    o.push = draw(o.push, stream / "push", i);
  }
}

std::unique_ptr<Force> make_force(const Obstacles& obstacles, const World& world) {
  return std::make_unique<ObstacleForce>(obstacles, world);
}

DefaultFamilies default_families(const Obstacles& /*obstacles*/, const Canvas& canvas) {
  constexpr double line_gap_mm = 1.2;
  constexpr double speed = 0.5;
  const Point half = canvas.box.size() / 2;
  Family stream;
  stream.name = "stream";
  stream.count = static_cast<int>(std::ceil(2 * half.y / line_gap_mm));
  stream.spawn.shape = SpawnShape::line;
  stream.spawn.layout = Layout::even;
  stream.spawn.from = {-half.x, -half.y};
  stream.spawn.to = {-half.x, half.y};
  stream.speed = speed;
  stream.heading = 0.0;
  DefaultFamilies defaults{{stream}, {}, false};
  defaults.simulation.steps = static_cast<int>(std::ceil(1.3 * 2 * half.x / speed));
  return defaults;
}

}  // namespace inkfield
