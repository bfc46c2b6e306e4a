#include "sim/forces/magnet_places.h"

#include <algorithm>
#include <string>
#include "sim/forces/magnet_kernel.h"
#include "sim/starts.h"

namespace inkfield {
namespace {

/// Scatters magnets loosely, and away from the edge: magnets that bunch up or hide at the edge make
/// a dull picture.
std::vector<Start> loose_places(std::size_t count, const World& world, const Stream& stream) {
  constexpr double share_of_canvas = 0.82;
  constexpr std::uint32_t tries = 3;
  const Canvas inner{
      {world.canvas.box.low * share_of_canvas, world.canvas.box.high * share_of_canvas},
      world.canvas.round};
  Spawn spawn;
  spawn.layout = Layout::even;
  return scatter(spawn, count, inner, stream, no_progress, tries);
}

/// Scatters magnets over a photo. Each takes, of a few places, one that is far from the subject and
/// from the others.
std::vector<Start> places_round_subject(std::size_t count, const World& world,
                                        const Stream& stream) {
  constexpr double share_of_photo = 0.92;
  constexpr std::uint32_t tries = 6;
  const Grid& subject = world.photo->subject;
  const Point size = subject.box.size() * share_of_photo;
  std::vector<Start> starts;
  for (std::size_t i = 0; i < count; ++i) {
    Point best;
    double best_merit = -1;
    for (std::uint32_t attempt = 0; attempt < tries; ++attempt) {
      const auto [across, down] = stream.pair(i, attempt);
      const Point candidate =
          world.canvas.nearest(Point{(across - 0.5) * size.x, (down - 0.5) * size.y} /
                               share_of_photo) *
          share_of_photo;
      double room = std::max(size.x, size.y) / 2;
      for (const Start& other : starts) room = std::min(room, distance(candidate, other.position));
      const double plain = 1 - subject.at(candidate);
      const double merit = room * plain * plain * plain;
      if (merit <= best_merit) continue;
      best_merit = merit;
      best = candidate;
    }
    starts.push_back(start_at(best, world.canvas));
  }
  return starts;
}

/// How sharply a field turns where the subject is. It is highest round a magnet or a saddle.
double blemish_of(const MagnetField& field, const Grid& subject) {
  std::vector<Point> directions(subject.values.size());
  for (std::size_t i = 0; i < directions.size(); ++i)
    directions[i] =
        direction_in_doubles(field, subject.middle_of(i % subject.columns, i / subject.columns));
  double sum = 0;
  for (std::size_t y = 1; y < subject.rows; ++y) {
    for (std::size_t x = 1; x < subject.columns; ++x) {
      const std::size_t i = y * subject.columns + x;
      const Point across = directions[i] - directions[i - 1];
      const Point down = directions[i] - directions[i - subject.columns];
      const double weight = subject.values[i];
      sum += weight * weight * weight * (dot(across, across) + dot(down, down));
    }
  }
  return sum;
}

/// The arrangement, of many, whose lines are calmest on the subject.
std::vector<Start> places_off_subject(const Magnets& magnets, const World& world,
                                      const Stream& stream) {
  const int arrangements = std::clamp(400 / magnets.count, 1, 32);
  const Sampler powers(magnets.power, stream / "power");
  std::vector<Start> best;
  double least = infinity;
  for (int i = 0; i < arrangements; ++i) {
    std::vector<Start> starts = places_round_subject(static_cast<std::size_t>(magnets.count), world,
                                                     stream / "photo" / std::to_string(i));
    if (arrangements == 1) return starts;
    MagnetField field{{}, magnets.exponent, magnets.metric == Metric::round, false, {}};
    for (const double power : powers.draw_each(origins_of(starts, world)))
      field.poles.emplace_back(starts[field.poles.size()].position,
                               with_polarity(power, magnets.polarity));
    const double blemish = blemish_of(field, world.photo->subject);
    if (blemish >= least) continue;
    least = blemish;
    best = std::move(starts);
  }
  return best;
}

}  // namespace

std::vector<PlacedMagnet> scattered_magnets(const Magnets& magnets, const World& world,
                                            const Stream& stream) {
  const auto starts = world.photo
                          ? places_off_subject(magnets, world, stream)
                          : loose_places(static_cast<std::size_t>(magnets.count), world, stream);
  const auto speeds =
      Sampler(magnets.wander, stream / "wander").draw_each(origins_of(starts, world));
  std::vector<PlacedMagnet> placed(starts.size());
  for (std::size_t i = 0; i < starts.size(); ++i) {
    placed[i].at = exactly(starts[i].position);
    if (speeds[i] == 0) continue;
    placed[i].velocity = exactly(direction(360 * (stream / "heading").uniform(i)) * speeds[i]);
  }
  return placed;
}

}  // namespace inkfield
