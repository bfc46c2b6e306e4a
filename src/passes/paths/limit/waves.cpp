#include "paths/limit/waves.h"

#include <algorithm>
#include <cstdint>

namespace inkfield {
namespace {

struct TileBlock {
  std::uint32_t left = 0;
  std::uint32_t top = 0;
  std::uint32_t right = 0;  // the last column, as the bottom is the last row
  std::uint32_t bottom = 0;

  bool operator==(const TileBlock&) const = default;
};

std::vector<TileBlock> tiles_of(const Fragment& fragment, const Zone& zone, const SampleGrid& grid,
                                double reach, const Progress& progress) {
  const auto tile = [](double sample, std::size_t count) {
    return static_cast<std::uint32_t>(samples_in(sample, sample, count).begin / CoatRaster::side);
  };
  std::vector<TileBlock> blocks;
  each_pace(fragment, [&](Segment segment, StrokePosition /*pace*/, StrokePosition /*next*/) {
    progress.check();
    if (!zone.holds(segment)) return;
    const Box box =
        bounds_of({grid.in_samples(segment.from), grid.in_samples(segment.to)}).grown(reach);
    const TileBlock block{tile(box.low.x, grid.columns), tile(box.low.y, grid.rows),
                          tile(box.high.x, grid.columns), tile(box.high.y, grid.rows)};
    if (blocks.empty() || blocks.back() != block) blocks.push_back(block);
  });
  return blocks;
}

}  // namespace

Waves waves_of(std::span<const Fragment> fragments, const Zone& zone, const SampleGrid& grid,
               double reach, const Progress& progress) {
  std::vector<std::vector<TileBlock>> touched(fragments.size());
  each_in_parallel(fragments.size(), 64, [&](std::size_t i) {
    touched[i] = tiles_of(fragments[i], zone, grid, reach, progress);
  });
  const std::size_t across = grid.columns / CoatRaster::side + 1;
  std::vector<std::uint32_t> first_free(across * (grid.rows / CoatRaster::side + 1));  // wave
  Waves waves;
  for (std::size_t i = 0; i < fragments.size(); ++i) {
    progress.check();
    const auto each_tile = [&](const auto& visit) {
      for (const TileBlock& block : touched[i]) {
        for (std::size_t y = block.top; y <= block.bottom; ++y) {
          for (std::size_t x = block.left; x <= block.right; ++x) visit(first_free[y * across + x]);
        }
      }
    };
    std::uint32_t wave = 0;
    each_tile([&](std::uint32_t free) { wave = std::max(wave, free); });
    each_tile([&](std::uint32_t& free) { free = wave + 1; });
    if (wave == waves.size()) waves.emplace_back();
    waves[wave].push_back(i);
  }
  return waves;
}

void each_in_waves(const Waves& waves, const Progress& progress,
                   const std::function<void(std::size_t)>& work) {
  std::size_t all = 0;
  for (const std::vector<std::size_t>& wave : waves) all += wave.size();
  std::size_t done = 0;
  for (const std::vector<std::size_t>& wave : waves) {
    progress.report(done, all);
    each_in_parallel(wave.size(), 1, [&](std::size_t i) { work(wave[i]); });
    done += wave.size();
  }
}

}  // namespace inkfield
