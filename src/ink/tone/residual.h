#pragma once

#include <array>
#include <span>
#include "image/grid.h"
#include "tone/residual_kernel.h"
#include "tone/samples.h"

namespace inkfield {

/// The ink that is still wanted at each place, or too much if negative, as an eye sees it from
/// three distances: the aim less the ink so far, blurred by one, two and four nibs, and added up.
/// A sample of a line stands for one square nib of ink.
class Residual {
 public:
  /// `target` is the share of the paper to ink, over a box in mm.
  Residual(const Grid& target, double nib_mm, const Progress& progress, double bleed = bleed_nibs);

  [[nodiscard]] const NibSpace& space() const { return space_; }

  /// Starts afresh from all the ink there is.
  void rebuild(std::span<const Samples> strokes);
  void rebuild_from_dots(Samples dots, float area);

  /// `sign` is 1 to lay a stroke's ink, or -1 to take it off.
  void lay(Samples stroke, float sign);

  void read(Samples samples, std::span<float> values) const;
  void read_slopes(Samples samples, std::span<float> along_x, std::span<float> along_y) const;

  /// How far one sample of a straight line lowers the residual, `apart` samples along the line.
  [[nodiscard]] double own_effect(int apart) const;

  /// The coarsest grid, for `coverage_of`.
  [[nodiscard]] const Grid& coarse_cells() const { return coarse_target_; }

  /// The target less a true coverage, blurred to what is seen at arm's length.
  [[nodiscard]] Grid shortfall(const Grid& coverage) const;

  /// Moves the aim by a share of a shortfall. That makes up for overlaps, and for what lifts cost.
  void correct(const Grid& shortfall, float gain);

  /// The aim, on cells of three quarters of a nib.
  [[nodiscard]] const Grid& fine_aim() const { return scales_[0].aim; }
  /// The same before any correction.
  [[nodiscard]] const Grid& fine_target() const { return fine_target_; }

 private:
  struct Scale {
    Grid aim;
    Grid residual;  // times the scale's weight
    float weight = 0;
    std::size_t group = 1;  // so many samples of a line are laid as one
  };

  void spread_aim();
  void rebuild_bands(std::span<const Samples> ink, float area, bool are_lines);
  void rebuild_band(Scale& scale, std::size_t band, std::span<const Samples> ink, float area,
                    std::size_t group) const;

  Progress progress_;  // silent: only for cancelling
  NibSpace space_;
  ResidualTaps taps_{};
  Grid fine_target_;
  Grid coarse_target_;
  std::array<Scale, 3> scales_;
};

}  // namespace inkfield
