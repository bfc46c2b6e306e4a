// A `-` in place of a file is an SVG on stdin or on stdout.

#pragma once

#include <filesystem>
#include <type_traits>

#include "cli/commands.h"

namespace inkfield {

/// Stands files in for those two, for as long as it exists.
class Pipes {
 public:
  Pipes() = default;
  Pipes(const Pipes&) = delete;
  Pipes& operator=(const Pipes&) = delete;
  ~Pipes();

  void take_source(std::string& path);
  /// A plot needs a file that lasts, to resume by, and the keyboard for its prompts.
  static void take_plots_source(std::string& path);
  /// Stdout then carries nothing else.
  void take_outputs(OutputRequest& output, Printing& printing, const char* extension = ".svg");
  /// Throws if either of the two is in use.
  void refuse_to_watch() const;
  /// Sends the output on.
  void finish() const;

 private:
  static void refuse_to_replace_stdin(const OutputRequest& output);
  [[nodiscard]] std::filesystem::path file_named(const std::string& name);

  std::filesystem::path folder_;
  std::filesystem::path output_;
};

template <class Command>
void run_in_pipe(Command& command) {
  Pipes pipes;
  if constexpr (std::is_same_v<Command, PreviewCommand>) {
    pipes.take_outputs(command.preview.output, command.printing, ".png");
  } else if constexpr (requires { command.output.paths; }) {
    pipes.take_outputs(command.output, command.printing);
  }
  if constexpr (std::is_same_v<Command, PlotCommand>) {
    Pipes::take_plots_source(command.source.path);
  } else if constexpr (std::is_same_v<Command, LayoutCommand>) {
    for (std::string& source : command.sources) pipes.take_source(source);
  } else if constexpr (requires { command.source.path; } &&
                       !std::is_same_v<Command, SimulateCommand>) {
    pipes.take_source(command.source.path);
  }
  if constexpr (std::is_same_v<Command, PreviewCommand>) {
    if (command.watch) pipes.refuse_to_watch();
  }
  run(command);
  pipes.finish();
}

}  // namespace inkfield
