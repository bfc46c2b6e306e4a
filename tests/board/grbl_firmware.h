// GRBL and its kin, written from their manuals and sharing no code with the driver. It moves at an
// even speed.

#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "board/grbl_mechanism.h"

namespace inkfield::virtual_grbl {

enum class Make : std::uint8_t { stock, old, fluidnc, grblhal, drawcore };

class Grbl {
 public:
  void receive(char byte);
  /// Carries out what lines it can, and then moves or dwells for this long at most.
  void advance(double most_seconds);
  /// Whether it can take no further line until it has moved on.
  [[nodiscard]] bool is_waiting_for_motion() const;
  [[nodiscard]] bool is_busy() const;

  /// As when its power returns: the present place becomes zero.
  void boot();
  /// For alarms 1 and 2, after which it hears nothing but a reset.
  void raise_alarm(int number);
  void fall_asleep();

  void say(const std::string& line) { output += line + "\r\n"; }

  Mechanism mechanism;
  Make make = Make::stock;
  std::size_t planner_moves = 15;
  Axes switches{};  // where homing leaves the mechanism
  bool homes_z = true;
  bool sticks_in_hold = false;
  bool leaves_z_offset = false;  // as it was, at a G92
  double backlash_mm = 0;        // that it adds to the Y which it reports
  std::map<int, double> settings{{1, 255},    {10, 1},     {11, 0.01}, {13, 0},    {22, 0},
                                 {32, 0},     {100, 80},   {101, 80},  {102, 80},  {110, 6000},
                                 {111, 6000}, {112, 3000}, {120, 500}, {121, 500}, {122, 500},
                                 {20, 0},     {23, 0},     {27, 1},    {30, 255},  {130, 330},
                                 {131, 230},  {132, 20}};
  Axes stored_offset{};  // G54
  std::string banner = "Grbl 1.1h ['$' for help]";
  /// Gives the error for a line, or 0.
  std::function<int(const std::string&)> garble = [](const std::string&) { return 0; };

  std::string output;
  std::string state = "Idle";  // or Hold, Home, Alarm or Sleep; it runs if it has moves
  double seconds = 0;
  std::vector<std::string> log;
  std::vector<std::string> complaints;
  std::vector<double> drawing_feeds;  // each change
  std::size_t fullest_bytes = 0;

 private:
  struct Move {
    Axes target;
    double feed = 0;
    bool is_rapid = false;
  };
  /// What a reset wipes.
  struct Modes {
    Axes offset{};  // G92
    int motion = 0;
    double feed = 0;
    double tool_length = 0;
    bool is_spindle_on = false;
    bool has_tool_length = false;
    double speed = 0;
  };
  using Words = std::multimap<char, double>;

  void say_fault(const std::string& kind, int number);
  void reset();
  void report();
  [[nodiscard]] std::string text_of(const Axes& axes) const;
  [[nodiscard]] Axes work_offset() const;
  void take_lines();
  /// The error, or 0. There is none yet for a line that has to wait.
  std::optional<int> carry_out(const std::string& line);
  std::optional<int> carry_out_system(const std::string& line);
  void print_modes();
  void print_settings();
  void print_build();
  void print_offsets();
  int print_fluidnc_setting(const std::string& name);
  std::optional<int> home();
  [[nodiscard]] bool homes_low(std::size_t axis) const;
  [[nodiscard]] bool is_beyond_limits(const Axes& target) const;
  std::optional<int> carry_out_words(const Words& words);
  void switch_spindle(const Words& words);
  void plan(const Words& words);
  void move(double most_seconds);

  std::string input_;
  std::optional<std::string> line_;  // taken from the input, and waiting
  std::deque<Move> moves_;
  Axes counted_{};
  Modes modes_;
  std::optional<double> dwell_left_;
  double braking_mm_ = 0;
  double stored_tool_length_ = 0;
  bool is_going_back_ = false;  // along Y
  bool is_homed_ = false;
  bool is_deaf_ = false;
  int reports_ = 0;
};

}  // namespace inkfield::virtual_grbl
