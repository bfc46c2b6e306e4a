#include "ribbon/fill.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "geometry/hatch.h"
#include "geometry/shapes.h"
#include "geometry/thinner.h"

namespace inkfield {
namespace {

constexpr double fill_tolerance_mm = 0.005;

BandFill fill_of(const Band& band, const BandStyle& style) {
  return style.fill.value_or(band.size() == 1 ? BandFill::outline : BandFill::along);
}

double spacing_of(const Band& band, const BandStyle& style, double nib_mm) {
  return style.spacing.value_or(nib_mm * (fill_of(band, style) == BandFill::across ? 4 : 1.5));
}

/// How many gaps of about `spacing` make up `mm`. Where lines are meant to touch, none is wider.
double gaps_in(double mm, double spacing, double nib_mm) {
  return std::max(1.0,
                  spacing <= nib_mm ? std::ceil(mm / spacing - 0.01) : std::round(mm / spacing));
}

Polyline loop_of(Polyline ring) {
  ring.push_back(ring.front());
  return ring;
}

/// Shorter by so much at each end, as far as it can be.
Band trimmed(const Band& band, double first_mm, double last_mm) {
  if (band.size() == 1) return band;
  const double most = (band.back().along - band.front().along) / 2.01;
  return slice_of(band, band.front().along + std::min(first_mm, most),
                  band.back().along - std::min(last_mm, most));
}

/// Where the middle of a nib may go.
Band inset(const Band& band, double mm) {
  Band inner = trimmed(band, mm, mm);
  for (CrossSection& section : inner) {
    const double step = std::min(mm, (section.left + section.right) / 2);
    section.left -= step;
    section.right -= step;
  }
  return inner;
}

/// `share` is 0 along the left edge, and 1 along the right.
Polyline line_along(const Band& band, double share) {
  Polyline line;
  for (const CrossSection& section : band)
    line.push_back(mix(section.left_edge(), section.right_edge(), share));
  return line;
}

/// Lines from end to end would crowd where it is much narrower.
bool is_about_one_width(const Band& band) {
  const double least = 0.7 * widest_of(band);
  return std::ranges::all_of(
      band, [&](const CrossSection& own) { return own.left + own.right >= least; });
}

Polyline to_and_fro(const Band& band, double spacing, double nib_mm) {
  const int gaps = static_cast<int>(gaps_in(widest_of(band), spacing, nib_mm));
  Polyline stroke;
  for (int i = 0; i <= gaps; ++i) {
    const Polyline line = line_along(band, 1.0 * i / gaps);
    i % 2 == 0 ? stroke.insert(stroke.end(), line.begin(), line.end())
               : stroke.insert(stroke.end(), line.rbegin(), line.rend());
  }
  return stroke;
}

/// The outline, and then each rung, with a piece of an edge between one and the next.
Polyline ladder(const Band& band, double spacing) {
  Polyline stroke = loop_of(rim_of(band));
  const double start = band.front().along;
  const double mm = band.back().along - start;
  const int gaps = static_cast<int>(std::round(mm / spacing));
  for (int i = 1; i < gaps; ++i) {
    const Band step = slice_of(band, start + mm * (i - 1) / gaps, start + mm * i / gaps);
    const Polyline edge = line_along(step, i % 2 == 1 ? 0 : 1);
    stroke.insert(stroke.end(), edge.begin(), edge.end());
    stroke.push_back(i % 2 == 1 ? step.back().right_edge() : step.back().left_edge());
  }
  return stroke;
}

/// Makes a closed stroke leave for an inner one where the two are nearest, and come back. False if
/// that is further than `reach_mm`.
bool splice(Polyline& outer, const Polyline& inner, double reach_mm) {
  std::size_t best = 0;
  Point door;
  for (std::size_t i = 1; i < outer.size(); ++i) {
    const Point near = nearest_on({outer[i - 1], outer[i]}, inner.front());
    if (distance(near, inner.front()) > reach_mm) continue;
    reach_mm = distance(near, inner.front());
    best = i;
    door = near;
  }
  if (best == 0) return false;
  Polyline detour{door};
  detour.insert(detour.end(), inner.begin(), inner.end());
  detour.push_back(door);
  outer.insert(outer.begin() + static_cast<std::ptrdiff_t>(best), detour.begin(), detour.end());
  return true;
}

/// Rings inside each other. Where they are so close that a step across hardly shows, they make one
/// stroke.
std::vector<Polyline> nested_rings(const Band& band, double spacing, double nib_mm,
                                   const Progress& progress) {
  // With this gap, the innermost ring's two sides lie as far apart as any two lines.
  const double width = widest_of(band);
  const double gap = width / (2 * gaps_in((width + spacing) / 2, spacing, nib_mm) - 1);
  const bool is_circle = band.size() == 1;
  const Rings area =
      is_circle ? Rings{}
                : filled({thinned(rim_of(band), fill_tolerance_mm)}, FillRule::nonzero, progress);
  std::vector<Polyline> strokes;
  for (int level = static_cast<int>(width / 2 / gap); level >= 0; --level) {
    Rings rings =
        is_circle ? Rings{rim_of(inset(band, level * gap))} : grown(area, -level * gap, progress);
    for (Polyline& ring : rings) {
      const auto from_tip = [&](Point p) { return distance(p, band.front().place); };
      if (!is_circle) std::ranges::rotate(ring, std::ranges::min_element(ring, {}, from_tip));
      ring = loop_of(std::move(ring));
    }
    for (Polyline& inner : std::exchange(strokes, {})) {
      const auto takes_it = [&](Polyline& ring) { return splice(ring, inner, 1.5 * gap); };
      if (spacing > (is_circle ? 1 : 2) * nib_mm || std::ranges::none_of(rings, takes_it))
        strokes.push_back(std::move(inner));
    }
    std::ranges::move(rings, std::back_inserter(strokes));
  }
  return strokes;
}

std::vector<Polyline> fill_with(const Band& band, const BandStyle& style, double nib_mm,
                                const Progress& progress) {
  if (widest_of(band) < nib_mm / 3)
    return {band.size() == 1 ? dot_at(band[0].place) : line_along(band, 0.5)};
  const double spacing = spacing_of(band, style, nib_mm);
  const BandFill fill = fill_of(band, style);
  if (fill == BandFill::outline) return {loop_of(rim_of(band))};
  if (fill == BandFill::across && band.size() > 1) return {ladder(band, spacing)};
  if (fill == BandFill::across) {
    std::vector<Polyline> strokes = hatching({rim_of(band)}, spacing, 45, true, progress);
    strokes.push_back(loop_of(rim_of(band)));
    return strokes;
  }
  if (band.size() > 1 && style.ends == RibbonEnds::square && is_about_one_width(band))
    return {to_and_fro(band, spacing, nib_mm)};
  std::vector<Polyline> rings = nested_rings(band, spacing, nib_mm, progress);
  // Where a band narrows, its rings leave slits along the middle.
  if (band.size() > 1 && spacing <= nib_mm && !rings.empty()) {
    const Polyline middle = line_along(band, 0.5);
    if (distance(rings.back().back(), middle.front()) >
        band.front().left + band.front().right + spacing)
      rings.emplace_back();
    rings.back().insert(rings.back().end(), middle.begin(), middle.end());
  }
  return rings;
}

}  // namespace

std::vector<BandStroke> fill_band(const Band& band, const BandStyle& style,
                                  std::span<const Layer> layers, const Progress& progress) {
  double half_nib = 0;
  for (const CrossSection& own : band) half_nib = std::max(half_nib, layers[own.pen].pen.width / 2);
  const Band shaped = with_ends(inset(band, half_nib), style.ends);
  std::vector<BandStroke> strokes;
  for (auto first = shaped.begin(); first == shaped.begin() || first + 1 < shaped.end();) {
    const std::size_t pen = first->pen;
    const auto next =
        std::find_if(first, shaped.end(), [&](const CrossSection& own) { return own.pen != pen; });
    const Band part(first, next == shaped.end() ? next : next + 1);
    if (part.size() == 1 || part.back().along > part.front().along) {
      const Band own = trimmed(part, first == shaped.begin() ? 0 : half_nib,
                               next == shaped.end() ? 0 : half_nib);
      for (const Polyline& line : fill_with(own, style, layers[pen].pen.width, progress))
        strokes.push_back({pen, thinned(line, fill_tolerance_mm)});
    }
    if (next == shaped.end()) break;
    first = next;
  }
  return strokes;
}

double points_to_fill(const Band& band, const BandStyle& style, std::span<const Layer> layers) {
  const double width = widest_of(band);
  const double spacing = spacing_of(band, style, layers[band[0].pen].pen.width);
  const double sections =
      band.size() == 1 ? 16 * std::sqrt(width) + 2 : static_cast<double>(band.size());
  switch (fill_of(band, style)) {
    case BandFill::along: return sections * (1 + width / spacing);
    case BandFill::across:
      return 3 * sections + 2 * (band.back().along - band.front().along + width) / spacing;
    case BandFill::outline: break;
  }
  return 2 * sections;
}

}  // namespace inkfield
