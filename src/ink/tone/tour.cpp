#include <cmath>

#include "tone/maze.h"
#include "tone/styles.h"
#include "tone/trials.h"

namespace inkfield {

std::vector<Polyline> tour(const ToneJob& job) {
  const Progress& progress = *job.progress;
  Residual residual(*job.target, job.nib_mm, progress, 0);
  const NibSpace& space = residual.space();
  const Canvas frame{{space.to_nibs(job.frame.box.low), space.to_nibs(job.frame.box.high)},
                     job.frame.round};
  Sketch sketch = corrected_sketch(residual, {0.7F, 0.4F}, progress.part(0, 0.7), [&] {
    // Corners cost more line, and lines overlap, as they crowd. The trials correct the rest.
    Grid density = blurred(residual.fine_aim(), 1, progress);
    for (float& value : density.values) value *= 0.98F + 0.14F * value * value;
    const Polyline line = maze_over(density, frame, job.random, progress.silent());
    if (line.empty()) return Sketch{};
    Sketch own(1);
    for (std::size_t i = 1; i < line.size(); ++i) {
      const int parts = static_cast<int>(std::ceil(distance(line[i - 1], line[i])));
      for (int part = 0; part < parts; ++part)
        own[0].push_back(mix(line[i - 1], line[i], 1.0 * part / parts));
    }
    own[0].push_back(line.back());
    return own;
  });
  even_out(sketch, residual, frame, progress.part(0.7, 1));
  return strokes_in_mm(sketch, space, progress);
}

}  // namespace inkfield
