#include "board/mechanism.h"

#include <cmath>
#include <utility>

namespace inkfield::virtual_ebb {
namespace {

constexpr std::uint32_t top_bit = 0x8000'0000U;

bool is_move(const Queued& command) {
  return command.kind == Queued::Kind::sm || command.kind == Queued::Kind::lm;
}

double speed_of(const Queued& move) {
  const auto& [first, second] = move.motors;
  return std::hypot(static_cast<double>(first.rate), static_cast<double>(second.rate)) / top_bit *
         ticks_a_second / (80 * std::sqrt(2.0));
}

}  // namespace

Point Mechanism::place() const {
  return {static_cast<double>(true_steps[0] + true_steps[1]) / (2 * steps_per_mm),
          static_cast<double>(true_steps[0] - true_steps[1]) / (2 * steps_per_mm)};
}

void Mechanism::enable(std::int64_t mode) {
  step_mode = mode;
  counters = {};
  accumulators = {};
}

void Mechanism::drop_moves() {
  if (running_ && is_move(*running_) && is_pen_down)
    record.ink_mm += distance(start_place_, place());
  running_.reset();
  fifo.clear();
  left_ = {};
  speed_ = 0;
}

void Mechanism::drain() {
  while (running_ || !fifo.empty()) tick();
}

void Mechanism::note_speed(double speed) {
  double& top = is_pen_down ? record.top_drawing_speed : record.top_travel_speed;
  top = std::max(top, speed);
}

void Mechanism::start_move(Queued& command) {
  if (static_cast<double>(clock) < pen_arrives_)
    record.complaints.emplace_back("moved before the pen had arrived");
  if (step_mode == 0) step_mode = 1;
  if (do_moves_enable) is_second_free = false;
  for (std::size_t i = 0; i < 2; ++i) {
    Motor& motor = command.motors.at(i);
    left_.at(i) = std::abs(motor.steps);
    const bool counts_down =
        is_third_series_ && command.kind == Queued::Kind::lm && motor.steps < 0;
    if (counts_down) motor = {-motor.rate, -motor.accel, motor.steps};
    motor.rate -= motor.accel / 2;
    if (((command.clear >> i) & 1) != 0) accumulators.at(i) = counts_down ? top_bit - 1 : 0;
  }
  note_speed(speed_of(command));
  start_place_ = place();
}

void Mechanism::start(Queued command) {
  started_ = clock;
  if (is_move(command)) {
    start_move(command);
  } else {
    record.hardest_stop = std::max(record.hardest_stop, std::exchange(speed_, 0));
  }
  if (command.kind == Queued::Kind::enable) enable(command.value);
  if (command.kind == Queued::Kind::enable)
    is_second_free = command.value != 0 && command.clear == 0;
  if (command.kind == Queued::Kind::pen) is_reported_up = command.value == 1;
  // With no supply, nothing is lowered.
  const bool can_move = (has_supply || is_pen_down) && command.pin == lift_pin;
  const bool lowers = (command.value == 0) == (command.is_widest_up != is_lift_reversed);
  if (command.kind == Queued::Kind::pen && can_move && is_pen_down != lowers) {
    is_pen_down = lowers;
    pen_arrives_ = static_cast<double>(clock) + command.servo_ticks;
    if (is_pen_down && keeps_ink) record.ink.push_back({place(), place()});
  }
  running_ = command;
}

bool Mechanism::step(Motor& motor, std::size_t index, Queued::Kind kind) {
  if (left_.at(index) == 0) return false;
  motor.rate += motor.accel;
  const bool is_signed = is_third_series_ && kind == Queued::Kind::lm;
  if (!is_signed && (motor.rate < 0 || motor.rate >= top_bit)) {
    record.complaints.emplace_back("a rate wrapped round");
    motor.rate &= top_bit - 1;
  }
  std::uint32_t& accumulator = accumulators.at(index);
  accumulator += static_cast<std::uint32_t>(motor.rate);
  if ((accumulator & top_bit) == 0) return false;
  accumulator &= ~top_bit;
  const int way = (is_signed ? motor.rate : motor.steps) < 0 ? -1 : 1;
  if (way * motor.steps < 0) record.complaints.emplace_back("a step went backwards");
  counters.at(index) += way;
  if (has_supply) true_steps.at(index) += way * (std::int64_t{1} << (step_mode - 1));
  if (is_second_free && place().y < 0) true_steps[1] = true_steps[0];
  if (has_switch && std::min(place().x, place().y) < -0.3 && record.complaints.empty())
    record.complaints.emplace_back("the carriage hit the frame");
  --left_.at(index);
  return true;
}

void Mechanism::end_move(const Queued& command) {
  const std::int64_t ticks = clock - started_ + 1;
  const double mm = distance(start_place_, place());
  speed_ = speed_of(command);
  note_speed(std::max(speed_, mm / static_cast<double>(ticks) * ticks_a_second));
  record.shortest_move_ticks = std::min(record.shortest_move_ticks, ticks);
  record.visited.include(place());
  if (is_pen_down) record.ink_mm += mm;
}

void Mechanism::tick() {
  if (++clock == alarm_tick) alarm();
  if (!running_ && !fifo.empty()) {
    start(fifo.front());
    fifo.pop_front();
  }
  if (!running_) {
    record.hardest_stop = std::max(record.hardest_stop, std::exchange(speed_, 0));
    return;
  }
  ++record.busy_ticks;
  Queued& command = *running_;
  if (is_move(command)) {
    const bool first = step(command.motors[0], 0, command.kind);
    const bool second = step(command.motors[1], 1, command.kind);
    if ((first || second) && is_pen_down && keeps_ink) record.ink.back().push_back(place());
    if (left_[0] > 0 || left_[1] > 0) return;
    end_move(command);
  } else if (--command.hold_ticks > 0) {
    return;
  }
  running_.reset();
}

}  // namespace inkfield::virtual_ebb
