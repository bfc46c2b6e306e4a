#include "sim/starts.h"

#include <algorithm>
#include "geometry/hatch.h"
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

/// Picks places inside an area, all equally often, from thin rows across it.
class InnerPlaces {
 public:
  explicit InnerPlaces(const Polygon& area)
      : area_(&area),
        // Fewer rows for an intricate area, so that its spans stay within the limit.
        row_mm_(area.box().size().y /
                std::clamp(
                    limits::outline_pieces / 2.0 / static_cast<double>(vertex_count(area.rings())),
                    1.0, 2048.0)),
        spans_(spans_of(area.rings(), row_mm_, 0)) {
    if (spans_.empty()) spans_.push_back(edge_of(area.rings().front(), 0));
    std::vector<double> lengths;
    lengths.reserve(spans_.size());
    for (const auto& [from, to] : spans_) lengths.push_back(distance(from, to) + 1e-12);
    weights_ = WeightTable(lengths);
  }

  [[nodiscard]] Point pick(const std::array<double, 2>& uniform) const {
    const auto [span, within] = weights_.pick(uniform[0]);
    const Point on_row = mix(spans_[span].from, spans_[span].to, within);
    const Point place = on_row + Point{0, (uniform[1] - 0.5) * row_mm_};
    return area_->contains(place) ? place : on_row;
  }

 private:
  const Polygon* area_;
  double row_mm_;
  std::vector<Segment> spans_;
  WeightTable weights_;
};

/// Places from `pick(uniform)`. Under `even`, each is the candidate with the most room, which is
/// counted against `density(place)`.
std::vector<Point> picked_places(Layout layout, std::size_t count, const Box& box,
                                 const Stream& stream, const Progress& progress, const auto& pick,
                                 const auto& density) {
  const std::uint32_t tries = layout == Layout::even ? 16 : 1;
  PointBuckets taken(box, count);
  std::vector<Point> places;
  for (std::size_t i = 0; i < count; ++i) {
    progress.report(i, count);
    Point best;
    double most_room = -1;
    for (std::uint32_t attempt = 0; attempt < tries; ++attempt) {
      const Point candidate = pick(stream.pair(i, attempt));
      const double room =
          i == 0 || tries == 1 ? 0 : taken.squared_distance_to(candidate) * density(candidate);
      if (room <= most_room) continue;
      most_room = room;
      best = candidate;
    }
    taken.add(best);
    places.push_back(best);
  }
  return places;
}

std::vector<Start> starts_on_photo(Layout layout, std::size_t count, const World& world,
                                   const Stream& stream, const Progress& progress) {
  const DarkPlaces dark(world);
  std::vector<Start> starts;
  for (const Point place : picked_places(
           layout, count, world.photo->darkness.box, stream, progress,
           [&](const auto& uniform) { return dark.pick(uniform); },
           [&](Point p) { return world.photo->darkness_at(p); }))
    starts.push_back(start_at(place, world.canvas));
  return starts;
}

/// Their radius and outward direction count from the middle of the area's box.
std::vector<Start> starts_inside(const Polygon& area, Layout layout, std::size_t count,
                                 const World& world, const Stream& stream,
                                 const Progress& progress) {
  const InnerPlaces inner(area);
  const Point middle = area.box().center();
  std::vector<Start> starts;
  double furthest = 0;
  for (const Segment& edge : edges_of(area.rings()))
    furthest = std::max(furthest, distance(middle, edge.from));
  for (const Point place : picked_places(
           layout, count, area.box(), stream, progress,
           [&](const auto& uniform) { return inner.pick(uniform); }, [](Point) { return 1.0; }))
    starts.push_back({world.transform.to_world(place), unit(place - middle),
                      distance(middle, place) / furthest});
  return starts;
}

std::vector<Start> starts_along(const Polygon& area, Layout layout, std::size_t count,
                                const World& world, const Stream& stream,
                                const Progress& progress) {
  const std::vector<Segment> edges = edges_of(area.rings());
  std::vector<double> lengths;
  lengths.reserve(edges.size());
  for (const auto& [from, to] : edges) lengths.push_back(distance(from, to));
  const WeightTable weights(lengths);
  std::vector<Start> starts;
  for (std::size_t i = 0; i < count; ++i) {
    progress.report(i, count);
    const auto [edge, within] = weights.pick(
        layout == Layout::even ? (static_cast<double>(i) + 0.5) / static_cast<double>(count)
                               : stream.uniform(i));
    starts.push_back({world.transform.to_world(mix(edges[edge].from, edges[edge].to, within)),
                      outward_from(edges[edge]), 1});
  }
  return starts;
}

}  // namespace

Site site_of(const Spawn& spawn, const World& world, const Stream& stream) {
  if (!spawn.is_on_shapes()) return draw_site(spawn, world.canvas, stream);
  const Box box = area_of(spawn.of, world.shapes, world.progress)->box();
  return {SpawnShape::rect, world.transform.to_world(box.center()),
          box.size() / (2 * world.transform.mm_per_unit)};
}

std::vector<Start> starts_of(const Spawn& spawn, std::size_t count, const World& world,
                             const Stream& stream, const Progress& progress) {
  if (spawn.shape == SpawnShape::image)
    return starts_on_photo(spawn.layout, count, world, stream / "place", progress);
  if (!spawn.is_on_shapes()) return scatter(spawn, count, world.canvas, stream, progress);
  const auto starts_on = spawn.shape == SpawnShape::inside ? starts_inside : starts_along;
  return starts_on(*area_of(spawn.of, world.shapes, progress), spawn.layout, count, world,
                   stream / "place", progress);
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
