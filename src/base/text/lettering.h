#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/stroke_faces.h"

namespace inkfield {

/// Draws text in single strokes. `height` is that of a capital, and `anchor` lies on the baseline:
/// at the text's start if `align` is 0, its middle at 0.5, its end at 1. What the font lacks shows
/// as "?". `spacing` is added after each letter.
[[nodiscard]] std::vector<Polyline> lettering(std::string_view text, Point anchor, double height,
                                              double align = 0, double spacing = 0,
                                              const StrokeFace& face = plain_face());

[[nodiscard]] double lettering_width(std::string_view text, double height, double spacing = 0,
                                     const StrokeFace& face = plain_face());

/// The first character that the font lacks, as `"Ж" (U+0416)`.
[[nodiscard]] std::optional<std::string> undrawable_in(std::string_view text,
                                                       const StrokeFace& face = plain_face());

}  // namespace inkfield
