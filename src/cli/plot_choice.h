#pragma once

#include "cli/options.h"
#include "plotter/plot.h"
#include "render/render.h"

namespace inkfield {

/// Throws for what is wrong whatever is drawn, so that nobody waits for the simulation to hear it.
void check_plot_options(const Options& options, const Drawing& blank);

/// What `--pen`, `--from`, `--to`, `--for` and `--resume` make of a drawing and its journal.
/// The options must have passed that check.
[[nodiscard]] Plot choose_plot(const Options& options, const Rendering& rendering);

/// The command that carries on with the plot that these options began.
[[nodiscard]] std::string resume_command(const Options& options);

}  // namespace inkfield
