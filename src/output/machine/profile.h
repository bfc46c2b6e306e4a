#pragma once

#include <optional>
#include <string>
#include <vector>

#include "machine/gcode_machine.h"
#include "machine/settings.h"

namespace inkfield {

enum class Protocol : std::uint8_t { ebb, grbl };

struct Bed {
  std::optional<Point> travel;  // mm along its own axes; unset if nobody has said
  BedCorner origin = BedCorner::top_left;
  BedAxes axes{BedDirection::right, BedDirection::down};
  bool may_turn_page = true;
  bool is_seen_from_side = false;  // its front is the edge that these corners call the right
  bool is_checked = true;          // ink beyond the travel is refused
};

/// Where a pen's `height` can put it.
enum class HeightRange : std::uint8_t {
  none,
  lighter,  // a motor could press the pen through the paper
  any,      // the pen falls by its own weight
};

/// A machine, with all that its model implies filled in.
struct MachineProfile {
  PlotterSettings settings;
  Protocol protocol = Protocol::ebb;
  Bed bed;
  std::optional<GcodeMachine> gcode{};  // for one that takes G-code
  HeightRange heights = HeightRange::any;
  double top_pen_speed = 110;  // on the scale of a pen's `speed`
  /// Its model has them, or for GRBL may have, and the user has not turned homing off.
  bool uses_switches = false;
  bool is_users_own = false;  // the one that was set up on this computer
  bool replaces_users_own = false;
  std::string port{};  // that was saved with it
};

/// The settings of a model for which the user has said no more.
[[nodiscard]] PlotterSettings model_defaults(Model model);
[[nodiscard]] Protocol protocol_of(Model model);
[[nodiscard]] bool is_nextdraw(Model model);
/// Its name as the maker has it.
[[nodiscard]] std::string_view title_of(Model model);

/// For code that only a machine which takes G-code reaches.
[[nodiscard]] inline GcodeMachine gcode_of(const MachineProfile& machine) {
  return machine.gcode.value_or(GcodeMachine{});
}

[[nodiscard]] MachineProfile profile_of(const PlotterSettings& settings);

/// The machine that a G-code file is for. If the model takes no G-code, that is a GRBL machine as
/// large as need be.
[[nodiscard]] MachineProfile gcode_profile_of(PlotterSettings settings);

/// The machine, with the settings that a pen has of its own.
[[nodiscard]] MachineProfile with_pen(MachineProfile machine, const Pen& pen);

/// [gcode] with the model's own lifts and feed where it gives none.
[[nodiscard]] GcodeSettings with_model_lifts(const PlotterSettings& settings);

/// The names of the other models of its kind that travel so far. There are none for a bed that the
/// user has measured.
[[nodiscard]] std::vector<std::string> models_that_travel(Point reach,
                                                          const MachineProfile& machine);

/// Of settings that the machine cannot follow.
[[nodiscard]] std::vector<std::string> machine_warnings(const Drawing& drawing,
                                                        const MachineProfile& machine);

}  // namespace inkfield
