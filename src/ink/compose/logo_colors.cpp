#include "compose/logo_colors.h"

#include <fmt/format.h>

#include "compose/near_colors.h"
#include "core/error.h"
#include "core/limits.h"
#include "geometry/box_tree.h"
#include "geometry/mask.h"
#include "shape/silhouette.h"
#include "svg/css_color.h"

namespace inkfield {
namespace {

constexpr Color white{0xffffff};
constexpr std::size_t most_logo_colors = 12;

/// For each shape, the colour that it is drawn in. Near ones merge, if there are many.
std::vector<Color> colors_of(const std::vector<SvgShape>& shapes) {
  std::map<std::uint32_t, double> weights;
  for (const SvgShape& shape : shapes)
    weights[blended(shape.paint, white).rgb] += length(shape.lines);
  const bool has_white = weights.erase(white.rgb) > 0;  // which must stay paper
  std::map<std::uint32_t, Color> merged;
  if (weights.size() > most_logo_colors)
    merged = nearest_of_few(weights, most_logo_colors - (has_white ? 1 : 0));
  std::vector<Color> colors;
  for (const SvgShape& shape : shapes) {
    const Color own = blended(shape.paint, white);
    colors.push_back(merged.contains(own.rgb) ? merged[own.rgb] : own);
  }
  return colors;
}

}  // namespace

void drop_backdrop(SvgPicture& picture) {
  std::vector<SvgShape>& shapes = picture.shapes;
  auto first = shapes.begin();
  while (shapes.end() - first > 1 && first->fills_page &&
         color_distance(blended(first->paint, white), white) < 0.06)
    ++first;
  shapes.erase(shapes.begin(), first);
}

TracedForm seen_colors(SvgPicture& picture, const Box& reach, double line_width,
                       const Progress& progress) {
  drop_backdrop(picture);
  std::vector<SvgShape>& shapes = picture.shapes;
  // A sheen or a shadow would wipe out what it lies on, so it goes underneath.
  std::ranges::stable_partition(shapes,
                                [](const SvgShape& shape) { return shape.paint.alpha < 0.5; });
  const std::vector<Color> colors = colors_of(shapes);
  std::vector<Coat> coats;
  std::vector<Box> boxes;
  std::size_t points = 0;
  for (const SvgShape& shape : shapes) {
    points += vertex_count(shape.lines);
    if (points > limits::outline_pieces)
      throw InputError(fmt::format("it has over the limit of {} points", limits::outline_pieces));
    note(picture.losses, shape.paint.kind == Paint::Kind::gradient, gradient_loss);
    coats.push_back({shape.is_fill() ? area_of(shape, reach, progress) : Rings{}});
    boxes.push_back(bounds(shape.lines));
  }
  TracedForm form{painted_area(coats, progress)};
  const BoxTree near(boxes);
  std::vector<SharedPolygon> covers(shapes.size());
  std::vector<Polyline> all_lines;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (std::ranges::count(form.colors, colors[i], &LogoColor::color) == 0)
      form.colors.push_back({colors[i]});
    if (shapes[i].is_fill()) continue;
    std::vector<Polyline> lines = clipped(shapes[i].lines, shapes[i].clip.get(), progress);
    near.each_near(boxes[i], [&](std::size_t later) {
      if (later <= i || coats[later].area.empty()) return;
      if (!covers[later]) covers[later] = polygon_of(coats[later].area);
      lines = masked(std::move(lines), {covers[later], false, OnOutline::kept}, 0, progress);
    });
    std::erase_if(lines, [](const Polyline& line) { return line.size() < 2; });
    append(std::ranges::find(form.colors, colors[i], &LogoColor::color)->lines, lines);
    append(all_lines, lines);
  }
  for (LogoColor& own : form.colors) {
    for (std::size_t i = 0; i < coats.size(); ++i) coats[i].is_ink = colors[i] == own.color;
    own.area = painted_area(coats, progress);
  }
  std::erase_if(form.colors,
                [](const LogoColor& own) { return own.area.empty() && own.lines.empty(); });
  const Silhouette band = silhouette_of(all_lines, line_width / 2, 0, progress);
  append(form.rings, grown(band.outline, band.growth_mm, progress));
  form.rings = filled(form.rings, FillRule::nonzero, progress);
  return form;
}

}  // namespace inkfield
