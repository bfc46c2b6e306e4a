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

  void set_lift(const Lift& lift, bool external_pause);
  /// A servo without power lets the pen sink. This takes effect with the next raise or lowering.
  void keep_servo_powered(bool always);
  [[nodiscard]] static Move raising(const Lift& lift);
  [[nodiscard]] static Move lowering(const Lift& lift);
  /// Tries to raise the pen on a board that may not listen, answer or be there.
  void try_to_raise(const Lift& lift) noexcept;
  [[nodiscard]] bool is_pen_up();

  // The motors. Switching them zeroes the counters, and needs the board at rest.

  [[nodiscard]] Motors motors();
  void switch_motors(bool on);
  [[nodiscard]] Steps counters();
  [[nodiscard]] double supply_volts();
  [[nodiscard]] bool has_motor_power();
  /// Has the board note any dip of the supply from now on, if it can.
  void watch_supply();

  // What has happened since it was last taken. The board is heard by `listen` and `await_rest`.

  void listen();
  [[nodiscard]] bool take_button_press();
  [[nodiscard]] bool take_supply_dip();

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
};

}  // namespace inkfield
