#include "tone/trials.h"

#include "tone/coverage.h"
#include "tone/line.h"

namespace inkfield {

Sketch corrected_sketch(Residual& residual, std::initializer_list<float> gains,
                        const Progress& progress, const std::function<Sketch()>& draw) {
  Sketch sketch = draw();
  for (std::size_t done = 0; const float gain : gains) {
    progress.report(++done, gains.size() + 1);
    std::vector<Samples> ink;
    for (const SampleList& stroke : sketch) ink.push_back(stroke.all());
    residual.correct(
        residual.shortfall(coverage_of(ink, true, 0.5, residual.coarse_cells(), progress)), gain);
    sketch = draw();
  }
  return sketch;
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
