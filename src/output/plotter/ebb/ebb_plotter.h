#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>

#include "plotter/connect.h"
#include "plotter/ebb/board.h"

namespace inkfield {

/// An AxiDraw: it plans each path, rounds it to the board's moves, and keeps count of the ink that
/// is certainly on the paper.
class EbbPlotter final : public Plotter {
 public:
  EbbPlotter(const Connection& connection, const MachineProfile& machine, LiftChoice lift_choice);
  ~EbbPlotter() override;

  [[nodiscard]] bool knows_place() const override { return knows_place_; }
  [[nodiscard]] Point place() const override {
    return place_of(rounder_.position(), settings_.steps_per_mm);
  }
  [[nodiscard]] std::string homing_advice() const override {
    return "The motors are off: slide the carriage to the back left corner.";
  }
  [[nodiscard]] bool can_home() const override { return machine_.uses_switches; }
  void find_home() override;
  void require_ready() override;
  void begin(const Pen& pen, std::function<void(Odometer)> report) override;
  void wait(int ms) override;
  void travel_to(Point place) override;
  void draw(Polyline path) override;
  void trace(const Polyline& path) override;
  [[nodiscard]] bool is_stopping() const override { return is_stopping_; }
  [[nodiscard]] Odometer queued() const override { return queued_; }
  void rest() override;
  void release_lift() override;
  /// The motors are also freed whenever the counters are in doubt, so that no later run trusts
  /// them.
  void free_motors() override;
  void leave_pen_down() override;
  void raise_pen() override { raise_and_rest(); }

 private:
  void follow(Planner planner, bool is_drawing);
  void send(const Move& move, double ink_mm);
  void take_over_lift();
  void raise_and_rest();
  void lower_pen();
  void set_lift();
  [[nodiscard]] bool has_lost_supply();
  [[nodiscard]] bool is_on_course();
  [[noreturn]] void abandon(const char* why);
  void check_at_rest();
  void check_in();
  [[nodiscard]] bool must_stop();

  Board board_;
  MachineProfile machine_;
  PlotterSettings settings_;  // with the pen's own
  Lift lift_;
  std::function<bool()> wants_stop_;
  std::function<void(Odometer)> report_;
  MoveRounder rounder_;
  bool uses_boards_lift_ = false;
  bool knows_place_ = false;
  bool is_stranded_ = false;  // away from home, by counters that can no longer be trusted
  bool is_stopping_ = false;
  bool is_resting_ = true;

  Odometer queued_;
  Odometer checked_;  // what was queued at the last check-in
  Odometer done_;
  bool has_seen_pen_down_ = false;

  /// How things stand once a command has ended.
  struct Outcome {
    Odometer odometer;
    Steps position;
  };
  Steps done_position_;
  std::deque<Outcome> unfinished_;  // for each command that may not have finished
};

}  // namespace inkfield
