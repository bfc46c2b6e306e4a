// The studio's exact picture after one edit, beside a whole render.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>

#include "app/configs.h"
#include "bench/benchmarks.h"
#include "studio/pictures.h"

namespace inkfield {
namespace {

double exact_picture_ms(const SourceRequest& request) {
  const auto start = std::chrono::steady_clock::now();
  benchmark::DoNotOptimize(exact_packet(request, "ink", no_progress));
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

/// `share` is the median, over five rounds, of the time after the edit over that of a whole render.
void add_edit_benchmark(const std::string& config, const std::string& edit) {
  const auto body = [=](benchmark::State& state) {
    std::vector<double> shares;
    while (state.KeepRunning()) {
      SourceRequest request{config + ".toml"};
      request.text = built_in_config(config).text;
      request.cache = Cache(usual_cache_bytes);
      const double whole_ms = exact_picture_ms(request);
      request.edits = {parse_edit(edit, "--set")};
      shares.push_back(exact_picture_ms(request) / whole_ms);
    }
    std::ranges::sort(shares);
    state.counters["share"] = shares[shares.size() / 2];
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it
  benchmark::RegisterBenchmark(("stages/" + config + "/" + edit).c_str(), body)
      ->Iterations(5)
      ->Unit(benchmark::kMillisecond);
}

}  // namespace

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps them
void add_stage_benchmarks() {
  for (const char* const config : {"word", "portrait"}) {
    for (const char* const edit : {"plotter.speed=40", "paths.simplify=0.05"})
      add_edit_benchmark(config, edit);
  }
  add_edit_benchmark("landscape", "scene[0].seed=5");
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

}  // namespace inkfield
