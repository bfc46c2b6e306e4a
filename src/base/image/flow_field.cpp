#include "image/flow_field.h"

#include <algorithm>
#include <cmath>

namespace inkfield {
namespace {

constexpr double flow_cell_mm = 0.5;

Point doubled_at(const FlowField& field, std::size_t i) {
  return {field.cosine.values[i], field.sine.values[i]};
}

/// Sets each cell to `doubled(i)`.
void set_each(FlowField& field, const Progress& progress, const auto& doubled) {
  each_in_parallel(field.cosine.values.size(), 8192, progress.silent(), [&](std::size_t i) {
    const Point value = doubled(i);
    field.cosine.values[i] = static_cast<float>(value.x);
    field.sine.values[i] = static_cast<float>(value.y);
  });
}

FlowField blurred(const FlowField& field, double deviation, const Progress& progress) {
  return {blurred(field.cosine, deviation, progress), blurred(field.sine, deviation, progress)};
}

void add_segment(FlowField& sums, Segment segment) {
  const Point step = segment.to - segment.from;
  const double mm = length(step);
  if (mm == 0) return;
  const Grid& grid = sums.cosine;
  const int pieces = static_cast<int>(mm / flow_cell_mm) + 1;
  const Point doubled = rotated(step, step) / (mm * pieces);
  for (int piece = 0; piece < pieces; ++piece) {
    const Point p = mix(segment.from, segment.to, (piece + 0.5) / pieces);
    if (!grid.box.contains(p)) continue;
    const std::size_t x = std::min(
        static_cast<std::size_t>((p.x - grid.box.low.x) * grid.cells_per_unit.x), grid.columns - 1);
    const std::size_t y = std::min(
        static_cast<std::size_t>((p.y - grid.box.low.y) * grid.cells_per_unit.y), grid.rows - 1);
    sums.cosine.row(y)[x] += static_cast<float>(doubled.x);
    sums.sine.row(y)[x] += static_cast<float>(doubled.y);
  }
}

}  // namespace

FlowField flow_of(std::span<const Polyline> trails, const Box& box, const Progress& progress) {
  FlowField sums{zero_grid(box, flow_cell_mm), zero_grid(box, flow_cell_mm)};
  for (const Polyline& trail : trails) {
    progress.check();
    for (std::size_t i = 1; i < trail.size(); ++i) add_segment(sums, {trail[i - 1], trail[i]});
  }
  // Each wider blur has less say, so it decides only where the narrower ones see no trail.
  FlowField flow = blurred(sums, 1, progress);
  double weight = 1;
  for (int mm = 3; mm < 1.5 * length(box.size()); mm *= 3) {
    weight /= 8;
    const FlowField wider = blurred(sums, mm, progress);
    set_each(flow, progress,
             [&](std::size_t i) { return doubled_at(flow, i) + doubled_at(wider, i) * weight; });
  }
  set_each(flow, progress, [&](std::size_t i) { return unit(doubled_at(flow, i)); });
  return flow;
}

FlowField along_contours(const FlowField& flow, const Grid& picture, double follow,
                         const Progress& progress) {
  constexpr double faint_slope = 0.02;  // for each mm; gentler contours are mostly noise
  constexpr double flow_weight = 0.03;
  const Grid& cells = flow.cosine;
  const Grid smooth =
      blurred(resampled(picture, cells.box, cells.columns, cells.rows, progress), 0.6, progress);
  FlowField contours = flow;
  set_each(contours, progress, [&](std::size_t i) {
    const Point p = cells.middle_of(i % cells.columns, i / cells.columns);
    const auto rise = [&](Point step) {
      return (smooth.at(p + step) - smooth.at(p - step)) / (2 * flow_cell_mm);
    };
    const Point slope{rise({flow_cell_mm, 0}), rise({0, flow_cell_mm})};
    return rotated(slope, slope) / -(length(slope) + faint_slope);
  });
  const FlowField near = blurred(contours, 2, progress);
  const FlowField far = blurred(contours, 6, progress);
  set_each(contours, progress, [&](std::size_t i) {
    return unit((doubled_at(near, i) + doubled_at(far, i) * 0.7) * follow +
                doubled_at(flow, i) * flow_weight);
  });
  return blurred(contours, 1, progress);
}

FlowField turned(FlowField flow, double degrees) {
  const Point turn = direction(2 * degrees);
  set_each(flow, no_progress, [&](std::size_t i) { return rotated(doubled_at(flow, i), turn); });
  return flow;
}

}  // namespace inkfield
