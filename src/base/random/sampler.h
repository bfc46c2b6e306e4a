#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "core/progress.h"
#include "formula/program.h"
#include "geometry/point.h"
#include "random/distribution.h"
#include "random/noise.h"
#include "random/quantiles.h"
#include "random/stream.h"

namespace inkfield {

/// Where a particle or magnet starts: what `by` can read, besides index and age.
struct Origin {
  Point position;       // world units
  Point on_canvas;      // 0 to 1 from left to right and from top to bottom
  double radius = 0;    // 0 at the spawn shape's centre, 1 at its rim
  double darkness = 0;  // of the photo
};

/// A distribution made ready to draw from. Its tables are built once; a draw takes constant time.
class Sampler {
 public:
  Sampler(Distribution distribution, const Stream& stream);

  /// Draws a value for each origin, obeying `by` and `hold`. A distribution that goes by age gives
  /// its value at birth.
  [[nodiscard]] std::vector<double> draw_each(std::span<const Origin> origins,
                                              const Progress& progress = no_progress) const;

  /// The same, but where a formula gives no number, that is NaN and no error.
  [[nodiscard]] std::vector<double> try_each(std::span<const Origin> origins,
                                             const Progress& progress) const;

  /// Null unless the distribution is a formula.
  [[nodiscard]] const FormulaProgram* program() const { return program_.get(); }
  /// The formula's values, within their clamp. One that is no finite number is NaN.
  [[nodiscard]] FormulaLanes compute(const FormulaInput& input) const;

  /// Draws a single value, for a key that is `Drawn::once`.
  [[nodiscard]] double draw(std::size_t index = 0) const;

  /// The value where the trait is `position`. The distribution must go by a trait.
  [[nodiscard]] double look_up(double position) const;

 private:
  [[nodiscard]] double trait(const Lookup& form, std::span<const Origin> origins,
                             std::size_t index) const;
  [[nodiscard]] double clamped(double value) const;
  [[nodiscard]] std::vector<double> compute_each(std::span<const Origin> origins,
                                                 const Progress& progress) const;
  void require_number(double value) const;

  Distribution distribution_;
  Stream stream_;
  WeightTable weights_;
  DensityTable density_;
  std::shared_ptr<const Noise> noise_;
  std::shared_ptr<const FormulaProgram> program_;
};

[[nodiscard]] double draw(const Distribution& distribution, const Stream& stream,
                          std::size_t index = 0);
[[nodiscard]] Point draw(const RandomPoint& point, const Stream& stream, std::size_t index = 0);

/// For the `random` of formulas.
[[nodiscard]] FormulaProgram::Random random_from(const Stream& stream);

}  // namespace inkfield
