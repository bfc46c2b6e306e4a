#include <numbers>

#include "core/error.h"
#include "plotter/driver.h"
#include "plotter/grbl/grbl_plotter.h"

namespace inkfield {
namespace {

const std::string& named_port(const Connection& connection) {
  if (!connection.port.empty()) return connection.port;
  throw InputError(
      "a GRBL board cannot be told from other serial devices, which \"ls /dev/serial/by-id\" lists",
      Remedy::name_port);
}

std::unique_ptr<Plotter> connect_grbl(const Connection& connection, const MachineProfile& machine,
                                      LiftChoice /*lift*/) {
  (void)named_port(connection);
  check_lifts(gcode_of(machine));
  return std::make_unique<GrblPlotter>(connection, machine);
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

const Driver grbl_driver{
    connect_grbl, [](const Connection& connection) { return grbl_status(named_port(connection)); },
    nullptr,      grbl_timing,
    grbl_seconds, [](const MachineProfile& /*machine*/) { return 0.0; }};

}  // namespace inkfield
