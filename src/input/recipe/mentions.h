// Checks on the keys that refer to something else in the config.

#pragma once

#include <cstddef>
#include <span>

#include "document/reader.h"
#include "recipe/recipe.h"

namespace inkfield {

using Mentions = std::span<const ReadContext::Mention>;

/// The scene whose key has the mention. The recipe's own keys count as the back scene's.
[[nodiscard]] std::size_t scene_of(const ReadContext::Mention& mention, const Recipe& recipe);

/// Throws InputError if a key names a shape that is not there.
void check_shape_mentions(Mentions mentions, const Recipe& recipe);

/// Throws InputError if a key names any other thing that is not there, or that `fit` would move
/// away from.
void check_mentions(Mentions mentions, const Recipe& recipe);

/// Sets each shape's `is_idle`.
void mark_idle_shapes(Mentions mentions, Recipe& recipe);

}  // namespace inkfield
