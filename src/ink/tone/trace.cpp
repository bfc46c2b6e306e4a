#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include "tone/candidates.h"
#include "tone/choose.h"
#include "tone/own_track.h"

namespace inkfield {
namespace {

class FlowTracer {
 public:
  FlowTracer(const FlowField& flow, const Residual& residual, float lift)
      : flow_(&flow), residual_(&residual), own_error_(own_error(residual)), lift_(lift) {}

  /// Traces both ways from the neediest of a few places in a square, if that wants ink at all.
  void add_line(Point corner, double side, const Stream& random, std::size_t index,
                std::vector<Line>& lines) const {
    constexpr std::uint32_t tries = 4;
    std::array<float, tries> x{};
    std::array<float, tries> y{};
    std::array<float, tries> wanted{};
    for (std::uint32_t i = 0; i < tries; ++i) {
      const auto [across, down] = random.pair(index, i);
      x[i] = static_cast<float>(corner.x + across * side);
      y[i] = static_cast<float>(corner.y + down * side);
    }
    residual_->read({x, y}, wanted);
    const auto best = static_cast<std::size_t>(std::ranges::max_element(wanted) - wanted.begin());
    if (wanted[best] <= own_error_) return;

    const Point start{x[best], y[best]};
    const Point heading = along(start, unit({1, 0.3}));
    thread_local OwnTrack track;
    track.start_line();
    SampleList samples;
    extend(samples, start, heading * -1, -1, track);
    std::ranges::reverse(samples.x);
    std::ranges::reverse(samples.y);
    samples.push_back(start);
    extend(samples, start, heading, 1, track);
    if (samples.size() >= shortest_stroke) lines.push_back({std::move(samples)});
  }

 private:
  [[nodiscard]] Point along(Point p, Point heading) const {
    return flow_->along(residual_->space().to_mm(p), heading);
  }

  [[nodiscard]] bool is_barred(Segment step) const {
    const NibSpace& space = residual_->space();
    return flow_->is_barred && flow_->is_barred({space.to_mm(step.from), space.to_mm(step.to)});
  }

  /// Adds samples until the line has lost more than it could win back.
  void extend(SampleList& samples, Point p, Point heading, int way, OwnTrack& track) const {
    constexpr int longest = 1000;
    constexpr std::size_t between_looks = 16;
    constexpr double straight_enough =
        0.75;  // the cosine of the turn in a step: a radius under three nibs
    const Box& photo = residual_->space().photo;
    float since_peak = 0;
    std::size_t looked_at = samples.size();
    for (int step = 2; step < longest; step += 2) {
      // One step of the midpoint rule gives two samples.
      const Point next = along(p + along(p + heading, heading), heading);
      if (dot(next, heading) < straight_enough || !photo.contains(p) ||
          is_barred({p, p + next * 2}) || track.meets_itself(p + next * 2, way * step))
        return;
      samples.push_back(p + next + (heading - next) * 0.25);
      p += next * 2;
      samples.push_back(p);
      heading = next;
      if (samples.size() - looked_at < between_looks) continue;
      std::array<float, between_looks> wanted{};
      residual_->read(samples.all().part({looked_at, samples.size()}), wanted);
      looked_at = samples.size();
      for (const float value : wanted) since_peak = std::min(since_peak + value - own_error_, 0.0F);
      if (since_peak < -2 * lift_) return;
    }
  }

  const FlowField* flow_;
  const Residual* residual_;
  float own_error_;
  float lift_;
};

}  // namespace

std::vector<Line> traced_lines(const FlowField& flow, const Residual& residual, double cell_nibs,
                               float lift, const Stream& random, const Progress& progress) {
  const Box& photo = residual.space().photo;
  const auto columns = static_cast<std::size_t>(std::ceil(photo.size().x / cell_nibs));
  const auto rows = static_cast<std::size_t>(std::ceil(photo.size().y / cell_nibs));
  const FlowTracer tracer(flow, residual, lift);
  return gather_lines(columns * rows, progress, [&](std::size_t i, std::vector<Line>& lines) {
    const std::size_t row = i / columns;
    tracer.add_line(
        photo.low + Point{static_cast<double>(i % columns), static_cast<double>(row)} * cell_nibs,
        cell_nibs, random, i, lines);
  });
}

}  // namespace inkfield
