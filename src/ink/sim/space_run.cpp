#include "sim/space_run.h"

#include <iterator>

#include "sim/forces/field.h"
#include "sim/formula_input.h"
#include "sim/population.h"
#include "sim/starts.h"
#include "sim/zoom.h"

namespace inkfield {
namespace {

/// Moves one lane's worth of particles, from the first step to the last.
class SpaceCohort {
 public:
  SpaceCohort(Population& population, Range members, const FormulaProgram& drift,
              const World& world)
      : population_(&population),
        members_(members),
        drift_(&drift),
        world_(&world),
        trails_(members.size()) {}

  std::vector<SpaceTrail> run(const std::vector<bool>& is_moved, const Progress& progress) && {
    Particles& p = population_->particles;
    for (int step = 0; step < world_->settings.total_steps(); ++step) {
      progress.check();
      for (std::size_t i = members_.begin; i < members_.end; ++i) {
        if (p.life[i] == Life::unborn && step >= p.birth[i]) p.life[i] = Life::alive;
        if (p.alive(i) && step - p.birth[i] >= p.lifetime[i]) p.life[i] = Life::ended;
      }
      update_attributes(*population_, members_, step, *world_);
      ids_.clear();
      for (std::size_t i = members_.begin; i < members_.end; ++i) {
        if (p.alive(i) && is_moved[p.family[i]]) ids_.push_back(i);
      }
      if (!ids_.empty()) take_step(step);
    }
    std::vector<SpaceTrail> all;
    for (std::vector<SpaceTrail>& own : trails_) std::ranges::move(own, std::back_inserter(all));
    return all;
  }

 private:
  using Places = std::array<Point3, formula_lanes>;

  /// The drift of each particle, once it has gone along `rates` for a share of the step.
  Places rates_at(int step, const Places& rates, double ahead) {
    const Particles& p = population_->particles;
    fill_lanes(input_, *drift_, {&p, p.position, p.velocity, step + ahead, &world_->settings},
               ids_);
    for (std::size_t lane = 0; lane < ids_.size(); ++lane) {
      const Point3 trial = place_of(ids_[lane]) + rates[lane] * (ahead * world_->settings.dt);
      input_[Operation::x][lane] = trial.x;
      input_[Operation::y][lane] = trial.y;
      input_[Operation::z][lane] = trial.z;
    }
    drift_->run(input_, results_);
    Places next;
    for (std::size_t lane = 0; lane < ids_.size(); ++lane)
      next[lane] = {results_[0][lane], results_[1][lane], results_[2][lane]};
    return next;
  }

  void take_step(int step) {
    Places rates = rates_at(step, {}, 0);
    if (world_->settings.integrator == Integrator::rk4) {
      const Places second = rates_at(step, rates, 0.5);
      const Places third = rates_at(step, second, 0.5);
      const Places fourth = rates_at(step, third, 1);
      for (std::size_t lane = 0; lane < ids_.size(); ++lane)
        rates[lane] = (rates[lane] + (second[lane] + third[lane]) * 2 + fourth[lane]) * (1.0 / 6);
    }
    for (std::size_t lane = 0; lane < ids_.size(); ++lane)
      move(ids_[lane], place_of(ids_[lane]) + rates[lane] * world_->settings.dt, step);
  }

  [[nodiscard]] Point3 place_of(std::size_t i) const {
    return at_height(population_->particles.position[i], population_->particles.z[i]);
  }

  void move(std::size_t i, Point3 to, int step) {
    Particles& p = population_->particles;
    std::vector<SpaceTrail>& own = trails_[i - members_.begin];
    if (!(length(to) < 1e12)) {
      p.life[i] = Life::lost;
      own.clear();  // its flight to infinity would dwarf the others
      return;
    }
    if (step >= world_->settings.warmup) {
      const auto pen = static_cast<std::size_t>(p.pen[i]);
      if (own.empty() || own.back().pen != pen)
        own.push_back({p.family[i], pen, {place_of(i)}, step});
      own.back().line.push_back(to);
    }
    p.position[i] = to.flat();
    p.z[i] = to.z;
  }

  Population* population_;
  Range members_;
  const FormulaProgram* drift_;
  const World* world_;
  std::vector<std::vector<SpaceTrail>> trails_;  // for each member
  std::vector<std::size_t> ids_;                 // of those that move in this step
  FormulaInput input_;
  std::array<FormulaLanes, 3> results_{};
};

void give_heights(Particles& particles, std::span<const Family> families, const World& world) {
  for (std::size_t family = 0; family < families.size(); ++family) {
    std::vector<Start> starts;
    for (std::size_t i = particles.families[family].begin; i < particles.families[family].end; ++i)
      starts.push_back(start_at(particles.position[i], world.canvas));
    const Sampler heights(families[family].z.value_or(0.0),
                          family_stream(world, families[family].name) / "z");
    std::ranges::copy(heights.draw_each(origins_of(starts, world)),
                      std::back_inserter(particles.z));
  }
}

}  // namespace

SpaceRun run_in_space(std::span<const Family> families, const Forces& forces, const World& world,
                      const Progress& progress) {
  std::vector<Family> counted;
  for (const Family& family : families) counted.push_back(zoomed(family, forces, world.zoom));
  const auto no_pull = [](const Particles& particles) {
    return std::vector<Point>(particles.count());
  };
  Population population = populate(counted, world, no_pull, progress.silent());
  give_heights(population.particles, counted, world);

  const auto& [x, y, z] = *forces.field->space_drift();
  const FormulaProgram drift(std::array{x, y, z}, world.random.scope(),
                             random_from(world.random / "field"));
  const std::vector<bool> is_moved = family_mask(forces.field->families, world);
  const std::size_t count = population.particles.count();
  std::vector<std::vector<SpaceTrail>> by_cohort((count + formula_lanes - 1) / formula_lanes);
  each_in_parallel(by_cohort.size(), 1, progress, [&](std::size_t i) {
    const Range members{i * formula_lanes, std::min((i + 1) * formula_lanes, count)};
    by_cohort[i] = SpaceCohort(population, members, drift, world).run(is_moved, progress);
  });
  SpaceRun run{{}, std::move(population.particles)};
  for (std::vector<SpaceTrail>& own : by_cohort)
    std::ranges::move(own, std::back_inserter(run.trails));
  std::erase_if(run.trails,
                [&](const SpaceTrail& trail) { return families[trail.family].mark == Mark::none; });
  return run;
}

SpaceLine part_in(const Moment& moment, const SpaceTrail& trail,
                  const SimulationSettings& settings) {
  const auto place_of = [&](int step) {
    return trail.line.begin() +
           std::clamp<std::ptrdiff_t>(step - trail.first_step, 0, std::ssize(trail.line));
  };
  return {place_of(moment.first_inked_step(settings)), place_of(moment.end_step(settings) + 1)};
}

}  // namespace inkfield
