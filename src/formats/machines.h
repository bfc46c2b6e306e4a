#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "core/keys.h"

namespace inkfield {

/// One line of G-code, or several.
using GcodeLines = std::variant<std::string, std::vector<std::string>>;

struct GcodeSettings {
  GcodeLines pen_up = "G0 Z5";
  GcodeLines pen_down = "G1 Z0 F1000";
  double feed = 3000;  // mm/min
};

void describe(auto& table, GcodeSettings& g) {
  table.key("pen_up", g.pen_up, anything, "the line or lines that lift the pen");
  table.key("pen_down", g.pen_down, anything, "those that lower it");
  table.key("feed", g.feed, between(1, 100'000).useful(100, 10000), "the drawing speed, in mm/min");
}
void check(const GcodeSettings& settings);

enum class HpglModel : std::uint8_t { generic, hp7475a };
constexpr auto names(HpglModel /*tag*/) { return std::array{"generic", "hp7475a"}; }

struct HpglSettings {
  HpglModel model = HpglModel::generic;
};

void describe(auto& table, HpglSettings& h) {
  table.key("model", h.model, anything, "decides the unit, the origin and the reach");
}

struct PdfSettings {
  bool paper = false;
};

void describe(auto& table, PdfSettings& p) {
  table.key("paper", p.paper, anything, "fill the page with page.color, for a proof");
}

/// The settings of the machines and printers that files are written for. They change no picture.
struct Machines {
  GcodeSettings gcode;
  HpglSettings hpgl;
  PdfSettings pdf;
};

void describe(auto& table, Machines& m) {
  table.key("gcode", m.gcode, anything, "for G-code files");
  table.key("hpgl", m.hpgl, anything, "for HP-GL files");
  table.key("pdf", m.pdf, anything, "for PDF files");
}

}  // namespace inkfield
