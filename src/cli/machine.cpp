#include <fmt/core.h>

#include <array>

#include "cli/connection.h"
#include "cli/console.h"
#include "cli/keyboard.h"
#include "cli/options.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "geometry/shapes.h"
#include "plotter/carriage.h"
#include "plotter/discovery.h"
#include "recipe/import.h"
#include "recipe/load.h"
#include "views/json.h"

namespace inkfield {
namespace {

struct Studio {
  Page page;
  PlotterSettings plotter;
};

Studio studio_of(const Options& options) {
  if (extension_of(options.source) == ".svg") {
    const Imported svg = import_svg(options.source, options.assignments, no_passes);
    return {svg.drawing.page, svg.plotter};
  }
  const LoadedRecipe loaded = load_studio(options.source, options.assignments);
  print_warnings(loaded.warnings);
  return {lay_out(loaded.recipe.page), loaded.recipe.plotter};
}

void list_boards(const Options& options, const Studio& /*studio*/) {
  const std::vector<FoundBoard> boards = find_boards();
  if (options.json) {
    print_result(to_json(boards));
    return;
  }
  if (boards.empty()) print_note("no AxiDraw was found; check its USB cable");
  for (const auto& [port, nickname] : boards)
    print_result(port + (nickname.empty() ? "" : "  ") + nickname + "\n");
}

void show_status(const Options& options, const Studio& /*studio*/) {
  const std::string port = choose_port(options.port, find_boards());
  Board board(port);
  const MachineStatus status = status_of(board, port);
  print_result(options.json ? to_json(status) : to_table(status));
}

void raise_pen(const Options& options, const Studio& studio) {
  Board board = connect(options);
  Carriage(board, studio.plotter, is_stop_asked).require_power();
}

void lower_pen(const Options& options, const Studio& studio) {
  Board board = connect(options);
  Carriage carriage(board, studio.plotter, is_stop_asked);
  carriage.require_power();
  carriage.leave_pen_down();
}

void switch_off(const Options& options, const Studio& studio) {
  Board board = connect(options);
  Carriage carriage(board, studio.plotter, is_stop_asked);
  carriage.free_motors();
  carriage.release_servo();
}

void require_home(const Carriage& carriage) {
  if (carriage.place() != home)
    throw RunError("stopped away from home; \"inkfield machine home\" takes the carriage back");
}

void send_home(const Options& options, const Studio& studio) {
  Board board = connect(options);
  Carriage carriage(board, studio.plotter, is_stop_asked);
  carriage.require_power();
  if (carriage.bearings() != Bearings::known) {
    throw RunError(
        "the motors are off, so the board cannot know where the carriage is; slide it home by "
        "hand");
  }
  carriage.go_home();
  require_home(carriage);
}

Polyline outline_of(const Canvas& canvas) {
  if (canvas.round) return arc(canvas.inner_disc(), 180, 360, 0.02);
  const auto [low, high] = canvas.box;
  return {low, {high.x, low.y}, high, {low.x, high.y}, low};
}

void trace_frame(const Options& options, const Studio& studio) {
  const Polyline outline = on_bed(outline_of(studio.page.canvas), {}, studio.page, studio.plotter);
  check_reach(bounds(outline), "the canvas", studio.plotter);
  Board board = connect(options);
  Carriage carriage(board, studio.plotter, is_stop_asked);
  carriage.require_power();
  take_bearings_unasked(options, carriage);
  carriage.begin({});
  carriage.trace(outline);
  carriage.travel_to(home);
  carriage.rest();
  require_home(carriage);
}

struct Action {
  std::string_view name;
  void (*run)(const Options&, const Studio&);
};

constexpr auto actions = std::to_array<Action>({{"list", list_boards},
                                                {"status", show_status},
                                                {"up", raise_pen},
                                                {"down", lower_pen},
                                                {"home", send_home},
                                                {"off", switch_off},
                                                {"frame", trace_frame}});

}  // namespace

void run_machine(const Options& options) {
  const auto known = names_in(actions);
  const std::size_t index = index_of(lower_case(options.action), known);
  if (index == known.size()) {
    throw InputError(fmt::format("machine has no action \"{}\"; {}", options.action,
                                 suggestion(options.action, known)));
  }
  actions.at(index).run(options, studio_of(options));
}

}  // namespace inkfield
