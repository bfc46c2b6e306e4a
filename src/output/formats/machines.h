#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string>

#include "core/keys.h"
#include "machine/settings.h"

namespace inkfield {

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

/// The settings of the machines and printers that plots and files are for. They change no picture.
struct Machines {
  PlotterSettings plotter;
  HpglSettings hpgl;
  PdfSettings pdf;
  std::set<std::string> given;  // the keys that the user has set, such as "plotter.speed"
};

void describe(auto& table, Machines& m) {
  table.key("plotter", m.plotter, anything, "the machine, for plotting and for plot times");
  table.key("gcode", m.plotter.gcode, anything, "for G-code files, and for a GRBL machine");
  table.key("hpgl", m.hpgl, anything, "for HP-GL files");
  table.key("pdf", m.pdf, anything, "for PDF files");
}

}  // namespace inkfield
