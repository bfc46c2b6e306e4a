#include "geometry/hatch.h"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <tuple>

#include "core/error.h"
#include "core/limits.h"

namespace inkfield {
namespace {

/// Any further along the outline, and a link between two lines would read as a line of its own.
constexpr double longest_link_spacings = 4;

/// Where a hatch line meets the outline.
struct HatchEnd {
  Point at;
  int line = 0;
  std::size_t ring = 0;
  std::size_t edge = 0;
  std::size_t mate = 0;  // the other end of its span
  std::size_t next = 0;  // along the ring
  std::size_t previous = 0;
};

class Hatcher {
 public:
  Hatcher(const Rings& area, double spacing, double degrees, const Progress& progress)
      : area_(&area), spacing_(spacing), along_(direction(degrees)) {
    double low = infinity;
    double high = -infinity;
    for (const Polyline& ring : area) {
      for (const Point p : ring) {
        low = std::min(low, cross(along_, p));
        high = std::max(high, cross(along_, p));
      }
    }
    const double gaps = std::max(std::round((high - low) / spacing) - 1, 0.0);
    first_level_ = (low + high - gaps * spacing) / 2;
    if (count_hatch_ends(area, spacing, degrees) > limits::outline_pieces) {
      throw InputError(
          fmt::format("its hatching would pass the limit of {} lines; widen the spacing",
                      limits::outline_pieces / 2));
    }
    for (std::size_t ring = 0; ring < area.size(); ++ring) add_ends(ring, progress);
    pair_ends(progress);
  }

  [[nodiscard]] std::vector<Segment> spans() const {
    std::vector<Segment> all;
    for (std::size_t i = 0; i < by_line_.size(); i += 2)
      all.push_back({ends_[by_line_[i]].at, ends_[by_line_[i + 1]].at});
    return all;
  }

  [[nodiscard]] std::vector<Polyline> strokes(bool zigzag, const Progress& progress) {
    std::vector<Polyline> all;
    is_drawn_.assign(ends_.size(), false);
    for (const std::size_t first : by_line_) {
      if (is_drawn_[first]) continue;
      Polyline stroke;
      std::optional<std::size_t> start = first;
      if (zigzag && !link_from(ends_[first].mate)) start = ends_[first].mate;
      while (start) {
        progress.check();
        const std::size_t end = ends_[*start].mate;
        is_drawn_[*start] = is_drawn_[end] = true;
        stroke.insert(stroke.end(), {ends_[*start].at, ends_[end].at});
        const std::optional<Link> link = zigzag ? link_from(end) : std::nullopt;
        if (link) stroke.insert(stroke.end(), link->corners.begin(), link->corners.end());
        start = link ? std::optional(link->to) : std::nullopt;
      }
      stroke.erase(std::unique(stroke.begin(), stroke.end()), stroke.end());
      if (length(stroke) > spacing_ / 10) all.push_back(std::move(stroke));
    }
    return all;
  }

 private:
  struct Link {
    std::size_t to = 0;
    Polyline corners;
  };

  /// Hatch lines lie at the whole numbers.
  [[nodiscard]] double level_of(Point p) const {
    return (cross(along_, p) - first_level_) / spacing_;
  }

  void add_ends(std::size_t ring, const Progress& progress) {
    const Polyline& points = (*area_)[ring];
    const std::size_t first = ends_.size();
    for (std::size_t edge = 0; edge < points.size(); ++edge) {
      progress.check();
      const auto [from, to] = edge_of(points, edge);
      const double start = level_of(from);
      const double end = level_of(to);
      const auto low = static_cast<int>(std::ceil(std::min(start, end)));
      const auto high = static_cast<int>(std::ceil(std::max(start, end)));
      for (int i = low; i < high; ++i) {
        const int line = start < end ? i : low + high - 1 - i;
        ends_.push_back({mix(from, to, (line - start) / (end - start)), line, ring, edge});
      }
    }
    for (std::size_t i = first, before = ends_.size() - 1; i < ends_.size(); before = i++) {
      ends_[i].previous = before;
      ends_[before].next = i;
    }
  }

  void pair_ends(const Progress& progress) {
    by_line_.resize(ends_.size());
    std::iota(by_line_.begin(), by_line_.end(), 0);
    std::ranges::sort(by_line_, progress.less(), [&](std::size_t i) {
      return std::tuple(ends_[i].line, dot(along_, ends_[i].at), i);
    });
    for (std::size_t i = 0; i < by_line_.size(); ++i) ends_[by_line_[i]].mate = by_line_[i ^ 1U];
  }

  /// The outline's corners between an end and the next along its ring.
  [[nodiscard]] Polyline corners_after(const HatchEnd& end) const {
    const Polyline& ring = (*area_)[end.ring];
    Polyline corners;
    for (std::size_t edge = end.edge; edge != ends_[end.next].edge;) {
      edge = (edge + 1) % ring.size();
      corners.push_back(ring[edge]);
    }
    return corners;
  }

  /// The way along the outline to a span on the next line, if that is short and the span is free.
  [[nodiscard]] std::optional<Link> link_from(std::size_t from) const {
    const HatchEnd& end = ends_[from];
    for (const std::size_t to : {end.next, end.previous}) {
      if (is_drawn_[to] || ends_[to].line != end.line + 1) continue;
      Polyline corners = corners_after(to == end.next ? end : ends_[to]);
      if (to != end.next) std::ranges::reverse(corners);
      Polyline way{end.at};
      way.insert(way.end(), corners.begin(), corners.end());
      way.push_back(ends_[to].at);
      if (length(way) <= longest_link_spacings * spacing_) return Link{to, std::move(corners)};
    }
    return std::nullopt;
  }

  const Rings* area_;
  double spacing_;
  Point along_;
  double first_level_ = 0;
  std::vector<HatchEnd> ends_;        // in order along each ring
  std::vector<std::size_t> by_line_;  // the same, in order along each line
  std::vector<bool> is_drawn_;
};

}  // namespace

std::vector<double> HatchPattern::angles() const {
  const double* const one = std::get_if<double>(&angle);
  return one != nullptr ? std::vector{*one} : std::get<std::vector<double>>(angle);
}

void check(const HatchPattern& pattern) {
  constexpr std::size_t most_angles = 8;
  const std::size_t angles = pattern.angles().size();
  if (angles == 0 || angles > most_angles)
    throw KeyError("angle", fmt::format("must list from 1 to {} angles", most_angles));
}

double count_hatch_ends(const Rings& area, double spacing, double degrees) {
  const Point along = direction(degrees);
  double across = 0;
  for (const auto& [from, to] : edges_of(area)) across += std::abs(cross(along, to - from));
  return across / spacing;
}

std::vector<Segment> spans_of(const Rings& area, double spacing, double degrees) {
  return Hatcher(area, spacing, degrees, no_progress).spans();
}

std::vector<Polyline> hatching(const Rings& area, double spacing, double degrees, bool zigzag,
                               const Progress& progress) {
  return Hatcher(area, spacing, degrees, progress).strokes(zigzag, progress);
}

}  // namespace inkfield
