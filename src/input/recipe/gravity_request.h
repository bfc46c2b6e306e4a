#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "document/edit.h"
#include "recipe/recipe.h"

namespace inkfield {

/// The recipe for a JSON request: a gravity simulation without a page. `name` is used in messages.
[[nodiscard]] Recipe parse_request(std::string_view json, const std::string& name,
                                   const Edits& edits = {});

}  // namespace inkfield
