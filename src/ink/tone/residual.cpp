#include "tone/residual.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include "core/maths.h"
#include "image/grid_kernel.h"
#include "tone/bands.h"

namespace inkfield {
namespace {

constexpr double coarse_cell_nibs = 3;
constexpr double padding_nibs = 18;  // blank paper round the photo, wider than the widest stamp

/// Every scale blurs by four thirds of its cell. Sharing a sample among four cells does some of
/// that.
constexpr double blur_cells = 4.0 / 3;
constexpr double sharing_variance = 1.0 / 6;

/// For each of `count` cells, the share of it that lies between two places.
std::vector<float> shares_between(double from, double to, double cells_per_nib, std::size_t count) {
  std::vector<float> shares(count);
  for (std::size_t i = 0; i < count; ++i) {
    const auto edge = static_cast<double>(i);
    shares[i] = static_cast<float>(std::max(
        0.0, std::min(edge + 1, to * cells_per_nib) - std::max(edge, from * cells_per_nib)));
  }
  return shares;
}

NibSpace space_round(const Box& box, double nib_mm, double bleed) {
  const Box bled = box.grown(bleed * nib_mm);
  const Point corner{padding_nibs, padding_nibs};
  return {bled.grown(padding_nibs * nib_mm).low, nib_mm, {corner, corner + bled.size() / nib_mm}};
}

/// The target on the finest cells, with blank paper round it.
Grid padded_target(const Grid& target, const NibSpace& space, const Progress& progress) {
  const Point needed = (space.photo.high + space.photo.low) / coarse_cell_nibs;
  const Point coarse_cells{std::ceil(needed.x), std::ceil(needed.y)};
  const Box box{{}, coarse_cells * coarse_cell_nibs};
  const Grid extended = resampled(target, {space.origin_mm, space.to_mm(box.high)},
                                  4 * static_cast<std::size_t>(coarse_cells.x),
                                  4 * static_cast<std::size_t>(coarse_cells.y), progress);
  Grid padded(box, extended.columns, extended.rows);
  const auto across = shares_between(space.photo.low.x, space.photo.high.x, padded.cells_per_unit.x,
                                     padded.columns);
  const auto down =
      shares_between(space.photo.low.y, space.photo.high.y, padded.cells_per_unit.y, padded.rows);
  fill_cells(padded, progress, [&](std::size_t x, std::size_t y) {
    return extended.row(y)[x] * across[x] * down[y];
  });
  return padded;
}

Grid halved(const Grid& fine, const Progress& progress) {
  Grid coarse(fine.box, fine.columns / 2, fine.rows / 2);
  fill_cells(coarse, progress, [&](std::size_t x, std::size_t y) {
    const auto pair = [&](std::size_t row) {
      return fine.row(row)[2 * x] + fine.row(row)[2 * x + 1];
    };
    return (pair(2 * y) + pair(2 * y + 1)) / 4;
  });
  return coarse;
}

}  // namespace

Residual::Residual(const Grid& target, double nib_mm, const Progress& progress, double bleed)
    : progress_(progress.silent()),
      space_(space_round(target.box, nib_mm, bleed)),
      fine_target_(padded_target(target, space_, progress_)) {
  std::ranges::copy(gaussian_taps(std::sqrt(blur_cells * blur_cells - sharing_variance), 3),
                    taps_.begin());
  scales_[0].aim = fine_target_;
  spread_aim();
  coarse_target_ = scales_.back().aim;
  // The widest blur counts most, since tone is what it sees. The narrower ones keep lines apart.
  constexpr std::array weights{1.0F / 13, 3.0F / 13, 9.0F / 13};
  for (std::size_t k = 0; k < scales_.size(); ++k) {
    scales_[k].residual = grid_like(scales_[k].aim, progress_,
                                    [](std::size_t /*x*/, std::size_t /*y*/) { return 0.0F; });
    scales_[k].weight = weights[k];
    scales_[k].group = std::size_t{1} << k;
  }
  rebuild({});
}

void Residual::spread_aim() {
  for (std::size_t k = 1; k < scales_.size(); ++k)
    scales_[k].aim = halved(scales_[k - 1].aim, progress_);
}

void Residual::rebuild(std::span<const Samples> strokes) { rebuild_bands(strokes, 1, true); }

void Residual::rebuild_from_dots(Samples dots, float area) {
  rebuild_bands({&dots, 1}, area, false);
}

void Residual::rebuild_bands(std::span<const Samples> ink, float area, bool are_lines) {
  const auto bands = by_band(ink, fine_target_.box.high.y, 4 * coarse_cell_nibs, 0, progress_);
  each_in_parallel(bands.size() * scales_.size(), 1, progress_, [&](std::size_t task) {
    Scale& scale = scales_[task % scales_.size()];
    const std::size_t band = task / scales_.size();
    rebuild_band(scale, band, bands[band], area, are_lines ? scale.group : 1);
  });
}

void Residual::rebuild_band(Scale& scale, std::size_t band, std::span<const Samples> ink,
                            float area, std::size_t group) const {
  constexpr std::size_t halo = 4;  // rows: three for the blur, and one for sharing samples
  const std::size_t columns = scale.aim.columns;
  const std::size_t band_rows = band_nibs * 4 / 3 / scale.group;
  const Range rows =
      intersection({band * band_rows, (band + 1) * band_rows}, {halo, scale.aim.rows - halo});
  if (rows.size() == 0) return;
  const std::size_t top = rows.begin - halo;
  const std::size_t height = rows.size() + 2 * halo;
  thread_local std::vector<float> unblurred;
  unblurred.assign(&scale.aim.values[top * columns],
                   &scale.aim.values[top * columns] + height * columns);
  float* const cells = unblurred.data();

  const auto per_nib = static_cast<float>(scale.aim.cells_per_unit.x);
  take_ink({cells, &scale.aim, {top, top + height}}, ink, group, area * per_nib * per_nib);

  ResidualTaps weighted = taps_;
  for (float& tap : weighted) tap *= scale.weight;
  std::vector<float> line(columns);
  for (std::size_t y = rows.begin; y < rows.end; ++y) {
    filter(cells + (y - top - 3) * columns, columns, taps_, line);
    filter(line.data(), 1, weighted, scale.residual.row(y).subspan(3, columns - 6));
  }
}

void Residual::lay(Samples stroke, float sign) {
  for (Scale& scale : scales_) {
    const auto per_nib = static_cast<float>(scale.aim.cells_per_unit.x);
    const float amount = -sign * scale.weight * per_nib * per_nib;
    each_group(stroke, scale.group, [&](float x, float y, float count) {
      stamp(scale.residual, taps_, x, y, amount * count);
    });
  }
}

void Residual::read(Samples samples, std::span<float> values) const {
  std::ranges::fill(values, 0.0F);
  for (const Scale& scale : scales_) add_values(scale.residual, samples, values.data());
}

void Residual::read_slopes(Samples samples, std::span<float> along_x,
                           std::span<float> along_y) const {
  std::ranges::fill(along_x, 0.0F);
  std::ranges::fill(along_y, 0.0F);
  for (const Scale& scale : scales_)
    add_slopes(scale.residual, samples, along_x.data(), along_y.data());
}

double Residual::own_effect(int apart) const {
  constexpr double kept_by_taps = 0.96;  // of a Gaussian's variance, once it is cut off
  double effect = 0;
  for (const Scale& scale : scales_) {
    // Reading between four cells blurs as much as sharing among them does.
    const double cell = scale.aim.cell_size().x;
    const double variance =
        (blur_cells * blur_cells + sharing_variance) * cell * cell * kept_by_taps;
    effect += scale.weight * portable::exp(-apart * apart / (2 * variance)) /
              (2 * std::numbers::pi * variance);
  }
  return effect;
}

Grid Residual::shortfall(const Grid& coverage) const {
  constexpr double seen_nibs = 5;
  return blurred(grid_like(coverage, progress_,
                           [&](std::size_t x, std::size_t y) {
                             return coarse_target_.row(y)[x] - coverage.row(y)[x];
                           }),
                 seen_nibs, progress_);
}

void Residual::correct(const Grid& shortfall, float gain) {
  Grid& aim = scales_[0].aim;
  // The shortfall is smooth, so each of its cells may stand for the sixteen fine ones within it.
  fill_cells(aim, progress_, [&](std::size_t x, std::size_t y) {
    const float target = fine_target_.row(y)[x];
    return std::clamp(aim.row(y)[x] + gain * shortfall.row(y / 4)[x / 4], 0.0F,
                      1.6F * target + std::min(target, 0.1F));
  });
  spread_aim();
}

}  // namespace inkfield
