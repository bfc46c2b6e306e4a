#include "plotter/ebb/moves.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace inkfield {
namespace {

constexpr double ticks_per_second = 25'000;
constexpr double most_steps_per_second = 24'990;           // a motor takes one step a tick at most
constexpr double speed_allowance = 1.03;                   // for rounding
constexpr std::int64_t one_step = std::int64_t{1} << 31U;  // in a motor's accumulator

/// Formats the LM command's "rate,steps,accel" for one motor, whose speed goes from 1 - `swing` to
/// 1 + `swing` of its mean. The rate is rounded up so that the last step comes by the last tick. If
/// it came later, a slowing motor would pass zero first, and then race (2.x) or run backwards
/// (3.x).
std::string ramp_of(std::int64_t steps, std::int64_t ticks, double swing) {
  const std::int64_t whole = std::abs(steps) * one_step;
  const auto accel = static_cast<std::int64_t>(2 * swing * static_cast<double>(whole) /
                                               static_cast<double>(ticks * ticks));
  const std::int64_t rest = whole - accel * (ticks * (ticks + 1) / 2);
  const std::int64_t rate = rest / ticks + (rest % ticks > 0 ? 1 : 0) + accel / 2;
  return fmt::format("{},{},{}", std::max<std::int64_t>(rate, 0), steps, accel);
}

}  // namespace

std::optional<Move> MoveRounder::move_for(const Piece& piece, const MotionLimits& limits) {
  const Steps goal = nearest_steps(piece.to, limits.steps_per_mm);
  const Steps steps = goal - std::exchange(position_, goal);
  unspent_seconds_ += piece.seconds;
  if (steps == Steps{}) {
    if (piece.exit_speed < 1e-6) late_seconds_ -= std::exchange(unspent_seconds_, 0);
    return std::nullopt;
  }
  const double planned = std::exchange(unspent_seconds_, 0);

  const auto busiest = static_cast<double>(std::max(std::abs(steps.first), std::abs(steps.second)));
  const double flat_out =
      std::max(length(place_of(steps, limits.steps_per_mm)) / (limits.speed * speed_allowance),
               busiest / most_steps_per_second);
  const double wanted = planned - std::clamp(late_seconds_, -planned / 10, planned / 10);
  const double per_second = kind_ == MoveKind::steady ? 1000 : ticks_per_second;
  const double units = std::max({std::round(wanted * per_second), std::ceil(flat_out * per_second),
                                 std::round(shortest_move_seconds * per_second)});
  const double seconds = units / per_second;
  late_seconds_ += seconds - planned;

  const auto duration = static_cast<std::int64_t>(units);
  if (kind_ == MoveKind::steady)
    return Move{fmt::format("SM,{},{},{}", duration, steps.first, steps.second), seconds};

  // The ramp is flattened where its fast end would break a limit.
  const double sum = piece.entry_speed + piece.exit_speed;
  const double headroom = std::max(0.0, seconds / flat_out - 1);
  const double swing =
      sum > 0 ? std::clamp((piece.exit_speed - piece.entry_speed) / sum, -headroom, headroom) : 0;
  return Move{fmt::format("LM,{},{},3", ramp_of(steps.first, duration, swing),
                          ramp_of(steps.second, duration, swing)),
              seconds};
}

}  // namespace inkfield
