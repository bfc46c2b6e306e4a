#pragma once

// What an EiBotBoard does with its queue, tick by tick, and what that puts on paper. It is written
// from the board's documented behaviour, and shares no code with src/plotter.

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "geometry/point.h"

namespace inkfield::virtual_ebb {

constexpr double ticks_a_second = 25'000;

struct Motor {
  std::int64_t rate = 0;
  std::int64_t accel = 0;
  std::int64_t steps = 0;  // signed
};

struct Queued {
  enum class Kind : std::uint8_t { sm, lm, wait, pen, enable };

  Kind kind = Kind::wait;
  std::array<Motor, 2> motors{};
  std::int64_t clear = 0;
  std::int64_t hold_ticks = 0;
  std::int64_t value = 0;    // a pen's 0 or 1, or a step mode
  double servo_ticks = 0;    // that the pen really needs
  bool is_widest_up = true;  // whether the pulses of a raised pen are the wider
  std::int64_t pin = 1;      // of port B, that a pen's pulses go to
};

/// What a careful watcher would have seen.
struct Record {
  std::vector<std::string> complaints;
  std::vector<Polyline> ink;  // mm from home, step by step
  double ink_mm = 0;
  std::int64_t busy_ticks = 0;
  std::int64_t shortest_move_ticks = 1'000'000;
  double top_drawing_speed = 0;  // mm/s
  double top_travel_speed = 0;
  double hardest_stop = 0;  // the speed at which the queue ran dry, or the pen was moved
  Box visited;
};

class Mechanism {
 public:
  explicit Mechanism(bool is_third_series) : is_third_series_(is_third_series) {}

  void tick();
  void drain();
  void drop_moves();
  void enable(std::int64_t mode);
  [[nodiscard]] bool is_running() const { return running_.has_value(); }
  [[nodiscard]] bool is_stepping(std::size_t motor) const { return left_.at(motor) > 0; }
  [[nodiscard]] Point place() const;
  [[nodiscard]] bool is_switch_pressed() const { return has_switch && place().x <= 0; }

  std::deque<Queued> fifo;
  std::array<std::int64_t, 2> counters{};
  std::array<std::uint32_t, 2> accumulators{};
  std::array<std::int64_t, 2> true_steps{};  // where the carriage really is
  std::int64_t step_mode = 0;                // 0 is off
  bool has_supply = true;
  std::int64_t lift_pin = 1;   // where the servo is really plugged in: 1, or 2 for a brushless one
  bool is_reported_up = true;  // which the board believes, whatever the servo does
  bool is_pen_down = false;
  bool keeps_ink = true;
  double steps_per_mm = 80;
  bool is_lift_reversed = false;
  // A NextDraw has a switch at x = 0, and a stop at y = 0.
  bool has_switch = false;
  bool is_second_free = false;
  bool do_moves_enable = true;

  std::int64_t clock = 0;
  std::int64_t alarm_tick = -1;
  std::function<void()> alarm;
  Record record;

 private:
  void start(Queued command);
  void start_move(Queued& command);
  bool step(Motor& motor, std::size_t index, Queued::Kind kind);
  void end_move(const Queued& command);
  void note_speed(double speed);

  bool is_third_series_;
  std::optional<Queued> running_;
  std::array<std::int64_t, 2> left_{};
  std::int64_t started_ = 0;
  Point start_place_;
  double speed_ = 0;
  double pen_arrives_ = 0;
};

}  // namespace inkfield::virtual_ebb
