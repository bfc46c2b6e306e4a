#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/color.h"
#include "core/keys.h"
#include "core/progress.h"
#include "drawing/layer_label.h"
#include "drawing/page.h"
#include "geometry/mask.h"
#include "geometry/point.h"

namespace inkfield {

struct Pen {
  std::string name;
  Color color;
  double width = 0.3;  // mm
  double opacity = 1;
  Point offset;  // mm
  LayerCodes codes{};
  bool is_width_a_guess = false;   // only a stroke in another program's SVG gives it
  std::optional<double> refill{};  // mm of line

  /// The nib that coats are counted with. Strokes are often styled wider than the pen that plots
  /// them, and a wide nib would take ink from paper that is in no danger.
  [[nodiscard]] double coat_width() const {
    return is_width_a_guess ? std::min(width, 0.3) : width;
  }
};

void describe(auto& table, Pen& pen) {
  table.key("name", pen.name, anything.required(), "what families call it, and its layer's label");
  table.key("color", pen.color, anything.prominent(),
            "the ink; if unset, that of its name or the next of a palette");
  table.key("width", pen.width, between(0.01, 50).length().useful(0.05, 2).prominent(),
            "of the line it draws");
  table.key("opacity", pen.opacity, between(0.01, 1), "below 1, inks multiply where they cross");
  table.key("offset", pen.offset, between(-100, 100).length().useful(-5, 5),
            "registration, for plots and G-code");
  table.key("speed", pen.codes.speed, between(1, 110), "instead of plotter.speed");
  table.key("height", pen.codes.height, between(0, 100), "instead of plotter.height");
  table.key("delay", pen.codes.delay, between(0, longest_layer_delay_ms).useful(0, 60000),
            "ms to wait before it starts, as for the ink before it to dry");
  table.key("refill", pen.refill, between(50, 1e8).length().useful(500, 50000),
            "stop at home after so much line, as in \"5m\", to fill, dip or sharpen the pen");
  table.key("pause", pen.codes.pause, anything,
            "make the official AxiDraw software, too, wait for this pen to be fitted");
}

/// What one pen draws, in plotting order. Every stroke has at least two points.
struct Layer {
  Pen pen;
  std::vector<Polyline> strokes;  // mm from the page's top left corner, y down
  std::string label{};  // as an SVG that was read had it; if empty, the pen's number and name
  Barriers barriers{};
  /// Where letters and the ink of shapes lie, which are never too short to draw.
  std::vector<Polyline> lettering{};
};

/// All that the simulation and the outputs share.
struct Drawing {
  Page page;
  std::vector<Layer> layers;
};

/// Cuts every stroke to `canvas`, and adds the length that it cut away to `cut_mm`.
[[nodiscard]] Drawing clip_to(Drawing drawing, Canvas canvas,
                              const Progress& progress = no_progress, double* cut_mm = nullptr);

[[nodiscard]] std::vector<std::string> pen_names(const std::vector<Layer>& layers);
/// The page and the pens of a drawing, with no ink.
[[nodiscard]] Drawing blank_like(const Drawing& drawing);
[[nodiscard]] Drawing blank_drawing(const Page& page, const std::vector<Pen>& pens);

/// Gives a drawing the page, the pens and the labels of another with as many layers.
void set_looks(Drawing& drawing, const Drawing& model);

/// The memory that its lines take.
[[nodiscard]] std::size_t bytes_of(const Drawing& drawing);

[[nodiscard]] double ink_length(const Drawing& drawing);

/// A part of `progress` for each layer, in proportion to its strokes.
[[nodiscard]] std::vector<Progress> layer_shares(const Drawing& drawing, const Progress& progress);
[[nodiscard]] bool has_ink(const Drawing& drawing);

[[nodiscard]] std::string label_of(const Drawing& drawing, std::size_t layer);

/// Whether two layers are surely drawn with one pen: their labels give them the same pen's number,
/// and neither their looks nor their labels' words say otherwise.
[[nodiscard]] bool is_same_pen(const Layer& a, const Layer& b);

/// Whether the machine must wait for a person between two layers.
[[nodiscard]] inline bool needs_stop_between(const Layer& before, const Layer& after) {
  return after.pen.codes.pause || !is_same_pen(before, after);
}

/// Sixteen hex digits that change with any bit of any stroke, and with nothing else.
[[nodiscard]] std::string fingerprint(const Drawing& drawing,
                                      const Progress& progress = no_progress);

/// Refuses a drawing with more ink than passes and reports can walk.
void check_ink_length(const Drawing& drawing);

}  // namespace inkfield
