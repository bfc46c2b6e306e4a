#include "core/error.h"
#include "plotter/driver.h"
#include "plotter/ebb/discovery.h"
#include "plotter/ebb/ebb_plotter.h"

namespace inkfield {
namespace {

std::unique_ptr<Plotter> connect_ebb(const Connection& connection, const MachineProfile& machine,
                                     LiftChoice lift) {
  if (connection.position)
    throw InputError("an AxiDraw keeps its own place; only a GRBL machine can be told one");
  if (is_nextdraw(machine.settings.model) && machine.settings.lift != LiftKind::brushless)
    throw InputError({.key = "plotter.lift"},
                     "a NextDraw's lift is brushless, and the other would short its home switch; "
                     "remove plotter.lift");
  Connection chosen = connection;
  chosen.port = choose_port(connection.port, find_boards());
  return std::make_unique<EbbPlotter>(chosen, machine, lift);
}

MachineStatus ebb_status(const Connection& connection, const MachineProfile& machine) {
  const std::string port = choose_port(connection.port, find_boards());
  Board board(port);
  const Motors motors = board.motors();
  MachineStatus status{port,
                       to_text(board.firmware()),
                       board.supply_volts(),
                       board.has_motor_power(),
                       motors != Motors::off,
                       board.is_pen_up(),
                       {}};
  if (motors == Motors::on && status.has_motor_power)
    status.place = place_of(board.counters(), machine.settings.steps_per_mm);
  return status;
}

PenTiming ebb_timing(const MachineProfile& machine) {
  const MotionLimits drawing = drawing_limits(machine.settings);
  const MotionLimits travel = travel_limits(machine.settings);
  const Lift lift = lift_of(machine.settings);
  return {drawing.speed, drawing.acceleration, drawing.cornering,
          travel.speed,  travel.acceleration,  (lift.lower_ms + lift.raise_ms) / 1000.0};
}

double ebb_seconds(const Layer& layer, const Page& page, const MachineProfile& machine,
                   const Progress& progress) {
  const PlotterSettings& own = machine.settings;
  double seconds = layer.pen.codes.delay / 1000.0 +
                   ebb_timing(machine).lift_seconds * static_cast<double>(layer.strokes.size());
  Point pen = home;
  std::size_t done = 0;
  for (const Polyline& stroke : layer.strokes) {
    progress.report(done++, layer.strokes.size());
    Polyline path = on_bed(stroke, layer.pen.offset, page, machine.bed);
    seconds += Planner({pen, path.front()}, travel_limits(own)).seconds();
    pen = path.back();
    seconds += Planner(std::move(path), drawing_limits(own)).seconds();
  }
  return seconds + Planner({pen, home}, travel_limits(own)).seconds();
}

}  // namespace

const Driver ebb_driver{connect_ebb,
                        ebb_status,
                        [] { return find_boards(); },
                        ebb_timing,
                        ebb_seconds,
                        [](const MachineProfile& machine) {
                          return first_raises * lift_of(machine.settings).raise_ms / 1000.0;
                        }};

}  // namespace inkfield
