#include "app/fonts.h"

#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/console.h"

namespace inkfield {

void run(const FontsCommand& command) {
  if (!command.output.paths.empty())
    return print_outcome(command.printing, write_font_samples(command.output).paths, {});
  for (const auto& [name, about] : font_list())
    print_result(fmt::format("{:<22}{}\n", name, about));
}

}  // namespace inkfield
