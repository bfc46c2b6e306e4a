#include <numbers>

#include "core/error.h"
#include "plotter/driver.h"
#include "plotter/grbl/grbl_plotter.h"
#include "plotter/grbl/messages.h"

namespace inkfield {
namespace {

const std::string& named_port(const Connection& connection) {
  if (!connection.port.empty()) return connection.port;
  throw InputError(
      "a GRBL board cannot be told from other serial devices, and no setup has saved its port",
      Remedy::name_port);
}

std::unique_ptr<Plotter> connect_grbl(const Connection& connection, const MachineProfile& machine,
                                      LiftChoice /*lift*/) {
  (void)named_port(connection);
  check_lifts(gcode_of(machine));
  return std::make_unique<GrblPlotter>(connection, machine);
}

MachineStatus grbl_status(const Connection& connection, const MachineProfile& machine) {
  GrblBoard board(named_port(connection));
  MachineStatus status;
  status.port = connection.port;
  status.state = board.state();
  if (status.state.empty()) throw RunError(silence_message(status.port));
  if (status.state == "Idle" || status.state == "Alarm") {
    board.clear_input();
    board.read_settings();
    const AxisRanges ranges = read_axis_ranges(board);
    status.travel = {ranges.x.span_mm, ranges.y.span_mm};
    if (ranges.has_switches) status.way_from_switches = {ranges.x.way, ranges.y.way};
  }
  status.firmware = board.firmware();
  status.limits = limits_as_keys(board);
  status.steps_per_mm = board.setting(100).value_or(0);
  status.full_output = board.setting(30).value_or(0);
  if (status.state == "Idle" && mark_on(board, gcode_of(machine)) != HomeMark::none)
    status.place = board.work_position().place;
  return status;
}

PenTiming grbl_timing(const MachineProfile& profile) {
  const GcodeMachine machine = gcode_of(profile);
  GrblTimer lift(machine, home);
  for (const GcodeLine& line : machine.pen_down) lift.run(line);
  for (const GcodeLine& line : machine.pen_up) lift.run(line);
  const auto speed = [&](double feed) { return std::min(feed, machine.top_feed) / 60; };
  // Each axis has the top speed and the acceleration, so a diagonal travel has more.
  return {speed(machine.feed),
          machine.acceleration,
          machine.junction_deviation,
          std::numbers::sqrt2 * speed(machine.travel_feed.value_or(infinity)),
          std::numbers::sqrt2 * machine.acceleration,
          lift.seconds()};
}

double grbl_seconds(const Layer& layer, const Page& page, const MachineProfile& profile,
                    const Progress& progress) {
  const GcodeMachine machine = gcode_of(profile);
  GrblTimer timer(machine, home);
  timer.dwell(layer.pen.codes.delay / 1000.0);
  std::size_t done = 0;
  for (const Polyline& stroke : layer.strokes) {
    progress.report(done++, layer.strokes.size());
    const Polyline path = on_bed(stroke, layer.pen.offset, page, profile.bed);
    timer.move_to(path.front(), machine.travel_feed);
    for (const GcodeLine& line : machine.pen_down) timer.run(line);
    each_piece(path, longest_piece_mm(stock_planner_blocks), [&](Point end) {
      timer.move_to(end, machine.feed);
      return true;
    });
    for (const GcodeLine& line : machine.pen_up) timer.run(line);
  }
  timer.move_to(home, machine.travel_feed);
  return timer.seconds();
}

}  // namespace

const Driver grbl_driver{connect_grbl, grbl_status,
                         nullptr,      grbl_timing,
                         grbl_seconds, [](const MachineProfile& /*machine*/) { return 0.0; }};

}  // namespace inkfield
