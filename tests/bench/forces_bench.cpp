// Times whole steps of each scene: on one thread and two, ten times as large and as long, and by
// its plain version. compare-engine turns the times into ratios.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <functional>
#include <optional>

#include "bench/benchmarks.h"
#include "bench/plain.h"
#include "recipe/load.h"
#include "render/render.h"
#include "render/world.h"

namespace inkfield {
namespace {

struct Workload {
  std::string name;
  std::string force;
  int families;
  int count;  // in each
  int steps;
  std::string spawn;
  void (*plain)(const Recipe&, Particles&);
  bool scales;
};

/// With `crowd` times the particles, on as many times the area of A4.
Recipe scene_recipe(const Workload& scene, int crowd, int length) {
  const double side = std::sqrt(crowd);
  std::string config = fmt::format(
      "{}\n[page]\nsize = [{}, {}]\nmargin = 0\n[simulation]\nsteps = {}\nintegrator = 'euler'\n",
      scene.force, 297 * side, 210 * side, scene.steps * length);
  for (int family = 0; family < scene.families; ++family)
    config += fmt::format("[[family]]\nname = 'f{}'\ncount = {}\n{}\n", family, scene.count * crowd,
                          scene.spawn);
  return pinned(parse_recipe(config, scene.name).recipe);
}

Simulation simulation_of(const Recipe& recipe) {
  return {recipe.scenes[0].families, recipe.scenes[0].forces, world_of(recipe)};
}

void add_timed(const std::string& name, const std::function<void(benchmark::State&)>& body) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it
  benchmark::RegisterBenchmark(name.c_str(), body)->Unit(benchmark::kMillisecond)->UseRealTime();
}

void add_ours(const std::string& name, const Recipe& recipe, int threads) {
  add_timed(name, [=](benchmark::State& state) {
    const auto limit = limit_threads(threads);
    std::optional<Simulation> simulation;  // made and freed off the clock, as the plain state is
    while (state.KeepRunning()) {
      state.PauseTiming();
      simulation.emplace(simulation_of(recipe));
      state.ResumeTiming();
      simulation->run(nullptr, no_progress);
    }
  });
}

/// Its `apart` shows that both do the same work: the median distance between their results.
void add_plain(const Workload& scene, const Recipe& recipe) {
  add_timed(scene.name + "/plain", [=](benchmark::State& state) {
    Simulation ours = simulation_of(recipe);
    Particles particles;
    while (state.KeepRunning()) {
      state.PauseTiming();
      particles = ours.particles();
      state.ResumeTiming();
      scene.plain(recipe, particles);
    }
    ours.run(nullptr, no_progress);
    std::vector<double> gaps(particles.count());
    for (std::size_t i = 0; i < gaps.size(); ++i)
      gaps[i] = distance(particles.position[i], ours.particles().position[i]);
    std::ranges::sort(gaps);
    state.counters["apart"] = gaps[gaps.size() / 2];
  });
}

}  // namespace

void add_force_benchmarks() {
  const std::string curves = "[curve_force]\nmin_distance = 1\nmax_distance = 12";
  const std::string flock = "[flock]\nrange = 12\nseparation_range = 3";
  const std::string gravity = "[gravity]\nG = 1e-6\nmethod = ";
  const std::string field = fmt::format("[field]\ndirection = '{}'", benchmark_direction);
  const std::string flying = "speed = 0.3\nmax_speed = 0.5\n";
  const std::string clumped =
      "spawn = { shape = 'disc', radius = 105, falloff = [[0.1, 1], [0.15, 0.004], [1, 0.004]] }";
  for (const Workload& scene : std::vector<Workload>{
           {"magnets", "[magnets]", 1, 100'000, 64, "", run_plain_magnets, true},
           {"field", field, 1, 100'000, 16, "", run_plain_field, true},
           {"curve force", curves, 4, 5000, 4, "", run_plain_curve_force, true},
           {"curve force, clumped", curves, 4, 5000, 1, clumped, run_plain_curve_force, false},
           {"flock", flock, 1, 20'000, 4, flying, run_plain_flock, true},
           {"flock, clumped", flock, 1, 20'000, 1, flying + clumped, run_plain_flock, false},
           {"direct gravity", gravity + "'direct'", 1, 4096, 4, "", nullptr, false},
           {"tree gravity", gravity + "'tree'", 1, 100'000, 4, "", nullptr, true},
           {"small magnets", "[magnets]", 1, 300, 500, "", nullptr, false},
           {"small mix", "[magnets]\n[flock]\n[curve_force]\n[gravity]", 3, 40, 500, flying,
            nullptr, false}}) {
    const Recipe recipe = scene_recipe(scene, 1, 1);
    add_ours(scene.name + "/ours", recipe, 1);
    add_ours(scene.name + "/threads", recipe, 2);
    if (scene.plain != nullptr) add_plain(scene, recipe);
    if (!scene.scales) continue;
    add_ours(scene.name + "/particles", scene_recipe(scene, 10, 1), 1);
    add_ours(scene.name + "/steps", scene_recipe(scene, 1, 10), 1);
  }
}

}  // namespace inkfield
