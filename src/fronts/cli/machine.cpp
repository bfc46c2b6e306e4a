#include "app/machine.h"
#include <fmt/format.h>
#include <array>
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/keyboard.h"
#include "core/error.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "report/json.h"
#include "report/machine_status.h"

namespace inkfield {
namespace {

void list_machines(const MachineCommand& command, const MachineSetup& /*setup*/) {
  const std::vector<FoundBoard> boards = find_machines();
  if (command.printing.json) {
    print_result(to_json(boards));
    return;
  }
  if (boards.empty())
    print_note(
        "no AxiDraw was found; check its USB cable. A GRBL machine is never listed: name its port "
        "with --port");
  for (const auto& [port, nickname] : boards)
    print_result(fmt::format("{}{}{}\n", port, nickname.empty() ? "" : "  ", nickname));
}

void show_status(const MachineCommand& command, const MachineSetup& setup) {
  const MachineStatus status = status_of({command.machine.port}, setup.machine);
  print_result(command.printing.json ? to_json(status) : to_table(status));
}

template <MachineAction action>
void act(const MachineCommand& command, const MachineSetup& setup) {
  catch_stop_signals();
  for (const std::string& note : carry_out(action, setup, connection_of(command.machine))) {
    if (!command.printing.quiet) print_note(note);
  }
}

struct NamedAction {
  std::string_view name;
  void (*run)(const MachineCommand&, const MachineSetup&);
};

constexpr auto machine_actions = std::to_array<NamedAction>({
    {"list", list_machines},
    {"status", show_status},
    {"up", act<MachineAction::raise_pen>},
    {"down", act<MachineAction::lower_pen>},
    {"home", act<MachineAction::go_home>},
    {"off", act<MachineAction::switch_off>},
    {"frame", act<MachineAction::trace_frame>},
});

}  // namespace

Connection connection_of(const MachineArguments& arguments) {
  Connection connection{arguments.port, is_stop_asked};
  if (!arguments.at) return connection;
  std::vector<double> axes;
  for (const std::string_view word : split(*arguments.at, ", "))
    axes.push_back(number_in<double>(word).value_or(infinity));
  if (axes.size() != 3 ||
      !std::ranges::all_of(axes, [](double mm) { return std::abs(mm) <= limits::page_mm; })) {
    throw InputError(fmt::format(
        "--at takes X,Y,Z in mm, as the stopped plot printed them, not \"{}\"", *arguments.at));
  }
  connection.position = {{axes[0], axes[1]}, axes[2]};
  return connection;
}

void run(const MachineCommand& command) {
  const auto known = names_in(machine_actions);
  const std::size_t index = index_of(lower_case(command.action), known);
  if (index == known.size()) {
    throw InputError(fmt::format("machine has no action \"{}\"; {}", command.action,
                                 suggestion(command.action, known)));
  }
  const MachineSetup setup =
      load_machine_setup(request_of(command.source), known[index] == "frame");
  print_warnings(setup.warnings);
  machine_actions.at(index).run(command, setup);
}

}  // namespace inkfield
