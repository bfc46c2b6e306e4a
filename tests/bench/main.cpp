// inkfield_bench [Google Benchmark's flags] [DRAWINGS]
//
// With the drawings' folder it times the path passes, whole jobs and the SVG reader, and without
// it the forces.

#include <benchmark/benchmark.h>

#include "bench/benchmarks.h"

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps each benchmark
  if (argc > 1) {
    inkfield::add_pass_benchmarks(argv[1]);
    inkfield::add_job_benchmarks(argv[1]);
    inkfield::add_svg_benchmarks();
    inkfield::add_stage_benchmarks();
  } else {
    inkfield::add_force_benchmarks();
  }
  benchmark::RunSpecifiedBenchmarks();
}
