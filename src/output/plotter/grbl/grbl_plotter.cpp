#include "plotter/grbl/grbl_plotter.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace inkfield {
namespace {

/// What is unanswered may be this many of the longest pieces.
constexpr double most_unanswered_pieces = 3;

/// How far along a move its nearest point to `place` is, from 0 to 1.
double share_along(Segment move, Point place) {
  const Point along = move.to - move.from;
  return move.from == move.to
             ? 0
             : std::clamp(dot(place - move.from, along) / dot(along, along), 0.0, 1.0);
}

}  // namespace

GrblPlotter::GrblPlotter(const Connection& connection, const MachineProfile& machine)
    : carriage_(connection, machine),
      profile_(machine),
      machine_(gcode_of(machine)),
      timer_(machine_, home),
      wants_stop_(connection.wants_stop),
      place_(carriage_.knows_place() ? on_steps(board().work_position().place) : home) {}

GrblPlotter::~GrblPlotter() {
  try {
    if (is_moving_) stop();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the connection is gone
  }
}

void GrblPlotter::find_home() {
  is_stopping_ = !carriage_.find_switches();
  if (is_stopping_) return;
  place_ = on_steps(board().work_position().place);
  go_home(*this);
}

/// A move of no steps takes no room in the planner. With places on whole steps, each one does.
Point GrblPlotter::on_steps(Point place) const {
  const auto rounded = [&](double mm, int setting) {
    constexpr double finest_mm = 0.004;  // well above the last decimal of a line
    const double steps_per_mm = std::max(1.0, board().setting(setting).value_or(250));
    const double grid_mm = std::ceil(finest_mm * steps_per_mm - 1e-9) / steps_per_mm;
    return std::round(mm / grid_mm) * grid_mm;
  };
  return {rounded(place.x, 100), rounded(place.y, 101)};
}

std::string GrblPlotter::homing_advice() const {
  return fmt::format("{}{}Slide the carriage to the {} corner.", carriage_.doubt,
                     carriage_.doubt.empty() ? "" : ". ", home_corner(profile_.bed));
}

std::string GrblPlotter::fitting_advice() const {
  const std::optional<double> drop_mm = z_drop_mm(gcode_of(profile_));
  return drop_mm ? fmt::format("The pen will go down {:g} mm from its raised height. ", *drop_mm)
                 : "";
}

std::optional<MachinePosition> GrblPlotter::fragile_position() const {
  return knows_place() && is_stopping_
             ? std::optional(MachinePosition{place_, board().work_position().z})
             : std::nullopt;
}

void GrblPlotter::require_ready() {}  // GRBL cannot tell whether its motors have power

void GrblPlotter::begin(const Pen& pen, std::function<void(Odometer)> report) {
  machine_ = gcode_of(with_pen(profile_, pen));
  report_ = std::move(report);
  queued_ = done_ = {};
  // Anything may have happened while the pen was changed.
  board().refresh_status();
  if (board().state() == "Hold") return stop();
  carriage_.confirm_home();
  timer_ = GrblTimer(machine_, place_);
}

bool GrblPlotter::await(const std::function<bool()>& is_ready) {
  const bool was_moving = std::exchange(is_moving_, false);  // in case the board is lost
  try {
    while (!is_stopping_) {
      if (wants_stop_() || board().state() == "Hold") {
        stop();
      } else if (is_ready()) {
        is_moving_ = was_moving;
        return true;
      } else {
        board().listen();
        count_finished();
      }
    }
  } catch (const GrblLineFault& fault) {
    try {
      carriage_.hold_and_lift();
    } catch (const RunError&) {
      throw RunError(fmt::format("{}. The pen could not be lifted", fault.what()));
    }
    throw;
  }
  return false;
}

bool GrblPlotter::await_answers() {
  return await([&] { return board().unanswered() == 0; });
}

double GrblPlotter::unanswered_ink_mm() const {
  const std::size_t answered = unfinished_.size() - board().unanswered();
  return queued_.ink_mm - (answered > 0 ? unfinished_[answered - 1].after : done_).ink_mm;
}

/// A line is done once the board has taken more moves after it than it can hold.
void GrblPlotter::count_finished() {
  std::size_t finished = unfinished_.size() - board().unanswered();
  for (int held = board().most_moves_held(); finished > 0 && held > 0; --finished) {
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
  const double most_mm = most_unanswered_pieces * longest_piece_mm(board().planner_blocks());
  if (!await([&] { return board().has_room_for(line) && unanswered_ink_mm() <= most_mm; })) return;
  board().send(line);
  is_moving_ = true;
  queued_ = {ink_mm, timer_.seconds()};
  unfinished_.push_back({{std::exchange(place_, to), to}, queued_, waits_for_rest});
}

bool GrblPlotter::finish_and_lift() {
  const auto is_answered = [&] {
    while (board().unanswered() > 0 && board().state() != "Hold") board().listen();
    return board().state() != "Hold";
  };
  std::vector<GcodeLine> lines = machine_.pen_up;
  lines.push_back(parse_gcode_line(grbl_fence));
  for (const GcodeLine& line : lines) {
    if (!is_answered()) return false;
    board().send(to_text(line));
  }
  if (!is_answered()) return false;
  board().refresh_status();
  done_ = queued_;
  return true;
}

/// A path may pass one place twice, so the earliest move that has the place counts.
void GrblPlotter::hold_and_lift() {
  const Point place = carriage_.hold_and_lift();
  place_ = on_steps(place);
  const double step_mm = 1 / std::max(1.0, board().setting(100).value_or(250));
  const double slack_mm = 2 * step_mm + (machine_.is_lift_sprung ? grbl_slack_mm : 0.004);
  Odometer before = done_;
  for (const auto& [move, after, waits_for_rest] : unfinished_) {
    const double share = share_along(move, place);
    if (distance(place, mix(move.from, move.to, share)) <= slack_mm) {
      done_ = {std::lerp(before.ink_mm, after.ink_mm, share), before.seconds};
      break;
    }
    before = after;
  }
}

/// A hold stops sooner, but only a reset can follow it. That lets a spring or a servo move the pen,
/// and locks GRBL 0.9.
void GrblPlotter::stop() {
  is_moving_ = false;
  const bool shuns_reset = machine_.is_lift_sprung || starts_spindle(machine_.pen_up) ||
                           board().dialect() == GrblDialect::grbl_0_9;
  if (!shuns_reset || !finish_and_lift()) hold_and_lift();
  unfinished_.clear();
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
  each_piece(path, longest_piece_mm(board().planner_blocks()), [&](Point end) {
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
  send(grbl_fence, place_, queued_.ink_mm, true);
  if (!await_answers()) return;
  is_moving_ = false;
  board().refresh_status();
  if (distance(board().work_position().place, place_) < grbl_slack_mm) return;
  carriage_.forget_home();
  throw RunError("the board is not where it was sent, so something else has moved it",
                 Remedy::free_carriage);
}

/// A carriage that nothing holds is soon slid aside, to take the sheet out.
void GrblPlotter::release_lift() {
  if (knows_place() && !carriage_.holds_at_rest()) carriage_.forget_home();
}

void GrblPlotter::free_motors() {
  carriage_.free_motors();
  place_ = home;
}

}  // namespace inkfield
