#include "plotter/ebb/board.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <thread>
#include <utility>

#include "core/error.h"
#include "core/text.h"

namespace inkfield {
namespace {

// The first firmware with each feature.
constexpr Firmware oldest_usable{2, 4, 4};       // QM, QS
constexpr Firmware with_servo_timer{2, 6, 0};    // SR
constexpr Firmware with_general_query{2, 6, 2};  // QG
constexpr Firmware with_ramps{2, 7, 0};          // LM, in the arithmetic that we use
constexpr Firmware with_motor_query{2, 8, 0};    // QE
constexpr Firmware third_series{3, 0, 0};        // CU,4, CU,51, CU,60, QU and numbered notes

// The maker's thresholds. A sound 9 V reads about 295, or 245 on boards up to v2.2.
constexpr int least_reading_to_start = 200;
constexpr int least_reading_to_go_on = 135;

double volts_of(int reading) { return reading * 3.3 / 1023 * 9.2 + 0.3; }

[[noreturn]] void fail_on_reply(std::string_view command, std::string_view reply) {
  throw RunError(fmt::format("the board answered {} with \"{}\"", command, one_line(reply)));
}

}  // namespace

Board::Board(const std::string& port) : port_(port) {
  greet(port);
  if (firmware_ < oldest_usable) {
    throw RunError(fmt::format("the board's firmware is {}; update it to {} or later",
                               to_text(firmware_), to_text(oldest_usable)));
  }
}

/// Asks for the version twice, since half a command left by an earlier program spoils the first
/// try.
void Board::greet(const std::string& port) {
  constexpr int most_stale_lines = 100;
  for (int attempt = 0; attempt < 2; ++attempt) {
    port_.discard_input();
    port_.write("V\r", 1);
    for (int lines = 0; lines < most_stale_lines; ++lines) {
      const auto line = port_.read_line(1);
      if (!line) break;
      const auto firmware = firmware_in(*line);
      if (!firmware) continue;
      firmware_ = *firmware;
      if (line->starts_with("V,")) order("CU,10,0");  // back to the replies that it boots with
      return;
    }
  }
  throw RunError(
      fmt::format("nothing at {} answers as an AxiDraw does; check the port, or unplug it and try "
                  "again. For a GRBL machine, set plotter.model",
                  port));
}

MoveKind Board::move_kind() const {
  return firmware_ >= with_ramps ? MoveKind::ramped : MoveKind::steady;
}

bool Board::has_deep_queue() const { return firmware_ >= third_series; }

/// With its queue full, the board answers nothing until there is room.
double Board::patience_seconds() const {
  return std::accumulate(unfinished_seconds_.begin(), unfinished_seconds_.end(),
                         is_queue_known_ ? 2.0 : 5.0);
}

std::string Board::next_reply() {
  auto line = port_.read_line(patience_seconds());
  if (line && firmware_in(*line)) line = port_.read_line(patience_seconds());  // greeted twice
  if (!line) throw RunError("the board has gone silent");
  return *line;
}

void Board::expect_ok(std::string_view command) {
  const std::string reply = next_reply();
  if (reply != "OK" && reply != "CUOK") fail_on_reply(command, reply);
}

void Board::order(std::string_view command) {
  port_.write(fmt::format("{}\r", command), patience_seconds());
  expect_ok(command);
}

std::vector<std::int32_t> Board::ask(std::string_view query, std::size_t count, Ending ending) {
  port_.write(fmt::format("{}\r", query), patience_seconds());
  const std::string reply = next_reply();
  std::vector<std::int32_t> numbers = numbers_in(reply, query);
  if (numbers.size() < count) fail_on_reply(query, reply);
  if (ending == Ending::ok) expect_ok(query);
  return numbers;
}

void Board::queue(const Move& move) {
  order(move.command);
  unfinished_seconds_.push_back(move.seconds);
  if (unfinished_seconds_.size() > depth_ + 1) unfinished_seconds_.pop_front();
}

bool Board::is_busy() {
  if (firmware_ < with_general_query) {
    listen();
    return std::ranges::any_of(ask("QM", 4, Ending::bare), [](int flag) { return flag != 0; });
  }
  // Reading these bits clears them.
  const auto bits = static_cast<unsigned>(ask("QG", 1, Ending::bare).front());
  button_pressed_ = button_pressed_ || (bits & 0x20U) != 0;
  supply_dipped_ = supply_dipped_ || (firmware_ >= third_series && (bits & 0x40U) != 0);
  is_at_limit_switch_ = firmware_ >= third_series && (bits & 0x80U) != 0;
  return (bits & 0x0fU) != 0;
}

void Board::listen() {
  if (firmware_ >= with_general_query) {
    (void)is_busy();
  } else if (ask("QB", 1, Ending::ok).front() != 0) {
    button_pressed_ = true;
  }
}

bool Board::take_button_press() { return std::exchange(button_pressed_, false); }
bool Board::take_supply_dip() { return std::exchange(supply_dipped_, false); }

void Board::await_rest() {
  constexpr std::chrono::milliseconds pause(5);
  const std::chrono::duration<double> patience(is_queue_known_ ? patience_seconds() : 30);
  const auto start = std::chrono::steady_clock::now();
  for (bool is_last_chance = false; is_busy(); std::this_thread::sleep_for(pause)) {
    if (is_last_chance) throw RunError("the board does not finish its moves");
    is_last_chance = std::chrono::steady_clock::now() - start > patience;
  }
  unfinished_seconds_.clear();
  is_queue_known_ = true;
}

void Board::set_queue_depth(int depth) {
  if (!has_deep_queue()) return;
  depth = std::max(1, std::min(depth, ask("QU,2", 1, Ending::ok).back()));
  order(fmt::format("CU,4,{}", depth));
  depth_ = static_cast<std::size_t>(depth);
}

void Board::halt() { ask("ES", 1, Ending::ok); }

void Board::disarm_limit_switch() {
  if (firmware_ >= third_series) order("CU,51,0");
}

void Board::arm_limit_switch() {
  order("CU,52,2");
  order("CU,51,2");
}

bool Board::is_switch_pressed() {
  order("PD,B,1,1");
  return ask("PI,B,1", 1, Ending::bare).front() != 0;
}

void Board::hold_at_eighth_step(bool is_second_held) {
  order("CU,50,0");  // or each move would switch both motors on
  queue({is_second_held ? "EM,2,2" : "EM,2,0"});
  await_rest();
}

void Board::clear_drivers_notes() {
  order("SL,0");
  if (firmware_ < third_series) return;
  for (const int variable : {10, 11, 12}) order(fmt::format("SL,0,{}", variable));
}

void Board::free_servo_slots() {
  order("S2,0,5");
  order("S2,0,4");
}

void Board::toggle_pen() {
  constexpr int ample_ms = 600;
  queue({fmt::format("TP,{}", ample_ms), ample_ms / 1000.0});
  await_rest();
}

void Board::power_servo() {
  if (firmware_ >= with_servo_timer) order("SR,0,1");
}

void Board::set_lift(const Lift& lift, bool external_pause) {
  for (const auto& [setting, value] : {std::pair{4, lift.up},
                                       {5, lift.down},
                                       {11, lift.raise_rate},
                                       {12, lift.lower_rate},
                                       {8, lift.channels},
                                       {13, external_pause ? 1 : 0}})
    order(fmt::format("SC,{},{}", setting, value));
}

void Board::keep_servo_powered(bool always) {
  if (firmware_ >= with_servo_timer) order(always ? "SR,0" : "SR,60000");
}

Move Board::raising(const Lift& lift) {
  return {fmt::format("SP,1,{},{}", lift.raise_ms, lift.pin), lift.raise_ms / 1000.0};
}

Move Board::lowering(const Lift& lift) {
  return {fmt::format("SP,0,{},{}", lift.lower_ms, lift.pin), lift.lower_ms / 1000.0};
}

void Board::try_to_raise(const Lift& lift) noexcept {
  constexpr double brief_seconds = 0.5;
  try {
    port_.write(raising(lift).command + "\r", brief_seconds);
    (void)port_.read_line(brief_seconds);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the first failure is reported
  }
}

bool Board::is_pen_up() { return ask("QP", 1, Ending::ok).front() != 0; }

Motors Board::motors() {
  if (firmware_ >= with_motor_query) {
    port_.write("QE\r", patience_seconds());
    // Some clones do not know it, whatever their version.
    if (const std::string reply = next_reply(); !reply.starts_with("!8")) {
      const auto divisors = numbers_in(reply, "QE");
      if (divisors.size() < 2) fail_on_reply("QE", reply);
      expect_ok("QE");
      if (divisors[0] == 0 || divisors[1] == 0) return Motors::off;
      return divisors[0] == 16 && divisors[1] == 16 ? Motors::on : Motors::in_another_mode;
    }
  }
  const auto is_high = [&](std::string_view query) { return ask(query, 1, Ending::bare)[0] != 0; };
  if (is_high("PI,E,0") || is_high("PI,C,1")) return Motors::off;
  return is_high("PI,E,2") && is_high("PI,E,1") && is_high("PI,A,6") ? Motors::on
                                                                     : Motors::in_another_mode;
}

void Board::switch_motors(bool on) {
  if (firmware_ >= third_series) order("CU,50,1");
  queue({on ? "EM,1,1" : "EM,0,0"});
  await_rest();
}

Steps Board::counters() {
  const auto counts = ask("QS", 2, Ending::ok);
  return {counts[0], counts[1]};
}

double Board::supply_volts() { return volts_of(ask("QC", 2, Ending::ok)[1]); }

bool Board::has_motor_power() { return supply_volts() >= volts_of(least_reading_to_start); }

bool Board::has_lost_power() { return supply_volts() < volts_of(least_reading_to_go_on); }

void Board::watch_supply(bool is_watched) {
  if (firmware_ >= third_series)
    order(fmt::format("CU,60,{}", is_watched ? least_reading_to_go_on : 0));
}

}  // namespace inkfield
