#include "recipe/photo_defaults.h"

#include <algorithm>
#include <cmath>

#include "sim/forces/magnets.h"

namespace inkfield {
namespace {

/// Magnets' lines never cross, so they can be offered many times over. They start beyond the photo
/// too, since a line that leaves it may come back.
DefaultFamilies magnet_lines(const Forces& forces, Point size, double fineness) {
  const double span = length(size) / 255;  // 1 for a square of 180 mm
  const double area = size.x * size.y / (180 * 180);
  Family lines;
  lines.name = "lines";
  lines.count = static_cast<int>(std::ceil(std::max(1100 * area / span * fineness, 100.0)));
  lines.spawn.shape = SpawnShape::rect;
  lines.spawn.layout = Layout::even;
  lines.spawn.size = {std::round(1.15 * size.x), std::round(1.15 * size.y)};
  if (forces.wind || !forces.obstacles.empty()) lines.damping = 0.2;
  DefaultFamilies defaults{{lines}, {}, false};
  defaults.simulation.steps = static_cast<int>(std::ceil(std::max(450 * span, 50.0)));
  defaults.simulation.integrator = Integrator::rk4;
  return defaults;
}

}  // namespace

Magnets photo_magnets() {
  Magnets magnets;
  magnets.count = 4;
  magnets.exponent = 3;
  magnets.metric = Metric::round;
  magnets.speed = 0.8;
  return magnets;
}

Pen photo_pen(Color paper) {
  Pen pen;
  pen.name = "ink";
  pen.color = {lightness(paper) < 0.5 ? 0xffffffU : 0U};
  return pen;
}

DefaultFamilies photo_families(const Forces& forces, const std::vector<Pen>& pens,
                               const Canvas& canvas, Point size) {
  const double fineness = Pen{}.width / std::ranges::min(pens, {}, &Pen::width).width;
  if ((forces.magnets || forces.field) && !acts_on_itself(forces))
    return magnet_lines(forces, size, fineness);
  DefaultFamilies defaults = default_families(forces, canvas);
  if (forces.gravity) return defaults;  // more bodies would be another mass
  for (Family& family : defaults.families)
    family.count = static_cast<int>(std::ceil(2 * fineness * family.count));
  return defaults;
}

}  // namespace inkfield
