#include "ribbon/draw.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "core/limits.h"
#include "core/parallel.h"
#include "geometry/covers.h"
#include "geometry/shapes.h"
#include "ribbon/fill.h"

namespace inkfield {
namespace {

using BandInk = std::vector<BandStroke>;

Rings hiding_area(const Band& band, const BandPile& pile, double margin_mm,
                  const Progress& progress) {
  Rings area = filled({rim_of(with_ends(band, pile.style.ends))}, FillRule::nonzero, progress);
  for (const Mask& mask : pile.masks) {
    Rings near = cropped(mask.area->rings(), bounds(area).grown(1));
    if (mask.keeps_inside) {
      area = intersection(std::move(area), filled(near, FillRule::nonzero, progress), progress);
    } else {
      for (Polyline& ring : near) std::ranges::reverse(ring);
      append(area, near);
      area = filled(area, FillRule::positive, progress);
    }
    if (area.empty()) return area;
  }
  return grown(area, margin_mm, progress);
}

/// Without the crumbs that cutting leaves.
std::vector<Polyline> still_seen(const Polyline& line, Covers& covers) {
  constexpr double crumb_mm = 1;
  std::vector<Polyline> parts = covers.uncovered({line}, OnOutline::either);
  const double shortest = std::min(crumb_mm, 0.99 * length(line));
  std::erase_if(parts, [&](const Polyline& part) { return length(part) < shortest; });
  return parts;
}

void hide_behind_bands(const BandPile& pile, std::vector<BandInk>& inks,
                       std::span<Drawing> drawings, const Progress& progress) {
  double nib_mm = 0;
  for (const Layer& layer : drawings.back().layers) nib_mm = std::max(nib_mm, layer.pen.width);
  const double margin_mm = pile.hides_mm.value_or(0) + nib_mm / 2;
  std::vector<Box> boxes;
  boxes.reserve(pile.bands.size());
  for (const Band& band : pile.bands) boxes.push_back(bounds(rim_of(band)).grown(margin_mm));
  std::vector<Rings> areas(boxes.size());
  each_in_parallel(areas.size(), 4, progress, [&](std::size_t i) {
    areas[i] = hiding_area(pile.bands[i], pile, margin_mm, progress);
  });
  Covers covers(boxes, [&](std::size_t i) { return areas[i]; }, progress);
  for (std::size_t i = inks.size(); i-- > 0;) {
    progress.check();
    for (const BandStroke& stroke : std::exchange(inks[i], {})) {
      for (Polyline& part : still_seen(stroke.line, covers))
        inks[i].push_back({stroke.pen, std::move(part)});
    }
    covers.add(i, boxes[i]);
  }
  for (Drawing& behind : drawings.first(drawings.size() - 1)) {
    for (Layer& layer : behind.layers) {
      for (const Polyline& stroke : std::exchange(layer.strokes, {})) {
        progress.check();
        std::ranges::move(still_seen(stroke, covers), std::back_inserter(layer.strokes));
      }
    }
  }
}

}  // namespace

void draw_bands(const BandPile& pile, const InkArea& area, std::span<Drawing> drawings,
                const Progress& progress) {
  std::vector<Layer>& layers = drawings.back().layers;
  double points = 0;
  for (const Band& band : pile.bands) points += points_to_fill(band, pile.style, layers);
  if (points > limits::points) {
    throw InputError(
        fmt::format("filling the ribbons or circles would pass the limit of {} million points; use "
                    "fewer, narrower ones, or give them pack",
                    limits::points / 1'000'000));
  }
  std::vector<BandInk> inks(pile.bands.size());
  each_in_parallel(inks.size(), 4, progress, [&](std::size_t i) {
    inks[i] = fill_band(pile.bands[i], pile.style, layers, progress.silent());
  });
  if (pile.hides_mm && !inks.empty()) hide_behind_bands(pile, inks, drawings, progress.silent());
  for (const BandInk& ink : inks) {
    for (const auto& [pen, line] : ink) {
      std::vector<Polyline> parts;
      draw_clipped(parts, line, area);
      std::erase_if(parts, is_speck);
      std::ranges::move(parts, std::back_inserter(layers[pen].strokes));
    }
  }
}

}  // namespace inkfield
