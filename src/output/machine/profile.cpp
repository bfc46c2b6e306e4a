#include "machine/profile.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace inkfield {
namespace {

/// What a model that takes G-code does, unless [gcode] says otherwise.
struct GcodeSpec {
  BedCorner origin;
  BedAxes axes;
  const char* pen_up;
  const char* pen_down;
  double feed;
  std::optional<double> travel_feed;  // if unset, it travels with G0
  double top_feed;
  double acceleration;
  double steps_per_mm;
  bool is_idraw = false;
};

constexpr GcodeSpec stock_grbl{BedCorner::bottom_left,
                               {BedDirection::right, BedDirection::up},
                               "G0 Z5",
                               "G1 Z0 F1000",
                               3000,
                               {},
                               500,
                               10,
                               250};

/// The lifts and feeds of its maker's software. A larger Z is lower.
constexpr GcodeSpec idraw{BedCorner::top_left,
                          {BedDirection::up, BedDirection::left},
                          "G1 Z0.5 F5000",
                          "G1 Z5 F5000",
                          2000,
                          8000,
                          11000,
                          2000,
                          100,
                          true};

enum class Make : std::uint8_t { axidraw, nextdraw, ebb_idraw, grbl_idraw, any_grbl };

struct ModelSpec {
  Make make;
  std::optional<Point> travel;  // mm
  std::string_view title;
};

/// In the order of Model.
constexpr std::array<ModelSpec, names(Model{}).size()> models{{
    {Make::axidraw, Point{300, 218}, "AxiDraw V2, V3 or SE/A4"},
    {Make::axidraw, Point{430, 297}, "AxiDraw V3/A3 or SE/A3"},
    {Make::axidraw, Point{594, 432}, "AxiDraw SE/A2"},
    {Make::axidraw, Point{864, 594}, "AxiDraw SE/A1"},
    {Make::axidraw, Point{595, 218}, "AxiDraw V3 XLX"},
    {Make::axidraw, Point{160, 101.6}, "AxiDraw MiniKit"},
    {Make::axidraw, Point{190, 140}, "AxiDraw V3/B6"},
    {Make::nextdraw, Point{300, 218}, "NextDraw 8511"},
    {Make::nextdraw, Point{430, 297}, "NextDraw 1117"},
    {Make::nextdraw, Point{864, 594}, "NextDraw 2234"},
    {Make::ebb_idraw, Point{297, 210}, "iDraw 1.0 or HSE, A4"},
    {Make::ebb_idraw, Point{420, 297}, "iDraw 1.0 or HSE, A3"},
    {Make::grbl_idraw, Point{210, 297}, "iDraw 2.0 or H, A4"},
    {Make::grbl_idraw, Point{297, 420}, "iDraw 2.0 or H, A3"},
    {Make::grbl_idraw, Point{420, 594}, "iDraw H, A2"},
    {Make::grbl_idraw, Point{594, 841}, "iDraw H, A1"},
    {Make::grbl_idraw, Point{841, 1189}, "iDraw H, A0"},
    {Make::any_grbl, {}, "Another GRBL machine"},
}};

const ModelSpec& spec_of(Model model) { return models.at(static_cast<std::size_t>(model)); }

const GcodeSpec& gcode_spec_of(Model model) {
  return spec_of(model).make == Make::grbl_idraw ? idraw : stock_grbl;
}

GcodeMachine gcode_machine_of(const PlotterSettings& settings) {
  const GcodeSpec& own = gcode_spec_of(settings.model);
  const GcodeSettings& given = settings.gcode;
  GcodeMachine machine{parse_gcode_lines(lines_of(given.pen_up.value_or(own.pen_up))),
                       parse_gcode_lines(lines_of(given.pen_down.value_or(own.pen_down))),
                       given.feed.value_or(own.feed),
                       own.travel_feed,
                       own.top_feed,
                       given.z_feed.value_or(own.top_feed),
                       given.acceleration.value_or(own.acceleration)};
  if (given.travel_feed && own.travel_feed) machine.travel_feed = given.travel_feed;
  if (given.travel_feed && !own.travel_feed) machine.top_feed = *given.travel_feed;
  machine.z_acceleration = given.z_acceleration.value_or(machine.acceleration);
  machine.junction_deviation = given.junction_deviation.value_or(machine.junction_deviation);
  machine.steps_per_mm = own.steps_per_mm;
  machine.is_lift_gradual = given.gradual_lift.value_or(own.is_idraw);
  machine.is_lift_sprung = own.is_idraw && z_of(machine.pen_up) < z_of(machine.pen_down);
  return machine;
}

}  // namespace

Protocol protocol_of(Model model) {
  return spec_of(model).make >= Make::grbl_idraw ? Protocol::grbl : Protocol::ebb;
}

bool is_nextdraw(Model model) { return spec_of(model).make == Make::nextdraw; }

std::string_view title_of(Model model) { return spec_of(model).title; }

PlotterSettings model_defaults(Model model) {
  PlotterSettings settings;
  settings.model = model;
  if (is_nextdraw(model)) {
    settings.lift = LiftKind::brushless;
    settings.height = 40;
  } else if (spec_of(model).make == Make::ebb_idraw) {
    settings.steps_per_mm = 100;
    settings.reverse_lift = true;
    settings.height = 55;  // the 45 and 20 that its owners give other drivers
    settings.up_height = 80;
  }
  return settings;
}

GcodeSettings with_model_lifts(const PlotterSettings& settings) {
  const GcodeSpec& own = gcode_spec_of(settings.model);
  GcodeSettings given = settings.gcode;
  given.pen_up = given.pen_up.value_or(own.pen_up);
  given.pen_down = given.pen_down.value_or(own.pen_down);
  given.feed = given.feed.value_or(own.feed);
  return given;
}

MachineProfile profile_of(const PlotterSettings& settings) {
  const ModelSpec& spec = spec_of(settings.model);
  MachineProfile machine{settings, protocol_of(settings.model), {spec.travel}};
  machine.bed.may_turn_page = settings.rotate;
  machine.uses_switches =
      settings.homing && (is_nextdraw(settings.model) || machine.protocol == Protocol::grbl);
  if (is_nextdraw(settings.model)) machine.top_pen_speed = 100;
  if (machine.protocol == Protocol::ebb) return machine;

  const GcodeSettings& given = settings.gcode;
  if (given.travel) machine.bed.travel = given.travel;
  const GcodeSpec& own = gcode_spec_of(settings.model);
  machine.bed.is_seen_from_side = own.is_idraw;
  machine.bed.origin = given.origin.value_or(own.origin);
  machine.bed.axes = given.axes.value_or(own.axes);
  const GcodeMachine& gcode = machine.gcode.emplace(gcode_machine_of(settings));
  machine.heights = has_heights(gcode) ? HeightRange::lighter : HeightRange::none;
  machine.top_pen_speed =
      std::min(machine.top_pen_speed,
               std::min(gcode.top_feed, gcode.travel_feed.value_or(infinity)) / feed_of_unit_speed);
  return machine;
}

MachineProfile gcode_profile_of(PlotterSettings settings) {
  if (protocol_of(settings.model) != Protocol::ebb) return profile_of(settings);
  settings.model = Model::grbl;
  settings.speed = PlotterSettings{}.speed;  // which was meant for the other machine
  MachineProfile machine = profile_of(settings);
  machine.bed.is_checked = machine.bed.travel.has_value();
  return machine;
}

MachineProfile with_pen(MachineProfile machine, const Pen& pen) {
  PlotterSettings& settings = machine.settings;
  if (machine.gcode && pen.codes.speed)
    machine.gcode->feed = std::round(*pen.codes.speed * feed_of_unit_speed);
  if (machine.gcode && pen.codes.height)
    lighten(*machine.gcode,
            (*pen.codes.height - settings.height) / (settings.up_height - settings.height));
  if (pen.codes.speed) settings.speed = *pen.codes.speed;
  if (pen.codes.height) settings.height = *pen.codes.height;
  return machine;
}

std::vector<std::string> models_that_travel(Point reach, const MachineProfile& machine) {
  std::vector<std::string> able;
  if (machine.gcode && machine.settings.gcode.travel) return able;
  for (std::size_t i = 0; i < models.size(); ++i) {
    const ModelSpec& spec = models.at(i);
    if (spec.make == spec_of(machine.settings.model).make && spec.travel &&
        Box{{}, *spec.travel}.contains(reach))
      able.emplace_back(names(Model{}).at(i));
  }
  return able;
}

std::vector<std::string> machine_warnings(const Drawing& drawing, const MachineProfile& machine) {
  std::vector<std::string> warnings;
  if (machine.replaces_users_own)
    warnings.push_back(
        std::string("plotter.model is ") + name_of(machine.settings.model) +
        " here, so the machine that you set up is not used; name its model to use it");
  if (machine.gcode && machine.settings.speed != PlotterSettings{}.speed)
    warnings.emplace_back("plotter.speed is an AxiDraw's; this machine draws at gcode.feed");
  if (machine.gcode && spec_of(machine.settings.model).make == Make::grbl_idraw &&
      !machine.gcode->is_lift_sprung)
    warnings.emplace_back(
        "an iDraw's pen goes down as Z grows, so gcode.pen_up would not lift it; remove "
        "gcode.pen_up and pen_down, unless yours differs");
  const auto has_height = [](const Layer& layer) { return layer.pen.codes.height.has_value(); };
  if (machine.heights == HeightRange::none && std::ranges::any_of(drawing.layers, has_height)) {
    warnings.emplace_back(
        "the pens' heights are ignored, unless gcode.pen_up and pen_down both give a Z or both an "
        "S");
  }
  if (machine.gcode && limits_heights(*machine.gcode) &&
      std::ranges::any_of(drawing.layers, has_height)) {
    warnings.emplace_back(
        "a pen's height keeps Z under 0.1, above which some servos lift the pen; for a Z motor, "
        "set gcode.gradual_lift = true");
  }
  return warnings;
}

}  // namespace inkfield
