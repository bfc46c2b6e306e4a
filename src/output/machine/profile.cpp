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
                          100};

struct ModelSpec {
  Protocol protocol;
  std::optional<Point> travel;  // mm
  const GcodeSpec* gcode = &stock_grbl;
};

/// In the order of Model.
constexpr std::array<ModelSpec, names(Model{}).size()> models{{
    {Protocol::ebb, Point{300, 218}},
    {Protocol::ebb, Point{430, 297}},
    {Protocol::ebb, Point{594, 432}},
    {Protocol::ebb, Point{864, 594}},
    {Protocol::ebb, Point{595, 218}},
    {Protocol::ebb, Point{160, 101.6}},
    {Protocol::ebb, Point{190, 140}},
    {Protocol::grbl, Point{210, 297}, &idraw},
    {Protocol::grbl, Point{297, 420}, &idraw},
    {Protocol::grbl, {}},
}};

const ModelSpec& spec_of(Model model) { return models.at(static_cast<std::size_t>(model)); }

GcodeMachine gcode_machine_of(const PlotterSettings& settings) {
  const GcodeSpec& own = *spec_of(settings.model).gcode;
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
  return machine;
}

}  // namespace

GcodeSettings with_model_lifts(const PlotterSettings& settings) {
  const GcodeSpec& own = *spec_of(settings.model).gcode;
  GcodeSettings given = settings.gcode;
  given.pen_up = given.pen_up.value_or(own.pen_up);
  given.pen_down = given.pen_down.value_or(own.pen_down);
  given.feed = given.feed.value_or(own.feed);
  return given;
}

MachineProfile profile_of(const PlotterSettings& settings) {
  const ModelSpec& spec = spec_of(settings.model);
  MachineProfile machine{settings, spec.protocol, {spec.travel}};
  machine.bed.may_turn_page = settings.rotate;
  if (spec.protocol == Protocol::ebb) return machine;

  const GcodeSettings& given = settings.gcode;
  if (given.travel) machine.bed.travel = given.travel;
  machine.bed.origin = given.origin.value_or(spec.gcode->origin);
  machine.bed.axes = given.axes.value_or(spec.gcode->axes);
  const GcodeMachine& gcode = machine.gcode.emplace(gcode_machine_of(settings));
  machine.heights = has_heights(gcode) ? HeightRange::lighter : HeightRange::none;
  machine.top_pen_speed =
      std::min(machine.top_pen_speed,
               std::min(gcode.top_feed, gcode.travel_feed.value_or(infinity)) / feed_of_unit_speed);
  return machine;
}

MachineProfile gcode_profile_of(PlotterSettings settings) {
  if (spec_of(settings.model).protocol != Protocol::ebb) return profile_of(settings);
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
    if (spec.protocol == machine.protocol && spec.travel && Box{{}, *spec.travel}.contains(reach))
      able.emplace_back(names(Model{}).at(i));
  }
  return able;
}

std::vector<std::string> machine_warnings(const Drawing& drawing, const MachineProfile& machine) {
  std::vector<std::string> warnings;
  if (machine.gcode && machine.settings.speed != PlotterSettings{}.speed)
    warnings.emplace_back("plotter.speed is an AxiDraw's; this machine draws at gcode.feed");
  const auto has_height = [](const Layer& layer) { return layer.pen.codes.height.has_value(); };
  if (machine.heights == HeightRange::none && std::ranges::any_of(drawing.layers, has_height)) {
    warnings.emplace_back(
        "the pens' heights are ignored, unless gcode.pen_up and pen_down both give a Z or both an "
        "S");
  }
  return warnings;
}

}  // namespace inkfield
