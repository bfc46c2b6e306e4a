#include "formats/gcode.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "machine/bed.h"
#include "machine/gcode_machine.h"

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

/// Calls `visit` with each layer that has ink, its comment, and whether a person must come first.
void each_inked_layer(const Drawing& drawing, const auto& visit) {
  const Layer* previous = nullptr;
  for (std::size_t i = 0; i < drawing.layers.size(); ++i) {
    const Layer& layer = drawing.layers[i];
    if (layer.strokes.empty()) continue;
    visit(layer, comment("pen: " + label_of(drawing, i)),
          previous != nullptr && needs_stop_between(*previous, layer));
    previous = &layer;
  }
}

/// Whether a G1 of the lifts comes before any feed, which GRBL refuses.
bool lacks_first_feed(const GcodeSettings& settings) {
  for (const GcodeLines& lift : {settings.pen_up, settings.pen_down}) {
    for (const GcodeLine& line : parse_gcode_lines(lines_of(lift))) {
      if (line.value_of('F')) return false;
      if (line.has('G', 1)) return true;
    }
  }
  return false;
}

/// For a machine of which only the lifts and the feed are known.
std::string code_for_any_machine(const Drawing& drawing, const GcodeSettings& settings,
                                 const Progress& progress) {
  const std::string lift = joined(lines_of(settings.pen_up), "\n") + "\n";
  const std::string lower = joined(lines_of(settings.pen_down), "\n") + "\n";
  const std::string feed = fmt::format(" F{:.0f}", settings.feed);
  std::string code = "G21 G90 G17" + (lacks_first_feed(settings) ? feed : "") + "\n" + lift;
  const auto move = [&](std::string_view word, Point p, std::string_view more) {
    progress.check();
    code += fmt::format("{} X{:.3f} Y{:.3f}{}\n", word, p.x, drawing.page.size.y - p.y, more);
  };
  each_inked_layer(drawing, [&](const Layer& layer, const std::string& heading, bool stops) {
    code += heading + (stops ? "M0\n" : "");
    for (const Polyline& stroke : layer.strokes) {
      move("G0", stroke.front(), "");
      code += lower;  // which may set a feed of its own
      for (std::size_t k = 1; k < stroke.size(); ++k)
        move("G1", stroke[k], k == 1 ? std::string_view(feed) : "");
      code += lift;
    }
  });
  return code + "M2\n";
}

std::string code_of(const std::vector<GcodeLine>& lines) {
  std::string code;
  for (const GcodeLine& line : lines) code += to_text(line) + "\n";
  return code;
}

std::string code_for_model(const Drawing& drawing, const PlotterSettings& settings,
                           const Progress& progress) {
  check_plottable(drawing, settings);
  const GcodeMachine bare = gcode_machine(settings);
  const std::string lift = code_of(bare.pen_up);
  const std::string park = travel_line(bare, home) + "\n";
  std::string code = comment(fmt::format("X0 Y0 is the picture's {} corner",
                                         corner_at_home(drawing.page, settings))) +
                     modes_line(bare) + "\n" + lift;
  each_inked_layer(drawing, [&](const Layer& layer, const std::string& heading, bool stops) {
    const GcodeMachine machine = gcode_machine(settings, layer.pen);
    const std::string lower = code_of(machine.pen_down);
    code += stops ? park + heading + "M0\n" : heading;
    if (layer.pen.codes.delay > 0)
      code += "G4 P" + gcode_number(layer.pen.codes.delay / 1000.0) + "\n";
    for (const Polyline& stroke : layer.strokes) {
      progress.check();
      const Polyline path = on_bed(stroke, layer.pen.offset, drawing.page, settings);
      code.append(travel_line(machine, path.front())).append("\n").append(lower);
      for (std::size_t k = 1; k < path.size(); ++k)
        code += drawing_line(machine, path[k], k == 1) + "\n";
      code += lift;
    }
  });
  // M2 switches the spindle output off, which would drop a pen that it holds up.
  return code + park + (starts_spindle(bare.pen_up) ? "" : "M2\n");
}

}  // namespace

std::string encode_gcode(const Drawing& drawing, const FileOptions& options) {
  const PlotterSettings& settings = options.machines.plotter;
  return (options.title.empty() ? "" : comment("title: " + options.title)) +
         (speaks_grbl(settings.model)
              ? code_for_model(drawing, settings, options.progress)
              : code_for_any_machine(drawing, settings.gcode, options.progress));
}

std::vector<std::string> gcode_warnings(const Drawing& drawing, const Machines& machines) {
  if (speaks_grbl(machines.plotter.model)) return gcode_machine_warnings(drawing, machines.plotter);
  std::set<std::string> ignored;
  for (const Layer& layer : drawing.layers) {
    if (layer.strokes.empty()) continue;
    const Pen& pen = layer.pen;
    if (pen.offset != Point{}) ignored.insert("a pen's offset");
    if (pen.codes.speed) ignored.insert("a pen's speed");
    if (pen.codes.height) ignored.insert("a pen's height");
    if (pen.codes.delay > 0) ignored.insert("a pen's delay");
  }
  const GcodeSettings& given = machines.plotter.gcode;
  if (given.travel) ignored.insert("gcode.travel");
  if (given.origin) ignored.insert("gcode.origin");
  if (given.axes) ignored.insert("gcode.axes");
  if (ignored.empty()) return {};
  return {fmt::format("the G-code ignores {}, unless plotter.model is grbl, idraw-a4 or idraw-a3",
                      joined(std::vector<std::string>(ignored.begin(), ignored.end()), ", "))};
}

}  // namespace inkfield
