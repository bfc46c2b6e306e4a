#include <algorithm>
#include <cmath>
#include <numbers>
#include "geometry/shapes.h"
#include "tone/coverage.h"
#include "tone/residual.h"
#include "tone/shade.h"

namespace inkfield {
namespace {

/// Floyd and Steinberg's error diffusion, with each dot then thrown a little off its cell.
SampleList diffused_dots(Grid wanted, float dot_area, const Stream& random,
                         const Progress& progress) {
  const Point cell = wanted.cell_size();
  const float dot_share = dot_area / static_cast<float>(cell.x * cell.y);
  SampleList dots;
  for (std::size_t y = 0; y + 1 < wanted.rows; ++y) {
    progress.check();
    const std::ptrdiff_t way = y % 2 == 0 ? 1 : -1;
    for (std::size_t i = 1; i + 1 < wanted.columns; ++i) {
      const std::size_t x = way > 0 ? i : wanted.columns - 1 - i;
      float* const here = &wanted.row(y)[x];
      float* const below = &wanted.row(y + 1)[x];
      if (*here > dot_share / 2) {
        const auto [across, down] = random.pair(dots.size());
        dots.push_back(wanted.middle_of(x, y) + Point{across - 0.5, down - 0.5} * 2);
        *here -= dot_share;
      }
      here[way] += *here * (7.0F / 16);
      below[-way] += *here * (3.0F / 16);
      below[0] += *here * (5.0F / 16);
      below[way] += *here * (1.0F / 16);
    }
  }
  return dots;
}

/// Moves each dot toward where ink is wanted, which is away from the others.
void relax(SampleList& dots, Residual& residual, float dot_area, std::size_t steps,
           const Progress& progress) {
  constexpr double rate = 24;  // units of push for a slope of 1
  const Box& photo = residual.space().photo;
  for (std::size_t step = 0; step < steps; ++step) {
    progress.report(step, steps);
    residual.rebuild_from_dots(dots.all(), dot_area);
    in_parallel({0, dots.size()}, 4096, progress.silent(), [&](Range part) {
      std::vector<float> along_x(part.size());
      std::vector<float> along_y(part.size());
      residual.read_slopes(dots.all().part(part), along_x, along_y);
      for (std::size_t i = 0; i < part.size(); ++i) {
        const Point push = Point{along_x[i], along_y[i]} * rate;
        const Point place = photo.nearest(dots[part.begin + i] + push / (1 + length(push)));
        dots.x[part.begin + i] = static_cast<float>(place.x);
        dots.y[part.begin + i] = static_cast<float>(place.y);
      }
    });
  }
}

}  // namespace

Shading stipple(const Grid& target, double nib_mm, const Stream& random, const Progress& progress) {
  // Dots are judged twice as finely as lines are, so here a dot is two units wide.
  Residual residual(target, nib_mm / 2, progress);
  const NibSpace& space = residual.space();
  const double area = std::numbers::pi + 2 * length(dot_at({})) / space.nib_mm;
  const auto dot_area = static_cast<float>(area);

  // Dots that crowd overlap, so each trial's true coverage raises the aim of the next.
  constexpr std::size_t trials = 3;
  SampleList dots;
  for (std::size_t trial = 0; trial < trials; ++trial) {
    if (trial > 0) {
      const Samples all = dots.all();
      residual.correct(
          residual.shortfall(coverage_of({&all, 1}, false, std::sqrt(area / std::numbers::pi),
                                         residual.coarse_cells(), progress)),
          1.2F);
    }
    dots = diffused_dots(residual.fine_aim(), dot_area, random, progress);
    relax(dots, residual, dot_area, 20, progress.step(trial, trials));
  }
  Shading shading;
  for (std::size_t i = 0; i < dots.size(); ++i) {
    progress.check();
    shading.strokes.push_back(dot_at(space.to_mm(dots[i])));
  }
  return shading;
}

}  // namespace inkfield
