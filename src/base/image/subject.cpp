#include "image/subject.h"

#include <algorithm>
#include <cmath>
#include "core/maths.h"

namespace inkfield {

Grid subject_of(const Grid& darkness, const Box& box) {
  const double side = std::max(box.size().x, box.size().y);
  const Grid fine = zero_grid(box, side / 160);
  const Grid picture = resampled(darkness, box, fine.columns, fine.rows);
  const Grid smooth = blurred(picture, side / 80);
  const Grid edges = grid_like(picture, no_progress, [&](std::size_t x, std::size_t y) {
    return std::sqrt(std::abs(picture.row(y)[x] - smooth.row(y)[x]));
  });

  const Grid coarse = zero_grid(box, side / 40);
  const Grid detail = resampled(blurred(edges, side / 30), box, coarse.columns, coarse.rows);
  const auto [plainest, busiest] = std::ranges::minmax(detail.values);
  return grid_like(
      detail, no_progress,
      [&, low = plainest, range = busiest - plainest + 1e-3F](std::size_t x, std::size_t y) {
        // People put a face a little above the middle.
        const Point offset = detail.middle_of(x, y) - box.center();
        const Point away{offset.x / box.size().x, offset.y / box.size().y + 0.04};
        const double central = portable::exp(-dot(away, away) / (2 * 0.25 * 0.25));
        const double busy = (detail.row(y)[x] - low) / range;
        return static_cast<float>(0.6 * central + 0.15 * busy * busy + 0.25 * central * busy);
      });
}

}  // namespace inkfield
