#pragma once

#include "recipe/hidden.h"
#include "render/picture.h"

namespace inkfield {

/// What drew the ink that is nearest to a point of the page, within `reach_mm`. It is quick if the
/// cache has the picture.
[[nodiscard]] std::optional<Part> owner_at(const Recipe& given, Point point, double reach_mm,
                                           const Progress& progress, const Cache& cache);

}  // namespace inkfield
