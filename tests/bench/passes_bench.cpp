// Times each path pass on each benchmark drawing.

#include <benchmark/benchmark.h>

#include <functional>
#include <string>
#include <vector>

#include "bench/benchmarks.h"
#include "compose/read_svg.h"
#include "core/files.h"
#include "core/limits.h"
#include "formats/format.h"
#include "paths/passes.h"

namespace inkfield {
namespace {

using Pass = std::function<Drawing(Drawing)>;

void add_benchmark(const std::string& name, const Drawing& input, const Pass& pass) {
  const auto body = [input, pass](benchmark::State& state) {
    while (state.KeepRunning()) {
      state.PauseTiming();
      Drawing copy = input;
      state.ResumeTiming();
      benchmark::DoNotOptimize(pass(std::move(copy)));
    }
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it
  benchmark::RegisterBenchmark(name.c_str(), body)
      ->Unit(benchmark::kMillisecond)
      ->MeasureProcessCPUTime();
}

void add_drawing(const std::string& folder, const std::string& name) {
  const std::string svg = read_file(folder + "/" + name + ".svg", limits::svg_bytes);
  const Drawing raw = read_svg(svg, name).drawing;
  const Drawing joined = join_strokes(raw, 0.05, true);
  const Drawing simple = simplify_strokes(joined, 0.05);
  add_benchmark(name + "/read", {},
                [svg](const Drawing& /*none*/) { return read_svg(svg, "").drawing; });
  add_benchmark(name + "/spacing", raw, [](Drawing d) { return space_evenly(std::move(d), 0.7); });
  add_benchmark(name + "/join", raw,
                [](Drawing d) { return join_strokes(std::move(d), 0.05, true); });
  add_benchmark(name + "/simplify", joined,
                [](Drawing d) { return simplify_strokes(std::move(d), 0.05); });
  add_benchmark(name + "/skip_inked", simple,
                [](Drawing d) { return skip_inked(std::move(d), 20); });
  add_benchmark(name + "/max_coats", simple,
                [](Drawing d) { return limit_coats(std::move(d), 12); });
  add_benchmark(name + "/min_length", simple,
                [](Drawing d) { return drop_short_strokes(std::move(d), 1); });
  add_benchmark(name + "/order", simple, [](Drawing d) { return order_strokes(std::move(d), {}); });
  add_benchmark(name + "/write", simple, [](Drawing d) {
    benchmark::DoNotOptimize(format_of("a.svg").encode(d, {}));
    return d;
  });
}

}  // namespace

void add_pass_benchmarks(const std::string& folder) {
  for (const char* name : {"trails", "dashes", "curls", "segments", "dense"})
    add_drawing(folder, name);
}

}  // namespace inkfield
