#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "plotter/ebb/planner.h"
#include "plotter/ebb/steps.h"

namespace inkfield {

/// The board's two ways to move.
enum class MoveKind : std::uint8_t {
  steady,  // SM: one speed, for whole milliseconds
  ramped,  // LM: an even change of speed, for whole ticks of 40 µs
};

/// A command for the board's queue, and how long it holds the queue up.
struct Move {
  std::string command;
  double seconds = 0;
};

/// Rounds pieces to whole steps and ticks. Positions are rounded from home, so nothing drifts, and
/// the time that one move gains or loses is evened out over the next.
class MoveRounder {
 public:
  MoveRounder(MoveKind kind, Steps position) : kind_(kind), position_(position) {}

  [[nodiscard]] Steps position() const { return position_; }

  /// The move for a piece. None if the piece is less than a step; it then becomes part of the next
  /// move.
  [[nodiscard]] std::optional<Move> move_for(const Piece& piece, const MotionLimits& limits);

 private:
  MoveKind kind_;
  Steps position_;
  double unspent_seconds_ = 0;  // of pieces that made no move
  double late_seconds_ = 0;
};

}  // namespace inkfield
