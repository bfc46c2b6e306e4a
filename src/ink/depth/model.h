// A mesh from a file, as a recipe holds it.

#pragma once

#include <string>
#include <string_view>

#include "depth/mesh.h"
#include "depth/settings.h"

namespace inkfield {

/// Welds a mesh, turns flipped faces round, and thins it to `limits::embedded_triangles`. The text
/// goes by neither the order of the faces nor the model's unit. Throws InputError if no face is
/// left.
[[nodiscard]] std::string model_text(Mesh mesh, const Progress& progress);

/// The model about the origin, with a longest side of 1. It has no faces if the text is damaged.
[[nodiscard]] Mesh model_in(std::string_view text, UpAxis up);

}  // namespace inkfield
