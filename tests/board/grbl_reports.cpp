// What each make of GRBL prints.

#include <fmt/format.h>

#include "board/grbl_firmware.h"

namespace inkfield::virtual_grbl {

void Grbl::say_fault(const std::string& kind, int number) {
  static const std::map<std::string, std::string> old_words{{"error1", "Expected command letter"},
                                                            {"error2", "Bad number format"},
                                                            {"error3", "Invalid statement"},
                                                            {"error9", "Alarm lock"},
                                                            {"ALARM1", "Hard limit"},
                                                            {"ALARM2", "Soft limit"},
                                                            {"ALARM3", "Abort during cycle"}};
  if (make != Make::old) return say(fmt::format("{}:{}", kind, number));
  const auto words = old_words.find(kind + std::to_string(number));
  say(kind + ": " +
      (words == old_words.end() ? fmt::format("Invalid gcode ID:{}", number) : words->second));
}

std::string Grbl::text_of(const Axes& axes) const {
  return settings.at(13) == 1
             ? fmt::format("{:.4f},{:.4f},{:.4f}", axes[0] / 25.4, axes[1] / 25.4, axes[2] / 25.4)
             : fmt::format("{:.3f},{:.3f},{:.3f}", axes[0], axes[1], axes[2]);
}

void Grbl::report() {
  std::string shown = state == "Idle" && !moves_.empty() ? "Run" : state;
  Axes machine = counted_;
  if (is_going_back_) machine[1] -= backlash_mm;
  Axes work = machine;
  for (std::size_t axis = 0; axis < 3; ++axis) work.at(axis) -= work_offset().at(axis);
  if (make == Make::old)
    return say(fmt::format("<{},MPos:{},WPos:{}>", shown, text_of(machine), text_of(work)));
  if (state == "Hold") shown += braking_mm_ > 0 || sticks_in_hold ? ":1" : ":0";
  const bool is_machine = settings.at(10) == 1;
  say(fmt::format("<{}|{}Pos:{}|FS:0,0{}>", shown, is_machine ? 'M' : 'W',
                  text_of(is_machine ? machine : work),
                  reports_++ % 10 == 0 ? "|WCO:" + text_of(work_offset()) : ""));
}

void Grbl::print_modes() {
  const char* const tool = modes_.has_tool_length ? " G43.1" : " G49";
  say(fmt::format("[{}G{} G54 G17 G21 G90 G94{} M{} M9 T0 F{} S0]",
                  make == Make::old ? "" : "GC:", modes_.motion, make == Make::grblhal ? tool : "",
                  modes_.is_spindle_on ? 3 : 5, modes_.feed));
}

void Grbl::print_settings() {
  for (const auto& [number, value] : settings) {
    if (make == Make::fluidnc && (number == 1 || number == 11 || number == 27)) continue;
    if (make == Make::old && (number == 30 || number == 32)) continue;
    say(fmt::format("${}={:.3f}{}", number, value, make == Make::old ? " (a setting, mm)" : ""));
  }
  if (make == Make::grblhal) say(fmt::format("$44={}\r\n$45=3", homes_z ? 4 : 0));
}

void Grbl::print_build() {
  if (make == Make::old) return say("[0.9i.20150620:]");
  if (make == Make::fluidnc) return say("[VER:4.0 FluidNC v4.0.0 (esp32-wifi) :]\r\n[OPT:PHS]");
  say(fmt::format("[VER:1.1h.20190830:]\r\n[OPT:{},{},128]", make == Make::drawcore ? "VZHDL" : "V",
                  planner_moves));
  if (make == Make::grblhal) say("[FIRMWARE:grblHAL]");
}

void Grbl::print_offsets() {
  const std::string lengths =
      text_of({0, 0, make == Make::fluidnc ? stored_tool_length_ : modes_.tool_length});
  const bool has_all_axes = make == Make::fluidnc || make == Make::grblhal;
  say(fmt::format("[G54:{}]\r\n[G92:{}]\r\n[TLO:{}]", text_of(stored_offset),
                  text_of(modes_.offset),
                  has_all_axes ? lengths : lengths.substr(lengths.rfind(',') + 1)));
}

int Grbl::print_fluidnc_setting(const std::string& name) {
  std::map<std::string, std::string> values{
      {"planner_blocks", std::to_string(planner_moves + 1)},
      {"stepping/segments", "12"},
      {"stepping/idle_ms", fmt::format("{}", settings[1])},
      {"junction_deviation_mm", fmt::format("{}", settings[11])}};
  for (const std::string axis : {"x", "y", "z"}) {
    values["axes/" + axis + "/soft_limits"] = settings[20] == 1 ? "true" : "false";
    if (settings[22] == 0 || (axis == "z" && !homes_z)) continue;
    values["axes/" + axis + "/homing/mpos_mm"] = "0.000";
    values["axes/" + axis + "/homing/cycle"] = axis == "z" ? "1" : "2";
  }
  if (!values.contains(name)) return 3;
  say(fmt::format("$/{}={}", name, values[name]));
  return 0;
}

}  // namespace inkfield::virtual_grbl
