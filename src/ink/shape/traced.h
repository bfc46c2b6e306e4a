// The outlines of a text or an SVG, or the lines of a route, as a recipe holds them.

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/color.h"
#include "shape/settings.h"

namespace inkfield {

/// The longer side at which fonts and SVGs are flattened and stored. They stray by 0.005 at this
/// size, and so by a hundred-thousandth of any other.
constexpr double traced_side = 500;
/// The em of a text that has a `font_size`.
constexpr double traced_em = 100;

/// What is seen of one colour of a logo.
struct LogoColor {
  Color color;
  Rings area{};
  std::vector<Polyline> lines{};
};

struct TracedForm {
  Rings rings;
  std::optional<double> stroke_em{};  // set if those are the open strokes of letters of this size
  std::optional<Point> frame{};       // the size that is fitted, if that is not their own
  std::vector<LogoColor> colors{};

  /// Calls `visit(line)` for all its rings and lines.
  void each_line(const auto& visit) {
    for (Polyline& ring : rings) visit(ring);
    for (LogoColor& own : colors) {
      for (Polyline& ring : own.area) visit(ring);
      for (Polyline& line : own.lines) visit(line);
    }
  }
};

/// A hash of the keys that decide a shape's traced outlines. It tells when those are out of date.
[[nodiscard]] std::string source_hash(const Shape& shape);

/// The source's hash, any "em=" and "frame=", and then for each ring a semicolon and the steps from
/// point to point, in thousandths. Each colour's area and lines follow in the same way, after a
/// bar. `origin` is the point that goes to the shape's centre.
[[nodiscard]] std::string traced_text(const Shape& shape, const TracedForm& form, Point origin);

/// The same outlines, for a shape whose keys have changed and still mean them.
[[nodiscard]] std::string with_source_hash(std::string_view traced, const Shape& shape);

/// Unset if the text is damaged.
[[nodiscard]] std::optional<TracedForm> parse_traced(std::string_view text);

/// Whether a text's lines are single strokes. It reads only the start.
[[nodiscard]] bool has_single_strokes(const Shape& shape);

}  // namespace inkfield
