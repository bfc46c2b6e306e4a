#include "tone/line.h"
#include "geometry/thinner.h"

#include <algorithm>
#include <cmath>

namespace inkfield {

SampleList normals_of(const SampleList& samples) {
  SampleList normals = samples;
  const auto set = [&](std::size_t i, std::size_t before, std::size_t after) {
    const float across = samples.x[after] - samples.x[before];
    const float down = samples.y[after] - samples.y[before];
    const float scale = 1 / std::sqrt(across * across + down * down + 1e-12F);
    normals.x[i] = -down * scale;
    normals.y[i] = across * scale;
  };
  const std::size_t last = samples.size() - 1;
  set(0, 0, 1);
  for (std::size_t i = 1; i < last; ++i) set(i, i - 1, i + 1);
  set(last, last - 1, last);
  return normals;
}

void prepare_for_nudging(Line& line) {
  if (!line.offsets.empty()) return;
  line.trail = line.samples;
  line.normals = normals_of(line.trail);
  line.offsets.resize(line.trail.size());
}

void apply_offsets(Line& line, Range among) {
  for (std::size_t i = among.begin; i < among.end; ++i)
    line.samples.x[i] = line.trail.x[i] + line.normals.x[i] * line.offsets[i];
  for (std::size_t i = among.begin; i < among.end; ++i)
    line.samples.y[i] = line.trail.y[i] + line.normals.y[i] * line.offsets[i];
}

std::vector<Samples> ink_of(std::span<const Line> lines) {
  std::vector<Samples> ink;
  for (const Line& line : lines) {
    for (const Range stroke : line.strokes) ink.push_back(line.samples.all().part(stroke));
  }
  return ink;
}

Polyline stroke_in_mm(Samples samples, const NibSpace& space) {
  constexpr double tolerance_mm = 0.005;
  Polyline stroke{space.to_mm(samples[0])};
  Thinner thinner(stroke.front());
  for (std::size_t i = 1; i < samples.size(); ++i) {
    if (const auto completed = thinner.add(space.to_mm(samples[i]), tolerance_mm))
      stroke.push_back(completed->to);
  }
  stroke.push_back(thinner.tip());
  return stroke;
}

SampleList paced(const Polyline& line, double step) {
  SampleList samples;
  Pacer pacer(line.front() / step);
  for (const Point p : line)
    pacer.walk_to(p / step, [&](Point place) { samples.push_back(place * step); });
  return samples;
}

void keep_only(Line& line, Range kept) {
  for (std::vector<float>* const list :
       {&line.samples.x, &line.samples.y, &line.trail.x, &line.trail.y, &line.normals.x,
        &line.normals.y, &line.offsets}) {
    if (list->empty()) continue;
    list->resize(kept.end);
    list->erase(list->begin(), list->begin() + static_cast<std::ptrdiff_t>(kept.begin));
  }
  for (Range& stroke : line.strokes) {
    const Range part = intersection(stroke, kept);
    stroke = {part.begin - kept.begin, part.end - kept.begin};
  }
  std::erase_if(line.strokes, [](Range stroke) { return stroke.size() < shortest_stroke; });
}

}  // namespace inkfield
