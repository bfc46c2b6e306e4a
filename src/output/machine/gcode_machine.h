// A GRBL machine with a pen in it. G-code files, plots and plot times all follow this description.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geometry/point.h"
#include "machine/gcode_line.h"

namespace inkfield {

/// A pen's `speed` has the AxiDraw's scale on every machine. This is one step of it, in mm/min.
constexpr double feed_of_unit_speed = 220.9 * 60 / 110;

/// Feeds are in mm/min. The defaults are stock GRBL's.
struct GcodeMachine {
  std::vector<GcodeLine> pen_up;
  std::vector<GcodeLine> pen_down;
  double feed = 0;
  std::optional<double> travel_feed{};  // if unset, travels are G0 moves
  double top_feed = 500;                // of X, and of Y
  double top_z_feed = 500;
  double acceleration = 10;  // mm/s²
  double z_acceleration = 10;
  double junction_deviation = 0.01;  // mm
  double steps_per_mm = 250;
  /// Without it, the lift may be a servo that is up at any Z of 0.1 or more.
  bool is_lift_gradual = false;
  /// A spring raises the pen whenever its motor lets go, and the board does not count that.
  bool is_lift_sprung = false;
};

/// Raises `pen_down` by a share of the lift. A motor would press a pen through the paper, so no
/// share lowers it.
void lighten(GcodeMachine& machine, double share_of_lift);

/// Whether a pen's `height` can be followed: both lifts give a Z, or both an S.
[[nodiscard]] bool has_heights(const GcodeMachine& machine);
/// How far Z moves between the lifts, if both give one.
[[nodiscard]] std::optional<double> z_drop_mm(const GcodeMachine& machine);
/// The Z at which a lift ends.
[[nodiscard]] std::optional<double> z_of(const std::vector<GcodeLine>& lift);
/// Whether a lighter pen might be taken for a raised one.
[[nodiscard]] bool limits_heights(const GcodeMachine& machine);
/// An `M3 S0` counts.
[[nodiscard]] bool starts_spindle(const std::vector<GcodeLine>& lines);

/// Throws if a lift could take the carriage off its course, or change what the board has stored.
void check_lifts(const GcodeMachine& machine);

/// States every mode that the other lines rely on.
[[nodiscard]] std::string modes_line(const GcodeMachine& machine);
[[nodiscard]] std::string travel_line(const GcodeMachine& machine, Point to);
/// A lift may have set a feed of its own, so a stroke's first line gives the drawing's again.
[[nodiscard]] std::string drawing_line(const GcodeMachine& machine, Point to, bool is_first);

}  // namespace inkfield
