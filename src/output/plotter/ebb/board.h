#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "plotter/ebb/lift.h"
#include "plotter/ebb/moves.h"
#include "plotter/ebb/replies.h"
#include "plotter/port.h"

namespace inkfield {

enum class Motors : std::uint8_t { off, on, in_another_mode };

/// An EiBotBoard. It is sent nothing that is newer than its firmware. Silence, a refusal and a
/// reply that makes no sense are RunErrors.
class Board {
 public:
  explicit Board(const std::string& port);

  [[nodiscard]] Firmware firmware() const { return firmware_; }
  [[nodiscard]] MoveKind move_kind() const;
  [[nodiscard]] bool has_deep_queue() const;

  /// Undoes what would make the board drop moves, and answer OK.
  void disarm_limit_switch();
  /// Wipes what the makers' drivers noted on the board about pen heights and homing, once it is
  /// untrue.
  void clear_drivers_notes();

  // A NextDraw's homing, from firmware 3.0. Its switch reads as pressed if there is none.

  /// The switch then ends a move, and drops all that follow.
  void arm_limit_switch();
  [[nodiscard]] bool is_switch_pressed();
  /// Switches the first motor on, and perhaps the second, in a mode that no plot uses. So no later
  /// run trusts the counters.
  void hold_at_eighth_step(bool is_second_held);

  // The queue. One command runs while `depth` more wait.

  /// Returns once the board has room for it, which may be long before it runs.
  void queue(const Move& move);
  /// How many of the last commands queued may not have finished.
  [[nodiscard]] std::size_t unfinished() const { return unfinished_seconds_.size(); }
  void await_rest();
  /// Sets the depth as near to `depth` as the board allows. The board must be at rest.
  void set_queue_depth(int depth);
  /// Stops dead, and drops the moves that wait.
  void halt();

  // The pen.

  /// Frees the servo slots that another driver may have taken. That cuts the servo's signal, so
  /// raise the pen next.
  void free_servo_slots();
  void set_lift(const Lift& lift, bool external_pause);
  /// A servo without power lets the pen sink. This takes effect with the next raise or lowering.
  void keep_servo_powered(bool always);
  [[nodiscard]] static Move raising(const Lift& lift);
  [[nodiscard]] static Move lowering(const Lift& lift);
  /// Tries to raise the pen on a board that may not listen, answer or be there.
  void try_to_raise(const Lift& lift) noexcept;
  [[nodiscard]] bool is_pen_up();
  /// Moves the pen by whichever servo and heights the board used last. It must be at rest.
  void toggle_pen();
  /// Powers the servo now, and for good.
  void power_servo();

  // The motors. Switching them zeroes the counters, and needs the board at rest.

  [[nodiscard]] Motors motors();
  void switch_motors(bool on);
  [[nodiscard]] Steps counters();
  [[nodiscard]] double supply_volts();
  /// Whether the supply is sound enough to start on, and whether it is there at all.
  [[nodiscard]] bool has_motor_power();
  [[nodiscard]] bool has_lost_power();
  /// Has the board note, or no longer note, any loss of the supply, if it can.
  void watch_supply(bool is_watched);

  // What has happened since it was last taken. The board is heard by `listen` and `await_rest`.

  void listen();
  [[nodiscard]] bool take_button_press();
  [[nodiscard]] bool take_supply_dip();
  [[nodiscard]] bool is_at_limit_switch() const { return is_at_limit_switch_; }

 private:
  enum class Ending : std::uint8_t { ok, bare };

  void greet(const std::string& port);
  [[nodiscard]] double patience_seconds() const;
  [[nodiscard]] std::string next_reply();
  void order(std::string_view command);
  void expect_ok(std::string_view command);
  /// Returns the reply's numbers, of which there must be at least `count`.
  std::vector<std::int32_t> ask(std::string_view query, std::size_t count, Ending ending);
  [[nodiscard]] bool is_busy();

  Port port_;
  Firmware firmware_;
  std::size_t depth_ = 1;
  std::deque<double> unfinished_seconds_;
  bool is_queue_known_ = false;  // an earlier program may have left moves in it
  bool button_pressed_ = false;
  bool supply_dipped_ = false;
  bool is_at_limit_switch_ = false;
};

}  // namespace inkfield
