#include "plotter/grbl/home_mark.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace inkfield {
namespace {

/// Tool lengths that survive a report in inches, in the order of HomeMark.
constexpr std::array marks_mm{0.0, 0.033, 0.015};

/// A DrawCore's G92 is said to leave Z alone. The tool length then carries Z's offset too, in these
/// units.
constexpr double z_unit_mm = 0.1;

double length_of(HomeMark mark) { return marks_mm.at(static_cast<std::size_t>(mark)); }

}  // namespace

HomeMark mark_on(const GrblBoard& board, const GcodeMachine& machine) {
  // grblHAL keeps its offsets through a reset, and only its mode tells of one.
  if (board.dialect() == GrblDialect::grblhal && board.has_mode("G49")) return HomeMark::none;
  const double mm =
      machine.is_lift_sprung ? std::remainder(board.tool_length(), z_unit_mm) : board.tool_length();
  for (const HomeMark mark : {HomeMark::by_hand, HomeMark::by_switches}) {
    if (std::abs(mm - length_of(mark)) < 0.0015) return mark;
  }
  return HomeMark::none;
}

/// The mark comes last, so that no interruption leaves it on a wrong home.
void set_position(GrblBoard& board, MachinePosition position, HomeMark mark) {
  const double z = position.z + length_of(mark);
  board.command("G49");
  board.command(fmt::format("G92 X{:.4f} Y{:.4f} Z{:.4f}", position.place.x, position.place.y, z));
  board.read_modes();
  const double tool_mm =
      std::round((board.work_position().z - z) / z_unit_mm) * z_unit_mm + length_of(mark);
  if (tool_mm == 0) return;
  board.command("G43.1 Z" + gcode_number(tool_mm));
  board.read_modes();
}

}  // namespace inkfield
