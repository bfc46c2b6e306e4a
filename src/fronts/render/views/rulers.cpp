#include "render/views/rulers.h"

#include <fmt/format.h>
#include <cmath>

#include "render/views/sketch.h"
#include "text/lettering.h"

namespace inkfield {
namespace {

constexpr double ruler_width_mm = 10;

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
double round_step(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

void add_ruler(Layer& layer, Point page_mm, const PageTransform& transform, double Point::* axis,
               bool is_far) {
  constexpr double figure_mm = 2;
  constexpr int ticks_per_figure = 5;
  const bool is_level = axis == &Point::x;
  const Point inward = (is_level ? Point{0, 1} : Point{1, 0}) * (is_far ? -1 : 1);
  const double tick = round_step(16 / transform.mm_per_unit) / ticks_per_figure;
  const double first = std::ceil(transform.to_world({ruler_width_mm, ruler_width_mm}).*axis / tick);
  const double count = (page_mm.*axis - 2 * ruler_width_mm) / (tick * transform.mm_per_unit);
  for (int i = 0; i < count; ++i) {
    const double value = (first + i) * tick;
    Point foot = is_far ? page_mm : Point{};
    foot.*axis = transform.to_page(Point{value, value}).*axis;
    const bool has_figure = std::fmod(first + i, ticks_per_figure) == 0;
    layer.strokes.push_back({foot, foot + inward * (has_figure ? 2.5 : 1.2)});
    if (!has_figure) continue;
    const Point anchor = foot + inward * (is_level ? 4.5 : 3.2) + Point{0, figure_mm / 2};
    add(layer, lettering(fmt::format("{:.6g}", value + 0.0), anchor, figure_mm,
                         is_level ? 0.5 : (1 - inward.x) / 2));
  }
}

}  // namespace

void add_rulers(Drawing& drawing, const PageTransform& transform, RulerSides sides) {
  Layer layer = layer_of("rulers", 0x404040, 0.2);
  for (double Point::* const axis : {&Point::x, &Point::y})
    add_ruler(layer, drawing.page.size, transform, axis, sides == RulerSides::bottom_and_right);
  drawing.layers.push_back(std::move(layer));
}

}  // namespace inkfield
