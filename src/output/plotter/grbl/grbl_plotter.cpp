#include "plotter/grbl/grbl_plotter.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "plotter/grbl/messages.h"

namespace inkfield {
namespace {

constexpr double mark_mm = 0.033;  // a tool length that survives a report in inches
constexpr auto fence = "G4 P0";    // its answer comes once the machine is still

/// Beyond its planner, a board holds this many moves that it has already cut into steps.
constexpr int stepper_blocks = 5;

/// What is unanswered may be this many of the longest pieces.
constexpr double most_unanswered_pieces = 3;

bool is_marked(const GrblBoard& board) { return std::abs(board.tool_length() - mark_mm) < 0.0005; }

/// How far along a move its nearest point to `place` is, from 0 to 1.
double share_along(Segment move, Point place) {
  const Point along = move.to - move.from;
  return move.from == move.to
             ? 0
             : std::clamp(dot(place - move.from, along) / dot(along, along), 0.0, 1.0);
}

}  // namespace

MachineStatus grbl_status(const std::string& port) {
  GrblBoard board(port);
  MachineStatus status;
  status.port = port;
  status.state = board.state();
  if (status.state.empty()) throw RunError(silence_message(port));
  if (status.state == "Idle" || status.state == "Alarm") {
    board.clear_input();
    board.read_settings();
  }
  status.firmware = board.firmware();
  status.limits = limits_as_keys(board);
  if (status.state == "Idle" && is_marked(board)) status.place = board.work_position().place;
  return status;
}

GrblPlotter::GrblPlotter(const Connection& connection, const MachineProfile& machine)
    : board_(connection.port),
      profile_(machine),
      machine_(gcode_of(machine)),
      timer_(machine_, home),
      wants_stop_(connection.wants_stop) {
  const bool was_asleep = board_.state() == "Sleep";
  take_over();
  board_.read_settings();
  check_laser_mode(board_, machine_);
  warnings_ = settings_warnings(board_, machine_);
  if (was_asleep) warnings_.emplace_back("the board was asleep, and has been woken");

  const bool is_locked = board_.state() == "Alarm" && !was_asleep;
  knows_place_ = is_marked(board_) && !is_locked;
  if (is_locked && !connection.may_unlock && !connection.position) {
    doubt_ = "The board is locked, by an alarm or until it is homed, and going on unlocks it";
    return;
  }
  if (is_locked) warnings_.emplace_back("the board was locked, and has been unlocked");
  if (connection.position) {
    unlock();
    board_.command(modes_line(machine_));
    set_position(*connection.position);
  }
  if (!knows_place_ && connection.is_in_mid_sheet) {
    // Not even Z moves, so that the position which the stop gave stays true.
    doubt_ = "The board has restarted or been reset since this sheet began, and has lost its place";
    return;
  }
  raise_at_rest();
  if (knows_place_) {
    place_ = on_steps(board_.work_position().place);
  } else if (!was_asleep && on_steps(board_.work_position().place) != home) {
    doubt_ = "The board was left away from its zero, by a reset or by another program";
  }
}

GrblPlotter::~GrblPlotter() {
  try {
    if (is_moving_) hold_and_lift();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the connection is gone
  }
}

void GrblPlotter::take_over() {
  while (board_.state() == "Run" || board_.state() == "Jog" || board_.state() == "Home") {
    if (wants_stop_()) throw RunError("stopped while the board was still making earlier moves");
    board_.listen();
  }
  if (board_.state() == "Door") throw RunError("the machine's safety door is open; close it");
  if (board_.state() == "Hold") board_.hold();
  if (board_.state() != "Idle" && board_.state() != "Alarm") board_.reset();
  board_.clear_input();
  if (board_.state() != "Alarm") board_.command(fence);
}

void GrblPlotter::unlock() {
  if (board_.state() != "Alarm") return;
  board_.command("$X");
  board_.refresh_status();
}

void GrblPlotter::raise_at_rest() {
  unlock();
  board_.command(modes_line(machine_));
  for (const GcodeLine& line : machine_.pen_up) board_.command(to_text(line));
  board_.command(fence);
  board_.refresh_status();
}

/// The mark comes last, so that no interruption leaves it on a wrong home.
void GrblPlotter::set_position(MachinePosition position) {
  set_unmarked_position({position.place, position.z + mark_mm});
  board_.command(fmt::format("G43.1 Z{}", mark_mm));
  board_.read_modes();
  shows_mark_ = is_marked(board_);
  place_ = on_steps(position.place);
  knows_place_ = true;
}

void GrblPlotter::set_unmarked_position(MachinePosition position) {
  board_.command("G49");
  board_.command(
      fmt::format("G92 X{:.4f} Y{:.4f} Z{:.4f}", position.place.x, position.place.y, position.z));
}

void GrblPlotter::remove_mark() {
  board_.read_modes();
  set_unmarked_position(board_.work_position());
}

/// A move of no steps takes no room in the planner. With places on whole steps, each one does.
Point GrblPlotter::on_steps(Point place) const {
  const auto rounded = [&](double mm, int setting) {
    constexpr double finest_mm = 0.004;  // well above the last decimal of a line
    const double steps_per_mm = std::max(1.0, board_.setting(setting).value_or(250));
    const double grid_mm = std::ceil(finest_mm * steps_per_mm - 1e-9) / steps_per_mm;
    return std::round(mm / grid_mm) * grid_mm;
  };
  return {rounded(place.x, 100), rounded(place.y, 101)};
}

bool GrblPlotter::holds_at_rest() const { return board_.setting(1).value_or(255) >= 255; }

std::string GrblPlotter::homing_advice() const {
  return (doubt_.empty() ? "" : doubt_ + ". ") + "Slide the carriage to its home corner.";
}

std::string GrblPlotter::fitting_advice() const {
  const std::optional<double> drop_mm = z_drop_mm(gcode_of(profile_));
  return drop_mm ? fmt::format("The pen will go down {:g} mm from its raised height. ", *drop_mm)
                 : "";
}

std::optional<MachinePosition> GrblPlotter::fragile_position() const {
  return knows_place_ && is_stopping_
             ? std::optional(MachinePosition{place_, board_.work_position().z})
             : std::nullopt;
}

void GrblPlotter::require_ready() {}  // GRBL cannot tell whether its motors have power

void GrblPlotter::begin(const Pen& pen, std::function<void(Odometer)> report) {
  machine_ = gcode_of(with_pen(profile_, pen));
  report_ = std::move(report);
  queued_ = done_ = {};
  // Anything may have happened while the pen was changed.
  board_.refresh_status();
  if (board_.state() == "Hold") return stop();
  board_.read_modes();
  if (knows_place_ && shows_mark_ && !is_marked(board_))
    throw RunError(std::string(reset_message), Remedy::free_carriage);
  if (!knows_place_) {
    raise_at_rest();
    set_position({home, board_.work_position().z});
  }
  timer_ = GrblTimer(machine_, place_);
}

bool GrblPlotter::await(const std::function<bool()>& is_ready) {
  const bool was_moving = std::exchange(is_moving_, false);  // in case the board is lost
  try {
    while (!is_stopping_) {
      if (wants_stop_() || board_.state() == "Hold") {
        stop();
      } else if (is_ready()) {
        is_moving_ = was_moving;
        return true;
      } else {
        board_.listen();
        count_finished();
      }
    }
  } catch (const GrblLineFault& fault) {
    try {
      hold_and_lift();
    } catch (const RunError&) {
      throw RunError(fmt::format("{}. The pen could not be lifted", fault.what()));
    }
    throw;
  }
  return false;
}

bool GrblPlotter::await_answers() {
  return await([&] { return board_.unanswered() == 0; });
}

double GrblPlotter::unanswered_ink_mm() const {
  const std::size_t answered = unfinished_.size() - board_.unanswered();
  return queued_.ink_mm - (answered > 0 ? unfinished_[answered - 1].after : done_).ink_mm;
}

/// A line is done once the board has taken more moves after it than it can hold.
void GrblPlotter::count_finished() {
  std::size_t finished = unfinished_.size() - board_.unanswered();
  for (int held = board_.planner_blocks() + stepper_blocks; finished > 0 && held > 0; --finished) {
    const Sent& sent = unfinished_[finished - 1];
    if (sent.waits_for_rest) break;
    if (sent.move.from != sent.move.to) --held;
  }
  if (finished == 0) return;
  done_ = unfinished_[finished - 1].after;
  unfinished_.erase(unfinished_.begin(),
                    unfinished_.begin() + static_cast<std::ptrdiff_t>(finished));
  if (report_) report_(done_);
}

void GrblPlotter::send(const std::string& line, Point to, double ink_mm, bool waits_for_rest) {
  const double most_mm = most_unanswered_pieces * longest_piece_mm(board_.planner_blocks());
  if (!await([&] { return board_.has_room_for(line) && unanswered_ink_mm() <= most_mm; })) return;
  board_.send(line);
  is_moving_ = true;
  queued_ = {ink_mm, timer_.seconds()};
  unfinished_.push_back({{std::exchange(place_, to), to}, queued_, waits_for_rest});
}

Point GrblPlotter::hold_and_lift() {
  is_moving_ = false;
  unfinished_.clear();
  board_.hold();
  const Point place = board_.work_position().place;
  const MachinePosition offset = board_.work_offset();
  if (board_.state() != "Alarm") board_.reset();
  if (board_.state() == "Alarm") throw RunError(std::string(reset_message), Remedy::free_carriage);
  board_.command(modes_line(machine_));
  board_.command(fence);  // the board's own startup lines may move it
  board_.read_modes();
  if (knows_place_) set_position(board_.machine_position() - offset);
  raise_at_rest();
  return place;
}

/// A path may pass one place twice, so the earliest move that has the place counts.
void GrblPlotter::stop() {
  const std::deque<Sent> moves = unfinished_;
  const Point place = hold_and_lift();
  const double step_mm = 1 / std::max(1.0, board_.setting(100).value_or(250));
  Odometer before = done_;
  for (const auto& [move, after, waits_for_rest] : moves) {
    const double share = share_along(move, place);
    if (distance(place, mix(move.from, move.to, share)) <= 2 * step_mm + 0.004) {
      done_ = {std::lerp(before.ink_mm, after.ink_mm, share), before.seconds};
      break;
    }
    before = after;
  }
  queued_ = done_;
  is_stopping_ = true;
}

/// After an error the board runs the lines that it already has. So none follows a travel or a lift
/// that is unanswered, and a refused one leaves no stray line.
void GrblPlotter::lift(const std::vector<GcodeLine>& lines) {
  await_answers();
  for (const GcodeLine& line : lines) {
    timer_.run(line);
    send(to_text(line), place_, queued_.ink_mm, line.has('G', 4));
  }
  await_answers();
}

void GrblPlotter::wait(int ms) {
  constexpr int longest_ms = 1000;
  for (; ms > 0 && await_answers(); ms -= longest_ms) {
    const double seconds = std::min(ms, longest_ms) / 1000.0;
    timer_.dwell(seconds);
    send("G4 P" + gcode_number(seconds), place_, queued_.ink_mm, true);
  }
}

void GrblPlotter::travel_to(Point place) {
  const Point to = on_steps(place);
  if (to == place_) return;
  timer_.move_to(to, machine_.travel_feed);
  send(travel_line(machine_, to), to, queued_.ink_mm);
}

void GrblPlotter::follow(const Polyline& path, bool is_drawing) {
  double ink_mm = queued_.ink_mm;
  Point last = path.front();
  bool is_first = true;
  each_piece(path, longest_piece_mm(board_.planner_blocks()), [&](Point end) {
    if (is_drawing) ink_mm += distance(std::exchange(last, end), end);
    if (const Point to = on_steps(end); to != place_) {
      timer_.move_to(to, machine_.feed);
      send(drawing_line(machine_, to, std::exchange(is_first, false)), to, ink_mm);
    }
    return !is_stopping_;
  });
  if (!is_stopping_) queued_.ink_mm = ink_mm;  // its end may be less than a step
}

void GrblPlotter::draw(Polyline path) {
  travel_to(path.front());
  lift(machine_.pen_down);
  follow(path, true);
  lift(machine_.pen_up);
}

void GrblPlotter::trace(const Polyline& path) {
  travel_to(path.front());
  follow(path, false);
}

void GrblPlotter::rest() {
  send(fence, place_, queued_.ink_mm, true);
  if (!await_answers()) return;
  is_moving_ = false;
  board_.refresh_status();
  if (distance(board_.work_position().place, place_) < 0.1) return;
  remove_mark();
  knows_place_ = false;
  throw RunError("the board is not where it was sent, so something else has moved it",
                 Remedy::free_carriage);
}

/// A carriage that nothing holds is soon slid aside, to take the sheet out.
void GrblPlotter::release_lift() {
  if (knows_place_ && !holds_at_rest()) remove_mark();
}

void GrblPlotter::free_motors() {
  board_.read_modes();
  set_unmarked_position({home, board_.work_position().z});
  knows_place_ = false;
  place_ = home;
  if (holds_at_rest()) board_.sleep();
}

void GrblPlotter::leave_pen_down() {
  for (const GcodeLine& line : machine_.pen_down) board_.command(to_text(line));
  board_.command(fence);
}

}  // namespace inkfield
