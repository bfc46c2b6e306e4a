#pragma once

#include <optional>
#include <vector>

#include "machine/settings.h"
#include "plotter/ebb/steps.h"

namespace inkfield {

/// The oldest boards stutter on moves under 7 ms. Every board gets this limit, so that a plot takes
/// the same time on all of them.
constexpr double shortest_move_seconds = 0.007;

struct MotionLimits {
  double speed = 0;         // mm/s
  double acceleration = 0;  // mm/s²
  double cornering = 0;     // mm
  double steps_per_mm = axidraw_steps_per_mm;
};

[[nodiscard]] MotionLimits drawing_limits(const PlotterSettings& settings);
[[nodiscard]] MotionLimits travel_limits(const PlotterSettings& settings);

/// A straight stretch of a plan, over which the speed changes evenly.
struct Piece {
  Point to;
  double seconds = 0;
  double entry_speed = 0;  // mm/s
  double exit_speed = 0;
  double along_mm = 0;  // the length of path covered by the end of this piece
};

/// The longest that a piece may last, in seconds, at steady speed and on a ramp. Each must be at
/// least twice the shortest move.
struct PieceDurations {
  double steady = 0;
  double ramp = 0;
};

/// The quickest way along a path on the bed, from rest to rest, handed out piece by piece.
/// It keeps within 0.03 mm of the path, and turns only on whole motor steps.
class Planner {
 public:
  Planner(Polyline path, MotionLimits limits);

  [[nodiscard]] double seconds() const;
  [[nodiscard]] const MotionLimits& limits() const { return limits_; }

  [[nodiscard]] std::optional<Piece> next(PieceDurations longest);

  /// Makes the pieces still to come stop as soon as the limits allow, without leaving the path.
  void brake();

 private:
  struct Corner {
    Point place;
    std::size_t vertex = 0;  // of the path
    double speed = 0;
    bool is_short_of_vertex = false;  // where braking ends
  };
  struct Trapezoid;

  void find_corners();
  [[nodiscard]] bool may_cut_last_corner(const Corner& next) const;
  void look_ahead();
  [[nodiscard]] double top_speed(std::size_t leg) const;
  [[nodiscard]] Trapezoid trapezoid(std::size_t leg) const;
  void follow_path_to(Point p, bool is_corner);

  Polyline path_;
  MotionLimits limits_;
  std::vector<Corner> corners_;

  // How far the pieces have come: along a leg between two corners, and along the path itself.
  std::size_t leg_ = 0;
  double leg_seconds_ = 0;
  std::size_t vertex_ = 0;
  double vertex_mm_ = 0;
  double along_mm_ = 0;
};

}  // namespace inkfield
