#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>

#include "plotter/board.h"

namespace inkfield {

/// What is certain to have been done since the pen was fitted. The board may be further on.
struct Odometer {
  double ink_mm = 0;
  double seconds = 0;
};

/// Why the place of the carriage is, or is not, known.
enum class Bearings : std::uint8_t {
  known,
  motors_off,  // so it is wherever somebody slid it
  lost,        // it was away from home when the counters stopped being true; the motors are now off
};

/// Moves the pen. However this goes out of scope, the pen is raised if there is still a port.
class Carriage {
 public:
  /// Raises the pen, lets an earlier program's moves end, and finds out where the carriage is.
  /// `wants_stop` is asked before each move.
  Carriage(Board& board, const PlotterSettings& settings, std::function<bool()> wants_stop);
  Carriage(const Carriage&) = delete;
  Carriage& operator=(const Carriage&) = delete;
  ~Carriage();

  [[nodiscard]] Bearings bearings() const { return bearings_; }
  [[nodiscard]] Point place() const { return place_of(rounder_.position()); }

  /// Throws if the motors have no power.
  void require_power();

  /// Readies the machine for a pen, and resets the odometer, which `report` is then told often.
  /// With the motors off, the carriage is taken to be at home.
  void begin(const Pen& pen, std::function<void(Odometer)> report = {});

  // These queue their moves. Once a stop is wanted or the button is pressed, they slow down, raise
  // the pen, and do no more.
  void wait(int ms);
  void travel_to(Point place);
  void draw(Polyline path);
  /// As it would be drawn, but with the pen up.
  void trace(const Polyline& path);

  [[nodiscard]] bool is_stopping() const { return is_stopping_; }
  [[nodiscard]] Odometer queued() const { return queued_; }

  /// Waits for the moves to end, and checks that they took the carriage where they should.
  void rest();

  /// Travels there and rests, if the carriage is not there yet.
  void go_home();

  /// Gives the servo its time limit back, so that it does not hum for days.
  void release_servo();

  /// They are also freed whenever the counters are in doubt, so that no later run trusts them.
  void free_motors();

  void leave_pen_down();

 private:
  void follow(Planner planner, bool is_drawing);
  void send(const Move& move, double ink_mm);
  void check_in();
  [[nodiscard]] bool must_stop();

  Board* board_;
  PlotterSettings machine_;
  PlotterSettings settings_;  // with the pen's own
  Lift lift_;
  std::function<bool()> wants_stop_;
  std::function<void(Odometer)> report_;
  MoveRounder rounder_;
  Bearings bearings_ = Bearings::motors_off;
  bool is_stopping_ = false;
  bool is_resting_ = true;

  Odometer queued_;
  Odometer checked_;  // what was queued at the last check-in
  Odometer done_;
  std::deque<Odometer> unfinished_;  // the reading after each command that may not have finished
};

}  // namespace inkfield
