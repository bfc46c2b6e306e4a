#include "sim/forces/neighbours.h"

#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/forces/neighbours.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set

#include "sim/forces/neighbours-inl.h"

HWY_BEFORE_NAMESPACE();
namespace inkfield::HWY_NAMESPACE {
namespace {

std::size_t count_lanes() { return hn::Lanes(Lanes()); }

}  // namespace
}  // namespace inkfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace inkfield {

HWY_EXPORT(count_lanes);

std::size_t float_lanes() { return HWY_DYNAMIC_DISPATCH(count_lanes)(); }

void each_encounter(const NeighbourGrid& targets, const NeighbourGrid& sources, double reach,
                    const GridSpace& space, const Progress& progress,
                    const std::function<void(const Encounter&)>& meet) {
  if (sources.size() == 0) return;
  constexpr std::size_t blocks_for_a_thread = 32;
  const std::vector<Range> blocks = targets.blocks(float_lanes());
  const Point period = space.torus ? space.box.size() : Point{};
  in_parallel({0, blocks.size()}, blocks_for_a_thread, [&](Range piece) {
    std::vector<Range> runs;
    for (std::size_t i = piece.begin; i < piece.end; ++i) {
      progress.check();
      sources.candidates(targets.bounds_of(blocks[i]), reach, runs);
      meet({&targets, blocks[i], &sources, runs, period});
    }
  });
}

}  // namespace inkfield
#endif
