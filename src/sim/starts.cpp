#include "sim/starts.h"

#include <algorithm>
#include "geometry/point_buckets.h"
#include "random/quantiles.h"

namespace inkfield {
namespace {

/// Picks places on the canvas, each as often as the photo is dark there.
class DarkPlaces {
 public:
  explicit DarkPlaces(const World& world) : darkness_(&world.photo->darkness) {
    std::vector<double> weights(darkness_->values.size());
    for (std::size_t i = 0; i < weights.size(); ++i) {
      // The small weight gives a blank photo an even spread.
      weights[i] = (world.canvas.contains(middle_of(i)) ? darkness_->values[i] + 1e-9 : 1e-18);
    }
    pixels_ = WeightTable(weights);
  }

  [[nodiscard]] Point pick(const std::array<double, 2>& uniform) const {
    const auto [pixel, within] = pixels_.pick(uniform[0]);
    const Point size = darkness_->cell_size();
    return middle_of(pixel) + Point{(within - 0.5) * size.x, (uniform[1] - 0.5) * size.y};
  }

 private:
  [[nodiscard]] Point middle_of(std::size_t pixel) const {
    return darkness_->middle_of(pixel % darkness_->columns, pixel / darkness_->columns);
  }

  const Grid* darkness_;
  WeightTable pixels_;
};

std::vector<Start> starts_on_photo(Layout layout, std::size_t count, const World& world,
                                   const Stream& stream, const Progress& progress) {
  const DarkPlaces places(world);
  const std::uint32_t tries = layout == Layout::even ? 16 : 1;
  PointBuckets taken(world.photo->darkness.box, count);
  std::vector<Start> starts;
  for (std::size_t i = 0; i < count; ++i) {
    progress.report(i, count);
    Point best;
    double most_room = -1;
    for (std::uint32_t attempt = 0; attempt < tries; ++attempt) {
      const Point candidate = places.pick(stream.pair(i, attempt));
      const double room = i == 0 || tries == 1 ? 0
                                               : taken.squared_distance_to(candidate) *
                                                     world.photo->darkness_at(candidate);
      if (room <= most_room) continue;
      most_room = room;
      best = candidate;
    }
    taken.add(best);
    starts.push_back(start_at(best, world.canvas));
  }
  return starts;
}

}  // namespace

std::vector<Start> starts_of(const Spawn& spawn, std::size_t count, const World& world,
                             const Stream& stream, const Progress& progress) {
  if (spawn.shape == Shape::image)
    return starts_on_photo(spawn.layout, count, world, stream / "place", progress);
  return scatter(spawn, count, world.canvas, stream, progress);
}

std::vector<Origin> origins_of(const std::vector<Start>& starts, const World& world) {
  const Box& canvas = world.canvas.box;
  const Point size = canvas.size();
  std::vector<Origin> origins;
  origins.reserve(starts.size());
  for (const Start& start : starts) {
    const Point offset = start.position - canvas.low;
    origins.push_back({start.position,
                       {offset.x / size.x, offset.y / size.y},
                       start.radius,
                       world.photo ? world.photo->darkness_at(start.position) : 0});
  }
  return origins;
}

}  // namespace inkfield
