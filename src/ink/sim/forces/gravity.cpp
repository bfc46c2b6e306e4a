#include "sim/forces/gravity.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "core/error.h"
#include "sim/forces/gravity_methods.h"

namespace inkfield {
namespace {

constexpr std::size_t most_for_direct = 4096;

class GravityForce final : public Force {
 public:
  GravityForce(const Gravity& settings, const World& world)
      : settings_(settings),
        moves_(family_mask(settings.families, world)),
        view_(world.canvas.box.high.x / 4) {}

  void add(const StepState& now, Rates& rates) override {
    const Particles& particles = *now.particles;
    StepList<Body> bodies = living_bodies(particles, now.position);
    if (bodies.empty()) return;
    const Pulls pulls = by_method(bodies, *now.progress);
    for (std::size_t k = 0; k < bodies.size(); ++k) {
      if (!moves_[particles.family[bodies[k].id]]) continue;
      rates.acceleration[bodies[k].id] += pulls.pull[k] * settings_.constant;
      interactions_ += pulls.sources[k] - 1;  // a body is among its own sources
    }
  }

  void sum_up(const Particles& particles, Totals& totals, const Progress& progress) const override {
    const StepList<Body> bodies = living_bodies(particles, particles.position);
    const double softening_squared = settings_.softening * settings_.softening;
    std::vector<double> shares(bodies.size());
    std::atomic<std::size_t> pairs_done = 0;
    each_in_parallel(bodies.size(), 256, [&](std::size_t i) {
      progress.report(pairs_done += i, bodies.size() * bodies.size() / 2);
      double potential = 0;
      for (std::size_t j = 0; j < i; ++j) {
        const Point offset = bodies[j].position - bodies[i].position;
        const double squared = dot(offset, offset) + softening_squared;
        if (squared > 0) potential += bodies[j].mass / std::sqrt(squared);
      }
      const Point velocity = particles.velocity[bodies[i].id];
      shares[i] = bodies[i].mass * (dot(velocity, velocity) / 2 - settings_.constant * potential);
    });
    totals.energy = std::accumulate(shares.begin(), shares.end(), 0.0);
    totals.interactions = interactions_;
  }

  [[nodiscard]] std::vector<Graph> graphs() const override {
    const double softening = settings_.softening;
    const double furthest = softening > 0 ? 10 * softening : view_;
    return {graph_of("gravity: the pull of a unit mass",
                     {softening > 0 ? 0 : furthest / 10, furthest}, [&](double d) {
                       const double squared = d * d + softening * softening;
                       return settings_.constant * d / (squared * std::sqrt(squared));
                     })};
  }

 private:
  static StepList<Body> living_bodies(const Particles& particles, std::span<const Point> position) {
    StepList<Body> bodies;
    bodies.reserve(particles.count());
    for (const std::uint32_t id : particles.living({0, particles.count()})) {
      bodies.push_back({position[id], particles.mass[id], id});
    }
    return bodies;
  }

  [[nodiscard]] Pulls by_method(std::span<Body> bodies, const Progress& progress) const {
    const GravityMethod method = settings_.method;
    if (method == GravityMethod::grid) return pull_by_grid(bodies, settings_.softening, progress);
    if (method == GravityMethod::tree ||
        (method == GravityMethod::automatic && bodies.size() > most_for_direct)) {
      return pull_by_tree(bodies, settings_.softening, settings_.theta, progress);
    }
    return pull_directly(bodies, settings_.softening, progress);
  }

  Gravity settings_;
  std::vector<bool> moves_;
  double view_;  // a distance worth graphing
  std::uint64_t interactions_ = 0;
};

}  // namespace

void check_against(const Gravity& gravity, std::span<const Family> families,
                   const SimulationSettings& simulation) {
  double bodies = 0;
  for (const Family& family : families) bodies += static_cast<double>(family.population());
  const double pairs = bodies * bodies * simulation.total_steps();
  if (gravity.method == GravityMethod::direct && pairs > limits::gravity_pairs) {
    throw KeyError(
        "gravity.method",
        fmt::format(R"("direct" would take {:.2g} pairs, and the limit is {:g}; use "tree")", pairs,
                    limits::gravity_pairs));
  }
}

std::unique_ptr<Force> make_force(const Gravity& gravity, const World& world) {
  return std::make_unique<GravityForce>(gravity, world);
}

}  // namespace inkfield
