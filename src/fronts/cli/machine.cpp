#include "app/machine.h"
#include <fmt/format.h>
#include <array>
#include "app/machine_setup.h"
#include "app/unfinished.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/keyboard.h"
#include "core/error.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "core/units.h"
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
        "no AxiDraw was found; check its USB cable. A GRBL machine is never listed, but \"inkfield "
        "machine setup\" finds it");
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
  for (const std::string& note : carry_out(action, setup, connection_of(command.machine)).notes) {
    if (!command.printing.quiet) print_note(note);
  }
}

/// A choice is given by its number, or by words that only it has.
std::optional<double> answer_in(const std::string& line, const Question& question) {
  const std::vector<std::string>& choices = question.choices;
  const std::string typed = lower_case(trimmed(line));
  if (choices.empty())
    return typed.empty() ? question.usual_mm
                         : parse_length(typed).value_or(number_in<double>(typed).value_or(0));
  if (choices.size() == 1) return 0;
  const auto number = number_in<std::size_t>(typed).value_or(0);
  if (number >= 1 && number <= choices.size()) return number - 1;
  const auto has_words = [&](const std::string& choice) {
    return lower_case(choice).find(typed) != std::string::npos;
  };
  if (std::ranges::count_if(choices, has_words) != 1) return std::nullopt;
  return std::ranges::find_if(choices, has_words) - choices.begin();
}

double ask_at_keyboard(const Question& question) {
  std::string text = "\n" + question.text;
  if (question.choices.empty()) text += fmt::format(" Enter alone means {:g}.", question.usual_mm);
  if (question.choices.size() == 1)
    text += (question.text.ends_with('?') ? "\n  " + question.choices[0] + "\n" : " ") +
            "Press Enter to go on, or Ctrl-C to stop.";
  for (std::size_t i = 0; question.choices.size() > 1 && i < question.choices.size(); ++i)
    text += fmt::format("\n{:>4}  {}", i + 1, question.choices[i]);
  print_note(text);
  for (std::string line; await_enter(line) == Answer::enter; line.clear()) {
    if (const auto answer = answer_in(line, question)) return *answer;
    print_note(fmt::format("Type a number from 1 to {}.", question.choices.size()));
  }
  throw Cancelled();
}

void set_up(const MachineCommand& command) {
  const SourceArguments& source = command.source;
  if (!source.path.empty() || !source.config.empty() || !source.sets.empty())
    throw InputError("machine setup asks for all that it needs, and takes no file and no --set");
  catch_stop_signals();
  try {
    print_result(joined(set_up_machine(connection_of(command.machine), ask_at_keyboard), "\n") +
                 "\n");
  } catch (const Cancelled&) {
    throw RunError("the setup was stopped, and nothing was saved");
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
  if (lower_case(command.action) == "setup") return set_up(command);
  auto known = names_in(machine_actions);
  const std::size_t index = index_of(lower_case(command.action), known);
  if (index == known.size()) {
    known.emplace_back("setup");
    throw InputError(fmt::format("machine has no action \"{}\"; {}", command.action,
                                 suggestion(command.action, known)));
  }
  const MachineSetup setup =
      load_machine_setup(with_its_svg(request_of(command.source)), known[index] == "frame");
  print_warnings(setup.warnings);
  machine_actions.at(index).run(command, setup);
}

}  // namespace inkfield
