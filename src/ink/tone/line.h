#pragma once

#include <span>
#include <vector>
#include "tone/samples.h"

namespace inkfield {

/// A trail that may be drawn, with its samples a nib apart.
struct Line {
  SampleList samples;
  std::vector<Range> strokes{};  // the stretches that are inked, in order

  // These are empty until `prepare_for_nudging`. Each sample lies at its offset along its normal.
  SampleList trail{};
  SampleList normals{};
  std::vector<float> offsets{};

  [[nodiscard]] bool is_used() const { return !strokes.empty(); }
};

/// No stroke has fewer samples. A shorter one would cost a lift, and read as a speck.
constexpr std::size_t shortest_stroke = 9;

/// Takes places a nib apart along a line whose points arrive one by one.
class Pacer {
 public:
  explicit Pacer(Point start) : last_(start) {}

  void walk_to(Point next, const auto& visit) {
    const double step = distance(last_, next);
    const Point heading = step > 0 ? (next - last_) * (1 / step) : Point{};
    while (ahead_ < step) {
      visit(last_ + heading * ahead_);
      ahead_ += 1;
    }
    ahead_ -= step;
    last_ = next;
  }

 private:
  Point last_;
  double ahead_ = 0;  // from `last_` to the next place
};

/// Places along a line, `step` apart.
[[nodiscard]] SampleList paced(const Polyline& line, double step = 1);

[[nodiscard]] Polyline stroke_in_mm(Samples samples, const NibSpace& space);

/// The unit normal at each of two or more samples.
[[nodiscard]] SampleList normals_of(const SampleList& samples);

/// Drops the samples outside a range, with any ink on them.
void keep_only(Line& line, Range kept);

void prepare_for_nudging(Line& line);

/// Moves samples to where their offsets put them.
void apply_offsets(Line& line, Range among);

[[nodiscard]] std::vector<Samples> ink_of(std::span<const Line> lines);

}  // namespace inkfield
