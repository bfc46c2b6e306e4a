#include "plotter/ebb/homing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/progress.h"

namespace inkfield {
namespace {

// In mm of a motor's belt each second. The first motor's belt is x + y, and the second's x - y.
constexpr double quick_belt = 50;
constexpr double slow_belt = 6;
constexpr double clear_mm = 6;  // enough to let the switch go

[[noreturn]] void fail_to_home() {
  throw RunError(
      "the machine cannot find its home switch; check plotter.model, or set plotter.homing = false "
      "and slide the carriage home");
}

struct HomingRun {
  Board* board;
  double steps_per_mm;
  const std::function<bool()>* wants_stop;

  /// Ends early at an armed switch.
  void pull(double first_mm, double second_mm, double speed) const {
    const double seconds = std::max(std::abs(first_mm), std::abs(second_mm)) / speed;
    const int pieces = static_cast<int>(std::ceil(seconds / 0.1));
    const int ms = static_cast<int>(std::ceil(1000 * seconds / pieces));
    const auto steps_in = [&](double mm, int piece) {
      return std::lround(mm * steps_per_mm * (piece + 1) / pieces) -
             std::lround(mm * steps_per_mm * piece / pieces);
    };
    board->listen();
    for (int i = 0; i < pieces && !board->is_at_limit_switch(); ++i) {
      if ((*wants_stop)() || board->take_button_press()) throw Cancelled();
      board->queue({fmt::format("SM,{},{},{}", ms, steps_in(first_mm, i), steps_in(second_mm, i)),
                    ms / 1000.0});
      board->listen();
    }
    board->await_rest();
  }

  void pull_to_switch(double first_mm, double second_mm, double speed) const {
    if (board->is_switch_pressed()) fail_to_home();
    board->arm_limit_switch();
    pull(first_mm, second_mm, speed);
    const bool is_found = board->is_at_limit_switch();
    board->disarm_limit_switch();
    if (!is_found) fail_to_home();
  }

  void go_right(double mm) const {
    board->hold_at_eighth_step(true);
    pull(mm, mm, quick_belt);
  }

  /// With the second motor free, the first draws the carriage back and left until it meets the
  /// stop, and then only left. Returns the belt that this took.
  [[nodiscard]] double draw_in(double most_mm, double speed) const {
    board->hold_at_eighth_step(false);
    pull_to_switch(-most_mm, 0, speed);
    return static_cast<double>(-board->counters().first) / steps_per_mm;
  }

  /// From the switch. A carriage at the stop takes no more belt to come back than it took to go.
  [[nodiscard]] bool is_at_stop() const {
    go_right(clear_mm);
    return draw_in(3 * clear_mm, slow_belt) < clear_mm + 0.3;
  }

  void find_home(Point travel) const {
    if (board->is_switch_pressed()) go_right(clear_mm);
    (void)draw_in(travel.x + travel.y + 2 * clear_mm, quick_belt);
    if (!is_at_stop()) {
      go_right(travel.y);
      (void)draw_in(2 * travel.y + clear_mm, quick_belt);
      if (!is_at_stop()) fail_to_home();
    }
    // The second motor jumps a little as it comes on, so it too finds the switch, off the stop.
    board->hold_at_eighth_step(true);
    pull(2 * clear_mm, 0, quick_belt);
    pull_to_switch(0, -3 * clear_mm, slow_belt);
    pull(-2 * clear_mm, 2 * clear_mm, quick_belt / 2);
  }
};

}  // namespace

bool home_nextdraw(Board& board, const PlotterSettings& settings, Point travel,
                   const std::function<bool()>& wants_stop) {
  try {
    HomingRun{&board, settings.steps_per_mm / 2, &wants_stop}.find_home(travel);
    return true;
  } catch (const Cancelled&) {
    board.await_rest();
    board.disarm_limit_switch();
    return false;
  }
}

}  // namespace inkfield
