#include "app/machine.h"

#include "core/error.h"
#include "render/views/sketch.h"

namespace inkfield {
namespace {

/// With nothing named, only the actions that try the lift out use the default one. In the middle of
/// a sheet not even they do, since the default heights might lower a pen that the plot had raised.
LiftChoice lift_for(MachineAction action, const MachineSetup& setup) {
  if (!setup.is_default) return LiftChoice::of_settings;
  const bool needs_no_heights =
      action == MachineAction::switch_off || action == MachineAction::go_home;
  return needs_no_heights ? LiftChoice::of_board : LiftChoice::of_board_in_mid_sheet;
}

void require_home(const Plotter& plotter) {
  if (plotter.place() != home) throw RunError("stopped away from home", Remedy::go_home);
}

void send_home(Plotter& plotter) {
  if (!plotter.knows_place()) {
    throw RunError("the board does not know where the carriage is. " + plotter.homing_advice(),
                   plotter.homing_remedy());
  }
  go_home(plotter);
  require_home(plotter);
}

void trace_from_home(Plotter& plotter, const Polyline& path) {
  plotter.begin({}, {});
  plotter.trace(path);
  plotter.travel_to(home);
  plotter.rest();
  require_home(plotter);
}

}  // namespace

std::string assume_home(const Plotter& plotter) {
  if (!plotter.may_assume_home()) throw RunError(plotter.homing_advice(), Remedy::confirm_home);
  return "the board does not know its place, so the carriage is taken to be at home";
}

MachineSetup load_machine_setup(const SourceRequest& request, bool needs_canvas) {
  std::vector<std::string> warnings;
  Workshop workshop = load_machines(request, warnings);
  if (needs_canvas && !names_an_svg(request)) {
    Paths files;
    workshop.page = load_recipe({.path = request.path,
                                 .text = request.text,
                                 .edits = config_edits(request, files),
                                 .needs_picture = false},
                                files)
                        .recipe.page;
  }
  return {lay_out(workshop.page), profile_of(workshop.machines.plotter),
          request.path.empty() && request.config.empty() && request.edits.empty(), warnings};
}

std::vector<std::string> carry_out(MachineAction action, const MachineSetup& setup,
                                   Connection connection) {
  const Polyline frame = on_bed(outline(setup.page.canvas), {}, setup.page, setup.machine.bed);
  if (action == MachineAction::trace_frame) check_reach(bounds(frame), "the canvas", setup.machine);

  connection.may_unlock = action != MachineAction::go_home && action != MachineAction::trace_frame;
  const auto plotter = connect(connection, setup.machine, lift_for(action, setup));
  std::vector<std::string> notes = plotter->warnings();
  if (lift_for(action, setup) == LiftChoice::of_board)
    notes.emplace_back(
        "no config was named, so the board's last settings lift the pen; if it is not up, name "
        "your config or SVG");
  if (action != MachineAction::switch_off) plotter->require_ready();
  switch (action) {
    case MachineAction::raise_pen: break;  // as connecting does
    case MachineAction::lower_pen: plotter->leave_pen_down(); break;
    case MachineAction::go_home: send_home(*plotter); break;
    case MachineAction::switch_off:
      plotter->free_motors();
      plotter->release_lift();
      break;
    case MachineAction::trace_frame:
      if (!plotter->knows_place()) notes.push_back(assume_home(*plotter));
      trace_from_home(*plotter, frame);
  }
  return notes;
}

}  // namespace inkfield
