#include "report/machine_status.h"

#include <fmt/format.h>

#include "core/text.h"

namespace inkfield {

std::string to_table(const MachineStatus& status) {
  const std::string head =
      fmt::format("port      {}\nfirmware  {}\n", status.port, status.firmware);
  const std::string carriage =
      status.place ? fmt::format("carriage  {:.2f}, {:.2f} mm from home\n", status.place->x + 0.0,
                                 status.place->y + 0.0)
                   : "carriage  unknown; " + std::string(status.way_from_switches
                                                             ? "a plot finds home by the switches\n"
                                                             : "slide it home before a plot\n");
  if (!status.state.empty()) {
    return fmt::format(
        "{}state     {}\n{}{}", head, status.state, carriage,
        status.limits.empty() ? "" : "\n[gcode]\n" + joined(status.limits, "\n") + "\n");
  }
  return fmt::format("{}supply    {:.1f} V{}\nmotors    {}\npen       {}\n{}", head,
                     status.supply_volts, status.has_motor_power ? "" : ": no motor power",
                     status.are_motors_on ? "on" : "off", status.is_pen_up ? "up" : "down",
                     carriage);
}

}  // namespace inkfield
