#include "sim/forces/halo.h"

#include <cmath>

namespace inkfield {

void add_halo(std::vector<ForceArc>& arcs, Disc halo, int rings, std::size_t pen) {
  constexpr double solid_share = 0.5;  // of the rings, from the middle
  constexpr double faintest = 0.15;    // the inked share of the last ring
  constexpr double dashes_on_rim = 36;
  constexpr double golden_angle = 137.50776;  // staggers the dashes from ring to ring
  for (int ring = 1; ring <= rings; ++ring) {
    const double out = static_cast<double>(ring) / rings;
    const Disc circle{halo.center, halo.radius * out * (0.4 + 0.6 * out)};
    if (out <= solid_share || rings == 1) {
      arcs.push_back({circle, 0, 360, pen});
      continue;
    }
    const double inked = 1 - (1 - faintest) * (out - solid_share) / (1 - solid_share);
    const int dashes = static_cast<int>(std::round(dashes_on_rim * circle.radius / halo.radius));
    for (int dash = 0; dash < dashes; ++dash) {
      arcs.push_back(
          {circle, golden_angle * ring + 360.0 * dash / dashes, 360 * inked / dashes, pen});
    }
  }
}

}  // namespace inkfield
