#pragma once

#include <filesystem>

#include "depth/mesh.h"

namespace inkfield {

/// Reads an STL of either form, or an OBJ, in its own axes and unit. An InputError's message
/// follows the file's name.
[[nodiscard]] Mesh read_model(const std::filesystem::path& path, const Progress& progress);

}  // namespace inkfield
