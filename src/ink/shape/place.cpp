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
#include "shape/traced.h"

namespace inkfield {
namespace {

constexpr double circle_tolerance_mm = 0.002;
constexpr double route_band_mm = 1;

/// Puts `choose(distribution, name)` in the place of each of a shape's distributions.
void choose_numbers(Shape& shape, const auto& choose) {
  const auto fix = [&](Distribution& value, std::string_view name) { value = choose(value, name); };
  if (shape.radius) fix(*shape.radius, "radius");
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

Rings traced_to_size(const Shape& shape, const Canvas& canvas) {
  std::optional<Rings> rings = parse_traced(shape.traced.value_or(""));
  if (!rings) throw KeyError("traced", "is cut off or damaged; remove it");
  const Point own = bounds(*rings).size();
  Point room = canvas.box.size() * 0.7;
  if (shape.width || shape.height)
    room = {fixed(shape.width.value_or(infinity)), fixed(shape.height.value_or(infinity))};
  const double scale = std::min(room.x / own.x, room.y / own.y);
  for (Polyline& ring : *rings) {
    for (Point& p : ring) p = p * scale;
  }
  return *rings;
}

/// The outline about the shape's own centre. A circle has its growth already.
Rings form_of(const Shape& shape, const Canvas& canvas) {
  if (shape.polygon) return {*shape.polygon};
  if (shape.size) {
    const Point half = fixed(*shape.size) / 2;
    return {{half * -1, {half.x, -half.y}, half, {-half.x, half.y}}};
  }
  if (!shape.radius) return traced_to_size(shape, canvas);
  const double radius = fixed(*shape.radius) + fixed(shape.grow);
  if (radius <= 0) return {};
  return {arc({{}, radius}, 0, 360, circle_tolerance_mm)};
}

Rings placed_form(const Shape& shape, const Canvas& canvas) {
  Rings rings = form_of(shape, canvas);
  if (vertex_count(rings) > limits::shape_vertices) {
    throw KeyError("", fmt::format("has {} vertices, and the limit is {}; simplify it",
                                   vertex_count(rings), limits::shape_vertices));
  }
  const Point turn = direction(fixed(shape.rotate));
  for (Polyline& ring : rings) {
    for (Point& p : ring) {
      p = fixed(shape.center) + rotated(p, turn);
      if (!(length(p) <= 2 * limits::shape_mm))
        throw KeyError("",
                       fmt::format("reaches over {} mm from the canvas's centre; make it smaller",
                                   2 * limits::shape_mm));
      p += canvas.box.center();
    }
  }
  return rings;
}

Rings area_within(Rings rings, const Shape& shape, const Progress& progress) {
  const double growth = fixed(shape.grow);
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
  const Canvas canvas = lay_out(page).canvas;
  const double zoom = zoom_of(page);
  PlacedShapes placed;
  for (const Shape& shape : shapes) {
    const std::string key = fmt::format("shape[{}].", placed.size());
    try {
      const Shape own = zoomed(shape, zoom);
      const Rings form = placed_form(own, canvas);
      placed.push_back({shape.name, std::make_shared<Polygon>(area_within(form, own, progress)),
                        shape.radius.has_value(), shape.route ? form : Rings{}});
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
