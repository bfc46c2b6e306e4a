// Whole jobs: what masks cost, and for each stage the longest wait, in ms, between a cancel and the
// end.

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <algorithm>
#include <chrono>
#include <map>
#include <thread>
#include "app/configs.h"
#include "app/pictures.h"
#include "bench/benchmarks.h"
#include "report/report.h"

namespace inkfield {
namespace {

using Clock = std::chrono::steady_clock;
using Job = std::function<void(const Progress&)>;

double ms_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

/// Cancels `job` from another thread, `delay_ms` into `stage`. Returns the ms until it has unwound.
double wait_after_cancel(const Job& job, const std::string& stage, double delay_ms) {
  Clock::time_point asked;
  std::jthread canceller;
  Progress progress;
  progress = Progress([&](std::string_view now, double /*share*/) {
    if (now != stage || canceller.joinable()) return;
    canceller = std::jthread([&] {
      std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(delay_ms));
      asked = Clock::now();
      progress.cancel();
    });
  });
  try {
    job(progress);
  } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): that is the aim
  }
  const Clock::time_point ended = Clock::now();
  canceller.join();
  return std::max(0.0, std::chrono::duration<double, std::milli>(ended - asked).count());
}

/// How long each stage takes, the first time that it runs.
std::map<std::string, double> stage_ms(const Job& job) {
  std::map<std::string, double> times;
  std::string current;
  Clock::time_point start;
  const auto enter = [&](std::string_view stage, double /*share*/) {
    if (stage == current) return;
    if (!current.empty()) times.emplace(current, ms_since(start));
    current = stage;
    start = Clock::now();
  };
  job(Progress(enter));
  enter("", 0);
  return times;
}

void add_cancel_benchmark(const std::string& name, const Job& job) {
  const auto body = [job](benchmark::State& state) {
    while (state.KeepRunning()) {
      for (const auto& [stage, ms] : stage_ms(job)) {
        double worst = 0;
        for (const double share : {0.25, 0.75})
          worst = std::max(worst, wait_after_cancel(job, stage, share * ms));
        state.counters[stage] = worst;
      }
    }
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it
  benchmark::RegisterBenchmark(("cancel/" + name).c_str(), body)
      ->Iterations(1)
      ->Unit(benchmark::kSecond);
}

Job preview_job(const std::string& config) {
  return [config](const Progress& progress) {
    const Rendering rendering = render(parse_recipe(config, "bench").recipe, progress);
    for (const char* const name : {"a.svg", "a.png"})
      (void)format_of(name).encode(rendering.drawing, {{}, {}, {}, 150, progress});
    (void)measure(rendering, {}, progress);
  };
}

void add_render_benchmark(const std::string& name, const std::string& config) {
  const auto body = [config](benchmark::State& state) {
    while (state.KeepRunning())
      benchmark::DoNotOptimize(
          format_of("a.svg").encode(render(parse_recipe(config, "bench").recipe).drawing, {}));
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it
  benchmark::RegisterBenchmark(name.c_str(), body)
      ->Unit(benchmark::kMillisecond)
      ->MeasureProcessCPUTime();
}

/// Masking circles in the middle of the page, where they cut many trails.
std::string masks(std::size_t count) {
  std::string config = "[magnets]\n";
  for (std::size_t i = 0; i < count; ++i)
    config +=
        "[[obstacle]]\nradius = 0.6\nreach = 0\ncenter = [{ min = -35, max = 35 }, { min = -15, "
        "max = 15 }]\n";
  return config;
}

/// Trails of `[magnets]`, outside a flower with so many vertices, or whole if that is 0.
std::string flower_mask(int vertices, int trails) {
  std::string config = fmt::format(
      "[magnets]\n[simulation]\nsteps = 300\n[[family]]\nname = 'a'\ncount = {}\n", trails);
  if (vertices == 0) return config;
  config += "outside = 'flower'\n[[shape]]\nname = 'flower'\npolygon = [";
  for (int i = 0; i < vertices; ++i) {
    const double degrees = 360.0 * i / vertices;
    const Point p = direction(degrees) * (35 + 10 * direction(23 * degrees).x);
    config += fmt::format("[{:.4f}, {:.4f}],\n", p.x, p.y);
  }
  return config + "]";
}

std::string two_scenes(bool hides) {
  return fmt::format(
      "[magnets]\n[[scene]]\nname = 'a'\n{}\nwind = {{}}\nfamily = [{{ name = 'a', count = 150, "
      "damping = 0.2 }}]",
      hides ? "hides = 1" : "");
}

}  // namespace

void add_job_benchmarks(const std::string& folder) {
  add_render_benchmark("masks/0", masks(0));
  add_render_benchmark("masks/1000", masks(1000));
  add_render_benchmark("polygon/none", flower_mask(0, 1000));
  add_render_benchmark("polygon/10000", flower_mask(10'000, 1000));
  add_render_benchmark("polygon/none_tenfold", flower_mask(0, 10'000));
  add_render_benchmark("polygon/100000", flower_mask(100'000, 10'000));
  add_render_benchmark("scene/showing", two_scenes(false));
  add_render_benchmark("scene/hiding", two_scenes(true));
  add_cancel_benchmark("scenes", [](const Progress& progress) {
    (void)render(parse_recipe(built_in_config("landscape").text, "bench",
                              parse_edits({"page.size=a2"}, "--set"))
                     .recipe,
                 progress);
  });
  add_cancel_benchmark(
      "magnets",
      preview_job("paths = { fit = true, skip_inked = true }\nmagnets.angle = 80\nsimulation.steps "
                  "= 600\nfamily = [{ name = 'a', count = 5000, spawn.layout = 'even' }]"));
  add_cancel_benchmark("dashes", preview_job("paths.spacing = 0.1\n[wind]\n[[family]]\nname = "
                                             "'a'\ncount = 3000\nfade = 0.5\ndamping = 0.2"));
  add_cancel_benchmark(
      "gravity",
      preview_job("gravity = { preset = 'cluster', count = 50000 }\nsimulation.steps = 4"));
  add_cancel_benchmark("photo", preview_job("image.file = 'sample:face'\npage.size = 'a3'\npen = "
                                            "[{ name = 'red' }, { name = 'navy' }]"));
  add_cancel_benchmark("svg", [folder](const Progress& progress) {
    Source source = load_for_optimizing({folder + "/dense.svg"}, progress);
    (void)draw(source, progress);
  });
}

}  // namespace inkfield
