#include "sim/fit.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace inkfield {
namespace {

constexpr std::size_t sides = 32;

/// How far one particle's ink reaches in each of the directions round a circle.
using Reach = std::array<double, sides>;

class ReachObserver final : public Observer {
 public:
  ReachObserver(const Particles& particles, std::span<const Family> families, bool round)
      : particles_(&particles), families_(families), stride_(round ? 1 : sides / 4) {
    Reach nowhere;
    nowhere.fill(-infinity);
    reaches_.assign(particles.count(), nowhere);
    for (std::size_t side = 0; side < sides; ++side) {
      normals_[side] = direction(360.0 * static_cast<double>(side) / sides);
    }
  }

  void travelled(std::size_t particle, Segment leg, int /*step*/, bool /*ends_step*/) override {
    const Mark mark = families_[particles_->family[particle]].mark;
    if (mark == Mark::none) return;
    const double radius = mark == Mark::circle ? particles_->size[particle] : 0;
    Reach& reach = reaches_[particle];
    for (std::size_t side = 0; side < sides; side += stride_) {
      const double furthest = std::max(dot(leg.from, normals_[side]), dot(leg.to, normals_[side]));
      reach[side] = std::max(reach[side], furthest + radius);
    }
  }

  /// Moves out the reaches of the particles that drew anything, so call it once.
  [[nodiscard]] std::vector<Reach> take_reaches() {
    std::erase_if(reaches_, [](const Reach& reach) { return reach[0] == -infinity; });
    return std::move(reaches_);
  }

  /// The distance from `center` within which a reach lies.
  [[nodiscard]] double radius_of(const Reach& reach, Point center) const {
    double radius = 0;
    for (std::size_t side = 0; side < sides; side += stride_) {
      radius = std::max(radius, reach[side] - dot(center, normals_[side]));
    }
    return radius / direction(180.0 * static_cast<double>(stride_) / sides).x;  // to the corners
  }

 private:
  const Particles* particles_;
  std::span<const Family> families_;
  std::size_t stride_;  // a rectangle needs only four of the directions
  std::array<Point, sides> normals_;
  std::vector<Reach> reaches_;
};

Box box_of(const Reach& reach) {
  return {{-reach[sides / 2], -reach[3 * sides / 4]}, {reach[0], reach[sides / 4]}};
}

Point median_center(const std::vector<Reach>& reaches, const Progress& progress) {
  Point center;
  for (double Point::* const axis : {&Point::x, &Point::y}) {
    std::vector<double> values;
    values.reserve(reaches.size());
    for (const Reach& reach : reaches) values.push_back(box_of(reach).center().*axis);
    std::ranges::sort(values, progress.less());
    center.*axis = values[values.size() / 2];
  }
  return center;
}

}  // namespace

PageTransform fitted_transform(Simulation simulation, std::span<const Family> families,
                               const Canvas& page_canvas, double share, const Progress& progress) {
  ReachObserver observer(simulation.particles(), families, page_canvas.round);
  simulation.run(&observer, progress.stage("fitting"));
  std::vector<Reach> reaches = observer.take_reaches();
  PageTransform transform{{}, page_canvas.box.center(), simulation.world().transform.mm_per_unit};
  if (reaches.empty()) return transform;

  const Point middle = median_center(reaches, progress);
  std::ranges::stable_sort(reaches, progress.less(),
                           [&](const Reach& r) { return observer.radius_of(r, middle); });
  reaches.resize(static_cast<std::size_t>(std::ceil(share * static_cast<double>(reaches.size()))));

  Reach all = reaches.front();
  for (const Reach& reach : reaches) {
    for (std::size_t side = 0; side < sides; ++side) all[side] = std::max(all[side], reach[side]);
  }
  const Box box = box_of(all);
  const Point room = page_canvas.box.size();
  const double scale = page_canvas.round ? room.x / (2 * observer.radius_of(all, box.center()))
                                         : std::min(room.x / std::abs(box.size().x),
                                                    room.y / std::abs(box.size().y));
  transform.world_center = box.center();
  if (scale < 1e40) transform.mm_per_unit = scale;  // otherwise nothing moved
  return transform;
}

}  // namespace inkfield
