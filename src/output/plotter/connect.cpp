#include "plotter/connect.h"

#include "plotter/driver.h"

namespace inkfield {

std::vector<FoundBoard> find_machines() { return ebb_driver.find(); }

bool can_be_found(const MachineProfile& machine) { return driver_of(machine).find != nullptr; }

std::unique_ptr<Plotter> connect(const Connection& connection, const MachineProfile& machine,
                                 LiftChoice lift) {
  return driver_of(machine).connect(connection, machine, lift);
}

MachineStatus status_of(const Connection& connection, const MachineProfile& machine) {
  return driver_of(machine).status(connection);
}

}  // namespace inkfield
