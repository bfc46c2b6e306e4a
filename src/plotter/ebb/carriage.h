#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>

#include "plotter/ebb/board.h"

namespace inkfield {

/// What is certain to have been done since the pen was fitted. The board may be further on.
struct Odometer {
  double ink_mm = 0;
  double seconds = 0;
};

/// Whose heights the pen is raised and lowered to.
enum class Heights : std::uint8_t { of_settings, as_on_the_board };

/// Moves the pen. However this goes out of scope, the pen is raised if there is still a port.
class Carriage {
 public:
  /// Raises the pen, lets an earlier program's moves end, and finds out where the carriage is.
  /// `wants_stop` is asked before each move.
  Carriage(Board& board, const PlotterSettings& settings, std::function<bool()> wants_stop,
           Heights heights = Heights::of_settings);
  Carriage(const Carriage&) = delete;
  Carriage& operator=(const Carriage&) = delete;
  ~Carriage();

  /// If not, the motors are off, and it is wherever somebody slid it.
  [[nodiscard]] bool knows_place() const { return knows_place_; }
  [[nodiscard]] Point place() const { return place_of(rounder_.position()); }

  /// Throws if the motors have no power, or if the carriage was found stranded.
  void require_ready();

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
  void set_lift();
  void check_in();
  [[nodiscard]] bool must_stop();

  Board* board_;
  PlotterSettings machine_;
  PlotterSettings settings_;  // with the pen's own
  Lift lift_;
  std::function<bool()> wants_stop_;
  std::function<void(Odometer)> report_;
  MoveRounder rounder_;
  Heights heights_;
  bool knows_place_ = false;
  bool is_stranded_ = false;  // away from home, by counters that can no longer be trusted
  bool is_stopping_ = false;
  bool is_resting_ = true;

  Odometer queued_;
  Odometer checked_;  // what was queued at the last check-in
  Odometer done_;
  std::deque<Odometer> unfinished_;  // the reading after each command that may not have finished
};

}  // namespace inkfield
