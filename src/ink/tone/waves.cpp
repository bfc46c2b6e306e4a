#include <algorithm>

#include "image/arrival.h"
#include "image/level_lines.h"
#include "tone/nudge.h"
#include "tone/styles.h"
#include "tone/trials.h"

namespace inkfield {
namespace {

/// Where lines lie far apart, they should not feel a detail that is finer than their spacing.
Grid calmed(const Grid& values, const Grid& aim, double nibs, const Progress& progress) {
  const Grid wide = blurred(values, nibs, progress);
  return grid_like(values, progress, [&](std::size_t x, std::size_t y) {
    const float sharp = std::clamp((aim.row(y)[x] - 0.15F) / 0.3F, 0.0F, 1.0F);
    return wide.row(y)[x] + sharp * (values.row(y)[x] - wide.row(y)[x]);
  });
}

/// A front takes a unit of time from one line to the next.
Sketch fronts_over(const Residual& residual, const std::vector<Polyline>& starts,
                   const Progress& progress) {
  constexpr float palest = 0.035F;
  // The blank paper round the photo would be a fast lane, so the aim is carried on over it.
  const Box& photo = residual.space().photo;
  const Box inner = photo.grown(-2);
  Grid aim = zero_grid(photo.grown(2), 0.9);
  fill_cells(aim, progress, [&](std::size_t x, std::size_t y) {
    return residual.fine_aim().at(inner.nearest(aim.middle_of(x, y)));
  });
  aim = blurred(aim, 0.8, progress);
  Grid slowness = calmed(aim, aim, 2, progress);
  for (float& value : slowness.values) value = std::clamp(value, palest, 1.0F);
  const Grid times = calmed(arrival_times(slowness, starts, progress), aim, 1.6, progress);
  Sketch sketch;
  for (const Polyline& line : level_lines(times, 0.5F, 1, progress)) sketch.push_back(paced(line));
  return sketch;
}

/// A sharp turn leaves a white speck beyond its tip, and in a dark tone those line up as a seam.
void sharpen_tips(SampleList& line, const Grid& target) {
  const SampleList blunt = line;
  for (std::size_t i = 2; i + 2 < line.size(); ++i) {
    const Point out = blunt[i] - mix(blunt[i - 2], blunt[i + 2], 0.5);
    const Point near = blunt[i] - mix(blunt[i - 1], blunt[i + 1], 0.5);
    const double darkness = std::clamp((target.at(blunt[i]) - 0.3) / 0.3, 0.0, 1.0);
    const Point tip = blunt[i] + limited(out * (1.1 * length(near)), 0.7) * darkness;
    line.x[i] = static_cast<float>(tip.x);
    line.y[i] = static_cast<float>(tip.y);
  }
}

}  // namespace

std::vector<Polyline> waves(const ToneJob& job, const std::vector<Polyline>& starts) {
  const Progress& progress = *job.progress;
  Residual residual(*job.target, job.nib_mm, progress);
  const NibSpace& space = residual.space();
  std::vector<Polyline> in_nibs = starts;
  for (Polyline& line : in_nibs) {
    for (Point& p : line) p = space.to_nibs(p);
  }
  Sketch sketch = corrected_sketch(residual, {0.5F}, progress.part(0, 0.7), [&] {
    return without_blanks(fronts_over(residual, in_nibs, progress.silent()),
                          residual.fine_target());
  });

  // Where two fronts meet, they leave a gap of any width. Nudging shares it out.
  std::vector<Line> lines;
  std::vector<bool> is_ring;
  for (SampleList& samples : sketch) {
    const std::size_t count = samples.size();
    is_ring.push_back(distance(samples[0], samples[count - 1]) < 1.1);
    lines.push_back({std::move(samples), {{0, count}}});
  }
  residual.rebuild(ink_of(lines));
  nudge(lines, residual, 16, 2.5, progress.part(0.7, 1));
  for (std::size_t i = 0; i < lines.size(); ++i) {
    sketch[i] = std::move(lines[i].samples);
    sharpen_tips(sketch[i], residual.fine_target());
    if (is_ring[i]) sketch[i].push_back(sketch[i][0]);
  }
  return strokes_in_mm(sketch, space, progress);
}

}  // namespace inkfield
