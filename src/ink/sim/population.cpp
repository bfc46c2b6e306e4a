#include "sim/population.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/edges.h"
#include "sim/formula_input.h"
#include "sim/starts.h"

namespace inkfield {
namespace {

struct Attribute {
  std::string_view name;  // of its random stream
  Distribution Family::* distribution;
  std::vector<double> Particles::* values;
  bool whole = false;
};

constexpr auto attributes = std::to_array<Attribute>({
    {"birth", &Family::birth, &Particles::birth, true},
    {"lifetime", &Family::lifetime, &Particles::lifetime, true},
    {"every", &Family::every, &Particles::every, true},
    {"power", &Family::power, &Particles::power},
    {"mass", &Family::mass, &Particles::mass},
    {"turn", &Family::turn, &Particles::turn},
    {"damping", &Family::damping, &Particles::damping},
    {"max_speed", &Family::max_speed, &Particles::max_speed},
    {"size", &Family::size, &Particles::size},
    {"fade", &Family::fade, &Particles::fade},
    {"width", &Family::width, &Particles::width},
});

/// One family on its way into the simulation.
struct SpawnedFamily {
  const Family* family;
  Stream stream;
  Range members;
  Progress progress;
  std::vector<Start> starts;
  std::vector<Origin> origins;
  std::vector<std::size_t> lost{};

  [[nodiscard]] std::vector<double> draw_each(const Distribution& distribution,
                                              std::string_view name) {
    std::vector<double> values = Sampler(distribution, stream / name).try_each(origins, progress);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (!std::isnan(values[i])) continue;
      values[i] = 0;
      lost.push_back(members.begin + i);
    }
    return values;
  }
  [[nodiscard]] double draw_listed(const Distribution& distribution, std::string_view name,
                                   std::size_t index) const {
    progress.check();
    return draw(distribution, stream / "listed" / name, index);
  }
};

SpawnedFamily spawn_family(const Family& family, const World& world, std::size_t first,
                           const Progress& progress) {
  SpawnedFamily spawned{&family,
                        family_stream(world, family.name),
                        {first, first + family.population()},
                        progress,
                        {},
                        {}};
  if (family.particles.empty()) {
    spawned.starts =
        starts_of(family.spawn, family.population(), world, spawned.stream / "spawn", progress);
  }
  for (std::size_t i = 0; i < family.particles.size(); ++i) {
    const Point position{spawned.draw_listed(family.particles[i].x, "x", i),
                         spawned.draw_listed(family.particles[i].y, "y", i)};
    spawned.starts.push_back(start_at(position, world.canvas));
  }
  spawned.origins = origins_of(spawned.starts, world);
  return spawned;
}

void add_attributes(Population& population, SpawnedFamily& spawned, const World& world) {
  Particles& particles = population.particles;
  const auto add = [&](const Distribution& distribution, const Attribute& attribute) {
    for (const double value : spawned.draw_each(distribution, attribute.name)) {
      (particles.*attribute.values).push_back(attribute.whole ? std::round(value) : value);
    }
    if (changes_in_life(distribution) && !attribute.whole) {
      population.changing.push_back({spawned.members,
                                     attribute.values,
                                     {distribution, spawned.stream / attribute.name},
                                     trait_of(distribution)});
    }
  };
  const Family& family = *spawned.family;
  for (const Attribute& attribute : attributes) add(family.*attribute.distribution, attribute);
  add(as_indices(family.pen, world.pens), {"pen", nullptr, &Particles::pen});

  for (std::size_t i = 0; i < family.particles.size(); ++i) {
    const ListedParticle& listed = family.particles[i];
    const std::size_t id = spawned.members.begin + i;
    if (listed.mass) particles.mass[id] = spawned.draw_listed(*listed.mass, "mass", i);
    if (listed.power) particles.power[id] = spawned.draw_listed(*listed.power, "power", i);
  }
}

/// Sets a family's initial velocities. `pull` is empty unless some family's speed counts from an
/// orbit.
void launch(Particles& particles, SpawnedFamily& spawned, const World& world,
            const std::vector<Point>& pull) {
  const Family& family = *spawned.family;
  const auto speed = spawned.draw_each(family.speed, "speed");
  const auto heading = spawned.draw_each(family.heading, "heading");
  const auto added_x = spawned.draw_each(family.velocity.x, "velocity x");
  const auto added_y = spawned.draw_each(family.velocity.y, "velocity y");
  const Point center = site_of(family.spawn, world, spawned.stream / "spawn").center;
  for (std::size_t i = 0; i < spawned.starts.size(); ++i) {
    spawned.progress.check();
    const Start& start = spawned.starts[i];
    const std::size_t id = spawned.members.begin + i;
    Point velocity = direction(heading[i]) * speed[i];
    if (family.heading_from == HeadingFrom::radius) velocity = rotated(velocity, start.outward);
    if (family.speed_from == SpeedFrom::orbit) {
      // On a circle, v^2 = a r.
      velocity = velocity * std::sqrt(std::max(0.0, dot(pull[id], center - start.position)));
    }
    if (!family.particles.empty()) {
      velocity = {spawned.draw_listed(family.particles[i].vx, "vx", i),
                  spawned.draw_listed(family.particles[i].vy, "vy", i)};
    }
    particles.velocity[id] = velocity + Point{added_x[i], added_y[i]};
  }
}

void compute_attribute(Particles& particles, const ChangingAttribute& attribute, Range among,
                       int steps_done, const World& world) {
  const ParticlesAt now{&particles, particles.position, particles.velocity,
                        static_cast<double>(steps_done), &world.settings};
  each_in_lanes(
      *attribute.sampler.program(), now, among, [&](std::size_t i) { return particles.alive(i); },
      [&](std::span<const std::size_t> ids, const FormulaInput& input) {
        const FormulaLanes values = attribute.sampler.compute(input);
        for (std::size_t lane = 0; lane < ids.size(); ++lane) {
          if (std::isnan(values[lane])) {
            particles.life[ids[lane]] = Life::lost;
          } else {
            (particles.*attribute.values)[ids[lane]] = values[lane];
          }
        }
      });
}

}  // namespace

Stream family_stream(const World& world, std::string_view name) {
  return world.random / "family" / name;
}

Population populate(std::span<const Family> families, const World& world,
                    const FirstPull& first_pull, const Progress& progress) {
  Population population;
  Particles& particles = population.particles;
  std::vector<SpawnedFamily> spawned_families;
  for (const Family& family : families) {
    SpawnedFamily& spawned = spawned_families.emplace_back(spawn_family(
        family, world, particles.count(), progress.step(spawned_families.size(), families.size())));
    for (const Start& start : spawned.starts) {
      particles.position.push_back(brought_inside(start.position, world));
    }
    particles.family.resize(particles.count(),
                            static_cast<std::uint8_t>(particles.families.size()));
    particles.families.push_back(spawned.members);
    add_attributes(population, spawned, world);
  }
  particles.velocity.resize(particles.count());

  std::vector<Point> pull;
  if (std::ranges::count(families, SpeedFrom::orbit, &Family::speed_from) > 0) {
    for (std::size_t i = 0; i < particles.count(); ++i) {
      const bool counts =
          particles.birth[i] == 0 || families[particles.family[i]].speed_from == SpeedFrom::orbit;
      particles.life.push_back(counts ? Life::alive : Life::unborn);
    }
    pull = first_pull(particles);
  }
  for (SpawnedFamily& spawned : spawned_families) launch(particles, spawned, world, pull);
  particles.life.assign(particles.count(), Life::unborn);
  for (const SpawnedFamily& spawned : spawned_families) {
    for (const std::size_t i : spawned.lost) particles.life[i] = Life::lost;
  }
  return population;
}

void update_attributes(Population& population, Range among, int steps_done, const World& world) {
  Particles& particles = population.particles;
  for (const ChangingAttribute& attribute : population.changing) {
    in_parallel(intersection(attribute.members, among), 4096, [&](Range piece) {
      if (!attribute.by) return compute_attribute(particles, attribute, piece, steps_done, world);
      for (std::size_t i = piece.begin; i < piece.end; ++i) {
        if (!particles.alive(i)) continue;
        (particles.*attribute.values)[i] = attribute.sampler.look_up(
            attribute.by == Trait::age ? age_of(particles, i, steps_done, world.settings)
                                       : world.photo->darkness_at(particles.position[i]));
      }
    });
  }
}

}  // namespace inkfield
