#pragma once

#include <deque>
#include <functional>

#include "plotter/connect.h"
#include "plotter/grbl/carriage.h"
#include "plotter/grbl/timer.h"

namespace inkfield {

/// A GRBL machine: it streams each path, and keeps count of the ink that is certainly on the paper.
class GrblPlotter final : public Plotter {
 public:
  GrblPlotter(const Connection& connection, const MachineProfile& machine);
  ~GrblPlotter() override;

  [[nodiscard]] bool knows_place() const override { return carriage_.knows_place(); }
  [[nodiscard]] Point place() const override { return place_; }
  [[nodiscard]] std::string homing_advice() const override;
  [[nodiscard]] Remedy homing_remedy() const override { return Remedy::free_carriage; }
  [[nodiscard]] std::string fitting_advice() const override;
  [[nodiscard]] bool may_assume_home() const override { return carriage_.doubt.empty(); }
  [[nodiscard]] std::optional<MachinePosition> fragile_position() const override;
  [[nodiscard]] std::vector<std::string> warnings() const override { return carriage_.warnings; }
  [[nodiscard]] bool has_raised_pen() const override { return carriage_.is_pen_up(); }
  [[nodiscard]] bool can_home() const override { return carriage_.can_home(); }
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
  void free_motors() override;
  void leave_pen_down() override { carriage_.lower_pen(machine_.pen_down); }
  void raise_pen() override { carriage_.raise_pen(); }

 private:
  /// A line that the board may not have carried out yet.
  struct Sent {
    Segment move;  // of no length, for a lift or a dwell
    Odometer after;
    bool waits_for_rest = false;
  };

  [[nodiscard]] GrblBoard& board() { return carriage_.board; }
  [[nodiscard]] const GrblBoard& board() const { return carriage_.board; }
  [[nodiscard]] Point on_steps(Point place) const;

  void follow(const Polyline& path, bool is_drawing);
  void lift(const std::vector<GcodeLine>& lines);
  void send(const std::string& line, Point to, double ink_mm, bool waits_for_rest = false);
  /// Listens to the board until `is_ready`. False if a stop came first.
  bool await(const std::function<bool()>& is_ready);
  bool await_answers();
  [[nodiscard]] double unanswered_ink_mm() const;
  void count_finished();
  /// Lets the moves that were sent end, and then lifts. False if a hold came first.
  bool finish_and_lift();
  void hold_and_lift();
  void stop();

  GrblCarriage carriage_;
  MachineProfile profile_;
  GcodeMachine machine_;  // with the pen's own settings
  GrblTimer timer_;
  std::function<bool()> wants_stop_;
  std::function<void(Odometer)> report_;
  Point place_;  // once all that was sent is done
  bool is_stopping_ = false;
  bool is_moving_ = false;  // and can still be held

  Odometer queued_;
  Odometer done_;
  std::deque<Sent> unfinished_;  // the last of them are the board's unanswered lines
};

}  // namespace inkfield
