#pragma once

#include <string_view>
#include "image/separation.h"
#include "recipe/recipe.h"

namespace inkfield {

/// Whether any of a family's ink may be of this pen.
[[nodiscard]] bool draws_with(const Family& family, std::string_view pen);

/// The pens that draw a scene's photo: all, except one that is kept for the caption or for halos.
[[nodiscard]] Palette palette_of(const Recipe& recipe, const Scene& scene);

/// Whether a pen draws the photo in dots: its families all draw dots, or it has none and nobody
/// draws lines.
[[nodiscard]] bool stipples(const Pen& pen, const Scene& scene);

/// How readily a scene's photo gets outlines. A style of dots or of one line has none by default.
[[nodiscard]] double outlines_in(const Scene& scene);

}  // namespace inkfield
