#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>
#include "core/remedy.h"
#include "machine/bed.h"

namespace inkfield {

/// What is certain to have been done since the pen was fitted. The machine may be further on.
struct Odometer {
  double ink_mm = 0;
  double seconds = 0;
};

/// A place on the bed, with the height of a Z axis.
struct MachinePosition {
  Point place;
  double z = 0;

  bool operator==(const MachinePosition&) const = default;
};
constexpr MachinePosition operator+(MachinePosition a, MachinePosition b) {
  return {a.place + b.place, a.z + b.z};
}
constexpr MachinePosition operator-(MachinePosition a, MachinePosition b) {
  return {a.place - b.place, a.z - b.z};
}

/// A connected machine, in mm on its bed. It starts with the pen up and at rest. However it goes
/// out of scope, the pen is raised if there is still a connection. Its failures are RunErrors.
class Plotter {
 public:
  Plotter() = default;
  Plotter(const Plotter&) = delete;
  Plotter& operator=(const Plotter&) = delete;
  virtual ~Plotter() = default;

  /// False while the motors are off, when the carriage is wherever somebody slid it.
  [[nodiscard]] virtual bool knows_place() const = 0;
  [[nodiscard]] virtual Point place() const = 0;
  /// What to tell the person at a machine that does not know its place.
  [[nodiscard]] virtual std::string homing_advice() const = 0;
  /// What that person can do if the motors hold the carriage, or the pen is down.
  [[nodiscard]] virtual Remedy homing_remedy() const { return Remedy::none; }
  /// What to know while fitting a pen, if anything.
  [[nodiscard]] virtual std::string fitting_advice() const { return ""; }
  /// False if there is a sign that such a machine is not at home, so that a person must look.
  [[nodiscard]] virtual bool may_assume_home() const { return true; }
  /// Where a stop has left a machine that may have forgotten it by the next connection.
  [[nodiscard]] virtual std::optional<MachinePosition> fragile_position() const { return {}; }
  /// Of how the board was found.
  [[nodiscard]] virtual std::vector<std::string> warnings() const { return {}; }

  /// False if the board would not raise the pen, as one may refuse before it is homed.
  [[nodiscard]] virtual bool has_raised_pen() const { return true; }
  /// Whether it has switches, and may use them.
  [[nodiscard]] virtual bool can_home() const = 0;
  /// Finds its place by the switches, and rests at home, unless a stop comes first.
  virtual void find_home() = 0;

  /// Throws if the motors have no power, or if the carriage was found away from home and lost.
  virtual void require_ready() = 0;
  /// Readies the machine for a pen, and resets the odometer, which `report` is then told often.
  /// With the motors off, the carriage is taken to be at home.
  virtual void begin(const Pen& pen, std::function<void(Odometer)> report) = 0;

  // These four queue their moves. Once a stop is wanted or the machine's own button is pressed,
  // they slow down, raise the pen, and do no more.
  virtual void wait(int ms) = 0;
  virtual void travel_to(Point place) = 0;
  virtual void draw(Polyline path) = 0;
  /// Follows a path as it would be drawn, but with the pen up.
  virtual void trace(const Polyline& path) = 0;

  [[nodiscard]] virtual bool is_stopping() const = 0;
  /// What the odometer will read once all the queued moves have ended.
  [[nodiscard]] virtual Odometer queued() const = 0;
  /// Waits for the moves to end, and checks that they took the carriage where they should.
  virtual void rest() = 0;

  /// Lets the pen's lift switch itself off in a while, so that it does not hum for days.
  virtual void release_lift() = 0;
  /// Lets the carriage be slid by hand. The machine then no longer knows its place.
  virtual void free_motors() = 0;
  virtual void leave_pen_down() = 0;
  virtual void raise_pen() = 0;
};

/// Travels home and rests, if the carriage is not there yet.
inline void go_home(Plotter& plotter) {
  if (plotter.place() == home) return;
  plotter.begin({}, {});
  plotter.travel_to(home);
  plotter.rest();
}

}  // namespace inkfield
