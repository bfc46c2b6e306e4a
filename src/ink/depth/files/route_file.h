#pragma once

#include <filesystem>
#include <vector>

#include "geometry/point.h"

namespace inkfield {

/// The tracks of a GPX file, or else its planned routes, as longitudes and latitudes. There is at
/// least one, of two points or more. An InputError's message follows the file's name.
[[nodiscard]] std::vector<Polyline> read_route(const std::filesystem::path& path);

}  // namespace inkfield
