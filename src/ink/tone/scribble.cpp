#include <algorithm>
#include <cmath>
#include <numbers>

#include "formula/functions.h"
#include "geometry/ruler.h"
#include "tone/maze.h"
#include "tone/styles.h"
#include "tone/trials.h"

namespace inkfield {
namespace {

/// In nibs, between one stretch of the wandering path and the next.
double path_spacing(double share) { return 3.8 + 0.95 / std::max(share, 0.03); }

/// A loop's own size and shape, so that no two are alike.
struct LoopShape {
  double size = 1;
  Point squash;  // its direction is twice the angle of the long axis
};

LoopShape loop_shape(const Stream& random, std::size_t number) {
  const auto [size, squash] = random.pair(number);
  return {0.6 + 0.8 * size, direction(360 * random.pair(number, 1)[0]) * (0.35 * squash)};
}

SampleList loops_along(const Polyline& path, const Grid& calm_target, const Grid& aim,
                       const Stream& random, const Progress& progress) {
  using std::numbers::pi;
  SampleList samples;
  Ruler ruler(path);
  std::size_t loop = 0;
  LoopShape from = loop_shape(random, loop);
  LoopShape to = from;
  double radius = 0;
  for (double along = 0, phase = 0; along < ruler.length();) {
    const Point middle = ruler.at(along).position;
    const double spacing = path_spacing(calm_target.at(middle));
    const double share = phase / (2 * pi);
    const double eased = share * share * (3 - 2 * share);
    radius += 0.15 *
              (std::min(0.5 * spacing, 6.0) * (from.size + (to.size - from.size) * eased) - radius);
    const Point round{formula_cos(phase), formula_sin(phase)};
    const Point p =
        middle +
        (round + rotated(mix(from.squash, to.squash, eased), {round.x, -round.y})) * radius;
    samples.push_back(p);
    // The path moves on the more slowly, the more ink its loops are to leave.
    const double wanted = std::min((aim.at(p) + aim.at(middle)) / 2.0, 1.15);
    const double stretch = wanted * (0.97 + 0.25 * wanted * wanted) * spacing;
    const double advance = radius / std::sqrt(std::max(stretch * stretch - 1, 0.15));
    const double turn = std::min(0.22, 0.9 / (radius + advance));
    along += turn * advance;
    phase += turn;
    if (phase < 2 * pi) continue;
    progress.check();
    phase -= 2 * pi;
    from = std::exchange(to, loop_shape(random, ++loop));
  }
  return samples;
}

/// A path with no tight turn, whose loops therefore stay round.
Polyline wandering_path(const Grid& calm_target, const Box& photo, const Stream& random,
                        const Progress& progress) {
  const Grid cells = zero_grid(calm_target.box, 1.5);
  Grid density = resampled(calm_target, cells.box, cells.columns, cells.rows, progress);
  for (float& value : density.values)
    value = value < 0.012F ? 0 : static_cast<float>(1 / path_spacing(value));
  return maze_over(density, {photo}, random, progress);
}

}  // namespace

std::vector<Polyline> scribble(const ToneJob& job) {
  const Progress& progress = *job.progress;
  Residual residual(*job.target, job.nib_mm, progress);
  const Grid calm_target = blurred(residual.fine_target(), 2, progress);
  const Polyline path =
      wandering_path(calm_target, residual.space().photo, job.random / "path", progress.silent());
  if (path.empty()) return {};
  Sketch sketch = corrected_sketch(residual, {1.4F, 1, 0.5F}, progress.part(0, 0.6), [&] {
    return without_blanks(
        {loops_along(path, calm_target, residual.fine_aim(), job.random / "loops", progress)},
        calm_target);
  });
  even_out(sketch, residual, {residual.space().photo}, progress.part(0.6, 1));
  return strokes_in_mm(sketch, residual.space(), progress);
}

}  // namespace inkfield
