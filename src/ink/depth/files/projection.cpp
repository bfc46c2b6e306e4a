#include "depth/files/projection.h"

#include <array>
#include <functional>
#include <numbers>

namespace inkfield {
namespace {

constexpr double earth_radius = 6'378'137;  // metres, at the equator
constexpr double eccentricity_squared = 0.00669437999014;
constexpr double radians_per_degree = std::numbers::pi / 180;

/// The metres in a degree of longitude, and in one of latitude.
Point degree_size_at(double latitude) {
  const Point angle = direction(std::clamp(latitude, -89.9, 89.9));
  const double flattening = 1 - eccentricity_squared * angle.y * angle.y;
  const double round = earth_radius * radians_per_degree / std::sqrt(flattening);
  return {round * angle.x, round * (1 - eccentricity_squared) / flattening};
}

double longitude_near(double longitude, double middle) {
  return longitude - 360 * std::round((longitude - middle) / 360);
}

/// By the series in Snyder's "Map Projections: A Working Manual" (1987), good to a few mm in a
/// zone.
Point in_utm(Point position, int zone, bool is_south) {
  constexpr double e2 = eccentricity_squared;
  constexpr double second = e2 / (1 - e2);
  const double meridian = 6.0 * zone - 183;
  const Point angle = direction(position.y);
  const double n = earth_radius / std::sqrt(1 - e2 * angle.y * angle.y);
  const double tangent = angle.y / angle.x;
  const double t = tangent * tangent;
  const double c = second * angle.x * angle.x;
  const double a = (longitude_near(position.x, meridian) - meridian) * radians_per_degree * angle.x;
  const double a2 = a * a;
  const auto sine = [&](double times) { return direction(times * position.y).y; };
  const double arc =
      earth_radius *
      ((1 - e2 / 4 - 3 * e2 * e2 / 64 - 5 * e2 * e2 * e2 / 256) * position.y * radians_per_degree -
       (3 * e2 / 8 + 3 * e2 * e2 / 32 + 45 * e2 * e2 * e2 / 1024) * sine(2) +
       (15 * e2 * e2 / 256 + 45 * e2 * e2 * e2 / 1024) * sine(4) -
       35 * e2 * e2 * e2 / 3072 * sine(6));
  const double east =
      n * a * (1 + a2 * ((1 - t + c) / 6 + a2 * (5 - 18 * t + t * t + 72 * c - 58 * second) / 120));
  const double north =
      arc + n * tangent * a2 *
                (0.5 + a2 * ((5 - t + 9 * c + 4 * c * c) / 24 +
                             a2 * (61 - 58 * t + t * t + 600 * c - 330 * second) / 720));
  return Point{east, north} * 0.9996 + Point{500'000, is_south ? 1e7 : 0};
}

/// Codes of UTM zones on datums that lie within a few metres of a GPS's. A code is `base` plus a
/// zone.
struct UtmCodes {
  int base;
  int first_zone;
  int last_zone;
  bool is_south;
};
constexpr auto utm_codes = std::to_array<UtmCodes>({{32600, 1, 60, false},
                                                    {32700, 1, 60, true},
                                                    {26900, 1, 23, false},
                                                    {6329, 1, 19, false},
                                                    {25800, 28, 38, false},
                                                    {28300, 48, 58, true},
                                                    {7800, 46, 59, true}});

std::function<Point(Point)> projector_for(const MapPlace& place, Point near) {
  const int code = place.projection;
  if (code == epsg_degrees) {
    // Longitudes are taken east of the map's edge, or a little to the west of it.
    const double middle = longitude_near(near.x, place.first.x + 170);
    return [=](Point p) { return Point{longitude_near(p.x, middle), p.y}; };
  }
  if (code == 3857) {
    return [](Point p) {
      const Point half = direction(45 + std::clamp(p.y, -89.0, 89.0) / 2);
      return Point{p.x * radians_per_degree, portable::log(half.y / half.x)} * earth_radius;
    };
  }
  if (code == some_utm_zone)
    return [=](Point p) { return in_utm(p, static_cast<int>((near.x + 186) / 6), near.y < 0); };
  for (const UtmCodes& codes : utm_codes) {
    const int zone = code - codes.base;
    if (zone >= codes.first_zone && zone <= codes.last_zone)
      return [=](Point p) { return in_utm(p, zone, codes.is_south); };
  }
  return {};
}

}  // namespace

double aspect_of(const MapPlace& place, Point steps) {
  const Point middle = place.first + (place.across * steps.x + place.down * steps.y) / 2;
  const Point unit_size = place.projection == epsg_degrees ? degree_size_at(middle.y) : Point{1, 1};
  const auto on_ground = [&](Point step) {
    return length(Point{step.x * unit_size.x, step.y * unit_size.y});
  };
  return on_ground(place.across) * steps.x / (on_ground(place.down) * steps.y);
}

std::optional<std::vector<Polyline>> on_map(std::vector<Polyline> lines, const MapPlace& place) {
  const std::function<Point(Point)> project =
      projector_for(place, lines.front()[lines.front().size() / 2]);
  if (!project) return std::nullopt;
  for (Polyline& line : lines) {
    for (Point& p : line) {
      const Point offset = project(p) - place.first;
      p = Point{cross(offset, place.down), cross(place.across, offset)} /
          cross(place.across, place.down);
    }
  }
  return lines;
}

std::vector<Polyline> flattened(std::vector<Polyline> lines) {
  const double start = lines.front().front().x;
  for (Polyline& line : lines) {
    for (Point& p : line) p.x = longitude_near(p.x, start);
  }
  const Point middle = bounds(lines).center();
  const Point size = degree_size_at(middle.y);
  for (Polyline& line : lines) {
    for (Point& p : line) p = {(p.x - middle.x) * size.x, (middle.y - p.y) * size.y};
  }
  return lines;
}

}  // namespace inkfield
