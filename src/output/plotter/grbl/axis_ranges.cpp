#include "plotter/grbl/axis_ranges.h"

#include <fmt/format.h>

#include <cmath>

namespace inkfield {
namespace {

bool has_bit(const GrblBoard& board, int setting, unsigned bit) {
  return ((static_cast<unsigned>(std::abs(board.setting(setting).value_or(0))) >> bit) & 1U) != 0;
}

bool is_zero_at_switches(const GrblBoard& board) {
  if (board.dialect() == GrblDialect::grblhal) return has_bit(board, 22, 3);
  const std::string options = board.message("OPT");
  return options.substr(0, options.find(',')).find('Z') != std::string::npos;
}

AxisRange read_range(GrblBoard& board, unsigned axis) {
  const double travel_mm = std::abs(board.setting(130 + static_cast<int>(axis)).value_or(0));
  AxisRange range{.way = has_bit(board, 23, axis) ? 1.0 : -1.0, .span_mm = travel_mm};
  if (board.dialect() == GrblDialect::fluidnc) {
    const auto ask = [&](const char* name) {
      return board.ask_fluidnc(fmt::format("/axes/{}/{}", std::string_view("xyz").at(axis), name))
          .value_or(0);
    };
    range.homed_at = ask("homing/mpos_mm");
    range.is_enforced = ask("soft_limits") != 0;
    range.has_switch = ask("homing/cycle") > 0;
    return range;
  }
  const double pull_off_mm = board.setting(27).value_or(0);
  if (!is_zero_at_switches(board))
    range.homed_at = range.way > 0 ? pull_off_mm - travel_mm : -pull_off_mm;
  range.span_mm -= pull_off_mm;
  range.is_enforced = has_bit(board, 20, 0);
  if (board.dialect() == GrblDialect::grblhal) {
    if (has_bit(board, 21, 0)) range.span_mm -= pull_off_mm;
    range.has_switch =
        has_bit(board, 22, 0) &&
        (has_bit(board, 44, axis) || has_bit(board, 45, axis) || has_bit(board, 46, axis));
  }
  return range;
}

}  // namespace

AxisRanges read_axis_ranges(GrblBoard& board) {
  AxisRanges ranges{read_range(board, 0), read_range(board, 1), read_range(board, 2)};
  ranges.has_switches = has_bit(board, 22, 0) && ranges.x.has_switch.value_or(true) &&
                        ranges.y.has_switch.value_or(true);
  return ranges;
}

}  // namespace inkfield
