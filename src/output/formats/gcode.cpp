#include "formats/gcode.h"

#include <fmt/format.h>

#include <algorithm>

#include <utility>
#include "core/text.h"
#include "machine/bed.h"
#include "machine/gcode_machine.h"
#include "machine/refills.h"

namespace inkfield {
namespace {

/// GRBL acts on !, ? and ~ and on bytes beyond ASCII at once, even within a comment.
std::string comment(std::string text) {
  std::ranges::replace_if(
      text,
      [](char c) {
        return c < ' ' || c > '}' || std::string_view("()!?%;").find(c) != std::string_view::npos;
      },
      '_');
  return "(" + text.substr(0, longest_gcode_line - 2) + ")\n";
}

std::string code_of(const std::vector<GcodeLine>& lines) {
  std::string code;
  for (const GcodeLine& line : lines) code += to_text(line) + "\n";
  return code;
}

std::string stroke_code(const Polyline& path, const GcodeMachine& machine,
                        const std::string& lower) {
  std::string code = travel_line(machine, path.front()) + "\n" + lower;
  for (std::size_t k = 1; k < path.size(); ++k)
    code += drawing_line(machine, path[k], k == 1) + "\n";
  return code;
}

MachineProfile machine_for(const FileOptions& options) {
  return gcode_profile_of(options.plotter_in_use(options.machines));
}

}  // namespace

std::string encode_gcode(const Drawing& drawing, const FileOptions& options) {
  const MachineProfile machine = machine_for(options);
  check_plottable(drawing, machine);
  const GcodeMachine bare = gcode_of(machine);
  const std::string lift = code_of(bare.pen_up);
  const std::string park = travel_line(bare, home) + "\n";
  std::string code = (options.title.empty() ? "" : comment("title: " + options.title)) +
                     comment(fmt::format("X0 Y0 is the picture's {} corner",
                                         corner_at_home(drawing.page, machine.bed))) +
                     modes_line(bare) + "\n" + lift;
  const Layer* previous = nullptr;
  double used_mm = 0;
  for (std::size_t i = 0; i < drawing.layers.size(); ++i) {
    const Layer& layer = drawing.layers[i];
    if (layer.strokes.empty()) continue;
    const GcodeMachine own = gcode_of(with_pen(machine, layer.pen));
    const std::string lower = code_of(own.pen_down);
    const bool stops = previous != nullptr && needs_stop_between(*previous, layer);
    code.append(stops ? park : "")
        .append(comment("pen: " + label_of(drawing, i)))
        .append(stops ? "M0\n" : "");
    if (layer.pen.codes.delay > 0)
      code += "G4 P" + gcode_number(layer.pen.codes.delay / 1000.0) + "\n";
    if (stops) used_mm = 0;
    bool is_filled = true;
    for (const auto& strokes : split_at_refills(layer, drawing.page, used_mm)) {
      if (!std::exchange(is_filled, false)) code += park + comment("refill the pen") + "M0\n";
      for (const Polyline& stroke : strokes) {
        options.progress.check();
        code +=
            stroke_code(on_bed(stroke, layer.pen.offset, drawing.page, machine.bed), own, lower) +
            lift;
      }
    }
    previous = &layer;
  }
  // M2 switches the spindle output off, which would drop a pen that it holds up.
  return code + park + (starts_spindle(bare.pen_up) ? "" : "M2\n");
}

std::vector<std::string> gcode_warnings(const Drawing& drawing, const FileOptions& options) {
  return machine_warnings(drawing, machine_for(options));
}

}  // namespace inkfield
