#include "depth/hidden_lines.h"

#include <utility>
#include "geometry/thinner.h"

namespace inkfield {
namespace {

/// Calls `visit(from, to)` for steps of at most `step_mm` along the parts of a line in a box.
void each_step_in(const SpaceLine& seen, const Box& box, double step_mm, const auto& visit) {
  for (std::size_t i = 1; i < seen.size(); ++i) {
    const Segment whole{seen[i - 1].flat(), seen[i].flat()};
    const std::optional<Segment> inside = clip(whole, {box});
    const double mm = distance(whole.from, whole.to);
    if (!inside || mm == 0) continue;
    const auto lifted = [&](Point p) {
      return at_height(p, mix(seen[i - 1], seen[i], distance(whole.from, p) / mm).z);
    };
    const Point3 start = lifted(inside->from);
    const Point3 end = lifted(inside->to);
    const int steps = static_cast<int>(distance(inside->from, inside->to) / step_mm) + 1;
    Point3 from = start;
    for (int step = 1; step <= steps; ++step) {
      const Point3 to = step == steps ? end : mix(start, end, 1.0 * step / steps);
      visit(std::exchange(from, to), to);
    }
  }
}

}  // namespace

std::vector<Polyline> visible_parts(const SpaceLine& seen, const Box& frame,
                                    const std::function<bool(Point3, double)>& is_hidden) {
  std::vector<Polyline> parts;
  Point last{infinity, infinity};
  bool was_hidden = true;
  each_step_in(seen, frame, 0.15, [&](Point3 from, Point3 to) {
    const double slope = std::abs(to.z - from.z) / std::max(distance(from.flat(), to.flat()), 1e-9);
    if (std::exchange(last, to.flat()) != from.flat()) {
      was_hidden = is_hidden(from, slope);
      if (!was_hidden) parts.push_back({from.flat()});
    }
    if (is_hidden(to, slope) != was_hidden) {
      for (int halving = 0; halving < 6; ++halving) {
        const Point3 middle = mix(from, to, 0.5);
        (is_hidden(middle, slope) == was_hidden ? from : to) = middle;
      }
      if (was_hidden) parts.emplace_back();
      parts.back().push_back((was_hidden ? to : from).flat());
      was_hidden = !was_hidden;
    }
    if (!was_hidden) parts.back().push_back(last);
  });
  std::erase_if(parts, [](const Polyline& part) { return length(part) < 0.05; });
  for (Polyline& part : parts) part = thinned(part, 0.005);
  return parts;
}

LineHalos::LineHalos(const Box& frame)
    : nearness_(zero_grid(frame, std::max(0.08, length(frame.size()) / 8000))) {
  std::ranges::fill(nearness_.values, far_away);
}

void LineHalos::add(const SpaceLine& seen, double reach_mm, const Progress& progress) {
  reach_mm_ = std::max(reach_mm_, reach_mm);
  const Point scale = nearness_.cells_per_unit;
  const auto cells = [](double from, double to, std::size_t count) {
    const auto cell = [&](double offset) {
      return static_cast<std::size_t>(std::clamp(offset + 0.5, 0.0, static_cast<double>(count)));
    };
    return Range{cell(from), cell(to)};
  };
  Point last{infinity, infinity};
  each_step_in(seen, nearness_.box, reach_mm / 4, [&](Point3 /*from*/, Point3 to) {
    if (distance(last, to.flat()) < reach_mm / 4) return;
    progress.check();
    last = to.flat();
    const Point p = last - nearness_.box.low;
    const Range rows =
        cells((p.y - reach_mm) * scale.y, (p.y + reach_mm) * scale.y, nearness_.rows);
    for (std::size_t y = rows.begin; y < rows.end; ++y) {
      const double aside = (static_cast<double>(y) + 0.5) / scale.y - p.y;
      const double half = std::sqrt(std::max(reach_mm * reach_mm - aside * aside, 0.0));
      const Range columns =
          cells((p.x - half) * scale.x, (p.x + half) * scale.x, nearness_.columns);
      for (float& own : nearness_.row(y).subspan(columns.begin, columns.size()))
        own = std::max(own, static_cast<float>(to.z));
    }
  });
}

bool LineHalos::hide(Point3 seen, double slope) const {
  const Point p = nearness_.box.nearest(seen.flat()) - nearness_.box.low;
  const std::size_t x =
      std::min(static_cast<std::size_t>(p.x * nearness_.cells_per_unit.x), nearness_.columns - 1);
  const std::size_t y =
      std::min(static_cast<std::size_t>(p.y * nearness_.cells_per_unit.y), nearness_.rows - 1);
  // Neither the line itself hides it, nor its neighbours on the same sheet.
  return nearness_.row(y)[x] > seen.z + (reach_mm_ + 0.1) * (3 + 1.5 * slope);
}

}  // namespace inkfield
