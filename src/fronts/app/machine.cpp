#include "app/machine.h"

#include <algorithm>
#include "app/unfinished.h"
#include "core/error.h"
#include "recipe/own_machine.h"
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

void home_by_switches(Plotter& plotter) {
  plotter.find_home();
  if (plotter.is_stopping()) throw RunError("stopped on the way home", Remedy::go_home);
}

void send_home(Plotter& plotter) {
  if (!plotter.knows_place() && plotter.can_home()) home_by_switches(plotter);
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

MachineSetup load_machine_setup(SourceRequest request, bool needs_canvas) {
  request = as_begun(request);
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
  const MachineProfile machine = machine_in_use(workshop.machines);
  const bool names_nothing =
      request.path.empty() && request.config.empty() && request.edits.empty();
  return {lay_out(workshop.page), machine, names_nothing && !machine.is_users_own, warnings,
          sheet_start_of(request)};
}

ActionEnd carry_out(MachineAction action, const MachineSetup& setup, Connection connection) {
  const Polyline frame = on_bed(outline(setup.page.canvas), {}, setup.page, setup.machine.bed);
  if (action == MachineAction::trace_frame) check_reach(bounds(frame), "the canvas", setup.machine);

  connection.may_unlock = action != MachineAction::go_home && action != MachineAction::trace_frame;
  connection.is_in_mid_sheet = setup.sheet.has_value();
  connection.may_home = !setup.sheet || setup.sheet->is_homed;
  if (action == MachineAction::trace_frame) connection.reach = bounds(frame);
  const auto plotter = connect(connection, setup.machine, lift_for(action, setup));
  std::vector<std::string> notes;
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
      if (plotter->can_home() && !(setup.sheet && plotter->knows_place()))
        home_by_switches(*plotter);
      if (!plotter->knows_place()) notes.push_back(assume_home(*plotter));
      trace_from_home(*plotter, frame);
  }
  std::ranges::move(plotter->warnings(), std::back_inserter(notes));
  const bool is_lowering = action == MachineAction::lower_pen;
  if (!is_lowering && !plotter->has_raised_pen())
    notes.emplace_back(
        "the board will not raise the pen until it is homed, so take the pen out if it is on the "
        "paper");
  return {notes, !is_lowering && plotter->has_raised_pen()};
}

}  // namespace inkfield
