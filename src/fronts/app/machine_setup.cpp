#include "app/machine_setup.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/error.h"
#include "core/progress.h"
#include "core/text.h"
#include "recipe/own_machine.h"

namespace inkfield {
namespace {

constexpr double nudge_mm = 20;
constexpr double scale_line_mm = 100;
constexpr double ruler_share = 0.02;  // that a person with a ruler may be off

enum class LiftSeen : std::uint8_t { up, down, still };

BedDirection opposite_of(BedDirection way) {
  return static_cast<BedDirection>(static_cast<unsigned>(way) ^ 1U);
}
bool is_across(BedDirection way) { return way <= BedDirection::left; }

/// Each answer becomes a key, and each test moves the machine as the keys so far describe it.
class Interview {
 public:
  Interview(Connection connection, const Ask& ask)
      : connection_(std::move(connection)), ask_(&ask) {
    connection_.may_unlock = true;
  }

  std::vector<std::string> conduct() {
    choose_port();
    const Protocol protocol = find_board();
    choose_model(protocol);
    go_on(protocol == Protocol::grbl
              ? "Take the pen out, unplug any laser, and stay within reach of the power plug."
              : "Take the pen out, and stay within reach of the power plug.");
    if (protocol == Protocol::grbl) {
      describe_grbl();
    } else {
      try_servo();
    }
    check_scale();
    save_own_machine(keys_, saved_port_);
    notes_.insert(
        notes_.begin(),
        fmt::format(
            "This is now your machine: {}. Its home is the {} corner, and its settings are in {}.",
            title_of(model_), home_corner(machine().bed), own_machine_path().string()));
    return notes_;
  }

 private:
  [[nodiscard]] MachineProfile machine() const { return profile_of(machines_with(keys_).plotter); }

  void set(const std::string& text) {
    Edit edit = parse_edit(text, "the setup's");
    std::erase_if(keys_, [&](const Edit& earlier) { return earlier.key == edit.key; });
    keys_.push_back(std::move(edit));
  }

  [[nodiscard]] std::size_t choose(std::string text, std::vector<std::string> choices) const {
    return static_cast<std::size_t>((*ask_)({std::move(text), std::move(choices)}));
  }
  void go_on(std::string text) const { (void)choose(std::move(text), {"Go on"}); }

  [[nodiscard]] double ask_length(const std::string& text, double usual_mm, double least_mm,
                                  double most_mm) const {
    double mm = (*ask_)({text, {}, usual_mm});
    while (mm < least_mm || mm > most_mm)
      mm = (*ask_)({fmt::format("That should be from {:g} to {:g} mm. {}", least_mm, most_mm, text),
                    {},
                    usual_mm});
    return mm;
  }

  void choose_port() {
    const std::vector<FoundBoard> boards = find_machines();
    std::string& port = connection_.port;
    if (port.empty()) {
      std::vector<std::string> ports = find_serial_ports();
      if (ports.empty())
        std::ranges::transform(boards, std::back_inserter(ports), &FoundBoard::port);
      const std::string earlier = saved_machine_port();
      if (std::filesystem::exists(earlier) && !is_among(earlier, ports)) ports.push_back(earlier);
      if (ports.empty())
        throw RunError("no USB serial port was found; check the machine's cable",
                       Remedy::name_port);
      port = ports.size() == 1 && boards.size() == 1
                 ? boards[0].port
                 : ports.at(choose("Which of these is the plotter?", ports));
    }
    is_ebb_ = std::ranges::any_of(boards, [&](const FoundBoard& board) {
      std::error_code absent;
      return board.nickname == port || std::filesystem::equivalent(board.port, port, absent);
    });
    // The only AxiDraw is found again, whichever socket it is in.
    if (!is_ebb_ || boards.size() > 1)
      saved_port_ = std::filesystem::exists(port)
                        ? std::filesystem::absolute(port).lexically_normal().string()
                        : port;
  }

  /// GRBL is tried first. Its question does an AxiDraw no harm, while the other's speed of the line
  /// would be noise to it.
  Protocol find_board() {
    std::optional<RunError> silence;
    for (const Model model : {Model::grbl, Model::a4}) {
      if (is_ebb_ && model == Model::grbl) continue;
      try {
        status_ = status_of(connection_, profile_of(model_defaults(model)));
        return protocol_of(model);
      } catch (const RunError& error) {
        if (!silence) silence = error;
      }
    }
    throw silence.value_or(RunError(""));
  }

  void choose_model(Protocol protocol) {
    std::vector<Model> models;
    std::vector<std::string> titles;
    for (std::size_t i = 0; i < names(Model{}).size(); ++i) {
      if (protocol_of(static_cast<Model>(i)) != protocol) continue;
      titles.emplace_back(title_of(models.emplace_back(static_cast<Model>(i))));
    }
    model_ = models.at(
        choose(fmt::format("The board at {} has {}{}. Which machine is it?", status_.port,
                           protocol == Protocol::ebb ? "EBB firmware " : "", status_.firmware),
               titles));
    set(fmt::format("plotter.model='{}'", name_of(model_)));
  }

  [[nodiscard]] std::unique_ptr<Plotter> plotter_for(const MachineProfile& profile) const {
    auto plotter = connect(connection_, profile);
    plotter->require_ready();
    return plotter;
  }

  /// By the switches, or else by hand. `where` is the place that the person slides it to.
  [[nodiscard]] std::unique_ptr<Plotter> placed_plotter(const MachineProfile& profile,
                                                        const std::string& where) const {
    auto plotter = plotter_for(profile);
    if (plotter->can_home()) {
      go_on("The carriage will now find its switches. Clear the bed.");
      plotter->find_home();
      if (plotter->is_stopping()) throw Cancelled();
      return plotter;
    }
    plotter->free_motors();
    go_on(fmt::format(
        "Slide the carriage to {}. If the motors hold it, switch their power off while you do.",
        where));
    plotter.reset();
    return plotter_for(profile);
  }

  static void go_to(Plotter& plotter, Point place) {
    plotter.begin({}, {});
    plotter.travel_to(place);
    plotter.rest();
    if (plotter.is_stopping()) throw Cancelled();
  }

  [[nodiscard]] LiftSeen watch_lift(Plotter& plotter) const {
    for (;;) {
      plotter.leave_pen_down();
      try {
        go_on("Watch the pen's holder. It will move once.");
      } catch (const Cancelled&) {
        plotter.raise_pen();
        throw;
      }
      plotter.raise_pen();
      const std::size_t seen = choose("Did the holder rise?", {"Yes, it rose", "No, it sank",
                                                               "It did not move", "Show me again"});
      if (seen < 3) return static_cast<LiftSeen>(seen);
    }
  }

  [[noreturn]] static void fail_to_lift() {
    throw RunError(
        "the pen's lift does not work as this machine's should; check its power and its cable, and "
        "the model that you chose");
  }

  void try_servo() {
    LiftSeen seen = watch_lift(*plotter_for(machine()));
    if (seen == LiftSeen::still && !is_nextdraw(model_)) {
      set("plotter.lift='brushless'");
      seen = watch_lift(*plotter_for(machine()));
    }
    if (seen == LiftSeen::down) {
      set(fmt::format("plotter.reverse_lift={}", !machine().settings.reverse_lift));
      seen = watch_lift(*plotter_for(machine()));
    }
    if (seen != LiftSeen::up) fail_to_lift();
  }

  void describe_grbl() {
    if (status_.limits.empty()) {  // it was asleep or busy, and connecting ends that
      (void)plotter_for(machine());
      status_ = status_of(connection_, machine());
    }
    const bool is_idraw = model_ != Model::grbl;
    for (const std::string& limit : status_.limits) {
      // An iDraw travels more slowly than its board would let it.
      if (!is_idraw || !limit.starts_with("travel_feed")) set("gcode." + limit);
    }
    if (is_idraw) return check_idraw();
    const Point way = status_.way_from_switches.value_or(Point{1, 1});
    set_axes({way.x > 0 ? BedDirection::right : BedDirection::left,
              way.y > 0 ? BedDirection::up : BedDirection::down});
    set_travel(status_.travel);
    choose_lift();
    const BedAxes axes = watch_axes(*placed_plotter(machine(), "the middle of the bed"), way);
    set_axes(axes);
    if (status_.way_from_switches) return start_at_switches(axes, way);
    const auto ask_travel = [&](BedDirection direction, double usual_mm) {
      return ask_length(fmt::format("How far can the carriage go from {}, in mm?",
                                    is_across(direction) ? "left to right" : "front to back"),
                        usual_mm, 30, 5000);
    };
    set_travel({ask_travel(axes.x, status_.travel.x), ask_travel(axes.y, status_.travel.y)});
  }

  void set_axes(BedAxes axes) {
    const auto name = [](BedDirection way) { return names(way).at(static_cast<std::size_t>(way)); };
    set(fmt::format("gcode.axes=['{}', '{}']", name(axes.x), name(axes.y)));
  }
  void set_travel(Point mm) {
    set(fmt::format("gcode.travel=[{:g}, {:g}]", std::max(mm.x, 1.0), std::max(mm.y, 1.0)));
  }

  void start_at_switches(BedAxes axes, Point way) {
    const std::array inward{way.x > 0 ? axes.x : opposite_of(axes.x),
                            way.y > 0 ? axes.y : opposite_of(axes.y)};
    set(fmt::format("gcode.origin='{}_{}'",
                    std::ranges::count(inward, BedDirection::up) > 0 ? "bottom" : "top",
                    std::ranges::count(inward, BedDirection::right) > 0 ? "left" : "right"));
  }

  void set_spindle_lift(bool is_reversed) {
    const double full = status_.full_output > 0 ? status_.full_output : 1000;
    set(fmt::format("gcode.pen_up=['M3 S{:g}', 'G4 P0.3']", is_reversed ? full : 0));
    set(fmt::format("gcode.pen_down=['G1 F1000 M3 S{:g}', 'G4 P0.3']", is_reversed ? 0 : full));
  }

  void choose_lift() {
    const std::size_t kind =
        choose("What lifts the pen?", {"A motor on Z", "A servo that follows Z",
                                       "A servo on the spindle's pin, and no laser is fitted"});
    if (kind == 0) set("gcode.gradual_lift=true");
    for (const bool is_reversed : {false, true}) {
      if (kind == 2) {
        set_spindle_lift(is_reversed);
      } else if (is_reversed) {
        set(kind == 0 ? "gcode.pen_up='G0 Z-5'" : "gcode.pen_up='G0 Z0'");
        if (kind == 1) set("gcode.pen_down='G1 Z5 F1000'");
      }
      const LiftSeen seen = watch_lift(*(status_.way_from_switches
                                             ? placed_plotter(machine(), "the middle of the bed")
                                             : plotter_for(machine())));
      if (seen == LiftSeen::up) return;
      if (seen == LiftSeen::still) break;
    }
    fail_to_lift();
  }

  /// As the person sees them. Each axis is nudged with the sign that `way` gives.
  [[nodiscard]] BedAxes watch_axes(Plotter& plotter, Point way) const {
    const auto watch = [&](Point step, double sign) {
      for (;;) {
        go_on("Watch the carriage. It will move a little.");
        go_to(plotter, step * sign);
        const std::size_t seen =
            choose("Which way did the pen move over the paper?",
                   {"To the right", "To the left", "Away from me", "Toward me", "Show me again"});
        go_to(plotter, home);
        if (seen < 4)
          return sign > 0 ? static_cast<BedDirection>(seen)
                          : opposite_of(static_cast<BedDirection>(seen));
      }
    };
    BedAxes axes{watch({nudge_mm, 0}, way.x), watch({0, nudge_mm}, way.y)};
    while (is_across(axes.x) == is_across(axes.y)) {
      go_on("The two moves must lie across each other, so here they are again.");
      axes = {watch({nudge_mm, 0}, way.x), watch({0, nudge_mm}, way.y)};
    }
    return axes;
  }

  /// Its axes are known only from its owners, so they are tried where no rail is near.
  void check_idraw() {
    MachineProfile by_hand = machine();
    by_hand.uses_switches = false;
    if (watch_lift(*plotter_for(by_hand)) != LiftSeen::up) fail_to_lift();
    const BedAxes seen = watch_axes(*placed_plotter(by_hand, "the middle of the bed"), {1, 1});
    if (seen.x == BedDirection::right && seen.y == BedDirection::up) return;
    // The top of an iDraw's sheet is to the right of the person.
    constexpr std::array on_sheet{BedDirection::up, BedDirection::down, BedDirection::left,
                                  BedDirection::right};
    set_axes({on_sheet.at(static_cast<std::size_t>(seen.x)),
              on_sheet.at(static_cast<std::size_t>(seen.y))});
    set("plotter.homing=false");
    const Point travel = by_hand.bed.travel.value_or(Point{});
    if (!is_across(seen.x)) set_travel({travel.y, travel.x});
  }

  void check_scale() {
    const MachineProfile profile = machine();
    const auto plotter =
        placed_plotter(profile, fmt::format("the {} corner", home_corner(profile.bed)));
    const double line_mm =
        std::min(scale_line_mm, std::floor(0.7 * profile.bed.travel.value_or(Point{}).x));
    go_on("Mark where the pen's holder is. It will move along one straight line.");
    go_to(*plotter, {line_mm * inward_signs(profile.bed).x, 0});
    const double share =
        ask_length("How long is that line, in mm?", line_mm, line_mm / 4, line_mm * 4) / line_mm;
    go_home(*plotter);
    plotter->free_motors();
    plotter->release_lift();
    if (std::abs(share - 1) <= ruler_share) return;
    if (profile.protocol == Protocol::grbl) {
      notes_.push_back(
          fmt::format("The board draws at {:.0f}% of the true size. From your G-code sender, set "
                      "its steps per mm ($100 and $101) to {:.1f}.",
                      100 * share, status_.steps_per_mm / share));
      return;
    }
    double steps_per_mm = profile.settings.steps_per_mm / share;
    for (const double common : {80, 100}) {
      if (std::abs(steps_per_mm / common - 1) <= ruler_share) steps_per_mm = common;
    }
    set(fmt::format("plotter.steps_per_mm={:.4g}", std::min(steps_per_mm, 400.0)));
  }

  Connection connection_;
  const Ask* ask_;
  std::string saved_port_;
  bool is_ebb_ = false;  // by its USB ids
  MachineStatus status_;
  Model model_ = Model::a4;
  Edits keys_;
  std::vector<std::string> notes_;
};

}  // namespace

std::vector<std::string> set_up_machine(Connection connection, const Ask& ask) {
  return Interview(std::move(connection), ask).conduct();
}

}  // namespace inkfield
