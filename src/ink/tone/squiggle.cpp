#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "formula/functions.h"
#include "geometry/ruler.h"
#include "tone/line.h"
#include "tone/styles.h"
#include "tone/trials.h"

namespace inkfield {
namespace {

using std::numbers::pi;

/// Walks along tracks, in nibs.
class Squiggler {
 public:
  Squiggler(const Residual& residual, const Grid& calm_target, double pitch, bool may_lift,
            const Progress& progress)
      : aim_(blurred(residual.fine_aim(), 0.2 * pitch, progress)),
        calm_target_(&calm_target),
        photo_(residual.space().photo),
        pitch_(pitch),
        may_lift_(may_lift) {}

  void walk(const Polyline& line, std::size_t number, Sketch& sketch) {
    const double own_stride = 1U << static_cast<unsigned>(std::countr_zero(number | 8U));
    Ruler ruler(line);
    for (double along = 0; along < ruler.length();) {
      const auto [place, heading] = ruler.at(along);
      const double stride = stride_at(place);
      if (!photo_.contains(place) || (may_lift_ && stride > own_stride)) {
        lift();
        along += 1;
        continue;
      }
      // The wave's length along the page, for a unit of the track.
      const double stretch = aim_.at(place) * pitch_ * std::min(stride, 4.0);
      const double slope = std::sqrt(std::max(stretch * stretch - 1, 0.0)) * pi / 2;
      const double height = std::min(slope / slowest_rate(), 0.5 * pitch_ * std::min(stride, 1.5));
      height_ += (height - height_) * 0.25;
      const double rate = std::clamp(slope / std::max(height, 1e-9), slowest_rate(), 2 * pi / 1.7);
      const Point p = place + quarter_turn(heading) * (height_ * formula_sin(phase_));
      if (!std::exchange(is_down_, true)) sketch.emplace_back();
      sketch.back().push_back(p);
      const double turn = std::min({2 * pi / 24, 0.9 * rate, 1 / (height_ + 1)});
      phase_ = std::fmod(phase_ + turn, 2 * pi);
      along += turn / rate;
    }
  }

  void lift() {
    is_down_ = false;
    height_ = 0;
  }

 private:
  /// In radians for each nib of track.
  [[nodiscard]] double slowest_rate() const { return 2 * pi / (1.1 * pitch_); }

  /// Every how many tracks one is drawn.
  [[nodiscard]] double stride_at(Point place) const {
    if (!may_lift_) return 1;
    double stride = 1;
    for (const double lines = calm_target_->at(place) * pitch_;
         stride < 16 && lines * stride < 0.82;)
      stride *= 2;
    return stride;
  }

  Grid aim_;
  const Grid* calm_target_;
  Box photo_;
  double pitch_;
  bool may_lift_;
  bool is_down_ = false;
  double phase_ = 0;
  double height_ = 0;
};

}  // namespace

std::vector<Track> spiral_tracks(const Canvas& frame, double pitch_mm, double shift) {
  // On a round canvas, the last turn's wave must stay inside, or the line would be cut.
  const double rim = frame.round ? frame.inner_disc().radius - 0.51 * pitch_mm : infinity;
  const double reach = frame.round ? rim + 0.5 * pitch_mm : length(frame.box.size()) / 2 + pitch_mm;
  std::vector<Track> tracks;
  for (std::size_t turn = 0; static_cast<double>(turn) * pitch_mm < reach; ++turn) {
    const auto turns = static_cast<double>(turn);
    const int steps = 60 + static_cast<int>(20 * (turns + 1));
    Track& track = tracks.emplace_back(Track{{}, turn});
    for (int step = 0; step <= steps; ++step) {
      const double share = 1.0 * step / steps;
      const double radius = (turns + share) * pitch_mm;
      if (radius > reach && step > 1) break;
      track.line.push_back(frame.box.center() +
                           direction(360 * (share + shift)) * std::min(radius, rim));
    }
  }
  return tracks;
}

std::vector<Track> row_tracks(const Box& box, double pitch_mm, double degrees, double shift) {
  const double reach = length(box.size()) / 2 + pitch_mm;
  const Point way = direction(degrees);
  std::vector<Track> tracks;
  for (std::size_t row = 0; static_cast<double>(row) * pitch_mm < 2 * reach; ++row) {
    const Point middle =
        box.center() + quarter_turn(way) * ((static_cast<double>(row) + shift) * pitch_mm - reach);
    tracks.push_back({{middle - way * reach, middle + way * reach}, row});
  }
  return tracks;
}

std::vector<Polyline> squiggle(const ToneJob& job, std::span<const Track> tracks, double pitch_mm,
                               bool may_lift) {
  const Progress& progress = *job.progress;
  Residual residual(*job.target, job.nib_mm, progress);
  const NibSpace& space = residual.space();
  const double pitch = std::max(pitch_mm / job.nib_mm, 1.0);
  const Grid calm_target = blurred(residual.fine_target(), 0.45 * pitch, progress);
  const Sketch sketch = corrected_sketch(residual, {1.2F, 1.2F, 1.2F, 1}, progress, [&] {
    Squiggler squiggler(residual, calm_target, pitch, may_lift, progress);
    Sketch own;
    Point end;
    for (const auto& [line, number] : tracks) {
      progress.check();
      if (distance(std::exchange(end, line.back()), line.front()) > 1e-6) squiggler.lift();
      Polyline in_nibs = line;
      for (Point& p : in_nibs) p = space.to_nibs(p);
      squiggler.walk(in_nibs, number, own);
    }
    return may_lift ? without_blanks(own, residual.fine_target()) : own;
  });
  return strokes_in_mm(sketch, space, progress);
}

}  // namespace inkfield
