#include "depth/stroke_ends.h"

#include <iterator>

#include "geometry/cell_chains.h"

namespace inkfield {
namespace {

constexpr double reach_nibs = 5;

struct EngravedEnd {
  Polyline* stroke;
  bool is_last;
  bool is_closed = false;
  std::uint32_t next = 0;

  [[nodiscard]] Point& from_end(std::size_t steps) const {
    return (*stroke)[is_last ? stroke->size() - 1 - steps : steps];
  }
  [[nodiscard]] Point heading() const { return unit(from_end(0) - from_end(3)); }

  void bend_to(Point meeting) {
    const Point gap = meeting - from_end(0);
    const Point aside = gap - heading() * dot(gap, heading());
    const std::size_t count = std::min<std::size_t>(stroke->size() / 2, 20);
    for (std::size_t i = 0; i < count; ++i) {
      const double share = 1 - static_cast<double>(i) / static_cast<double>(count);
      from_end(i) += aside * (share * share);
    }
    stroke->insert(is_last ? stroke->end() : stroke->begin(), meeting);
    is_closed = true;
  }
};

void reach_walls(Polyline& stroke, const OutlineWalls& walls, double nib_mm) {
  for (int end = 0; end < 2; ++end) {
    const Point tip = stroke.back();
    const Point ahead = tip + unit(tip - stroke[stroke.size() - 2]) * (reach_nibs * nib_mm);
    if (const double share = walls.free_share({tip, ahead}); share <= 1)
      stroke.push_back(mix(tip, ahead, 0.98 * share));
    std::ranges::reverse(stroke);
  }
}

}  // namespace

OutlineWalls::OutlineWalls(const std::vector<SurfaceOutline>& outlines) {
  for (const auto& [line, part] : outlines) {
    for (std::size_t i = 1; i < line.size(); ++i) edges_.push_back({line[i - 1], line[i]});
  }
  if (!edges_.empty()) grid_.emplace(edges_, 1e-6);
}

double OutlineWalls::free_share(Segment segment) const {
  double first = 2;
  if (!grid_) return first;
  const EdgeGrid& grid = *grid_;
  const Point step = segment.to - segment.from;
  grid.each_cell(segment, [&](std::size_t cell) {
    for (const std::uint32_t i : grid.edges_in(cell)) {
      const Point wall = edges_[i].to - edges_[i].from;
      const Point offset = edges_[i].from - segment.from;
      const double share = cross(offset, wall) / cross(step, wall);
      const double along = cross(offset, step) / cross(step, wall);
      if (share >= 0 && share <= 1 && along >= 0 && along <= 1) first = std::min(first, share);
    }
  });
  return first;
}

void close_gaps(std::vector<Polyline>& strokes, Point page, double nib_mm,
                const Progress& progress) {
  std::vector<EngravedEnd> ends;
  for (Polyline& stroke : strokes) {
    for (const bool is_last : {false, true}) {
      if (stroke.size() > 8 && Box{{}, page}.contains(is_last ? stroke.back() : stroke.front()))
        ends.push_back({&stroke, is_last});
    }
  }
  CellChains cells(page, reach_nibs * nib_mm);
  for (std::size_t i = 0; i < ends.size(); ++i) cells.put(ends, i, ends[i].from_end(0));
  for (EngravedEnd& end : ends) {
    progress.check();
    if (end.is_closed) continue;
    (void)cells.any_near(ends, end.from_end(0), [&](std::size_t i) {
      EngravedEnd& other = ends[i];
      const Point gap = other.from_end(0) - end.from_end(0);
      const Point way = unit(end.heading() - other.heading());
      if (other.is_closed || dot(end.heading(), other.heading()) > -0.9 ||
          dot(gap, way) < 0.1 * nib_mm || length(gap) > reach_nibs * nib_mm ||
          std::abs(cross(gap, way)) > 1.1 * nib_mm)
        return false;
      const Point meeting = end.from_end(0) + gap / 2;
      end.bend_to(meeting);
      other.bend_to(meeting);
      return true;
    });
  }
}

std::vector<Polyline> ended_at_walls(const std::vector<Polyline>& strokes,
                                     const OutlineWalls& walls, const Canvas& canvas, double nib_mm,
                                     const std::function<bool(const Polyline&)>& is_kept,
                                     const Progress& progress) {
  std::vector<std::vector<Polyline>> kept(strokes.size());
  each_in_parallel(strokes.size(), 64, progress, [&](std::size_t index) {
    std::vector<Polyline>& parts = kept[index];
    const Polyline& stroke = strokes[index];
    for (std::size_t i = 1; i < stroke.size(); ++i) {
      const Segment step{stroke[i - 1], stroke[i]};
      if (walls.free_share(step) > 1) draw_clipped(parts, step, {canvas, {}});
    }
    std::erase_if(
        parts, [&](const Polyline& part) { return length(part) < 4 * nib_mm || !is_kept(part); });
    for (Polyline& part : parts) reach_walls(part, walls, nib_mm);
  });
  std::vector<Polyline> all;
  for (std::vector<Polyline>& own : kept) std::ranges::move(own, std::back_inserter(all));
  return all;
}

}  // namespace inkfield
