#include "plotter/connect.h"

#include "core/error.h"
#include "plotter/ebb/discovery.h"
#include "plotter/ebb/ebb_plotter.h"
#include "plotter/grbl/grbl_plotter.h"

namespace inkfield {
namespace {

void require_named_port(const Connection& connection) {
  if (!connection.port.empty()) return;
  throw InputError(
      "name the machine's serial port, as in --port /dev/ttyUSB0 (for the studio, --machine); a "
      "GRBL board cannot be told from other devices, and \"ls /dev/serial/by-id\" lists them all");
}

}  // namespace

std::vector<FoundBoard> find_machines() { return find_boards(); }

std::unique_ptr<Plotter> connect(const Connection& connection, const PlotterSettings& settings,
                                 LiftChoice lift) {
  if (speaks_grbl(settings.model)) {
    require_named_port(connection);
    check_lifts(gcode_machine(settings));
    return std::make_unique<GrblPlotter>(connection, settings);
  }
  if (connection.position)
    throw InputError("--at is for a GRBL machine; an AxiDraw keeps its own place");
  return std::make_unique<EbbPlotter>(choose_port(connection.port, find_boards()), settings,
                                      connection.wants_stop, lift);
}

MachineStatus status_of(const Connection& connection, Model model) {
  if (speaks_grbl(model)) {
    require_named_port(connection);
    return grbl_status(connection.port);
  }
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
  if (motors == Motors::on && status.has_motor_power) status.place = place_of(board.counters());
  return status;
}

}  // namespace inkfield
