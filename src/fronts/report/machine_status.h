#pragma once

#include <string>
#include "plotter/connect.h"

namespace inkfield {

[[nodiscard]] std::string to_table(const MachineStatus& status);

}  // namespace inkfield
