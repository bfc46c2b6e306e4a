#pragma once

#include <memory>

#include "paths/pen_timing.h"
#include "plotter/connect.h"

namespace inkfield {

/// All that differs between the protocols.
struct Driver {
  std::unique_ptr<Plotter> (*connect)(const Connection&, const MachineProfile&, LiftChoice);
  MachineStatus (*status)(const Connection&, const MachineProfile&);
  /// The boards that are plugged in. It is null if they look like any other serial device.
  std::vector<FoundBoard> (*find)();
  /// These take the machine with its pen's own settings.
  PenTiming (*timing)(const MachineProfile&);
  double (*layer_seconds)(const Layer&, const Page&, const MachineProfile&, const Progress&);
  /// Before the first pen moves.
  double (*start_seconds)(const MachineProfile&);
};

extern const Driver ebb_driver;
extern const Driver grbl_driver;

[[nodiscard]] inline const Driver& driver_of(const MachineProfile& machine) {
  return machine.protocol == Protocol::ebb ? ebb_driver : grbl_driver;
}

}  // namespace inkfield
