#pragma once

#include <span>
#include <vector>

#include "formula/program.h"
#include "geometry/point3.h"
#include "random/stream.h"

namespace inkfield {

/// A formula of the place alone.
class SpaceFunction {
 public:
  /// The stream brings the params and the noise.
  SpaceFunction(const Formula& formula, const Stream& stream);

  [[nodiscard]] std::vector<double> at(std::span<const Point3> places) const;
  /// Its slopes, from its values `step` to either side.
  [[nodiscard]] std::vector<Point3> slopes_at(std::span<const Point3> places, double step) const;

 private:
  FormulaProgram program_;
};

}  // namespace inkfield
