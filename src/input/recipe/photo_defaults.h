// The defaults of a config whose trails draw a photo.

#pragma once

#include "recipe/recipe.h"

namespace inkfield {

/// Few magnets, whose lines are round and calm.
[[nodiscard]] Magnets photo_magnets();

/// Black, or white on dark paper.
[[nodiscard]] Pen photo_pen(Color paper);

/// For a route on a terrain.
[[nodiscard]] inline Pen route_pen() { return {"route", {0xd6402f}, 0.5, 1, {}}; }

/// The default families of a scene's forces, with trails enough to draw a photo of `size` mm.
[[nodiscard]] DefaultFamilies photo_families(const Forces& forces, const std::vector<Pen>& pens,
                                             const Canvas& canvas, Point size);

}  // namespace inkfield
