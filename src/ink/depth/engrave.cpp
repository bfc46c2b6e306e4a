#include "depth/engrave.h"

#include <set>

#include "depth/stroke_ends.h"
#include "depth/surface_flow.h"
#include "tone/shade.h"

namespace inkfield {
namespace {

/// The share of the paper to ink for a brightness. A pale pen on dark paper draws the lights.
double ink_share(double brightness, const Light& light, bool pen_is_paler) {
  const double level = std::clamp(1.06 * brightness, 0.0, 1.0);
  const double depth = pen_is_paler ? level : 1 - level;
  return light.lightest + (light.darkest - light.lightest) * depth * std::sqrt(depth) *
                              (pen_is_paler ? 0.8 * depth : 1);
}

void stretch_ground_tones(std::vector<double>& brightness, const std::vector<SurfacePoint>& points,
                          const Surfaces& surfaces) {
  std::vector<double> own;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (surfaces.finish_of(points[i].face).is_ground) own.push_back(brightness[i]);
  }
  if (own.empty()) return;
  std::ranges::sort(own);
  const double low = own[own.size() / 50];
  const double high = own[own.size() - 1 - own.size() / 50];
  const double gain = std::clamp(0.7 / (high - low + 1e-9), 1.0, 6.0);
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (surfaces.finish_of(points[i].face).is_ground)
      brightness[i] = high + (brightness[i] - high) * gain;
  }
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

/// Whether a part of a stroke lies on one of a pen's surfaces, and runs as the lines there do.
bool belongs(const Polyline& part, std::size_t pen, const SeenSurfaces& view,
             const FlowField& flow) {
  const std::uint32_t face = view.sight_at(part[part.size() / 2]).face;
  if (face == no_face) return false;
  const Finish& finish = view.surfaces().finish_of(face);
  double along = 0;
  for (std::size_t i = 1; i < part.size(); ++i)
    along += dot(flow.along(part[i], unit(part[i] - part[i - 1])), part[i] - part[i - 1]);
  return finish.pen == pen && finish.lines != SolidLines::none && along > 0.8 * length(part);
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
  std::vector<double> brightness =
      brightness_of(points, view, job.light, job.azimuth, progress.stage("lighting"));
  stretch_ground_tones(brightness, points, view.surfaces());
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
    Shading shading =
        shade_along(target, own.width, flow, true, job.world->random / "engraving" / own.name,
                    toning.step(engravings.size(), pens.size()), 11);
    close_gaps(shading.strokes, sheet.page.size, own.width, progress);
    const auto is_kept = [&](const Polyline& part) { return belongs(part, pen, view, flow); };
    engravings.push_back({pen,
                          ended_at_walls(shading.strokes, walls, sheet.page.canvas, own.width,
                                         is_kept, progress.silent()),
                          std::move(target)});
  }
  return engravings;
}

}  // namespace inkfield
