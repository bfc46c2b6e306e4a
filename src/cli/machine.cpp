#include <fmt/format.h>

#include <array>

#include "cli/connection.h"
#include "cli/console.h"
#include "cli/keyboard.h"
#include "cli/options.h"
#include "core/error.h"
#include "core/files.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "plotter/ebb/carriage.h"
#include "plotter/ebb/discovery.h"
#include "recipe/load.h"
#include "render/svg_source.h"
#include "render/views/sketch.h"
#include "report/json.h"

namespace inkfield {
namespace {

struct Studio {
  Page page;
  PlotterSettings plotter;
};

Studio studio_of(const Options& options) {
  if (extension_of(options.source) == ".svg") {
    const SvgSource svg = load_svg(options.source, options.assignments, no_passes);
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
    print_result(fmt::format("{}{}{}\n", port, nickname.empty() ? "" : "  ", nickname));
}

void show_status(const Options& options, const Studio& /*studio*/) {
  const std::string port = choose_port(options.port, find_boards());
  Board board(port);
  const MachineStatus status = status_of(board, port);
  print_result(options.json ? to_json(status) : to_table(status));
}

/// In the middle of a sheet, the default heights might lower a pen that the plot had raised.
Carriage carriage_of(Board& board, const Options& options, const Studio& studio) {
  const bool has_no_settings = options.source.empty() && options.assignments.empty();
  if (!has_no_settings || board.motors() == Motors::off || board.counters() == Steps{})
    return {board, studio.plotter, is_stop_asked};
  if (!board.is_pen_up() && !options.quiet)
    print_note("a brushless lift rises only if you name the config or SVG that says it is one");
  return {board, studio.plotter, is_stop_asked, Heights::as_on_the_board};
}

void raise_pen(const Options& options, const Studio& studio) {
  Board board = connect(options);
  carriage_of(board, options, studio).require_ready();
}

void lower_pen(const Options& options, const Studio& studio) {
  Board board = connect(options);
  Carriage carriage = carriage_of(board, options, studio);
  carriage.require_ready();
  carriage.leave_pen_down();
}

void switch_off(const Options& options, const Studio& studio) {
  Board board = connect(options);
  Carriage carriage = carriage_of(board, options, studio);
  carriage.free_motors();
  carriage.release_servo();
}

void require_home(const Carriage& carriage) {
  if (carriage.place() != home)
    throw RunError("stopped away from home; \"inkfield machine home\" takes the carriage back");
}

void send_home(const Options& options, const Studio& studio) {
  Board board = connect(options);
  Carriage carriage = carriage_of(board, options, studio);
  carriage.require_ready();
  if (!carriage.knows_place()) {
    throw RunError(
        "the motors are off, so the board cannot know where the carriage is; slide it home by "
        "hand");
  }
  carriage.go_home();
  require_home(carriage);
}

void trace_frame(const Options& options, const Studio& studio) {
  const Polyline frame = on_bed(outline(studio.page.canvas), {}, studio.page, studio.plotter);
  check_reach(bounds(frame), "the canvas", studio.plotter);
  Board board = connect(options);
  Carriage carriage = carriage_of(board, options, studio);
  carriage.require_ready();
  note_assumed_home(options, carriage);
  carriage.begin({});
  carriage.trace(frame);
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
