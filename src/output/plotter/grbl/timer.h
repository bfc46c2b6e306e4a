// The time that GRBL's planner takes over a list of lines.

#pragma once

#include <array>
#include <deque>
#include <optional>

#include "machine/gcode_machine.h"

namespace inkfield {

/// The moves that stock GRBL has in view. The last of them always ends at rest.
constexpr int stock_planner_blocks = 15;

/// A board says `ok` to a move long before it makes it, and goes on alone if the cable is pulled.
/// Lines of ink are cut to this length, so that all that it holds comes to well under 100 mm.
[[nodiscard]] constexpr double longest_piece_mm(int planner_blocks) {
  return 72.0 / (planner_blocks + 9);
}

/// Calls `visit` with the end of each piece of a path, until that returns false.
void each_piece(const Polyline& path, double longest_mm, const auto& visit) {
  for (std::size_t i = 1; i < path.size(); ++i) {
    const int pieces = 1 + static_cast<int>(distance(path[i - 1], path[i]) / longest_mm);
    for (int k = 1; k <= pieces; ++k) {
      if (!visit(k == pieces ? path[i] : mix(path[i - 1], path[i], 1.0 * k / pieces))) return;
    }
  }
}

/// It starts at rest, with the pen up.
class GrblTimer {
 public:
  GrblTimer(const GcodeMachine& machine, Point start);

  /// With no feed, it is a G0 move.
  void move_to(Point place, std::optional<double> feed);
  void run(const GcodeLine& line);
  void dwell(double seconds);

  /// Until the machine is at rest, if it is sent no more.
  [[nodiscard]] double seconds() const;

 private:
  using Vector = std::array<double, 3>;
  /// Speeds are in mm/s, and squared.
  struct Block {
    double mm = 0;
    double acceleration = 0;
    double top = 0;
    double most_entry = 0;
  };

  void plan(Vector target, std::optional<double> feed);
  [[nodiscard]] double corner_limit(const Vector& heading) const;
  /// Of the first `count` blocks. `speed` is that at their start, and becomes that at their end.
  [[nodiscard]] double seconds_of(std::size_t count, double& speed) const;

  Vector top_speeds_;
  Vector accelerations_;
  double junction_deviation_;
  double steps_per_mm_;
  double feed_;
  bool is_rapid_ = true;
  Vector place_{};
  Vector heading_{};
  std::deque<Block> blocks_;
  double speed_ = 0;
  double seconds_ = 0;
};

}  // namespace inkfield
