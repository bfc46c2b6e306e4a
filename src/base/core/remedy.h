#pragma once

#include <cstdint>

namespace inkfield {

/// A way out of a failure that is a flag in a terminal and a button in the studio, so that each
/// front words it for itself. A comment says what the error's `detail` holds.
enum class Remedy : std::uint8_t {
  none,
  set_key,     // "key=value"
  change_key,  // the key
  // Files
  other_file,
  other_folder,
  other_folder_or_replace,
  replace,
  lower_dpi,  // the most that would do
  split_pens,
  smaller_grid,
  extract_config,  // the SVG's path
  expect_tokens,   // the tokens
  no_edition,
  other_server_port,
  // Plots
  name_port,
  choose_port,  // the ports
  list_ports,
  resume_or_restart,
  resume_as_begun,  // the edits that the plot began with; "?" if they are not known
  restart_midway,
  confirm_home,
  go_home,
  free_carriage,
};

}  // namespace inkfield
