#include "plotter/ebb/lift.h"

#include <algorithm>
#include <cmath>

namespace inkfield {
namespace {

struct Servo {
  int pin;
  int channels;
  double low;  // the pulse widths at 0 and 100%
  double high;
  double sweep_ms;  // for the signal to cross that range at full speed
  double least_ms;  // for the servo itself to move at all
  double ms_per_percent;
};

constexpr Servo standard_servo{1, 8, 9855, 27831, 200, 45, 2.69};
constexpr Servo brushless_servo{2, 1, 5400, 12600, 70, 20, 1.28};
constexpr double frame_ms_per_channel = 3;

/// The time of the slower of the servo and its signal, blended where they are close.
int arrival_ms(const Servo& servo, double percent, double speed) {
  if (percent < 0.9) return 0;
  const double own = servo.ms_per_percent * percent + servo.least_ms;
  const double signal = servo.sweep_ms * percent / speed;
  return static_cast<int>(
      std::sqrt(std::sqrt(own * own * own * own + signal * signal * signal * signal)));
}

}  // namespace

Lift lift_of(const PlotterSettings& settings) {
  const Servo& servo = settings.lift == LiftKind::standard ? standard_servo : brushless_servo;
  const double range = servo.high - servo.low;
  const auto width = [&](double height) {
    return static_cast<int>(
        std::lround(servo.low + range * (settings.reverse_lift ? 100 - height : height) / 100));
  };
  const auto rate = [&](double speed) {
    const double frame_ms = frame_ms_per_channel * servo.channels;
    return static_cast<int>(std::lround(range * frame_ms / servo.sweep_ms * speed / 100));
  };
  const double stroke = std::abs(settings.up_height - settings.height);
  return {servo.pin,
          servo.channels,
          width(settings.up_height),
          width(settings.height),
          rate(settings.raise_speed),
          rate(settings.lower_speed),
          std::max(0, arrival_ms(servo, stroke, settings.raise_speed) + settings.raise_delay),
          std::max(0, arrival_ms(servo, stroke, settings.lower_speed) + settings.lower_delay)};
}

}  // namespace inkfield
