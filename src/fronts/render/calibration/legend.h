// What the test sheets share: their area, and the words on them.

#pragma once

#include <string_view>

#include "drawing/drawing.h"

namespace inkfield {

constexpr double legend_letter_mm = 2.2;
constexpr double legend_line_mm = 3.9;

/// The part of the canvas that a sheet uses: at most `most`, from its top left. Throws if the
/// canvas has less than `least`.
[[nodiscard]] Box test_area(const Page& page, Point least, Point most);

/// `anchor` and `align` are as for `lettering`.
void add_label(Layer& layer, std::string_view text, Point anchor, double align = 0);

/// Sets text in lines across `column`, from its top, and returns the y below the last.
double add_paragraph(Layer& layer, std::string_view text, const Box& column);

/// A pen's name, short enough for a label.
[[nodiscard]] std::string short_name(const Pen& pen);

}  // namespace inkfield
