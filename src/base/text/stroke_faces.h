// The single-stroke fonts that come with inkfield, and those in SVG files.

#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/embedded_file.h"
#include "text/glyphs.h"

namespace inkfield {

using SharedFace = std::shared_ptr<const StrokeFace>;

struct BuiltInFace {
  std::string_view name;
  std::string_view about;
  std::string_view file;
};

[[nodiscard]] std::span<const BuiltInFace> built_in_faces();

/// Null if none has that name.
[[nodiscard]] SharedFace stroke_face_named(std::string_view name);

/// That of captions and charts: Hershey's simplex as it stands, with our own letters beyond ASCII.
[[nodiscard]] const StrokeFace& plain_face();

/// Throws InputError if the file has no glyphs.
[[nodiscard]] StrokeFace read_svg_font(std::string bytes);

/// Gives a face the letters and signs that follow from those it has, such as an ø from its o.
void add_derived_letters(StrokeFace& face);

/// The glyphs that a text needs, as a recipe holds them, and the face that they make. It is null if
/// they are damaged.
[[nodiscard]] std::string glyphs_text(const StrokeFace& face, std::string_view text);
[[nodiscard]] SharedFace face_in(std::string_view glyphs);

[[nodiscard]] std::span<const EmbeddedFile> stroke_font_files();

}  // namespace inkfield
