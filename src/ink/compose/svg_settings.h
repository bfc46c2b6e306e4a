#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "core/error.h"
#include "core/keys.h"
#include "core/limits.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "drawing/drawing.h"
#include "geometry/hatch.h"
#include "svg/reading.h"
#include "text/stroke_faces.h"

namespace inkfield {

enum class SvgFills : std::uint8_t { outline, hatch, both, none };
constexpr auto names(SvgFills /*tag*/) { return std::array{"outline", "hatch", "both", "none"}; }

struct SvgHatch : HatchPattern {
  bool tone = false;

  /// The width of a pen that only hatches. Close lines imply a fine one.
  [[nodiscard]] double pen_mm() const { return std::min(Pen{}.width, 1.5 * spacing); }
};

void describe(auto& table, SvgHatch& h) {
  describe_pattern(table, h);
  table.key("tone", h.tone, anything.prominent(),
            "the closer a fill is to the paper's lightness, the wider the spacing");
}

struct SvgSettings {
  SvgPens pens = SvgPens::automatic;
  SvgFills fills = SvgFills::outline;
  SvgHatch hatch{{.spacing = 0.5}};
  std::optional<double> widest_line{};  // mm
  bool hide = true;
  SvgText text = SvgText::outline;
  std::optional<std::string> font{};
  std::optional<double> dpi{};
  double rotate = 0;  // degrees
  bool center = false;
  double dots = 0;  // mm
  std::optional<int> max_pens{};

  [[nodiscard]] bool hatches() const { return fills == SvgFills::hatch || fills == SvgFills::both; }
  /// Whether each colour outside the layers gets a pen.
  [[nodiscard]] bool has_pens_by_color() const {
    return pens != SvgPens::one && pens != SvgPens::layers;
  }
  /// A wider stroke says nothing of the pen that is meant to draw it.
  [[nodiscard]] double widest_pen_mm() const { return widest_line.value_or(2); }
  /// A wider stroke is a filled shape.
  [[nodiscard]] double widest_line_mm() const {
    return widest_line || hatches() ? widest_pen_mm() : infinity;
  }
  [[nodiscard]] SvgReading reading() const {
    return {pens,
            text,
            widest_line_mm(),
            hatches() && hatch.tone,
            hatches() && has_pens_by_color(),
            fills == SvgFills::outline,
            hide,
            font.value_or("")};
  }
};

/// The page that an SVG is drawn on.
struct SvgTarget {
  Page page;
  bool fit = false;              // the ink is scaled to fill the canvas
  bool is_paper_chosen = false;  // the user gave its colour, so the file cannot
};

void describe(auto& table, SvgSettings& s) {
  table.key("pens", s.pens, anything.prominent(),
            "what gets a pen: with auto, each layer, and each colour outside the layers");
  table.key(
      "max_pens", s.max_pens, between(1, limits::pens).useful(1, 16),
      "near colours share a pen, so that there are no more; if unset, over 16 colours share 8");
  table.key("fills", s.fills, anything.prominent(), "how a filled shape is drawn");
  table.key("hatch", s.hatch, anything.in_line().prominent(), "lines that fill an SVG's shapes");
  table.key("widest_line", s.widest_line, at_least(0).length().or_infinite().useful(0, 5),
            "a wider stroke is drawn as a filled shape; if unset, one over 2 mm is that with "
            "hatching, and a line of an ordinary pen without");
  table.key("dots", s.dots, at_least(0).length().useful(0, 3),
            "a closed shape up to this wide is drawn as one dot");
  table.key("hide", s.hide, anything.prominent(), "leave out what opaque fills cover");
  table.key("text", s.text, anything.prominent(),
            "draw text as its font's outlines, or in single strokes");
  table.key("font", s.font, anything.only(s.text == SvgText::stroke, "to text in single strokes"),
            "a built-in single-stroke font; if unset, a plain sans");
  table.key("dpi", s.dpi, between(1, 100'000).useful(72, 600),
            "px to the inch; if unset, what the file shows, or else 96");
  table.key("rotate", s.rotate, anything.useful(-180, 180),
            "degrees clockwise; quarter turns take the page along");
  table.key("center", s.center, anything, "move the ink to the canvas's centre, without scaling");
}

inline void check(const SvgSettings& settings) {
  if (settings.font && !stroke_face_named(*settings.font))
    throw KeyError("font", "is no built-in single-stroke font; " +
                               suggestion(*settings.font, names_in(built_in_faces())));
}

}  // namespace inkfield
