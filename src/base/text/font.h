#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/embedded_file.h"
#include "geometry/rings.h"
#include "text/align.h"
#include "text/stroke_faces.h"

namespace inkfield {

/// The fonts that come with inkfield.
[[nodiscard]] std::span<const EmbeddedFile> built_in_fonts();
constexpr std::string_view default_font = "DejaVu Sans Bold";

/// A TrueType or OpenType file and which of its faces is meant, or else a single-stroke face.
struct Font {
  std::string bytes;
  unsigned face = 0;
  SharedFace strokes{};
  bool is_single_line = false;  // its glyphs are lines to draw once, and no outlines
};

/// The font in a file's bytes. Throws KeyError, about "font", for an SVG that holds none.
[[nodiscard]] Font font_in(std::string bytes, unsigned face = 0);

/// Whether a TrueType or OpenType font's plainest letters have no area.
[[nodiscard]] bool looks_single_line(const Font& font);

/// The glyphs of a single-line font for the letters of a text.
[[nodiscard]] StrokeFace face_for(std::string_view text, const Font& font);

/// A font's name as it is compared: "DejaVu Sans Bold" and "DejaVuSans-Bold" are the same.
[[nodiscard]] std::string bare_font_name(std::string_view name);

/// Whether a font is given as a file, rather than by name.
[[nodiscard]] bool names_a_font_file(std::string_view font);
[[nodiscard]] bool is_built_in_font(std::string_view name);

/// The built-in or installed font of that name: "Lato" or "Lato Bold Italic". Throws InputError
/// rather than give another.
[[nodiscard]] Font font_named(std::string_view name);

/// The installed families, in order.
[[nodiscard]] std::vector<std::string> installed_font_names();

/// Distances are in font sizes.
struct TextLayout {
  Align align = Align::center;
  double line_spacing = 1.2;
  double letter_spacing = 0;
};

/// The unhinted outlines of `text`, which fill by the nonzero rule, or a single-line font's
/// strokes. The first baseline is at y = 0. `size` is the font's em. Throws KeyError, about "font"
/// or "text", if the font cannot be read or lacks a character.
[[nodiscard]] Rings text_outlines(std::string_view text, const Font& font, const TextLayout& layout,
                                  double size);

struct SetLine {
  Rings rings;  // from the left end of the baseline
  double width = 0;
};

/// The same for a single line, with the room that it takes.
[[nodiscard]] SetLine set_line(std::string_view text, const Font& font, double letter_spacing,
                               double size);

}  // namespace inkfield
