#pragma once

#include <array>
#include <cstdint>

#include "core/keys.h"
#include "drawing/drawing.h"
#include "machine/gcode_settings.h"

namespace inkfield {

enum class Model : std::uint8_t {
  a4,
  a3,
  a2,
  a1,
  xlx,
  minikit,
  b6,
  nextdraw_8511,
  nextdraw_1117,
  nextdraw_2234,
  idraw_ebb_a4,
  idraw_ebb_a3,
  idraw_a4,
  idraw_a3,
  idraw_a2,
  idraw_a1,
  idraw_a0,
  grbl,
};
constexpr auto names(Model /*tag*/) {
  return std::array{"a4",
                    "a3",
                    "a2",
                    "a1",
                    "xlx",
                    "minikit",
                    "b6",
                    "nextdraw-8511",
                    "nextdraw-1117",
                    "nextdraw-2234",
                    "idraw-ebb-a4",
                    "idraw-ebb-a3",
                    "idraw-a4",
                    "idraw-a3",
                    "idraw-a2",
                    "idraw-a1",
                    "idraw-a0",
                    "grbl"};
}
constexpr const char* name_of(Model model) {
  return names(model).at(static_cast<std::size_t>(model));
}

enum class LiftKind : std::uint8_t { standard, brushless };
constexpr auto names(LiftKind /*tag*/) { return std::array{"standard", "brushless"}; }

/// The scales and the defaults are the official driver's, so that people can bring their numbers.
/// Other models have some defaults of their own, which `model_defaults` gives.
struct PlotterSettings {
  Model model = Model::a4;
  LiftKind lift = LiftKind::standard;
  bool reverse_lift = false;
  double steps_per_mm = 80;
  bool homing = true;
  bool rotate = true;
  double speed = 25;
  double travel_speed = 75;
  double acceleration = 75;
  double travel_acceleration = 75;
  double cornering = 0.0508;  // mm
  double height = 30;
  double up_height = 60;
  double raise_speed = 75;
  double lower_speed = 50;
  int raise_delay = 0;  // ms
  int lower_delay = 0;
  bool external_pause = false;
  bool check_supply = true;
  GcodeSettings gcode;  // a table of its own in a config
};

void describe(auto& table, PlotterSettings& p) {
  table.key("model", p.model, anything.prominent(),
            "an AxiDraw, a NextDraw, an iDraw, or `grbl` for the machine that `[gcode]` describes");
  table.key("lift", p.lift, anything, "the kind of servo that lifts the pen");
  table.key("reverse_lift", p.reverse_lift, anything,
            "for a servo that turns the other way than an AxiDraw's");
  table.key("steps_per_mm", p.steps_per_mm, between(20, 400),
            "of a clone of the AxiDraw, at 1/16 step");
  table.key("homing", p.homing, anything, "find home by the switches, on a machine that has them");
  table.key("rotate", p.rotate, anything,
            "turn a page a quarter anticlockwise, if it lies across the bed");
  table.key("speed", p.speed, between(1, 110).prominent(),
            "with the pen down; 110 is 220.9 mm/s, or on a NextDraw 100 is");
  table.key("travel_speed", p.travel_speed, between(1, 110), "with the pen up, on that scale");
  table.key("acceleration", p.acceleration, between(1, 100),
            "with the pen down; 100 is 1016 mm/s²");
  table.key("travel_acceleration", p.travel_acceleration, between(1, 100),
            "with the pen up; 100 is 1524 mm/s²");
  table.key("cornering", p.cornering, between(0, 1).length().useful(0, 0.3),
            "corners are taken as fast as an arc that passes this near them; 0 stops at each");
  table.key("height", p.height, between(0, 100).prominent(),
            "of the lowered pen, in percent of the lift");
  table.key("up_height", p.up_height, between(0, 100).prominent(), "of the raised pen");
  table.key("raise_speed", p.raise_speed, between(1, 100), "in percent of the servo's fastest");
  table.key("lower_speed", p.lower_speed, between(1, 100), "the same, on the way down");
  table.key("raise_delay", p.raise_delay, between(-500, 5000).useful(-100, 500),
            "extra ms to wait after raising");
  table.key("lower_delay", p.lower_delay, between(-500, 5000).useful(-100, 500),
            "extra ms to wait after lowering");
  table.key("external_pause", p.external_pause, anything,
            "obey a pause switch wired to the board; with none, noise can pause a plot");
  table.key("check_supply", p.check_supply, anything,
            "refuse to start, and stop, when the motors' supply reads low");
}

}  // namespace inkfield
