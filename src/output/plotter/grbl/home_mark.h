// Home is a G92 offset, and a tool length of its own marks it as ours. Both live in the board's
// RAM, and a reset ends the mark, so a board that has it has kept its place since an earlier run.

#pragma once

#include <cstdint>

#include "machine/gcode_machine.h"
#include "plotter/grbl/board.h"

namespace inkfield {

/// How home was found. The two ways may give different places.
enum class HomeMark : std::uint8_t { none, by_hand, by_switches };

/// As of the last `read_modes`.
[[nodiscard]] HomeMark mark_on(const GrblBoard& board, const GcodeMachine& machine);

/// Makes the present place of the machine, which is at rest, have this position.
void set_position(GrblBoard& board, MachinePosition position, HomeMark mark);

}  // namespace inkfield
