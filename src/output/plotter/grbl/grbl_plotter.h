#pragma once

#include <deque>
#include <functional>

#include "plotter/connect.h"
#include "plotter/grbl/board.h"
#include "plotter/grbl/timer.h"

namespace inkfield {

/// Changes nothing on the board.
[[nodiscard]] MachineStatus grbl_status(const std::string& port);

/// A GRBL machine: it streams each path, and keeps count of the ink that is certainly on the paper.
///
/// Home is a G92 offset, and a tool length of its own marks it as ours. Both live in the board's
/// RAM, and any reset wipes both, so a board with the mark has kept its place since an earlier run.
class GrblPlotter final : public Plotter {
 public:
  GrblPlotter(const Connection& connection, const MachineProfile& machine);
  ~GrblPlotter() override;

  [[nodiscard]] bool knows_place() const override { return knows_place_; }
  [[nodiscard]] Point place() const override { return place_; }
  [[nodiscard]] std::string homing_advice() const override;
  [[nodiscard]] Remedy homing_remedy() const override { return Remedy::free_carriage; }
  [[nodiscard]] std::string fitting_advice() const override;
  [[nodiscard]] bool may_assume_home() const override { return doubt_.empty(); }
  [[nodiscard]] std::optional<MachinePosition> fragile_position() const override;
  [[nodiscard]] std::vector<std::string> warnings() const override { return warnings_; }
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
  void leave_pen_down() override;

 private:
  /// A line that the board may not have carried out yet.
  struct Sent {
    Segment move;  // of no length, for a lift or a dwell
    Odometer after;
    bool waits_for_rest = false;
  };

  /// Lets an earlier program's moves end, and wakes a board that takes no lines.
  void take_over();
  void unlock();
  /// Waits until the pen is up and the machine still.
  void raise_at_rest();
  /// Makes the present place of the machine, which is at rest, have this position.
  void set_position(MachinePosition position);
  void set_unmarked_position(MachinePosition position);
  void remove_mark();
  [[nodiscard]] Point on_steps(Point place) const;
  [[nodiscard]] bool holds_at_rest() const;

  void follow(const Polyline& path, bool is_drawing);
  void lift(const std::vector<GcodeLine>& lines);
  void send(const std::string& line, Point to, double ink_mm, bool waits_for_rest = false);
  /// Listens to the board until `is_ready`. False if a stop came first.
  bool await(const std::function<bool()>& is_ready);
  bool await_answers();
  [[nodiscard]] double unanswered_ink_mm() const;
  void count_finished();
  /// Holds, and lifts the pen where it is. Returns the place.
  Point hold_and_lift();
  void stop();

  GrblBoard board_;
  MachineProfile profile_;
  GcodeMachine machine_;  // with the pen's own settings
  GrblTimer timer_;
  std::function<bool()> wants_stop_;
  std::function<void(Odometer)> report_;
  std::vector<std::string> warnings_;
  std::string doubt_;  // why the carriage cannot be taken to be at home
  Point place_;        // once all that was sent is done
  bool knows_place_ = false;
  bool shows_mark_ = true;  // not every firmware reports its tool length
  bool is_stopping_ = false;
  bool is_moving_ = false;  // and can still be held

  Odometer queued_;
  Odometer done_;
  std::deque<Sent> unfinished_;  // the last of them are the board's unanswered lines
};

}  // namespace inkfield
