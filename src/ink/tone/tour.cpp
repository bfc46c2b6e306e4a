#include "tone/line.h"
#include "tone/maze.h"
#include "tone/styles.h"
#include "tone/trials.h"

namespace inkfield {

std::vector<Polyline> tour(const ToneJob& job) {
  const Progress& progress = *job.progress;
  Residual residual(*job.target, job.nib_mm, progress);
  const NibSpace& space = residual.space();
  const Canvas frame{{space.to_nibs(job.frame.box.low), space.to_nibs(job.frame.box.high)},
                     job.frame.round};
  Polyline line;
  (void)corrected_sketch(residual, {0.8F, 0.5F, 0.3F}, progress, [&] {
    line =
        maze_over(blurred(residual.fine_aim(), 1, progress), frame, job.random, progress.silent());
    return line.empty() ? Sketch{} : Sketch{paced(line, 0.4)};
  });
  if (line.empty()) return {};
  for (Point& p : line) p = space.to_mm(p);
  return {line};
}

}  // namespace inkfield
