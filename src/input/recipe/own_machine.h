// The machine that the user has set up on this computer. It never goes into a recipe.

#pragma once

#include <filesystem>
#include <string>

#include "document/edit.h"
#include "formats/machines.h"
#include "machine/profile.h"

namespace inkfield {

/// Gives the keys that nobody has set the values that the model implies.
void fill_model_defaults(Machines& machines);

/// The defaults, with these keys set.
[[nodiscard]] Machines machines_with(const Edits& edits);

/// It is empty if the user has no home folder.
[[nodiscard]] std::filesystem::path own_machine_path();

/// It changes whenever that file does, and is empty if there is none.
[[nodiscard]] std::string own_machine_stamp();

/// The user's own machine with a source's keys laid over it, unless the source names another model.
[[nodiscard]] MachineProfile machine_in_use(const Machines& given);
[[nodiscard]] PlotterSettings plotter_in_use(const Machines& given);

/// It is empty if none was saved, or the file cannot be read.
[[nodiscard]] std::string saved_machine_port();

/// The port may be empty. An earlier file of other content is kept, as `machine.toml.old`.
void save_own_machine(const Edits& keys, const std::string& port);

}  // namespace inkfield
