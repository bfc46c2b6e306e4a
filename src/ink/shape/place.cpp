#include "shape/place.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "core/error.h"
#include "core/text.h"
#include "geometry/shapes.h"
#include "geometry/stroke_area.h"
#include "geometry/thinner.h"
#include "random/sampler.h"
#include "shape/silhouette.h"

namespace inkfield {
namespace {

constexpr double circle_tolerance_mm = 0.002;
constexpr double route_band_mm = 1;
constexpr double letter_band_mm = 0.15;  // to each side

/// Puts `choose(distribution, name)` in the place of each of a shape's distributions.
void choose_numbers(Shape& shape, const auto& choose) {
  const auto fix = [&](Distribution& value, std::string_view name) { value = choose(value, name); };
  if (shape.radius) fix(*shape.radius, "radius");
  if (shape.font_size) fix(*shape.font_size, "font size");
  if (shape.width) fix(*shape.width, "width");
  if (shape.height) fix(*shape.height, "height");
  if (shape.size) {
    fix(shape.size->x, "size x");
    fix(shape.size->y, "size y");
  }
  fix(shape.center.x, "center x");
  fix(shape.center.y, "center y");
  fix(shape.rotate, "rotate");
  fix(shape.grow, "grow");
}

Shape zoomed(Shape shape, double zoom) {
  choose_numbers(shape, [&](const Distribution& value, std::string_view name) {
    return fixed(value) * (name == "rotate" ? 1 : zoom);
  });
  if (!shape.polygon) return shape;
  for (Point& corner : *shape.polygon) corner = corner * zoom;
  return shape;
}

/// The scale of a text with a `font_size`. It is less only if the text would not fit its width, its
/// height or the canvas.
double scale_of_text(const Shape& shape, const Box& ink, const Canvas& canvas) {
  double scale = std::min({fixed(shape.font_size.value_or(0.0)) / traced_em,
                           fixed(shape.width.value_or(infinity)) / ink.size().x,
                           fixed(shape.height.value_or(infinity)) / ink.size().y});
  if (shape.width || fixed(shape.rotate) != 0) return scale;
  const double half = 0.47 * canvas.box.size().x;
  const double anchor = fixed(shape.center.x);
  if (ink.high.x > 0 && anchor < 0.9 * half) scale = std::min(scale, (half - anchor) / ink.high.x);
  if (ink.low.x < 0 && anchor > -0.9 * half) scale = std::min(scale, (half + anchor) / -ink.low.x);
  return scale;
}

/// A logo's backdrop in the paper's colour is not seen, so it takes no room.
void drop_unseen_backdrop(TracedForm& form, Color paper) {
  const Box whole = bounds(form.rings);
  const auto backdrop = std::ranges::find_if(form.colors, [&](const LogoColor& own) {
    return color_distance(own.color, paper) < 0.06 && bounds(own.area).grown(0.5).encloses(whole);
  });
  if (form.frame || backdrop == form.colors.end() || form.colors.size() == 1) return;
  form.colors.erase(backdrop);
  Rings rest;
  for (const LogoColor& own : form.colors) {
    const Silhouette band = silhouette_of(own.lines, traced_side / 1000, 0);
    append(rest, filled(own.area, FillRule::nonzero));
    append(rest, grown(band.outline, band.growth_mm));
  }
  form.rings = filled(rest, FillRule::nonzero);
  const Point middle = bounds(form.rings).center();
  form.each_line([&](Polyline& line) {
    for (Point& p : line) p = p - middle;
  });
}

TracedForm traced_to_size(const Shape& shape, const Page& page) {
  const Canvas& canvas = page.canvas;
  std::optional<TracedForm> form = parse_traced(shape.traced.value_or(""));
  if (!form) throw KeyError("traced", "is cut off or damaged; remove it");
  drop_unseen_backdrop(*form, page.paper);
  const Point own = form->frame.value_or(bounds(form->rings).size());
  Point room = canvas.box.size() * 0.7;
  if (shape.width || shape.height)
    room = {fixed(shape.width.value_or(infinity)), fixed(shape.height.value_or(infinity))};
  double scale = shape.font_size && shape.text ? scale_of_text(shape, bounds(form->rings), canvas)
                                               : std::min(room.x / own.x, room.y / own.y);
  if (scale == infinity)
    scale = std::min(room.x, room.y) / length(own);  // a straight line, with no size across it
  form->each_line([&](Polyline& line) {
    for (Point& p : line) p = p * scale;
  });
  if (form->stroke_em) *form->stroke_em *= scale;
  return *form;
}

/// The outline about the shape's own centre. A circle has its growth already.
TracedForm form_of(const Shape& shape, const Page& page) {
  if (shape.polygon) return {Rings{*shape.polygon}};
  if (shape.size) {
    const Point half = fixed(*shape.size) / 2;
    return {Rings{corners_of({half * -1, half})}};
  }
  if (!shape.radius) return traced_to_size(shape, page);
  const double radius = fixed(*shape.radius) + fixed(shape.grow);
  if (radius <= 0) return {};
  return {Rings{arc({{}, radius}, 0, 360, circle_tolerance_mm)}};
}

TracedForm placed_form(const Shape& shape, const Page& page) {
  TracedForm form = form_of(shape, page);
  if (vertex_count(form.rings) > limits::shape_vertices) {
    throw KeyError("", fmt::format("has {} vertices, and the limit is {}; simplify it",
                                   vertex_count(form.rings), limits::shape_vertices));
  }
  const Point turn = direction(fixed(shape.rotate));
  form.each_line([&](Polyline& line) {
    for (Point& p : line) {
      p = fixed(shape.center) + rotated(p, turn);
      if (!(length(p) <= 2 * limits::shape_mm))
        throw KeyError("",
                       fmt::format("reaches over {} mm from the canvas's centre; make it smaller",
                                   2 * limits::shape_mm));
      p += page.canvas.box.center();
    }
  });
  return form;
}

/// The band round single-stroke letters. It closes their counters and the gaps within a word, so
/// that no trail threads through them.
Rings band_round_letters(const Rings& strokes, double em_mm, double growth,
                         const Progress& progress) {
  const Silhouette band = silhouette_of(strokes, std::max(letter_band_mm + growth, 0.05),
                                        std::min(0.45 * em_mm, 5.0), progress);
  return grown(band.outline, band.growth_mm, progress);
}

Rings area_within(const TracedForm& form, const Shape& shape, const Progress& progress) {
  const double growth = fixed(shape.grow);
  if (form.stroke_em) return band_round_letters(form.rings, *form.stroke_em, growth, progress);
  Rings rings = form.rings;
  if (shape.route) {
    const StrokeStyle band{std::max(route_band_mm + 2 * growth, 0.1), LineCap::round,
                           LineJoin::round};
    for (Polyline& line : rings) line = thinned(line, 0.02);
    return filled(stroke_area(rings, band, {}, progress), FillRule::nonzero, progress);
  }
  rings = filled(rings, shape.fill_rule, progress);
  if (rings.empty() && (!shape.radius || growth >= 0))
    throw KeyError("", "encloses no area; give it a size, or corners that are not in one line");
  if (!shape.radius) rings = grown(rings, growth, progress);
  if (rings.empty()) {
    throw KeyError(
        "grow",
        fmt::format(
            "is {:g} mm, which shrinks the shape to nothing; shrink it less, or make it larger",
            growth));
  }
  return rings;
}

}  // namespace

std::vector<Shape> pinned(std::vector<Shape> shapes, const Stream& seed) {
  for (Shape& shape : shapes) {
    const Stream stream = seed / "shape" / shape.name;
    choose_numbers(shape, [&](const Distribution& value, std::string_view name) {
      return draw(value, stream / name);
    });
  }
  return shapes;
}

std::vector<Shape> typical(std::vector<Shape> shapes, const Stream& any_seed) {
  for (Shape& shape : shapes) {
    choose_numbers(shape, [&](const Distribution& value, std::string_view /*name*/) {
      const Sampler sampler(value, any_seed);
      std::array<double, 101> draws{};
      for (std::size_t i = 0; i < draws.size(); ++i) draws[i] = sampler.draw(i);
      std::ranges::sort(draws);
      return draws[draws.size() / 2];
    });
  }
  return shapes;
}

PlacedShapes place_shapes(std::span<const Shape> shapes, const PageSettings& page,
                          const Progress& progress) {
  const Page sheet = lay_out(page);
  const double zoom = zoom_of(page);
  PlacedShapes placed;
  for (const Shape& shape : shapes) {
    const std::string key = fmt::format("shape[{}].", placed.size());
    try {
      const Shape own = zoomed(shape, zoom);
      const TracedForm form = placed_form(own, sheet);
      placed.push_back({shape.name, std::make_shared<Polygon>(area_within(form, own, progress)),
                        shape.radius.has_value(),
                        shape.route || form.stroke_em ? form.rings : Rings{}, form.colors});
    } catch (const KeyError& error) {
      throw KeyError(key + error.key, error.what());
    } catch (const InputError& error) {
      throw KeyError(key, fmt::format("is too intricate: {}; simplify it", error.what()));
    }
  }
  return placed;
}

const PlacedShape& shape_named(const std::string& name, const PlacedShapes& shapes) {
  return *std::ranges::find(shapes, name, &PlacedShape::name);
}

SharedPolygon area_of(const ShapeNames& names, const PlacedShapes& shapes,
                      const Progress& progress) {
  const std::vector<std::string> list = as_list(names);
  if (list.size() == 1) return shape_named(list.front(), shapes).area;
  Rings all;
  for (const PlacedShape& shape : shapes) {
    if (is_among(shape.name, list)) append(all, shape.area->rings());
  }
  return std::make_shared<Polygon>(filled(all, FillRule::nonzero, progress));
}

}  // namespace inkfield
