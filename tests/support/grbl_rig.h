#pragma once

#include <string>
#include <vector>

#include "board/grbl_board.h"
#include "support/rig.h"

namespace inkfield {

/// A virtual GRBL machine of a `plotter.model`, which `shop.toml` describes.
struct GrblRig : Workbench {
  explicit GrblRig(const std::string& model = "grbl");

  /// Adds to the [gcode] table of `shop.toml`.
  void describe(const std::string& lines) const;
  /// Runs `inkfield ARGUMENTS` with that config, and presses Enter at each prompt.
  [[nodiscard]] Outcome drive(const std::string& arguments);
  /// Has the board carry out a file, as a sender would.
  void send_file(const std::string& name);
  void after(double seconds, std::function<void()> event);
  /// What a person does with limp motors: the carriage goes home, and the pen to its raised height.
  void slide_home();

  [[nodiscard]] virtual_grbl::Grbl& grbl() { return board.grbl; }
  [[nodiscard]] virtual_grbl::Mechanism& mechanism() { return board.grbl.mechanism; }
  /// The ink as the person at the machine sees it: x to the right and y down, from the top left of
  /// a sheet this high.
  [[nodiscard]] std::vector<Polyline> seen(double sheet_height = 210);
  /// At home, at rest, the pen up and never pressed hard, and nothing to complain of.
  void expect_parked();

  virtual_grbl::Board board;
  bool is_idraw;

 private:
  void serve(const std::atomic<bool>& is_over) override { board.serve(is_over); }
};

/// Long lines, a spiral of short ones, and dashes, for two pens. It takes over 30 s, and this
/// returns its mm.
double write_grbl_sheet(const GrblRig& rig);

}  // namespace inkfield
