#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "recipe/recipe.h"

namespace inkfield {

enum class Comments : std::uint8_t { none, help };

/// Writes the whole recipe as TOML, with every default spelled out but the machines'. It reads back
/// as the same recipe.
[[nodiscard]] std::string to_toml(Recipe recipe, Comments comments);

/// The same for a drawing that has no recipe of its own.
[[nodiscard]] std::string to_toml(Workshop workshop, std::string title, Comments comments);

}  // namespace inkfield
