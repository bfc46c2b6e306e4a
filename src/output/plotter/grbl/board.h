// Speaks GRBL's protocol: lines counted against the board's buffer, and its real-time bytes.

#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <string>

#include "core/error.h"
#include "plotter/grbl/replies.h"
#include "plotter/port.h"

namespace inkfield {

/// A line was refused or went missing. The board still knows its place, and can be held and reset.
/// After any other RunError it must be told nothing more.
struct GrblLineFault : RunError {
  using RunError::RunError;
  bool is_refusal = false;
};

enum class GrblDialect : std::uint8_t { grbl_0_9, grbl_1_1, fluidnc, grblhal };

class GrblBoard {
 public:
  /// Listens until the board has started, and asks how it is. It changes nothing.
  explicit GrblBoard(const std::string& port);

  /// Without its substate. It is empty for a board that has not answered.
  [[nodiscard]] std::string_view state() const;
  /// In mm, as last reported.
  [[nodiscard]] MachinePosition machine_position() const;
  [[nodiscard]] MachinePosition work_position() const;
  [[nodiscard]] MachinePosition work_offset() const { return in_mm(work_offset_); }

  // These know what `read_settings` and `read_modes` have found.
  [[nodiscard]] GrblDialect dialect() const;
  /// FluidNC's own settings stand in for the numbers that it lacks.
  [[nodiscard]] std::optional<double> setting(int number) const;
  [[nodiscard]] std::string message(const std::string& name) const;
  [[nodiscard]] bool has_mode(std::string_view word) const;
  [[nodiscard]] double tool_length() const;  // mm
  /// The part of the work offset that the board stores, such as G54's.
  [[nodiscard]] MachinePosition stored_offset() const { return in_mm(stored_offset_); }
  [[nodiscard]] std::string firmware() const;
  [[nodiscard]] int planner_blocks() const { return planner_blocks_; }
  /// Those, and the moves that it has already cut into steps.
  [[nodiscard]] int most_moves_held() const { return planner_blocks_ + stepper_blocks_; }

  [[nodiscard]] bool has_room_for(std::string_view line) const;
  [[nodiscard]] std::size_t unanswered() const { return unanswered_.size(); }
  /// There must be room.
  void send(const std::string& line);
  /// Takes in a reply, if one comes within a moment. It throws whatever mishap the board reports.
  void listen();
  /// Sends a line alone, and waits for its answer.
  void command(const std::string& line);
  /// The same, for a line that not every board takes.
  [[nodiscard]] bool accepts(const std::string& line);
  /// One of FluidNC's settings, such as "/planner_blocks". True counts as 1.
  [[nodiscard]] std::optional<double> ask_fluidnc(const std::string& name);
  /// Waits for a status that is newer than every reply so far.
  void refresh_status();

  /// Readies a board at rest for new lines, whatever an earlier program left half sent.
  void clear_input();
  void read_settings();
  void read_modes();
  /// Brakes along the path, and waits for the standstill. Only `reset` may follow.
  void hold();
  /// Empties the queue, and wipes the modes and G92. The board must be still, or it loses its
  /// place.
  void reset();
  /// Frees the motors, if the board can. It then takes no line until it is reset.
  [[nodiscard]] bool sleep();
  /// Runs to the switches. A stop resets the board, and gives false.
  [[nodiscard]] bool home(const std::function<bool()>& wants_stop);

 private:
  using Time = std::chrono::steady_clock::time_point;

  [[nodiscard]] MachinePosition in_mm(MachinePosition reported) const;
  void ask_status();
  /// Notes what the next reply says of the board, without judging it.
  GrblReply next_reply();
  /// False if no banner or status comes in time.
  bool await_greeting(double seconds);
  void check_pulse();
  void read_planner();

  std::string path_;
  Port port_;
  std::deque<std::string> unanswered_;
  std::string banner_;
  GrblStatus status_;
  MachinePosition work_offset_;  // in the unit of the reports, as are the next two
  MachinePosition stored_offset_;
  double tool_length_ = 0;
  std::map<int, double> settings_;
  std::map<std::string, std::string> messages_;
  int stepper_blocks_ = 0;
  int planner_blocks_ = 0;
  bool may_be_greeted_ = true;
  bool is_status_due_ = false;
  Time opened_;
  Time asked_;
  Time silent_since_;
  Time idle_since_;  // with no line answered
};

}  // namespace inkfield
