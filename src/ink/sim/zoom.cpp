#include "sim/zoom.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "sim/forces/curve_force.h"
#include "sim/forces/flock.h"

namespace inkfield {
namespace {

bool acts_on_others(const Family& family, const Forces& forces) {
  if (forces.gravity && support(family.mass).high > 0) return true;
  if (const auto& curves = forces.curve_force;
      curves && (curves->random || std::ranges::count(curves->rules, family.name, &Rule::from) > 0))
    return true;
  if (!forces.flock) return false;
  const Flock& flock = *forces.flock;
  return !flock.families || is_among(family.name, *flock.families) ||
         is_among(family.name, flock.predators) || is_among(family.name, flock.leaders);
}

}  // namespace

/// A line grows with the page's side, and the paper with its square. A dot does not grow, and a
/// ribbon grows both ways.
Family zoomed(Family family, const Forces& forces, double zoom) {
  if (zoom == 1 || family.mark == Mark::none || draws_bands(family) ||
      acts_on_others(family, forces))
    return family;
  const double count = family.count * zoom * (family.mark == Mark::dot ? zoom : 1);
  family.count = static_cast<int>(std::clamp(std::round(count), 1.0, 1e9));
  return family;
}

}  // namespace inkfield
