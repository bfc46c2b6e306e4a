// Hershey's fonts, and the letters that we add to them.

#pragma once

#include "text/glyphs.h"

namespace inkfield {

constexpr double small_height = 14;

[[nodiscard]] std::string_view stroke_font_file(std::string_view name);

/// A file's glyphs stand in the order of ASCII, from the space on.
[[nodiscard]] Glyphs hershey_glyphs(std::string_view file);

/// Adds Greek and Cyrillic to the serif.
void add_serif_alphabets(Glyphs& font);

}  // namespace inkfield
