#include "sim/spawn_shape.h"

#include <algorithm>
#include <cmath>

#include "geometry/point_buckets.h"

namespace inkfield {
namespace {

Curve falloff_of(const Spawn& spawn) {
  if (!spawn.falloff) return {{0, 1}, {1, 1}};
  const auto* density = std::get_if<Density>(&*spawn.falloff);
  return density != nullptr ? density->density : std::get<Curve>(*spawn.falloff);
}

/// How likely each radius is. In an area there is more room further out, in proportion.
DensityTable radius_table(const Curve& falloff, bool in_area) {
  constexpr int pieces_per_key = 64;
  Curve corners = falloff;
  if (corners.front().at > 0) corners.insert(corners.begin(), {0, corners.front().value});
  if (corners.back().at < 1) corners.push_back({1, corners.back().value});
  if (!in_area) return DensityTable(corners);
  Curve density{{0, 0}};
  for (std::size_t key = 1; key < corners.size(); ++key) {
    for (int piece = 1; piece <= pieces_per_key; ++piece) {
      const double from = corners[key - 1].at;
      const double radius = from + (corners[key].at - from) * piece / pieces_per_key;
      density.push_back({radius, radius * value_at(corners, radius)});
    }
  }
  return DensityTable(density);
}

/// The point of the square's rim that lies `share` of the way round it.
Point round_the_square(double share) {
  const double side = std::floor(4 * share);
  return rotated({1, 2 * (4 * share - side) - 1}, direction(90 * side));
}

/// The start that two numbers between 0 and 1 stand for.
Start start_on(const Site& site, const DensityTable& radii, double around, double out) {
  if (site.shape == SpawnShape::line) {
    const double along = 2 * around - 1;
    const double radius = radii.quantile(std::abs(along));
    const Point half = along < 0 ? site.half * -1 : site.half;
    return {site.center + half * radius, unit(half), radius};
  }
  if (site.shape == SpawnShape::point) return {site.center, direction(360 * around), 0};
  const double radius = site.shape == SpawnShape::ring ? 1 : radii.quantile(out);
  if (site.shape == SpawnShape::rect) {
    const Point square = round_the_square(around);
    const Point rim{square.x * site.half.x, square.y * site.half.y};
    return {site.center + rim * radius, unit(rim), radius};
  }
  const Point outward = direction(360 * around);
  return {site.center + outward * (radius * site.half.x), outward, radius};
}

/// Mitchell's best-candidate sampling. Room is counted against the falloff, so that crowded parts
/// stay crowded.
std::vector<Start> blue_noise(const Site& site, const Curve& falloff, std::size_t count,
                              const Stream& stream, std::uint32_t tries, const Progress& progress) {
  const DensityTable radii = radius_table(falloff, true);
  PointBuckets taken({site.center - site.half, site.center + site.half}, count);
  std::vector<Start> starts(count);
  for (std::size_t i = 0; i < count; ++i) {
    progress.report(i, count);
    double most_room = -1;
    for (std::uint32_t attempt = 0; attempt < (i == 0 ? 1 : tries); ++attempt) {
      const auto [around, out] = stream.pair(i, attempt);
      const Start candidate = start_on(site, radii, around, out);
      const double room = i == 0 ? 0
                                 : taken.squared_distance_to(candidate.position) *
                                       value_at(falloff, candidate.radius);
      if (room > most_room) {
        most_room = room;
        starts[i] = candidate;
      }
    }
    taken.add(starts[i].position);
  }
  return starts;
}

}  // namespace

void check(const Spawn& spawn) {
  check_rising_in_unit(falloff_of(spawn), "falloff");
  check_likelihoods(falloff_of(spawn), "falloff");
}

Site draw_site(const Spawn& spawn, const Canvas& canvas, const Stream& stream) {
  if (spawn.shape == SpawnShape::canvas || spawn.shape == SpawnShape::image) {
    return {canvas.round ? SpawnShape::disc : SpawnShape::rect, canvas.box.center(),
            canvas.box.size() / 2};
  }
  if (spawn.shape == SpawnShape::line) {
    const Point from = draw(spawn.from, stream / "from");
    const Point to = draw(spawn.to, stream / "to");
    return {SpawnShape::line, (from + to) / 2, (to - from) / 2};
  }
  const Point center = draw(spawn.center, stream / "center");
  if (spawn.shape == SpawnShape::rect)
    return {SpawnShape::rect, center, draw(spawn.size, stream / "size") / 2};
  const double radius =
      spawn.shape == SpawnShape::point ? 0 : draw(spawn.radius, stream / "radius");
  return {spawn.shape, center, {radius, radius}};
}

std::vector<Start> scatter(const Spawn& spawn, std::size_t count, const Canvas& canvas,
                           const Stream& stream, const Progress& progress, std::uint32_t tries) {
  const Site site = draw_site(spawn, canvas, stream);
  const Stream places = stream / "place";
  const bool in_area = site.shape == SpawnShape::disc || site.shape == SpawnShape::rect;
  const bool even = spawn.layout == Layout::even;
  if (even && in_area && site.half != Point{}) {
    return blue_noise(site, falloff_of(spawn), count, places, tries, progress);
  }

  const DensityTable radii = radius_table(falloff_of(spawn), in_area);
  // A line has a particle on each end; a ring's two ends are the same place.
  const double gaps = static_cast<double>(count) - (site.shape == SpawnShape::line ? 1 : 0);
  std::vector<Start> starts(count);
  for (std::size_t i = 0; i < count; ++i) {
    progress.report(i, count);
    auto [around, out] = places.pair(i);
    if (even) around = gaps > 0 ? static_cast<double>(i) / gaps : 0.5;
    starts[i] = start_on(site, radii, around, out);
  }
  return starts;
}

Start start_at(Point position, const Canvas& canvas) {
  const Point share{position.x / canvas.box.high.x, position.y / canvas.box.high.y};
  const double radius =
      canvas.round ? length(share) : std::max(std::abs(share.x), std::abs(share.y));
  return {position, unit(position), radius};
}

}  // namespace inkfield
