#pragma once

#include <span>
#include <string_view>

#include "formats/raster.h"
#include "render/render.h"

namespace inkfield {

/// One way for `preview` to show a recipe.
struct View {
  std::string_view name;
  /// Draws the view from the picture as it will be plotted. `recipe` is null for an SVG.
  Drawing (*draw)(const Recipe* recipe, const Rendering& rendering, const Progress& progress);
  bool needs_recipe = false;
  /// In place of `draw`, for a view that is not made of lines.
  Image (*paint)(const Recipe& recipe, const Rendering& rendering, double dpi,
                 const Progress& progress) = nullptr;
};

[[nodiscard]] const View& view_named(std::string_view name);

/// Shows pen-up moves, over faint ink.
[[nodiscard]] Drawing travel_view(const Recipe* recipe, const Rendering& rendering,
                                  const Progress& progress);

/// Shows a heat map of the coats in each square millimetre, with a scale.
[[nodiscard]] Drawing coats_view(const Recipe* recipe, const Rendering& rendering,
                                 const Progress& progress);

/// Shows trails coloured from birth to the end of life, with a scale.
[[nodiscard]] Drawing age_view(const Recipe* config, const Rendering& rendering,
                               const Progress& progress);

/// Shows shapes, spawn shapes, magnets with their signs and obstacles with their reach, over faint
/// ink and between rulers.
[[nodiscard]] Drawing setup_view(const Recipe* config, const Rendering& rendering,
                                 const Progress& progress);

/// Shows the tones that the pens are asked for, as they would look from afar.
[[nodiscard]] Image target_view(const Recipe& recipe, const Rendering& rendering, double dpi,
                                const Progress& progress);

}  // namespace inkfield
