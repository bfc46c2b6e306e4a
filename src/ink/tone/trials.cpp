#include "tone/trials.h"

#include <array>
#include "tone/coverage.h"
#include "tone/line.h"

namespace inkfield {
namespace {

Grid coverage_by(const Sketch& sketch, const Residual& residual, const Progress& progress) {
  std::vector<Samples> ink;
  ink.reserve(sketch.size());
  for (const SampleList& stroke : sketch) ink.push_back(stroke.all());
  return coverage_of(ink, true, 0.5, residual.coarse_cells(), progress);
}

}  // namespace

Sketch corrected_sketch(Residual& residual, std::initializer_list<float> gains,
                        const Progress& progress, const std::function<Sketch()>& draw) {
  Sketch sketch = draw();
  for (std::size_t done = 0; const float gain : gains) {
    progress.report(++done, gains.size() + 1);
    residual.correct(residual.shortfall(coverage_by(sketch, residual, progress)), gain);
    sketch = draw();
  }
  return sketch;
}

void even_out(Sketch& sketch, const Residual& residual, const Canvas& frame,
              const Progress& progress) {
  constexpr int steps = 8;
  constexpr double rate = 45;      // more would overshoot
  constexpr double fastest = 0.7;  // nibs in a step
  const Grid& target = residual.coarse_cells();
  const Grid usual = blurred(target, 6, progress);
  const double cell = target.cell_size().x;
  for (int step = 0; step < steps; ++step) {
    progress.report(1.0 * step / steps);
    const Grid ink = coverage_by(sketch, residual, progress);
    const Grid sharp = blurred(
        grid_like(ink, progress,
                  [&](std::size_t x, std::size_t y) { return target.row(y)[x] - ink.row(y)[x]; }),
        4.2, progress);
    // Lines that lie far apart are seen together, or each would buckle by itself.
    const Grid wide = blurred(sharp, 4.5, progress);
    const Grid lack = grid_like(sharp, progress, [&](std::size_t x, std::size_t y) {
      const float share = std::clamp((usual.row(y)[x] - 0.12F) / 0.3F, 0.0F, 1.0F);
      return share * sharp.row(y)[x] + (1 - share) * 1.6F * wide.row(y)[x];
    });
    std::array pushes{lack, lack};
    each_in_parallel(lack.values.size(), 4096, [&](std::size_t i) {
      const Point p = lack.middle_of(i % lack.columns, i / lack.columns);
      const Point slope = Point{lack.at(p + Point{cell, 0}) - lack.at(p - Point{cell, 0}),
                                lack.at(p + Point{0, cell}) - lack.at(p - Point{0, cell})} /
                          (2 * cell);
      const Point push = slope * rate;
      const Point calm = push * (std::clamp(frame.depth_of(p) / cell - 0.75, 0.0, 1.0) /
                                 (1 + length(push) / fastest));
      pushes[0].values[i] = static_cast<float>(calm.x);
      pushes[1].values[i] = static_cast<float>(calm.y);
    });
    for (SampleList& stroke : sketch) {
      each_in_parallel(stroke.size(), 4096, [&](std::size_t i) {
        const Point p = stroke[i];
        stroke.x[i] += pushes[0].at(p);
        stroke.y[i] += pushes[1].at(p);
      });
    }
  }
}

Sketch without_blanks(const Sketch& sketch, const Grid& wanted) {
  constexpr float faintest = 0.012F;
  Sketch parts(1);
  const auto lift = [&] {
    if (parts.back().size() < shortest_stroke) parts.pop_back();
    parts.emplace_back();
  };
  for (const SampleList& stroke : sketch) {
    for (std::size_t i = 0; i < stroke.size(); ++i) {
      if (wanted.at(stroke[i]) > faintest) {
        parts.back().push_back(stroke[i]);
      } else if (parts.back().size() > 0) {
        lift();
      }
    }
    lift();
  }
  parts.pop_back();
  return parts;
}

std::vector<Polyline> strokes_in_mm(const Sketch& sketch, const NibSpace& space,
                                    const Progress& progress) {
  std::vector<Polyline> strokes(sketch.size());
  each_in_parallel(sketch.size(), 8, progress.silent(),
                   [&](std::size_t i) { strokes[i] = stroke_in_mm(sketch[i].all(), space); });
  return strokes;
}

}  // namespace inkfield
