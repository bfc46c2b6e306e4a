#include "report/machine_status.h"

#include <fmt/format.h>

namespace inkfield {

MachineStatus status_of(Board& board, const std::string& port) {
  MachineStatus status{port,
                       board.firmware(),
                       board.supply_volts(),
                       board.has_motor_power(),
                       board.motors(),
                       board.is_pen_up(),
                       {}};
  if (status.motors == Motors::on && status.has_motor_power)
    status.place = place_of(board.counters());
  return status;
}

std::string to_table(const MachineStatus& status) {
  return fmt::format(
      "port      {}\nfirmware  {}\nsupply    {:.1f} V{}\nmotors    {}\npen       {}\ncarriage  "
      "{}\n",
      status.port, to_text(status.firmware), status.supply_volts,
      status.has_motor_power ? "" : ": no motor power", status.motors == Motors::off ? "off" : "on",
      status.is_pen_up ? "up" : "down",
      status.place ? fmt::format("{:.2f}, {:.2f} mm from home", status.place->x, status.place->y)
                   : "unknown; slide it home before a plot");
}

}  // namespace inkfield
