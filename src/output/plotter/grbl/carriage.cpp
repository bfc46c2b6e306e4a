#include "plotter/grbl/carriage.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <thread>
#include <utility>

#include "plotter/grbl/messages.h"

namespace inkfield {
namespace {

/// Kept from the end of a range, which rounding might otherwise cross.
constexpr double range_margin_mm = 0.05;

/// The coordinate of a homed axis, whose switch may be at the far end from home.
double homed_coordinate(const AxisRange& range, double inward, double travel_mm) {
  if (range.way == inward) return 0;
  return inward *
         (range.is_enforced ? std::min(travel_mm, range.span_mm - range_margin_mm) : travel_mm);
}

}  // namespace

GrblCarriage::GrblCarriage(Connection connection, const MachineProfile& profile)
    : board(connection.port),
      connection_(std::move(connection)),
      bed_(profile.bed),
      machine_(gcode_of(profile)) {
  const bool was_asleep = board.state() == "Sleep";
  take_over();
  board.read_settings();
  ranges_ = read_axis_ranges(board);
  check_laser_mode(board, machine_);
  warnings = settings_warnings(board, machine_);
  if (was_asleep) warnings.emplace_back("the board was asleep, and has been woken");
  // An iDraw homes only if its board agrees with its owners that the switches are at the back left.
  const bool is_as_told = !machine_.is_lift_sprung || (ranges_.x.way > 0 && ranges_.y.way < 0);
  can_home_ = profile.uses_switches && connection_.may_home && ranges_.has_switches && is_as_told;

  const bool is_locked = board.state() == "Alarm" && !was_asleep;
  const HomeMark own_mark = can_home_ || (connection_.is_in_mid_sheet && connection_.may_home)
                                ? HomeMark::by_switches
                                : HomeMark::by_hand;
  if (board.state() != "Alarm") mark_ = mark_on(board, machine_);
  if (connection_.is_in_mid_sheet && mark_ != own_mark) mark_ = HomeMark::none;
  if (is_locked && !connection_.may_unlock && !connection_.position) {
    doubt = "The board is locked, by an alarm or until it is homed, and going on unlocks it";
    return;
  }
  if (connection_.position) {
    require_unlocked();
    board.command(modes_line(machine_));
    mark(*connection_.position, own_mark);
  }
  if (!knows_place() && connection_.is_in_mid_sheet && !connection_.may_unlock) {
    // Not even Z moves, so that the position which the stop gave stays true.
    doubt = "The board has restarted or been reset since this sheet began, and has lost its place";
    return;
  }
  raise_pen();
  if (is_locked && board.state() != "Alarm")
    warnings.emplace_back("the board was locked, and has been unlocked");
  if (!knows_place() && !was_asleep && distance(board.work_position().place, home) > grbl_slack_mm)
    doubt = "The board was left away from its zero, by a reset or by another program";
}

void GrblCarriage::take_over() {
  while (board.state() == "Run" || board.state() == "Jog" || board.state() == "Home") {
    if (connection_.wants_stop())
      throw RunError("stopped while the board was still making earlier moves");
    board.listen();
  }
  if (board.state() == "Door") throw RunError("the machine's safety door is open; close it");
  if (board.state() == "Hold") board.hold();
  if (board.state() != "Idle" && board.state() != "Alarm") board.reset();
  board.clear_input();
  if (board.state() != "Alarm") board.command(grbl_fence);
}

bool GrblCarriage::unlock() {
  if (board.state() != "Alarm") return true;
  if (!board.accepts("$X")) return false;
  board.command(modes_line(machine_));
  board.read_modes();
  if (!knows_place() && mark_on(board, machine_) != HomeMark::none) forget_home();
  return true;
}

void GrblCarriage::require_unlocked() {
  if (unlock()) return;
  throw RunError(can_home_ ? "the board makes no move until it is homed"
                           : "the board makes no move until it is homed, and plotter.homing is "
                             "off, or was when this sheet began; home it from your G-code sender",
                 can_home_ ? Remedy::go_home : Remedy::none);
}

void GrblCarriage::mark(MachinePosition position, HomeMark kind) {
  mark_ = HomeMark::none;
  set_position(board, position, kind);
  shows_mark_ = mark_on(board, machine_) == kind;
  mark_ = kind;
}

/// A place that is reported with backlash in it gives an offset that is off by as much.
void GrblCarriage::mark_with_offset(Point offset, double z, HomeMark kind) {
  const Point place = board.machine_position().place - offset;
  mark({place, z}, kind);
  const Point error = board.work_offset().place - offset;
  if (distance(error, {}) > 0.01) mark({place + error, z}, kind);
}

void GrblCarriage::forget_home() {
  board.read_modes();
  mark_with_offset(board.work_offset().place, board.work_position().z, HomeMark::none);
}

/// The spring may have lifted the pen already, and a move up would then skip the belt. With the
/// motors off it surely has.
void GrblCarriage::let_spring_lift() {
  const Point offset = board.work_offset().place;
  if (!board.sleep())
    throw RunError("the board has lost count of the pen's height; switch it off and on again");
  std::this_thread::sleep_for(std::chrono::milliseconds(300));
  board.reset();
  require_unlocked();
  board.command(modes_line(machine_));
  mark_with_offset(offset, 0, mark_);
}

double GrblCarriage::headroom_mm() const {
  const auto up = z_of(machine_.pen_up);
  const auto down = z_of(machine_.pen_down);
  return up && down ? (board.work_position().z - *up) * (*up > *down ? 1 : -1) : 0;
}

bool GrblCarriage::is_z_bounded() const {
  const AxisRange& z = ranges_.z;
  const bool seems_homed =
      z.homed_at != 0 && std::abs(board.machine_position().z - z.homed_at) < 0.1;
  return !machine_.is_lift_sprung &&
         (z.is_enforced || (can_home_ && z.has_switch.value_or(seems_homed)));
}

double GrblCarriage::fitted_z_zero(double zero) const {
  const auto up = z_of(machine_.pen_up);
  const auto down = z_of(machine_.pen_down);
  if (!up || !down) return zero;
  // An axis that is just as long as the lift, as a servo's is, has no room for a margin.
  const double spare_mm = ranges_.z.span_mm - std::abs(*up - *down);
  if (spare_mm < 0) {
    throw InputError({.key = "gcode.pen_up"},
                     fmt::format("the lifts move Z by {:g} mm, and the board allows {:g}; bring "
                                 "gcode.pen_up and pen_down closer",
                                 std::abs(*up - *down), ranges_.z.span_mm));
  }
  const double least = ranges_.z.low() - std::min(*up, *down);
  if (zero >= least && zero <= least + spare_mm) return zero;
  const double margin_mm = std::min(range_margin_mm, spare_mm / 2);
  return zero < least ? least + margin_mm : least + spare_mm - margin_mm;
}

void GrblCarriage::raise_pen() {
  is_pen_up_ = false;
  if (!unlock()) return;
  board.command(modes_line(machine_));
  if (machine_.is_lift_sprung && headroom_mm() < -0.2) let_spring_lift();
  const bool is_bounded = !knows_place() && is_z_bounded();
  if (is_bounded) {
    const double z = board.machine_position().z - fitted_z_zero(board.work_offset().z);
    mark_with_offset(board.work_offset().place, z, HomeMark::none);
  }
  // Before homing, the board may count Z from the paper, and a move to the raised height would
  // press on it.
  const bool is_stuck = is_bounded && headroom_mm() > 0.02;
  for (const GcodeLine& line : machine_.pen_up) {
    if (!is_stuck || !line.value_of('Z')) board.command(to_text(line));
  }
  board.command(grbl_fence);
  board.refresh_status();
  is_pen_up_ = !is_stuck;
}

void GrblCarriage::lower_pen(const std::vector<GcodeLine>& lines) {
  require_unlocked();
  if (!is_pen_up_ && can_home_)
    throw RunError("the board does not know the pen's height until it is homed", Remedy::go_home);
  is_pen_up_ = false;
  for (const GcodeLine& line : lines) board.command(to_text(line));
  board.command(grbl_fence);
  board.refresh_status();
}

bool GrblCarriage::find_switches() {
  raise_pen();
  if (board.state() != "Alarm") forget_home();
  if (machine_.is_lift_sprung) let_spring_lift();
  const double z_before = board.machine_position().z;
  if (!board.home(connection_.wants_stop)) {
    raise_pen();
    return false;
  }
  board.command(modes_line(machine_));
  board.read_modes();
  const double z_now = board.machine_position().z;
  double z = board.work_position().z;
  if (is_z_bounded() || std::abs(z_now - z_before) > 0.1)
    z = machine_.is_lift_sprung ? 0 : z_now - fitted_z_zero(board.stored_offset().z);
  const Point inward = inward_signs(bed_);
  const Point travel = bed_.travel.value_or(Point{ranges_.x.span_mm, ranges_.y.span_mm});
  mark({{homed_coordinate(ranges_.x, inward.x, travel.x),
         homed_coordinate(ranges_.y, inward.y, travel.y)},
        z},
       HomeMark::by_switches);
  raise_pen();
  check_soft_limits();
  return true;
}

void GrblCarriage::check_soft_limits() {
  const Box& reach = connection_.reach;
  const Point offset = board.work_offset().place;
  const auto allows = [](const AxisRange& range, double low, double high) {
    return !range.is_enforced || (low > range.low() - 0.01 && high < range.high() + 0.01);
  };
  if (allows(ranges_.x, reach.low.x + offset.x, reach.high.x + offset.x) &&
      allows(ranges_.y, reach.low.y + offset.y, reach.high.y + offset.y))
    return;
  if (mark_ == HomeMark::by_switches) {
    throw RunError(fmt::format(
        "the board's soft limits allow only {:g} by {:g} mm; use a wider margin or a smaller page",
        ranges_.x.span_mm, ranges_.y.span_mm));
  }
  forget_home();
  throw RunError(
      "from this home, the moves would cross the board's soft limits ($20); turn plotter.homing "
      "on, or those limits off");
}

void GrblCarriage::confirm_home() {
  board.read_modes();
  if (knows_place()) {
    if (shows_mark_ && mark_on(board, machine_) != mark_)
      throw RunError(std::string(reset_message), Remedy::free_carriage);
    return;
  }
  require_unlocked();
  raise_pen();
  mark({home, board.work_position().z}, HomeMark::by_hand);
  // grblHAL has no soft limits until it is homed.
  if (board.dialect() != GrblDialect::grblhal) check_soft_limits();
  if (!is_pen_up_) raise_pen();
}

void GrblCarriage::free_motors() {
  if (board.state() != "Alarm") {
    board.read_modes();
    mark({home, board.work_position().z}, HomeMark::none);
  }
  if (holds_at_rest() && !board.sleep())
    warnings.emplace_back(
        "this board cannot free its motors, so switch their power off before you slide the "
        "carriage");
}

Point GrblCarriage::hold_and_lift() {
  is_pen_up_ = false;
  board.hold();
  const MachinePosition stood = board.machine_position();
  const MachinePosition offset = board.work_offset();
  const bool is_still = board.state() != "Alarm";
  if (is_still) board.reset();
  // Some boards lock at any reset in a hold, though they stood still.
  if (!is_still || distance(board.machine_position().place, stood.place) > grbl_slack_mm ||
      !unlock())
    throw RunError(std::string(reset_message), Remedy::free_carriage);
  board.command(modes_line(machine_));
  board.command(grbl_fence);  // the board's own startup lines may move it
  board.read_modes();
  if (knows_place()) mark_with_offset(offset.place, board.machine_position().z - offset.z, mark_);
  raise_pen();
  return (stood - offset).place;
}

}  // namespace inkfield
