#include "tone/nudge.h"

#include <algorithm>
#include <cmath>
#include "image/grid_kernel.h"

namespace inkfield {
namespace {

/// Averages along a stroke, so that it moves as a stiff wire would.
class Smoother {
 public:
  explicit Smoother(double deviation)
      : radius_(static_cast<std::size_t>(2.5 * deviation)),
        taps_(gaussian_taps(deviation, radius_)) {}

  /// Beyond the stroke's ends, values count as mirrored.
  void smooth(std::span<const float> values, std::span<float> out) const {
    thread_local RawList<float> padded;
    padded.resize(values.size() + 2 * radius_);
    std::ranges::copy(values, &padded[radius_]);
    for (std::size_t i = 0; i < radius_; ++i) {
      const std::size_t inward = std::min(i, values.size() - 1);
      padded[radius_ - 1 - i] = values[inward];
      padded[radius_ + values.size() + i] = values[values.size() - 1 - inward];
    }
    filter(padded.data(), 1, taps_, out);
  }

 private:
  std::size_t radius_;
  std::vector<float> taps_;
};

struct MovingStroke {
  Line* line;
  Range samples;
  std::vector<float> velocities{};
};

void move_stroke(MovingStroke& stroke, const Residual& residual, const Smoother& smoother) {
  constexpr float rate = 4;         // nibs of push for a slope of 1
  constexpr float fastest = 0.33F;  // nibs gained in a step
  constexpr float momentum = 0.8F;
  constexpr float stiffness = 0.12F;  // the share of a wiggle that each step straightens out
  Line& line = *stroke.line;
  const std::size_t count = stroke.samples.size();
  thread_local RawList<float> storage;
  storage.resize(3 * count);
  const auto list = [&](std::size_t place) {
    return std::span(storage).subspan(place * count, count);
  };
  const std::span<float> slope = list(0);
  const std::span<float> pull = list(1);
  const std::span<float> calm = list(2);

  residual.read_slopes(line.samples.all().part(stroke.samples), slope, pull);
  const Samples normals = line.normals.all().part(stroke.samples);
  for (std::size_t i = 0; i < count; ++i)
    slope[i] = slope[i] * normals.x[i] + pull[i] * normals.y[i];
  smoother.smooth(slope, pull);
  const std::span<float> offsets = std::span(line.offsets).subspan(stroke.samples.begin, count);
  smoother.smooth(offsets, calm);
  stroke.velocities.resize(count);
  float* const velocities = stroke.velocities.data();
  for (std::size_t i = 0; i < count; ++i) {
    const float push = rate * pull[i];
    velocities[i] = momentum * velocities[i] + push * fastest / (fastest + std::abs(push));
    offsets[i] += velocities[i] + stiffness * (calm[i] - offsets[i]);
  }
  apply_offsets(line, stroke.samples);
}

/// Takes the samples between the strokes along, so that a stroke which grows later has no kink.
void bring_gaps_along(Line& line) {
  std::vector<float>& offsets = line.offsets;
  const auto bridge = [&](Range gap, float from, float to) {
    for (std::size_t i = gap.begin; i < gap.end; ++i) {
      const float share = static_cast<float>(static_cast<int>(i + 1 - gap.begin)) /
                          static_cast<float>(gap.size() + 1);
      offsets[i] = from + (to - from) * share * share * (3 - 2 * share);
    }
    apply_offsets(line, gap);
  };
  std::size_t gap_start = 0;
  for (const Range stroke : line.strokes) {
    bridge({gap_start, stroke.begin}, offsets[gap_start > 0 ? gap_start - 1 : stroke.begin],
           offsets[stroke.begin]);
    gap_start = stroke.end;
  }
  bridge({gap_start, offsets.size()}, offsets[gap_start - 1], offsets[gap_start - 1]);
}

}  // namespace

void nudge(std::span<Line> lines, Residual& residual, int steps, double stiff_nibs,
           const Progress& progress) {
  const Smoother smoother(stiff_nibs);
  const auto each_used = [&](void (*work)(Line&)) {
    each_in_parallel(lines.size(), 64, progress.silent(), [&](std::size_t i) {
      if (lines[i].is_used()) work(lines[i]);
    });
  };
  each_used(prepare_for_nudging);
  std::vector<MovingStroke> strokes;
  for (Line& line : lines) {
    for (const Range stroke : line.strokes) strokes.push_back({&line, stroke});
  }
  std::ranges::sort(strokes, {}, [](const MovingStroke& stroke) {
    return strip_order(stroke.line->samples.all().part(stroke.samples));
  });
  const std::vector<Samples> ink = ink_of(lines);
  for (int step = 0; step < steps; ++step) {
    progress.report(1.0 * step / steps);
    each_in_parallel(strokes.size(), 16, progress.silent(),
                     [&](std::size_t i) { move_stroke(strokes[i], residual, smoother); });
    residual.rebuild(ink);
  }
  each_used(bring_gaps_along);
}

}  // namespace inkfield
