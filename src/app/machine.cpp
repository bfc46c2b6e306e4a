#include "app/machine.h"

#include "core/error.h"
#include "render/views/sketch.h"

namespace inkfield {
namespace {

void require_home(const Plotter& plotter) {
  if (plotter.place() != home)
    throw RunError("stopped away from home; \"inkfield machine home\" takes the carriage back");
}

void send_home(Plotter& plotter) {
  if (!plotter.knows_place()) {
    throw RunError(
        "the motors are off, so the board cannot know where the carriage is; slide it home by "
        "hand");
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

MachineSetup load_machine_setup(const SourceRequest& request) {
  if (names_an_svg(request)) {
    const SvgSource svg = load_svg(request.path, request.edits, no_passes);
    return {svg.drawing.page, svg.plotter, false, {}};
  }
  const LoadedRecipe loaded = load_as_given(request.path, request.edits);
  return {lay_out(loaded.recipe.page), loaded.recipe.plotter,
          request.path.empty() && request.edits.empty(), loaded.warnings};
}

std::vector<std::string> carry_out(MachineAction action, const MachineSetup& setup,
                                   const Connection& connection) {
  const Polyline frame = on_bed(outline(setup.page.canvas), {}, setup.page, setup.plotter);
  if (action == MachineAction::trace_frame) check_reach(bounds(frame), "the canvas", setup.plotter);

  // In the middle of a sheet, the default heights might lower a pen that the plot had raised.
  const auto plotter =
      connect(connection, setup.plotter,
              setup.is_default ? Heights::kept_in_mid_sheet : Heights::of_settings);
  std::vector<std::string> notes;
  if (setup.is_default && plotter->place() != home)
    notes.emplace_back(
        "a brushless lift rises only if you name the config or SVG that says it is one");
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
      if (!plotter->knows_place()) notes.emplace_back(assumed_home_note);
      trace_from_home(*plotter, frame);
  }
  return notes;
}

}  // namespace inkfield
