// Where on Earth a map lies. A position is a longitude and a latitude, in degrees.

#pragma once

#include <optional>
#include <vector>

#include "geometry/point.h"

namespace inkfield {

// A projection is an EPSG code, or one of these.
constexpr int no_projection = 0;
constexpr int some_utm_zone = -1;  // metres, in a file that cannot say more
constexpr int epsg_degrees = 4326;
constexpr int user_projection = 32767;

struct MapPlace {
  int projection = no_projection;
  // In its coordinates: the first height's place, and the steps to the next column and row.
  Point first{};
  Point across{1, 0};
  Point down{0, -1};
};

/// The width over the depth, on the ground, of so many steps each way.
[[nodiscard]] double aspect_of(const MapPlace& place, Point steps);

/// Lines of positions, in columns and rows of a map. Unset for a projection that we do not know.
[[nodiscard]] std::optional<std::vector<Polyline>> on_map(std::vector<Polyline> lines,
                                                          const MapPlace& place);

/// The same in metres, with north up and y down, about their own middle.
[[nodiscard]] std::vector<Polyline> flattened(std::vector<Polyline> lines);

}  // namespace inkfield
