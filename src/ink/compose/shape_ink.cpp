#include "compose/shape_ink.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "core/error.h"
#include "core/text.h"
#include "geometry/hatch.h"
#include "svg/css_color.h"

namespace inkfield {
namespace {

void add_strokes(Layer& layer, std::vector<Polyline> strokes) {
  std::ranges::move(strokes, std::back_inserter(layer.strokes));
}

/// Hue counts for more than lightness, since hatching can make an ink paler.
double mismatch(Color a, Color b) {
  const double lighter = lightness(a) - lightness(b);
  const Point hue{a.red() - b.red() - lighter, a.blue() - b.blue() - lighter};
  return 2 * dot(hue, hue) + lighter * lighter;
}

void draw_logo(const std::vector<LogoColor>& colors, const HatchPattern& hatch, Drawing& drawing,
               const Progress& progress) {
  const Color paper = drawing.page.paper;
  std::vector<int> uses(drawing.layers.size());
  for (const auto& [color, area, lines] : colors) {
    if (stands_for_paper(color, paper)) continue;
    const auto layer = std::ranges::min_element(
        drawing.layers, {},
        [wanted = color](const Layer& own) { return mismatch(own.pen.color, wanted); });
    // A colour that is paler than its pen gets fewer lines, and each that shares a pen another
    // angle.
    const auto contrast = [&](Color own) {
      return std::abs(lightness(own) - lightness(paper)) + 0.02;
    };
    const double paleness = std::clamp(contrast(layer->pen.color) / contrast(color), 1.0, 4.0);
    const int earlier = uses[static_cast<std::size_t>(layer - drawing.layers.begin())]++;
    HatchPattern pattern = hatch;
    std::vector<double> angles = hatch.angles();
    for (double& angle : angles) angle += 55 * earlier;
    pattern.angle = angles;
    add_strokes(*layer, lines);
    const Rings whole = filled(area, FillRule::nonzero, progress);
    if (whole.empty()) continue;
    add_strokes(*layer, closed(whole));
    add_strokes(*layer, hatching_in(pattern, whole, hatch.spacing * paleness, true, progress));
  }
}

}  // namespace

bool stands_for_paper(Color color, Color paper) {
  return color_distance(color, paper) < 0.06 ||
         (lightness(paper) > 0.5 && color_distance(color, {0xffffff}) < 0.06);
}

void draw_shape(const Shape& shape, const PlacedShape& placed, Drawing& drawing,
                const Progress& progress) {
  const Rings& area = placed.area->rings();
  const auto layer_for = [&](const std::string& pen) -> Layer& {
    return drawing.layers[index_of(pen, pen_names(drawing.layers))];
  };
  if (shape.outline)
    add_strokes(layer_for(*shape.outline), placed.track.empty() ? closed(area) : placed.track);
  if (!shape.hatch) return;
  const Hatch& hatch = *shape.hatch;
  if (shape.text && !placed.track.empty()) {  // single strokes have no inside
    if (!shape.outline) add_strokes(layer_for(hatch.pen), placed.track);
    return;
  }
  try {
    if (shape.draw) return draw_logo(placed.colors, hatch, drawing, progress);
    add_strokes(layer_for(hatch.pen),
                hatching_in(hatch, area, hatch.spacing, shape.outline.has_value(), progress));
  } catch (const InputError& error) {
    throw InputError({.key = fmt::format("shape.{}.hatch.spacing", shape.name)},
                     fmt::format("shape.{}: {}", shape.name, error.what()));
  }
}

}  // namespace inkfield
