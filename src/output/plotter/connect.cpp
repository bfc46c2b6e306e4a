#include "plotter/connect.h"

#include <algorithm>
#include <filesystem>
#include "plotter/driver.h"

namespace inkfield {

std::vector<FoundBoard> find_machines() { return ebb_driver.find(); }

std::vector<std::string> find_serial_ports() {
  std::vector<std::string> ports;
  std::error_code absent;
  // These names stay the same from one plugging in to the next.
  for (const auto& port : std::filesystem::directory_iterator("/dev/serial/by-id", absent))
    ports.push_back(port.path());
  for (const auto& port : std::filesystem::directory_iterator("/dev", absent)) {
    if (port.path().filename().string().starts_with("cu.usb")) ports.push_back(port.path());
  }
  std::ranges::sort(ports);
  return ports;
}

bool can_be_found(const MachineProfile& machine) { return driver_of(machine).find != nullptr; }

std::unique_ptr<Plotter> connect(Connection connection, const MachineProfile& machine,
                                 LiftChoice lift) {
  if (connection.port.empty()) connection.port = machine.port;
  return driver_of(machine).connect(connection, machine, lift);
}

MachineStatus status_of(Connection connection, const MachineProfile& machine) {
  if (connection.port.empty()) connection.port = machine.port;
  return driver_of(machine).status(connection, machine);
}

}  // namespace inkfield
