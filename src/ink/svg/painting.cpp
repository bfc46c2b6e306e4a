// From an outline and its style to the shapes of its fill and its stroke.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "core/text.h"
#include "core/units.h"
#include "geometry/dashes.h"
#include "geometry/stroke_area.h"
#include "svg/metadata.h"
#include "svg/outlines.h"
#include "svg/walk.h"

namespace inkfield {
namespace {

using ShapeKind = SvgShape::Kind;

double diagonal_of(const Context& context) {
  return std::sqrt(dot(context.viewport, context.viewport) / 2);
}

FillRule rule_of(const Style& style, Property property) {
  return style.is(property, "evenodd") ? FillRule::evenodd : FillRule::nonzero;
}

/// From the units of a stroke's width and dashes to the page.
Transform stroke_space(const Walk& walk, const Context& context) {
  return context.style.is(Property::vector_effect, "non-scaling-stroke")
             ? walk.placement.to_page * scaling(1 / px_per_mm)
             : context.to_page;
}

double page_width_of(const Walk& walk, const Context& context) {
  return stroke_width_of(context) * stroke_space(walk, context).scale();
}

bool is_stroke_an_area(const Walk& walk, const Context& context) {
  return context.purpose == Purpose::mask ||
         page_width_of(walk, context) > walk.reading->widest_line_mm * (1 + 1e-9);
}

Paint stroke_paint(Walk& walk, const Context& context) {
  Paint paint = walk.paints.paint_of(Property::stroke, context.style, context.paints);
  if (paint.alpha > 0)
    paint.alpha *=
        stroke_width_of(context) > 0 ? context.style.opacity_of(Property::stroke_opacity) : 0;
  return paint;
}

Paint fill_paint(Walk& walk, const Context& context) {
  Paint paint = walk.paints.paint_of(Property::fill, context.style, context.paints);
  paint.alpha *= context.style.opacity_of(Property::fill_opacity);
  return paint;
}

/// Hatching shows a gradient by its spacing or by its pens. Each step may cost a pen, so those are
/// coarse.
void step_gradient(Walk& walk, SvgShape& fill, const std::vector<Polyline>& outline,
                   Property opacity, const Context& context) {
  const bool costs_pens = walk.reading->shows_colors && !context.layer;
  if (fill.paint.gradient == nullptr || fill.lines.empty() || context.purpose != Purpose::picture ||
      !(costs_pens || walk.reading->shows_tones))
    return;
  GradientUser user{context.to_page, context.viewport, {}, bounds(fill.lines)};
  const Transform to_units = context.to_page.inverse();
  for (const Polyline& line : outline) {
    for (const Point p : line) user.own_box.include(to_units(p));
  }
  SteppedFill stepped{
      steps_of(*fill.paint.gradient, user, costs_pens ? 0.25 : 0.0625, *walk.progress),
      context.opacity};
  for (GradientStep& step : stepped.steps) {
    step.color.alpha *= context.style.opacity_of(opacity);
    walk.points += static_cast<double>(vertex_count(fill.lines) + vertex_count(step.area));
  }
  if (!stepped.steps.empty()) fill.stepped = std::make_shared<SteppedFill>(std::move(stepped));
}

void add_shape(Walk& walk, SvgShape shape, const Context& context) {
  std::erase_if(shape.lines, overflows);
  if (shape.lines.empty()) return;
  const auto points = static_cast<double>(vertex_count(shape.lines));
  walk.check_room(points);
  walk.points += points;
  shape.is_opaque = shape.paint.alpha >= opaque_alpha && shape.paint.kind != Paint::Kind::unknown;
  shape.paint.alpha *= context.opacity;
  shape.paint.gradient = nullptr;
  shape.is_text = context.is_text;
  shape.clip = context.clip;
  shape.layer = context.layer;
  shape.isolated_group = context.isolated_group;
  walk.picture.shapes.push_back(std::move(shape));
}

/// Unset for a solid stroke. `stated_length` is the element's `pathLength`, or 0.
std::optional<DashPattern> dashes_of(const Walk& walk, const Context& context,
                                     const std::vector<Polyline>& lines, double stated_length) {
  const Style& style = context.style;
  if (!style.has(Property::stroke_dasharray)) return std::nullopt;
  DashPattern pattern{
      {},
      style.length_of(Property::stroke_dashoffset, diagonal_of(context), 0),
      style.has(Property::stroke_linecap) && !style.is(Property::stroke_linecap, "butt"),
      stroke_space(walk, context).inverse()};
  const auto words = split(style[Property::stroke_dasharray], ", \t\r\n");
  // An odd list is read twice.
  for (std::size_t i = 0; i < words.size() * (1 + words.size() % 2); ++i) {
    pattern.lengths.push_back(
        length_in(words[i % words.size()], diagonal_of(context), style.font).value_or(-1));
    if (pattern.lengths.back() < 0) return std::nullopt;
  }
  if (stated_length > 0) {
    double whole = 0;
    for (const Polyline& line : lines) whole += length_under(pattern.to_units, line);
    for (double& length : pattern.lengths) length *= whole / stated_length;
    pattern.offset *= whole / stated_length;
  }
  const double period = std::accumulate(pattern.lengths.begin(), pattern.lengths.end(), 0.0);
  // A gap of no length lifts no pen, but it does cut a wide stroke's join.
  const double least_gap = is_stroke_an_area(walk, context) ? 1e-7 * period : 0;
  double gaps = 0;
  for (std::size_t i = 1; i < pattern.lengths.size(); i += 2) {
    pattern.lengths[i] = std::max(pattern.lengths[i], least_gap);
    gaps += pattern.lengths[i];
  }
  return gaps > 0 && std::isfinite(period + pattern.offset) ? std::optional(pattern) : std::nullopt;
}

StrokeStyle stroke_style_of(const Context& context) {
  const Style& style = context.style;
  StrokeStyle stroke{stroke_width_of(context)};
  if (style.is(Property::stroke_linecap, "round")) stroke.cap = LineCap::round;
  if (style.is(Property::stroke_linecap, "square")) stroke.cap = LineCap::square;
  if (style.is(Property::stroke_linejoin, "round")) stroke.join = LineJoin::round;
  if (style.is(Property::stroke_linejoin, "bevel")) stroke.join = LineJoin::bevel;
  if (const double limit = style.length_of(Property::stroke_miterlimit, 0, 0); limit >= 1)
    stroke.miter_limit = limit;
  return stroke;
}

void add_stroke(Walk& walk, std::vector<Polyline> lines, const Paint& paint,
                const std::optional<DashPattern>& dashes, const Context& context) {
  if (dashes) {
    walk.check_room(2 * most_dashes(lines, *dashes));
    lines = dashed(lines, *dashes, *walk.progress);
  }
  if (is_stroke_an_area(walk, context)) {
    SvgShape area{
        stroke_area(lines, stroke_style_of(context), stroke_space(walk, context), *walk.progress),
        paint, ShapeKind::wide_stroke};
    step_gradient(walk, area, lines, Property::stroke_opacity, context);
    add_shape(walk, std::move(area), context);
    return;
  }
  SvgShape shape{std::move(lines), paint};
  shape.width = page_width_of(walk, context) / walk.placement.to_page.scale();
  add_shape(walk, std::move(shape), context);
}

/// `kind` is that of the fill, should there be no stroke.
void paint_outline(Walk& walk, std::vector<Polyline> lines, ShapeKind kind, double stated_length,
                   const Context& context) {
  const Style& style = context.style;
  if (!context.is_painted()) {
    add_shape(walk, {std::move(lines), {}, kind, rule_of(style, Property::clip_rule)}, context);
    return;
  }
  const Paint stroke = stroke_paint(walk, context);
  const bool is_stroked = stroke.alpha > 0;
  const auto dashes = is_stroked ? dashes_of(walk, context, lines, stated_length) : std::nullopt;
  SvgShape fill{{},
                fill_paint(walk, context),
                is_stroked ? ShapeKind::stroked_fill : kind,
                rule_of(style, Property::fill_rule)};
  if (fill.paint.alpha > 0 &&
      std::ranges::any_of(lines, [](const Polyline& line) { return line.size() > 2; })) {
    fill.lines = lines;
    fill.has_solid_edge = is_stroked && !dashes;
    fill.is_unstyled = kind == ShapeKind::unstyled_fill;
    if (kind != ShapeKind::lettering)
      step_gradient(walk, fill, lines, Property::fill_opacity, context);
  }
  walk.note(context,
            fill.kind == ShapeKind::unstyled_fill && fill.lines.empty() && !lines.empty() &&
                context.purpose == Purpose::picture && walk.reading->outlines_fills,
            "straight lines left out, which have no stroke and so show nowhere (give them one)");

  // Only an area can be seen to lie under the fill.
  const std::string_view order = style[Property::paint_order];
  const bool is_fill_last =
      order.find("stroke") < order.find("fill") && is_stroke_an_area(walk, context);
  std::vector<SvgShape>& shapes = walk.picture.shapes;
  const std::size_t first = shapes.size();
  if (!is_fill_last) add_shape(walk, std::exchange(fill, {}), context);
  if (is_stroked) add_stroke(walk, std::move(lines), stroke, dashes, context);
  if (shapes.size() == first + 2) shapes.back().is_edge = true;
  if (is_fill_last) add_shape(walk, std::move(fill), context);
}

/// A path that only ends where it starts has two caps there, and no join. Its ends are parted by a
/// hair, so that its stroke's area gets them.
void part_unclosed_ends(Tracer& tracer) {
  constexpr double hair_mm = 0.001;
  for (std::size_t i = 0; i < tracer.lines.size(); ++i) {
    Polyline& line = tracer.lines[i];
    const Point last_step = line.back() - line[line.size() - 2];
    if (distance(line.front(), line.back()) < hair_mm && length(last_step) > 2 * hair_mm &&
        !std::ranges::binary_search(tracer.closed_lines, i))
      line.back() = line.back() - unit(last_step) * hair_mm;
  }
}

/// Sketches draw a point as a circle of radius 0.
bool is_point_circle(pugi::xml_node element, const Context& context) {
  const auto is_zero = [&](const char* radius) {
    return context.length_of(element, radius, 1, 1) == 0;
  };
  const std::string_view name = local_name(element.name());
  return name == "circle" ? is_zero("r") : name == "ellipse" && is_zero("rx") && is_zero("ry");
}

}  // namespace

bool is_visible(const Style& style) {
  return !style.is(Property::visibility, "hidden") && !style.is(Property::visibility, "collapse");
}

double stroke_width_of(const Context& context) {
  const double width = context.style.length_of(Property::stroke_width, diagonal_of(context), 1);
  return width >= 0 ? width : 1;
}

ContextPaints paints_of(Walk& walk, const Context& context) {
  return {walk.paints.paint_of(Property::fill, context.style, context.paints),
          walk.paints.paint_of(Property::stroke, context.style, context.paints)};
}

Pen stroke_look(Walk& walk, const Context& context) {
  const Paint paint = stroke_paint(walk, context);
  if (paint.alpha == 0) return {};
  return pen_like(paint.color, page_width_of(walk, context) / walk.placement.to_page.scale(),
                  paint.alpha * context.opacity);
}

void paint_shape(Walk& walk, pugi::xml_node element, const Context& context) {
  const Style& style = context.style;
  if (!is_visible(style) && context.purpose != Purpose::bounds) return;
  Tracer tracer(context.to_page, *walk.progress);
  const std::string_view name = local_name(element.name());
  tracer.keeps_vertices = context.is_painted() && has_markers(style) &&
                          (name == "path" || name == "line" || name.starts_with("poly"));
  bool is_sound = trace_shape(element, context.viewport, tracer, style.font);
  if ((name == "path" || name == "polyline") && style.has(Property::stroke) &&
      is_stroke_an_area(walk, context))
    part_unclosed_ends(tracer);
  if (std::erase_if(tracer.lines, overflows) > 0) is_sound = false;
  if (tracer.lines.empty() && is_point_circle(element, context)) {
    const Point center = context.to_page({context.length_of(element, "cx", context.viewport.x),
                                          context.length_of(element, "cy", context.viewport.y)});
    if (context.purpose == Purpose::picture && stroke_paint(walk, context).alpha > 0) {
      SvgShape point{{{center, center}}, stroke_paint(walk, context)};
      point.width = stroke_look(walk, context).width;
      add_shape(walk, std::move(point), context);
    }
  }
  const bool is_seen =
      !is_sound && (!context.is_painted() || stroke_paint(walk, context).alpha > 0 ||
                    fill_paint(walk, context).alpha > 0);
  walk.note(context, is_seen, "shapes with faulty numbers, drawn only up to the fault");
  const auto is_styled = [&](Property side, const char* attribute) {
    return name == "rect" && style[side] != trimmed(element.attribute(attribute).value());
  };
  walk.note(context,
            style.has(Property::geometry) || is_styled(Property::width, "width") ||
                is_styled(Property::height, "height"),
            "shapes drawn without the sizes and places that only their style gives");

  const double stated_length =
      style.has(Property::stroke_dasharray) ? context.length_of(element, "pathLength", 0) : 0;
  const std::size_t first = walk.picture.shapes.size();
  paint_outline(walk, std::move(tracer.lines),
                style[Property::fill].empty() ? ShapeKind::unstyled_fill : ShapeKind::fill,
                stated_length, context);
  for (SvgShape& shape : std::span(walk.picture.shapes).subspan(first))
    shape.is_marked_as_lettering = !element.attribute(lettering_attribute).empty();
  if (!tracer.keeps_vertices) return;
  const std::vector<std::string_view> order = split(style[Property::paint_order], " ");
  walk.note(context,
            walk.reading->hides && std::ranges::find(order, "markers") - order.begin() <
                                       std::min<std::ptrdiff_t>(2, std::ssize(order)),
            "markers drawn on top of their shapes, against paint-order");
  paint_markers(walk, tracer.vertices, context);
}

void paint_glyphs(Walk& walk, Rings outlines, const Context& context) {
  paint_outline(walk, std::move(outlines), ShapeKind::lettering, 0, context);
}

void paint_box(Walk& walk, const Box& box, const Context& context) {
  Polyline corners = corners_of(box);
  for (Point& p : corners) p = context.to_page(p);
  add_shape(walk, {{std::move(corners)}, fill_paint(walk, context), ShapeKind::fill}, context);
}

void paint_lettering(Walk& walk, std::vector<Polyline> strokes, const Context& context) {
  const Paint fill = fill_paint(walk, context);
  const Paint paint = fill.alpha > 0 ? fill : stroke_paint(walk, context);
  if (paint.alpha > 0) add_shape(walk, {std::move(strokes), paint}, context);
}

}  // namespace inkfield
