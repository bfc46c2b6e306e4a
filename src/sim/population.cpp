#include "sim/population.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/edges.h"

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
});

/// One family on its way into the simulation.
struct Intake {
  const Family* family;
  Stream stream;
  Range members;
  std::vector<Start> starts;
  std::vector<Origin> origins;

  [[nodiscard]] std::vector<double> draw_each(const Distribution& distribution,
                                              std::string_view name) const {
    return Sampler(distribution, stream / name).draw_each(origins);
  }
  [[nodiscard]] double draw_listed(const Distribution& distribution, std::string_view name,
                                   std::size_t index) const {
    return draw(distribution, stream / "listed" / name, index);
  }
};

Intake take_in(const Family& family, const World& world, std::size_t first) {
  Intake intake{
      &family, family_stream(world, family.name), {first, first + family.population()}, {}, {}};
  if (family.particles.empty()) {
    intake.starts =
        scatter(family.spawn, family.population(), world.canvas, intake.stream / "spawn");
  }
  for (std::size_t i = 0; i < family.particles.size(); ++i) {
    const Point position{intake.draw_listed(family.particles[i].x, "x", i),
                         intake.draw_listed(family.particles[i].y, "y", i)};
    intake.starts.push_back(start_at(position, world.canvas));
  }
  intake.origins = origins_of(intake.starts, world.canvas);
  return intake;
}

void add_attributes(Population& population, const Intake& intake, const World& world) {
  Particles& particles = population.particles;
  const auto add = [&](const Distribution& distribution, const Attribute& attribute) {
    for (const double value : intake.draw_each(distribution, attribute.name)) {
      (particles.*attribute.values).push_back(attribute.whole ? std::round(value) : value);
    }
    if (goes_by_age(distribution)) {
      population.ageing.push_back(
          {intake.members, attribute.values, {distribution, intake.stream}});
    }
  };
  const Family& family = *intake.family;
  for (const Attribute& attribute : attributes) add(family.*attribute.distribution, attribute);
  add(as_indices(family.pen, world.pens), {"pen", nullptr, &Particles::pen});

  for (std::size_t i = 0; i < family.particles.size(); ++i) {
    const ListedParticle& listed = family.particles[i];
    const std::size_t id = intake.members.begin + i;
    if (listed.mass) particles.mass[id] = intake.draw_listed(*listed.mass, "mass", i);
    if (listed.power) particles.power[id] = intake.draw_listed(*listed.power, "power", i);
  }
}

/// `pull` is empty unless some family's speed counts from an orbit.
void launch(Particles& particles, const Intake& intake, const World& world,
            const std::vector<Point>& pull) {
  const Family& family = *intake.family;
  const auto speed = intake.draw_each(family.speed, "speed");
  const auto heading = intake.draw_each(family.heading, "heading");
  const auto added_x = intake.draw_each(family.velocity.x, "velocity x");
  const auto added_y = intake.draw_each(family.velocity.y, "velocity y");
  const Point center = draw_site(family.spawn, world.canvas, intake.stream / "spawn").center;
  for (std::size_t i = 0; i < intake.starts.size(); ++i) {
    const Start& start = intake.starts[i];
    const std::size_t id = intake.members.begin + i;
    Point velocity = direction(heading[i]) * speed[i];
    if (family.heading_from == HeadingFrom::radius) velocity = rotated(velocity, start.outward);
    if (family.speed_from == SpeedFrom::orbit) {
      // On a circle, v^2 = a r.
      velocity = velocity * std::sqrt(std::max(0.0, dot(pull[id], center - start.position)));
    }
    if (!family.particles.empty()) {
      velocity = {intake.draw_listed(family.particles[i].vx, "vx", i),
                  intake.draw_listed(family.particles[i].vy, "vy", i)};
    }
    particles.velocity[id] = velocity + Point{added_x[i], added_y[i]};
  }
}

}  // namespace

Stream family_stream(const World& world, std::string_view name) {
  return world.random / "family" / name;
}

Population populate(std::span<const Family> families, const World& world,
                    const FirstPull& first_pull) {
  Population population;
  Particles& particles = population.particles;
  std::vector<Intake> intakes;
  for (const Family& family : families) {
    const Intake& intake = intakes.emplace_back(take_in(family, world, particles.count()));
    for (const Start& start : intake.starts) {
      particles.position.push_back(brought_inside(start.position, world));
    }
    particles.family.resize(particles.count(),
                            static_cast<std::uint8_t>(particles.families.size()));
    particles.families.push_back(intake.members);
    add_attributes(population, intake, world);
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
  for (const Intake& intake : intakes) launch(particles, intake, world, pull);
  particles.life.assign(particles.count(), Life::unborn);
  return population;
}

void grow_older(Population& population, Range among, int steps_done, int total_steps) {
  Particles& particles = population.particles;
  for (const Ageing& ageing : population.ageing) {
    in_parallel(common_part(ageing.members, among), 4096, [&](Range piece) {
      for (std::size_t i = piece.begin; i < piece.end; ++i) {
        if (!particles.alive(i)) continue;
        const double span = std::isfinite(particles.lifetime[i]) ? particles.lifetime[i]
                                                                 : total_steps - particles.birth[i];
        const double age = (steps_done - particles.birth[i]) / span;
        (particles.*ageing.values)[i] = ageing.sampler.look_up(age);
      }
    });
  }
}

}  // namespace inkfield
