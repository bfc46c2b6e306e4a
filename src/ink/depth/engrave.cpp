#include "depth/engrave.h"

#include <iterator>
#include <set>

#include "depth/surface_flow.h"
#include "geometry/edge_grid.h"
#include "tone/shade.h"

namespace inkfield {
namespace {

class OutlineWalls {
 public:
  explicit OutlineWalls(const std::vector<SurfaceOutline>& outlines) {
    for (const auto& [line, part] : outlines) {
      for (std::size_t i = 1; i < line.size(); ++i) edges_.push_back({line[i - 1], line[i]});
    }
    if (!edges_.empty()) grid_.emplace(edges_, 1e-6);
  }

  /// The share of a segment that lies before the first wall, or more than 1 if it meets none.
  [[nodiscard]] double free_share(Segment segment) const {
    double first = 2;
    if (!grid_) return first;
    const Point step = segment.to - segment.from;
    grid_->each_cell(segment, [&, &grid = *grid_](std::size_t cell) {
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

 private:
  std::vector<Segment> edges_;
  std::optional<EdgeGrid> grid_;
};

/// Nudging may have pushed a stroke over a wall. This keeps its longest part on one side.
Polyline longest_free_part(const Polyline& stroke, const OutlineWalls& walls) {
  Polyline longest;
  Polyline part{stroke.front()};
  for (std::size_t i = 1; i <= stroke.size(); ++i) {
    if (i == stroke.size() || walls.free_share({stroke[i - 1], stroke[i]}) <= 1) {
      if (length(part) > length(longest)) longest = part;
      part.clear();
    }
    if (i < stroke.size()) part.push_back(stroke[i]);
  }
  return longest;
}

/// A stroke that ends just short of an outline is drawn on to it.
void reach_walls(Polyline& stroke, const OutlineWalls& walls, double nib_mm) {
  for (int end = 0; end < 2; ++end) {
    const Point tip = stroke.back();
    const Point ahead = tip + unit(tip - stroke[stroke.size() - 2]) * (5 * nib_mm);
    if (const double share = walls.free_share({tip, ahead}); share <= 1)
      stroke.push_back(mix(tip, ahead, 0.98 * share));
    std::ranges::reverse(stroke);
  }
}

/// The share of the paper to ink for a brightness. A pale pen on dark paper draws the lights.
double ink_share(double brightness, const Light& light, bool pen_is_paler) {
  const double level = std::clamp(1.06 * brightness, 0.0, 1.0);
  const double depth = pen_is_paler ? level : 1 - level;
  return light.lightest + (light.darkest - light.lightest) * depth * std::sqrt(depth) *
                              (pen_is_paler ? 0.8 * depth : 1);
}

/// The part of a grid that is not zero, with a margin.
Grid trimmed_grid(const Grid& grid, const Progress& progress) {
  constexpr std::size_t margin = 4;
  Range columns{grid.columns, 0};
  Range rows{grid.rows, 0};
  for (std::size_t i = 0; i < grid.values.size(); ++i) {
    if (grid.values[i] == 0) continue;
    columns = {std::min(columns.begin, i % grid.columns),
               std::max(columns.end, i % grid.columns + 1)};
    rows = {std::min(rows.begin, i / grid.columns), i / grid.columns + 1};
  }
  if (rows.end == 0) return {};
  columns = {columns.begin - std::min(columns.begin, margin),
             std::min(columns.end + margin, grid.columns)};
  rows = {rows.begin - std::min(rows.begin, margin), std::min(rows.end + margin, grid.rows)};
  const Point half = grid.cell_size() / 2;
  Grid part({grid.middle_of(columns.begin, rows.begin) - half,
             grid.middle_of(columns.end, rows.end) - half},
            columns.size(), rows.size());
  fill_cells(part, progress, [&](std::size_t x, std::size_t y) {
    return grid.row(rows.begin + y)[columns.begin + x];
  });
  return part;
}

std::vector<Polyline> within_walls(const std::vector<Polyline>& strokes, const OutlineWalls& walls,
                                   const SeenSurfaces& view, std::size_t pen, const Drawing& sheet,
                                   const Progress& progress) {
  const double nib_mm = sheet.layers[pen].pen.width;
  const auto is_on_its_own = [&](Point p) {
    const std::uint32_t face = view.sight_at(p).face;
    return face != no_face && view.surfaces().finish_of(face).pen == pen &&
           view.surfaces().finish_of(face).lines != SolidLines::none;
  };
  std::vector<std::vector<Polyline>> kept(strokes.size());
  each_in_parallel(strokes.size(), 64, progress, [&](std::size_t i) {
    draw_clipped(kept[i], strokes[i], {sheet.page.canvas, {}});
    for (Polyline& part : kept[i]) part = longest_free_part(part, walls);
    std::erase_if(kept[i], [&](const Polyline& part) {
      return length(part) < 4 * nib_mm || !is_on_its_own(part[part.size() / 2]);
    });
    for (Polyline& part : kept[i]) reach_walls(part, walls, nib_mm);
  });
  std::vector<Polyline> all;
  for (std::vector<Polyline>& own : kept) std::ranges::move(own, std::back_inserter(all));
  return all;
}

}  // namespace

std::vector<Engraving> engrave(const SeenSurfaces& view, const EngravingJob& job,
                               const Progress& progress) {
  const Drawing& sheet = *job.sheet;
  const Box& canvas = sheet.page.canvas.box;
  const Box box{canvas.nearest(view.box().low), canvas.nearest(view.box().high)};
  if (view.box().is_empty() || std::min(box.size().x, box.size().y) < 1) return {};
  std::set<std::size_t> pens;
  double finest_mm = infinity;
  for (const Finish& finish : view.surfaces().finishes) {
    if (finish.lines == SolidLines::none) continue;
    pens.insert(finish.pen);
    finest_mm = std::min(finest_mm, sheet.layers[finish.pen].pen.width);
  }
  if (pens.empty()) return {};
  const Grid cells =
      zero_grid(box, std::max(1.25 * finest_mm, std::sqrt(box.size().x * box.size().y / 4e6)));
  const std::vector<SurfacePoint> points = surface_points(view, cells, progress.silent());
  if (points.empty()) return {};
  const std::vector<double> brightness =
      brightness_of(points, view, job.light, job.azimuth, progress.stage("lighting"));
  const OutlineWalls walls(*job.outlines);
  FlowField flow = surface_flow(points, cells, view, *job.forces, *job.world, progress);
  flow.is_barred = [&](Segment step) { return walls.free_share(step) <= 1; };

  std::vector<Engraving> engravings;
  const Progress toning = progress.stage("engraving");
  for (const std::size_t pen : pens) {
    const Pen& own = sheet.layers[pen].pen;
    const bool is_paler = lightness(own.color) > lightness(sheet.page.paper);
    Grid target = cells;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Finish& finish = view.surfaces().finish_of(points[i].face);
      if (finish.pen == pen)
        target.values[points[i].cell] = static_cast<float>(
            std::min(finish.tone * ink_share(brightness[i], job.light, is_paler), 0.9));
    }
    target = trimmed_grid(target, progress);
    if (target.rows == 0) continue;
    const Shading shading =
        shade_along(target, own.width, flow, true, job.world->random / "engraving" / own.name,
                    toning.step(engravings.size(), pens.size()));
    engravings.push_back({pen,
                          within_walls(shading.strokes, walls, view, pen, sheet, progress.silent()),
                          std::move(target)});
  }
  return engravings;
}

}  // namespace inkfield
