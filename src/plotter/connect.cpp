#include "plotter/connect.h"

#include "plotter/ebb/discovery.h"
#include "plotter/ebb/ebb_plotter.h"

namespace inkfield {

std::vector<FoundBoard> find_machines() { return find_boards(); }

std::unique_ptr<Plotter> connect(const Connection& connection, const PlotterSettings& settings,
                                 LiftChoice lift) {
  return std::make_unique<EbbPlotter>(choose_port(connection.port, find_boards()), settings,
                                      connection.wants_stop, lift);
}

MachineStatus status_of(const Connection& connection) {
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
