#pragma once

#include <optional>

#include "recipe/recipe.h"

namespace inkfield {

/// A caption that shows a print's number, for a recipe whose own does not or that has none. Throws
/// if the page has no room for the numbers of `prints` prints.
[[nodiscard]] std::optional<CaptionSettings> caption_with_number(Recipe recipe, int prints);

}  // namespace inkfield
