#include "drawing/page.h"

#include <fmt/format.h>

#include <utility>

#include "core/error.h"

namespace inkfield {
namespace {

Point page_size(const PageSettings& settings) {
  constexpr std::array<PageSize, names(Paper{}).size()> landscape_mm{{{1189, 841},
                                                                      {841, 594},
                                                                      {594, 420},
                                                                      {420, 297},
                                                                      {297, 210},
                                                                      {210, 148},
                                                                      {148, 105},
                                                                      {279.4, 215.9},
                                                                      {355.6, 215.9},
                                                                      {431.8, 279.4}}};
  const auto* paper = std::get_if<Paper>(&settings.size);
  PageSize sides = paper != nullptr ? landscape_mm.at(static_cast<std::size_t>(*paper))
                                    : std::get<PageSize>(settings.size);
  if (settings.orientation &&
      (*settings.orientation == Orientation::portrait) == (sides.width > sides.height)) {
    std::swap(sides.width, sides.height);
  }
  return {sides.width, sides.height};
}

Box inside_margins(const PageSettings& settings) {
  const Point size = page_size(settings);
  if (const auto* all = std::get_if<double>(&settings.margin)) return Box{{}, size}.grown(-*all);
  const auto& margins = std::get<Margins>(settings.margin);
  return {{margins.left, margins.top}, size - Point{margins.right, margins.bottom}};
}

/// A named size lies as the page does, and a measured one as it is given.
PageSettings as_designed(PageSettings settings) {
  if (!settings.designed_for) return settings;
  settings.size = *settings.designed_for;
  if (std::holds_alternative<PageSize>(settings.size)) settings.orientation.reset();
  return settings;
}

}  // namespace

void check(const PageSettings& settings) {
  const Point room = inside_margins(settings).size();
  if (room.x < 1 || room.y < 1) {
    const Point size = page_size(settings);
    throw KeyError("margin",
                   fmt::format("leaves less than 1 mm to draw on a page of {:g} by {:g} mm; "
                               "give a smaller margin or a larger page",
                               size.x, size.y));
  }
  const Point designed = inside_margins(as_designed(settings)).size();
  if (designed.x < 1 || designed.y < 1)
    throw KeyError("designed_for",
                   "is too small for these margins; give a smaller margin, or remove the key");
}

Page lay_out(const PageSettings& settings) {
  Canvas canvas{inside_margins(settings), settings.shape == CanvasShape::circle};
  if (canvas.round) {
    const Disc disc = canvas.inner_disc();
    const Box square = Box{disc.center, disc.center}.grown(disc.radius);
    canvas.box = {canvas.box.nearest(square.low), canvas.box.nearest(square.high)};
  }
  return {page_size(settings), canvas, settings.color};
}

Canvas designed_canvas(const PageSettings& settings) {
  return lay_out(as_designed(settings)).canvas;
}

double zoom_of(const PageSettings& settings) {
  const Point own = lay_out(settings).canvas.box.size();
  const Point designed = designed_canvas(settings).box.size();
  return std::max(own.x / designed.x, own.y / designed.y);
}

}  // namespace inkfield
