// A recipe as text. Files go to clients and onto the web, so theirs holds what draws the picture,
// and nothing that the picture does not show.

#pragma once

#include <cstddef>
#include <string>

#include "recipe/recipe.h"

namespace inkfield {

/// Whether the drawing may leave out a part of a scene's photo, or not show it at all.
[[nodiscard]] bool hides_part_of_photo(const Recipe& recipe, std::size_t scene);

/// Whether it is known just which part, so that the rest can be stored.
[[nodiscard]] bool can_blank_photo(const Recipe& recipe, std::size_t scene);

/// The recipe that goes into an SVG, a PDF, a PNG or a batch's record.
[[nodiscard]] std::string stored_text(Recipe recipe);

/// The same for a drawing with no picture of its own, such as a sheet of cards.
[[nodiscard]] std::string stored_text(const Workshop& workshop, const std::string& title);

/// The recipe as a config for its own maker, with help for each key.
[[nodiscard]] std::string config_text(Recipe recipe);

}  // namespace inkfield
