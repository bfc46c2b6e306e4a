#include "plotter/ebb/ebb_plotter.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "plotter/ebb/homing.h"

namespace inkfield {
namespace {

// After a crash, whatever was queued or not yet noted is drawn again. These limits, and the
// journal's own, keep that under 100 mm.
constexpr double most_queued_mm = 55;
constexpr double check_in_mm = 20;
constexpr double check_in_seconds = 0.199;

/// A shallow queue needs long moves to ride out a slow host. A deep one needs short ones, or a
/// pause would take long.
PieceDurations piece_durations_for(const Board& board) {
  const double longest = board.has_deep_queue() ? 0.025 : 0.09;
  return {longest, board.move_kind() == MoveKind::ramped ? longest : 2 * shortest_move_seconds};
}

}  // namespace

EbbPlotter::EbbPlotter(const Connection& connection, const MachineProfile& machine,
                       LiftChoice lift_choice)
    : board_(connection.port),
      machine_(machine),
      settings_(machine.settings),
      lift_(lift_of(settings_)),
      wants_stop_(connection.wants_stop),
      rounder_(board_.move_kind(), {}) {
  machine_.uses_switches = machine.uses_switches && connection.may_home && board_.has_deep_queue();
  board_.disarm_limit_switch();
  board_.await_rest();
  const Motors motors = board_.motors();
  const Steps counters = motors == Motors::off ? Steps{} : board_.counters();
  const bool is_in_mid_sheet = counters != Steps{};
  uses_boards_lift_ = lift_choice == LiftChoice::of_board ||
                      (lift_choice == LiftChoice::of_board_in_mid_sheet && is_in_mid_sheet);
  if (!uses_boards_lift_) take_over_lift();
  if (uses_boards_lift_ && is_in_mid_sheet) board_.power_servo();
  for (int raise = 0; raise < first_raises; ++raise) raise_and_rest();

  const bool had_power = !has_lost_supply();
  if (motors == Motors::off) return;
  if (motors == Motors::on && had_power) {
    knows_place_ = true;
    rounder_ = {board_.move_kind(), counters};
    return;
  }
  free_motors();
  is_stranded_ = is_in_mid_sheet && !can_home();
}

void EbbPlotter::find_home() {
  require_ready();
  knows_place_ = false;
  try {
    is_stopping_ =
        !home_nextdraw(board_, settings_, machine_.bed.travel.value_or(Point{}), wants_stop_);
  } catch (const RunError&) {
    free_motors();
    throw;
  }
  if (is_stopping_) return free_motors();
  (void)board_.take_supply_dip();
  board_.switch_motors(true);
  rounder_ = {board_.move_kind(), {}};
  knows_place_ = true;
}

void EbbPlotter::take_over_lift() {
  board_.clear_drivers_notes();
  set_lift();
  board_.keep_servo_powered(true);
  board_.free_servo_slots();
}

void EbbPlotter::raise_and_rest() {
  if (uses_boards_lift_) {
    board_.await_rest();
    if (!board_.is_pen_up()) board_.toggle_pen();
    return;
  }
  board_.queue(Board::raising(lift_));
  board_.await_rest();
}

bool EbbPlotter::has_lost_supply() {
  const bool has_dipped = board_.take_supply_dip();
  return settings_.check_supply && (has_dipped || board_.has_lost_power());
}

EbbPlotter::~EbbPlotter() {
  if (!is_resting_ && !uses_boards_lift_) board_.try_to_raise(lift_);
}

void EbbPlotter::free_motors() {
  board_.switch_motors(false);
  board_.clear_drivers_notes();
  knows_place_ = false;
  rounder_ = {board_.move_kind(), {}};
}

void EbbPlotter::require_ready() {
  if (settings_.check_supply && !board_.has_motor_power()) {
    throw RunError(fmt::format(
        "the motors have no power ({:.1f} V); plug in the power supply, as USB feeds only the "
        "board, and slide the carriage home. If the supply is sound, set plotter.check_supply = "
        "false",
        board_.supply_volts()));
  }
  if (is_stranded_) {
    throw RunError(
        "the board no longer knows where the carriage is, and its motors are now off; slide the "
        "carriage home, and run this again");
  }
}

void EbbPlotter::set_lift() {
  if (!uses_boards_lift_) board_.set_lift(lift_, settings_.external_pause);
}

void EbbPlotter::begin(const Pen& pen, std::function<void(Odometer)> report) {
  settings_ = with_pen(machine_, pen).settings;
  lift_ = lift_of(settings_);
  report_ = std::move(report);
  queued_ = checked_ = done_ = {};
  done_position_ = rounder_.position();
  set_lift();
  board_.watch_supply(settings_.check_supply);
  board_.listen();
  (void)board_.take_button_press();  // one made while the pen was changed means nothing
  if (!knows_place_) {
    require_ready();
    (void)board_.take_supply_dip();
    board_.switch_motors(true);
    board_.clear_drivers_notes();
    knows_place_ = true;
  }
  const double move_mm = drawing_limits(settings_).speed * piece_durations_for(board_).steady;
  board_.set_queue_depth(static_cast<int>(most_queued_mm / move_mm) - 2);
  check_in();
}

bool EbbPlotter::must_stop() {
  is_stopping_ = is_stopping_ || board_.take_button_press() || wants_stop_();
  return is_stopping_;
}

/// A board counts steps and says OK without motor power, and may drop moves and say OK. So progress
/// is only reported once the supply has been seen to last, and the counters to follow.
void EbbPlotter::check_in() {
  checked_ = queued_;
  board_.listen();
  if (has_lost_supply())
    abandon("the motors lost their power; restore it, and slide the carriage home by hand");
  Odometer done = done_;
  for (; unfinished_.size() > board_.unfinished(); unfinished_.pop_front()) {
    done = unfinished_.front().odometer;
    done_position_ = unfinished_.front().position;
  }
  if (board_.is_at_limit_switch() || !is_on_course())
    abandon(
        "the board does not make the moves that it is sent, or has lost count of them; slide the "
        "carriage home by hand");
  done_ = done;
  if (report_) report_(done_);
}

/// Whether the counters are at the end of the last command that has finished, or within a later
/// one.
bool EbbPlotter::is_on_course() {
  const Steps now = board_.counters();
  const auto is_between = [](std::int64_t at, std::int64_t a, std::int64_t b) {
    return at >= std::min(a, b) && at <= std::max(a, b);
  };
  Steps from = done_position_;
  for (const Outcome& outcome : unfinished_) {
    const Steps to = outcome.position;
    if (is_between(now.first, from.first, to.first) &&
        is_between(now.second, from.second, to.second))
      return true;
    from = to;
  }
  return now == done_position_;
}

void EbbPlotter::abandon(const char* why) {
  board_.halt();
  board_.disarm_limit_switch();
  raise_and_rest();
  is_resting_ = true;
  free_motors();
  throw RunError(why);
}

void EbbPlotter::check_at_rest() {
  board_.await_rest();
  check_in();
}

void EbbPlotter::send(const Move& move, double ink_mm) {
  if (queued_.seconds + move.seconds - checked_.seconds > check_in_seconds ||
      ink_mm - checked_.ink_mm > check_in_mm)
    check_in();
  is_resting_ = false;
  board_.queue(move);
  queued_ = {ink_mm, queued_.seconds + move.seconds};
  unfinished_.push_back({queued_, rounder_.position()});
}

/// The first time, it waits to see that the carriage is there, and then that the pen is down.
void EbbPlotter::lower_pen() {
  const bool is_first = !std::exchange(has_seen_pen_down_, true);
  if (is_first) check_at_rest();
  send(Board::lowering(lift_), queued_.ink_mm);
  if (!is_first) return;
  board_.await_rest();
  if (board_.is_pen_up())
    abandon(
        "the board does not lower the pen; unplug its USB cable and its power for a moment, and "
        "slide the carriage home by hand");
}

void EbbPlotter::follow(Planner planner, bool is_drawing) {
  const double start_mm = queued_.ink_mm;
  double ink_mm = start_mm;
  const PieceDurations longest = piece_durations_for(board_);
  if (is_drawing) lower_pen();
  for (bool is_braking = false;;) {
    if (must_stop() && !std::exchange(is_braking, true)) planner.brake();
    const auto piece = planner.next(longest);
    if (!piece) break;
    if (is_drawing) ink_mm = start_mm + piece->along_mm;
    if (const auto move = rounder_.move_for(*piece, planner.limits())) send(*move, ink_mm);
  }
  if (is_drawing) send(Board::raising(lift_), ink_mm);
}

void EbbPlotter::wait(int ms) {
  constexpr int longest_ms = 100;
  for (; ms > 0 && !must_stop(); ms -= longest_ms) {
    const int part = std::min(ms, longest_ms);
    send({fmt::format("SM,{},0,0", part), part / 1000.0}, queued_.ink_mm);
  }
}

void EbbPlotter::travel_to(Point place) {
  // At home the counters are as they began, whether or not any move was made.
  if (place == home) check_at_rest();
  follow({{this->place(), place}, travel_limits(settings_)}, false);
}

void EbbPlotter::draw(Polyline path) {
  const double end_mm = queued_.ink_mm + length(path);
  const Point start = path.front();
  Planner planner(std::move(path), drawing_limits(settings_));  // while the pen is still up
  travel_to(start);
  if (must_stop()) return;
  follow(std::move(planner), true);
  // A stroke of under one step has no moves to count it by.
  if (!is_stopping_) queued_.ink_mm = unfinished_.back().odometer.ink_mm = end_mm;
}

void EbbPlotter::trace(const Polyline& path) {
  travel_to(path.front());
  follow({path, drawing_limits(settings_)}, false);
}

void EbbPlotter::leave_pen_down() {
  if (uses_boards_lift_) {
    board_.toggle_pen();
    return;
  }
  board_.queue(Board::lowering(lift_));
  board_.await_rest();
}

void EbbPlotter::rest() {
  board_.await_rest();
  is_resting_ = true;
  check_in();
  (void)must_stop();
  board_.set_queue_depth(1);  // as other programs expect it
}

void EbbPlotter::release_lift() {
  board_.keep_servo_powered(false);
  if (uses_boards_lift_) return;  // the time limit starts only with a move of the servo
  Lift at_once = lift_;
  at_once.raise_ms = 0;
  board_.queue(Board::raising(at_once));
  board_.await_rest();
}

}  // namespace inkfield
