#include "sim/forces/flock.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "sim/forces/flock_kernel.h"

namespace inkfield {
namespace {

/// Leaders are seen from anywhere.
constexpr double any_distance = 1e18;

class FlockForce final : public Force {
 public:
  FlockForce(const Flock& settings, const World& world)
      : settings_(settings),
        space_(neighbour_space(world)),
        moves_(family_mask(settings.families, world)),
        hunts_(family_mask(settings.predators, world)),
        leads_(family_mask(settings.leaders, world)) {}

  void add(const StepState& now, Rates& rates) override {
    const Particles& particles = *now.particles;
    const auto living_of = [&](const auto& is_wanted) {
      std::vector<std::uint32_t> ids;
      for (std::size_t family = 0; family < moves_.size(); ++family) {
        if (is_wanted(family))
          std::ranges::copy(particles.living(particles.families[family]), std::back_inserter(ids));
      }
      return ids;
    };
    predators_.build(now.position, living_of([&](std::size_t f) { return hunts_[f]; }),
                     settings_.fear_range, space_);
    leaders_.build(now.position, living_of([&](std::size_t f) { return leads_[f]; }), any_distance,
                   space_);

    for (std::size_t family = 0; family < moves_.size(); ++family) {
      if (!moves_[family] || hunts_[family] || leads_[family]) continue;
      boids_.build(now.position, particles.living(particles.families[family]), settings_.range,
                   space_);
      flock(now, rates);
      flee(now, rates);
      seek(boids_, leaders_, any_distance, settings_.follow, now, rates);
    }
    if (predators_.size() == 0) return;
    boids_.build(now.position, living_of([&](std::size_t f) { return !hunts_[f] && !leads_[f]; }),
                 settings_.fear_range, space_);
    seek(predators_, boids_, settings_.fear_range, settings_.chase, now, rates);
  }

 private:
  void flock(const StepState& now, Rates& rates) {
    velocities_.resize(boids_.size());
    each_in_parallel(boids_.size(), 2048, [&](std::size_t i) {
      const Point velocity = now.velocity[boids_.order().ids[i]];
      velocities_[i] = {static_cast<float>(velocity.x), static_cast<float>(velocity.y)};
    });
    react(boids_, boids_, settings_.range, now, rates, [&](const Encounter& encounter) {
      const auto [away, velocity, offset] =
          sum_neighbours(encounter, settings_.range, settings_.separation_range, velocities_);
      return std::array{Urge{away, settings_.separation}, Urge{velocity, settings_.alignment},
                        Urge{offset, settings_.cohesion}};
    });
  }

  void flee(const StepState& now, Rates& rates) {
    velocities_.assign(predators_.size(), {0, 0});
    const double fear = settings_.fear_range;
    react(boids_, predators_, fear, now, rates, [&](const Encounter& encounter) {
      return std::array{
          Urge{sum_neighbours(encounter, fear, fear, velocities_).away, settings_.flee}};
    });
  }

  void seek(const NeighbourGrid& seekers, const NeighbourGrid& sought, double reach, double weight,
            const StepState& now, Rates& rates) {
    react(seekers, sought, reach, now, rates, [&](const Encounter& encounter) {
      return std::array{Urge{toward_nearest(encounter, reach), weight}};
    });
  }

  /// Steers `boids` by the urges that their encounters with `others` give them.
  void react(const NeighbourGrid& boids, const NeighbourGrid& others, double reach,
             const StepState& now, Rates& rates, const auto& urges_in) {
    if (others.size() == 0) return;
    steering_.resize(boids.size());
    each_encounter(boids, others, reach, space_, *now.progress, [&](const Encounter& encounter) {
      encounter.prefetch(now.velocity.data());
      encounter.prefetch(now.particles->max_speed.data());
      steer(encounter, urges_in(encounter), now, settings_.max_force, steering_);
    });
    // The steering is added in a pass separate from the encounters, whose threads would write all
    // over each other's share of the rates.
    each_slot(boids.order(), [&](std::size_t id, std::size_t slot) {
      if (moves_[now.particles->family[id]])
        rates.acceleration[id] += {steering_[slot].x, steering_[slot].y};
    });
  }

  Flock settings_;
  GridSpace space_;
  std::vector<bool> moves_;
  std::vector<bool> hunts_;
  std::vector<bool> leads_;
  NeighbourGrid boids_;
  NeighbourGrid predators_;
  NeighbourGrid leaders_;
  RawList<FloatPair> velocities_;  // in the sorted order
  RawList<DoublePair> steering_;   // by slot
};

}  // namespace

void check(const Flock& flock) {
  for (const std::string& leader : flock.leaders) {
    if (is_among(leader, flock.predators)) {
      throw KeyError("leaders",
                     fmt::format("names \"{}\", which is a predator too; choose one role", leader));
    }
  }
}

void check_against(const Flock& flock, std::span<const Family> families,
                   const SimulationSettings& /*simulation*/) {
  for (std::size_t i = 0; i < families.size(); ++i) {
    const std::string& name = families[i].name;
    const bool steers =
        (!flock.families || is_among(name, *flock.families)) && !is_among(name, flock.leaders);
    const auto* top_speed = std::get_if<double>(&families[i].max_speed.form);
    if (steers && top_speed != nullptr && std::isinf(*top_speed)) {
      throw KeyError(
          fmt::format("family[{}].max_speed", i),
          "is needed by [flock]; add max_speed = 1, or leave the family out of flock.families");
    }
  }
}

std::unique_ptr<Force> make_force(const Flock& flock, const World& world) {
  return std::make_unique<FlockForce>(flock, world);
}

DefaultFamilies default_families(const Flock& /*flock*/, const Canvas& canvas) {
  const double size = size_against_a4(canvas);
  Family birds;
  birds.name = "birds";
  birds.count = static_cast<int>(std::ceil(420 * size * size));
  birds.spawn.layout = Layout::even;
  birds.speed = 0.5;
  birds.heading = Lookup{Trait::noise, {{0, -180}, {1, 180}}, 150};
  birds.turn = Lookup{Trait::age, {{0, 1.2}, {1, -1.2}}};
  birds.max_speed = 0.5;
  DefaultFamilies defaults{{birds}, {}, false};
  defaults.simulation.edges = Edges::wrap;
  defaults.simulation.warmup = 40;
  defaults.simulation.steps = 200;
  return defaults;
}

}  // namespace inkfield
