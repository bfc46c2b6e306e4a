#include "machine/refills.h"

#include <cmath>

#include "geometry/ruler.h"

namespace inkfield {

std::vector<std::vector<Polyline>> split_at_refills(const Layer& layer, const Page& page,
                                                    double& used_mm) {
  constexpr double rounding_mm = 0.01;
  const double most_mm = layer.pen.refill.value_or(infinity) + rounding_mm;
  std::vector<std::vector<Polyline>> fillings(1);
  const auto add = [&](Polyline stroke, double mm) {
    if (used_mm > 0 && used_mm + mm > most_mm) {
      fillings.emplace_back();
      used_mm = 0;
    }
    fillings.back().push_back(std::move(stroke));
    used_mm += mm;
  };
  for (const Polyline& stroke : layer.strokes) {
    const double mm = length(stroke);
    if (mm <= most_mm) {
      add(stroke, mm);
      continue;
    }
    Ruler ruler(stroke);
    const int parts = static_cast<int>(std::ceil(mm / most_mm));
    for (int i = 0; i < parts; ++i)
      add(ruler.slice(mm * i / parts, mm * (i + 1) / parts, page.whole()), mm / parts);
  }
  return fillings;
}

}  // namespace inkfield
