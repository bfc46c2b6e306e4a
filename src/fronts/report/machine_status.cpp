#include "report/machine_status.h"

#include <fmt/format.h>

#include "core/text.h"

namespace inkfield {

std::string to_table(const MachineStatus& status) {
  const std::string head =
      fmt::format("port      {}\nfirmware  {}\n", status.port, status.firmware);
  std::string carriage = status.way_from_switches ? "unknown; a plot finds home by the switches"
                                                  : "unknown; slide it home before a plot";
  if (status.state == "Run" || status.state == "Hold")
    carriage = "not at rest yet; leave it be, and ask again";
  if (status.place)
    carriage =
        fmt::format("{:.2f}, {:.2f} mm from home", status.place->x + 0.0, status.place->y + 0.0);
  carriage = "carriage  " + carriage + "\n";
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
