// Times the reading of SVGs that are hard on the reader, each at two sizes.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <cmath>
#include <functional>

#include "bench/benchmarks.h"
#include "compose/read_svg.h"
#include "support/svg_text.h"

namespace inkfield {
namespace {

/// Gives one of a file's `count` elements.
using ElementAt = std::function<std::string(int index, int count)>;

std::string disc(Point center, double radius) {
  return fmt::format(R"(<circle cx="{}" cy="{}" r="{}" fill="white" stroke="black"/>)", center.x,
                     center.y, radius);
}

/// Spreads points evenly over the page, in no order.
Point scattered(int index) {
  return {10 + 80 * std::fmod(index * 0.7548776662, 1),
          10 + 80 * std::fmod(index * 0.569840291, 1)};
}

void add_svg(const std::string& name, bool hides, const ElementAt& element_at) {
  for (const int count : {1'000, 10'000}) {
    std::string body;
    for (int i = 0; i < count; ++i) body += element_at(i, count);
    const auto read = [svg = svg_of(body), hides](benchmark::State& state) {
      while (state.KeepRunning()) benchmark::DoNotOptimize(read_svg(svg, "", {.hide = hides}));
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps it
    benchmark::RegisterBenchmark(fmt::format("svg/{}/{}", name, count).c_str(), read)
        ->Unit(benchmark::kMillisecond)
        ->MeasureProcessCPUTime();
  }
}

}  // namespace

void add_svg_benchmarks() {
  add_svg("hide-spread", true,
          [](int i, int count) { return disc(scattered(i), 100 / std::sqrt(count)); });
  add_svg("hide-pile", true, [](int i, int /*count*/) { return disc(scattered(i), 5); });
  add_svg("hide-tube", true, [](int i, int count) {
    const double share = static_cast<double>(i) / count;
    return disc({10 + 80 * share, 50 + 30 * std::sin(12 * share)}, 6);
  });
  add_svg("hide-rings", true,
          [](int i, int count) { return disc({50, 50}, 45 - 40.0 * i / count); });
  add_svg("same-rule", false, [](int i, int /*count*/) {
    return fmt::format(R"(<style>.c{{stroke:black}}</style><path class="c" d="M{} {}l1 1"/>)",
                       scattered(i).x, scattered(i).y);
  });
}

}  // namespace inkfield
