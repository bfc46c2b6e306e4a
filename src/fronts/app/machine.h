#pragma once

#include <cstdint>
#include <string>
#include <vector>
#include "app/source.h"
#include "plotter/connect.h"
#include "plotter/journal.h"

namespace inkfield {

/// What a machine action needs of a config or an SVG.
struct MachineSetup {
  Page page;
  MachineProfile machine;
  bool is_default = false;  // no file and no edit said anything
  std::vector<std::string> warnings;
  std::optional<SheetStart> sheet{};  // if one is unfinished
};

/// The request's path may be empty, and a config needs no force. Only with `needs_canvas` is a
/// photo opened, which may turn the page.
[[nodiscard]] MachineSetup load_machine_setup(SourceRequest request, bool needs_canvas);

enum class MachineAction : std::uint8_t { raise_pen, lower_pen, go_home, switch_off, trace_frame };

struct ActionEnd {
  std::vector<std::string> notes;  // for the person at the machine
  bool is_pen_up = false;          // for certain
};

[[nodiscard]] ActionEnd carry_out(MachineAction action, const MachineSetup& setup,
                                  Connection connection);

/// For when nobody is asked to slide the carriage home first. Returns a note that says so, or
/// throws if there is a sign that the carriage is elsewhere.
[[nodiscard]] std::string assume_home(const Plotter& plotter);

}  // namespace inkfield
