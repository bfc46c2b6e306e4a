#pragma once

#include <string>
#include <vector>

#include "plotter/connect.h"
#include "plotter/grbl/axis_ranges.h"
#include "plotter/grbl/board.h"
#include "plotter/grbl/home_mark.h"

namespace inkfield {

constexpr auto grbl_fence = "G4 P0";  // its answer comes once the machine is still

/// A reported place may be this far off, since a DrawCore adds its backlash.
constexpr double grbl_slack_mm = 0.15;

/// A GRBL machine between its moves: it finds home, raises the pen, and keeps its place through a
/// reset.
class GrblCarriage {
 public:
  /// Raises the pen, unless that would need an unlocking or spoil a place that the user may yet
  /// give.
  GrblCarriage(Connection connection, const MachineProfile& profile);

  [[nodiscard]] bool knows_place() const { return mark_ != HomeMark::none; }
  [[nodiscard]] bool is_pen_up() const { return is_pen_up_; }
  [[nodiscard]] bool can_home() const { return can_home_; }
  [[nodiscard]] bool holds_at_rest() const { return board.setting(1).value_or(255) >= 255; }

  /// Waits until the machine is still. Some boards cannot do it before they are homed.
  void raise_pen();
  void lower_pen(const std::vector<GcodeLine>& lines);
  /// False if a stop came first.
  [[nodiscard]] bool find_switches();
  /// Throws if the board has been reset. If it has no home yet, that is where it stands.
  void confirm_home();
  void forget_home();
  void free_motors();
  /// Brakes, empties the queue, and lifts the pen where it is. Returns the place.
  Point hold_and_lift();

  GrblBoard board;
  std::vector<std::string> warnings;
  std::string doubt;  // why the carriage cannot be taken to be at home

 private:
  /// Lets an earlier program's moves end, and wakes a board that takes no lines.
  void take_over();
  [[nodiscard]] bool unlock();
  void require_unlocked();
  void mark(MachinePosition position, HomeMark kind);
  /// Gives the board this offset of X and Y exactly, and Z this height.
  void mark_with_offset(Point offset, double z, HomeMark kind);
  void let_spring_lift();
  /// How far Z is beyond the raised height, and away from the paper.
  [[nodiscard]] double headroom_mm() const;
  [[nodiscard]] bool is_z_bounded() const;
  /// The nearest zero of Z to this one that keeps both lifts within its range.
  [[nodiscard]] double fitted_z_zero(double zero) const;
  void check_soft_limits();

  Connection connection_;
  Bed bed_;
  GcodeMachine machine_;
  AxisRanges ranges_;
  HomeMark mark_ = HomeMark::none;
  bool shows_mark_ = true;  // not every firmware reports its tool length
  bool can_home_ = false;
  bool is_pen_up_ = false;
};

}  // namespace inkfield
