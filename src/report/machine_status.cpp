#include "report/machine_status.h"

#include <fmt/format.h>

namespace inkfield {

std::string to_table(const MachineStatus& status) {
  return fmt::format(
      "port      {}\nfirmware  {}\nsupply    {:.1f} V{}\nmotors    {}\npen       {}\ncarriage  "
      "{}\n",
      status.port, status.firmware, status.supply_volts,
      status.has_motor_power ? "" : ": no motor power", status.are_motors_on ? "on" : "off",
      status.is_pen_up ? "up" : "down",
      status.place ? fmt::format("{:.2f}, {:.2f} mm from home", status.place->x, status.place->y)
                   : "unknown; slide it home before a plot");
}

}  // namespace inkfield
