#include "plotter/grbl/timer.h"

#include <algorithm>
#include <cmath>

namespace inkfield {
namespace {

/// A line of about 22 bytes takes this long at 115200 baud.
constexpr double line_seconds = 0.0019;

/// Makes a unit vector of `v`, and returns its length.
double normalise(std::array<double, 3>& v) {
  const double size = std::sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
  for (double& part : v) part /= size;
  return size;
}

/// The most along a heading, at which no axis is over its own limit.
double limit_along(const std::array<double, 3>& heading, const std::array<double, 3>& limits) {
  double most = infinity;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (heading.at(axis) != 0) most = std::min(most, limits.at(axis) / std::abs(heading.at(axis)));
  }
  return most;
}

}  // namespace

GrblTimer::GrblTimer(const GcodeMachine& machine, Point start)
    : top_speeds_{machine.top_feed / 60, machine.top_feed / 60, machine.top_z_feed / 60},
      accelerations_{machine.acceleration, machine.acceleration, machine.z_acceleration},
      junction_deviation_(machine.junction_deviation),
      steps_per_mm_(machine.steps_per_mm),
      feed_(machine.feed) {
  move_to(start, {});
  for (const GcodeLine& line : machine.pen_up) run(line);
  dwell(0);
  seconds_ = 0;
}

void GrblTimer::move_to(Point place, std::optional<double> feed) {
  is_rapid_ = !feed;
  feed_ = feed.value_or(feed_);
  plan({place.x, place.y, place_[2]}, feed);
}

void GrblTimer::run(const GcodeLine& line) {
  feed_ = std::max(1.0, line.value_of('F').value_or(feed_));
  is_rapid_ = line.has('G', 0) || (is_rapid_ && !line.has('G', 1));
  if (line.value_of('M') || line.value_of('S')) dwell(0);
  if (line.has('G', 4)) dwell(line.value_of('P').value_or(0));
  if (const auto z = line.value_of('Z'))
    plan({place_[0], place_[1], *z}, is_rapid_ ? std::nullopt : std::optional(feed_));
}

void GrblTimer::dwell(double seconds) {
  seconds_ += seconds_of(blocks_.size(), speed_) + seconds;
  blocks_.clear();
}

double GrblTimer::seconds() const {
  double speed = speed_;
  return seconds_ + seconds_of(blocks_.size(), speed);
}

double GrblTimer::corner_limit(const Vector& heading) const {
  Vector change{};
  for (std::size_t axis = 0; axis < 3; ++axis)
    change.at(axis) = heading.at(axis) - heading_.at(axis);
  const double half_chord = normalise(change) / 2;  // the sine of half the turn
  if (half_chord < 7e-4) return infinity;
  const double cosine = std::sqrt(std::max(0.0, 1 - half_chord * half_chord));
  return limit_along(change, accelerations_) * junction_deviation_ * cosine / (1 - cosine);
}

void GrblTimer::plan(Vector target, std::optional<double> feed) {
  Vector heading{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    target.at(axis) = std::round(target.at(axis) * steps_per_mm_) / steps_per_mm_;
    heading.at(axis) = target.at(axis) - place_.at(axis);
  }
  if (target == place_) return;
  if (blocks_.size() == stock_planner_blocks) {
    seconds_ += seconds_of(1, speed_);
    blocks_.pop_front();
  }
  const double mm = normalise(heading);
  const double speed = std::min(feed.value_or(infinity) / 60, limit_along(heading, top_speeds_));
  Block block{mm, limit_along(heading, accelerations_), speed * speed};
  if (!blocks_.empty())
    block.most_entry = std::min({corner_limit(heading), block.top, blocks_.back().top});
  blocks_.push_back(block);
  place_ = target;
  heading_ = heading;
}

double GrblTimer::seconds_of(std::size_t count, double& speed) const {
  std::array<double, stock_planner_blocks + 1> most_entry{};
  for (std::size_t i = blocks_.size(); i-- > 0;) {
    const Block& block = blocks_[i];
    most_entry.at(i) =
        std::min(block.most_entry, most_entry.at(i + 1) + 2 * block.acceleration * block.mm);
  }
  double seconds = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Block& block = blocks_[i];
    const double gain = 2 * block.acceleration * block.mm;
    const double exit = std::min(most_entry.at(i + 1), speed + gain);
    const double peak = std::min(block.top, (gain + speed + exit) / 2);
    const double steady_mm = block.mm - (2 * peak - speed - exit) / (2 * block.acceleration);
    const double ramps = 2 * std::sqrt(peak) - std::sqrt(speed) - std::sqrt(exit);
    seconds += std::max(line_seconds, ramps / block.acceleration + steady_mm / std::sqrt(peak));
    speed = exit;
  }
  return seconds;
}

}  // namespace inkfield
