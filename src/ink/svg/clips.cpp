// Clip paths, and masks, which a pen can only take as clips.

#include <algorithm>

#include "svg/outlines.h"
#include "svg/walk.h"

namespace inkfield {
namespace {

bool narrow_clip(const Walk& walk, const SharedPolygon& area, Context& context) {
  if (area && !is_rectangle_over(area->rings(), walk.placement.reach.grown(-0.01)))
    context.clip = std::make_shared<SvgClip>(SvgClip{area, context.clip});
  return area != nullptr;
}

/// The box is in user units.
bool clip_to_box(Walk& walk, const Box& box, Context& context) {
  if (context.purpose == Purpose::bounds) return true;
  Polyline corners = corners_of(box);
  for (Point& p : corners) p = context.to_page(p);
  if (overflows(corners)) return true;
  return narrow_clip(
      walk, polygon_of(filled(cropped({corners}, walk.placement.reach), FillRule::nonzero)),
      context);
}

/// Takes the unit square to a box.
Transform onto(const Box& box) { return {{box.size().x, 0}, {0, box.size().y}, box.low}; }

/// How much a mask's shape lets through, from 0 to 1.
double strength_of(const SvgShape& shape, const Style& mask) {
  return shape.paint.alpha *
         (mask.is(Property::mask_type, "alpha") ? 1 : lightness(shape.paint.color));
}

/// The area of a clip's or a mask's children. `context` is that within it.
PlacedClip traced_clip(Walk& walk, pugi::xml_node definition, Context context) {
  const auto known = walk.clips.find(definition);
  if (known != walk.clips.end() && known->second.to_page == context.to_page) return known->second;
  const bool is_mask = local_name(definition.name()) == "mask";
  context.purpose = is_mask ? Purpose::mask : Purpose::clip;
  context.clip = nullptr;
  context.opacity = 1;
  const std::size_t first = walk.picture.shapes.size();
  visit_children(walk, definition, context);

  PlacedClip placed{context.to_page, nullptr};
  std::vector<Coat> coats;
  for (const SvgShape& shape : take_shapes(walk, first)) {
    const double strength = is_mask ? strength_of(shape, context.style) : 1;
    const bool is_ink = strength > 1 - opaque_alpha;
    placed.is_soft = placed.is_soft || shape.paint.kind != Paint::Kind::plain ||
                     (is_ink ? strength : shape.paint.alpha) < opaque_alpha;
    if (is_ink || shape.paint.alpha > 0.5)
      coats.push_back({area_of(shape, walk.placement.reach, *walk.progress), is_ink});
  }
  placed.area = polygon_of(painted_area(coats, *walk.progress));
  return walk.clips[definition] = placed;
}

/// Clips to a mask's own rectangle, where it has one.
bool clip_to_region(Walk& walk, pugi::xml_node mask, pugi::xml_node element, Context& context) {
  if (mask.attribute("width").empty() && mask.attribute("height").empty()) return true;
  const bool is_in_user_units =
      mask.attribute("maskUnits").value() == std::string_view("userSpaceOnUse");
  const Point whole = is_in_user_units ? context.viewport : Point{1, 1};
  const auto pair = [&](const char* x, const char* y, double share) {
    return Point{context.length_of(mask, x, whole.x, share * whole.x),
                 context.length_of(mask, y, whole.y, share * whole.y)};
  };
  const Point corner = pair("x", "y", -0.1);
  const Transform to_user =
      is_in_user_units ? Transform{} : onto(bounding_box(walk, element, context));
  return clip_to_box(walk, {to_user(corner), to_user(corner + pair("width", "height", 1.2))},
                     context);
}

bool holds_an_image(pugi::xml_node mask) {
  return !mask.find_node([](pugi::xml_node node) { return local_name(node.name()) == "image"; })
              .empty();
}

/// Applies the clip or the mask that `style` names to `element`.
bool apply_clip(Walk& walk, Property property, const Style& style, pugi::xml_node element,
                Context& context) {
  if (!style.has(property)) return true;
  const bool is_mask = property == Property::mask;
  std::string_view value = style[property];
  const bool is_local = value.starts_with("url(") && value.find('#') != std::string_view::npos;
  const pugi::xml_node definition = walk.document->references.take_url(value);
  const bool is_unread = !is_local || (is_mask && holds_an_image(definition));
  walk.note(
      context, is_unread,
      "clips and masks ignored, which are images or CSS shapes, so that what they hide is drawn");
  if (is_unread || local_name(definition.name()) != (is_mask ? "mask" : "clipPath") ||
      !walk.open_definitions.insert(definition).second)
    return true;

  Context within = context_within(walk, definition, context);
  bool shows = is_mask ? clip_to_region(walk, definition, element, context)
                       : apply_transform(walk, definition, within);
  if (definition.attribute(is_mask ? "maskContentUnits" : "clipPathUnits").value() ==
      std::string_view("objectBoundingBox"))
    within.to_page = within.to_page * onto(bounding_box(walk, element, context));
  if (shows && within.to_page.scale() > 0) {
    const PlacedClip placed = traced_clip(walk, definition, within);
    walk.note(context, placed.is_soft, "soft masks taken as hard clips");
    if (placed.is_soft) open_isolated_group(walk, context);
    shows = narrow_clip(walk, placed.area, context) &&
            apply_clip(walk, property, within.style, element, context);
  }
  walk.open_definitions.erase(definition);
  return shows && within.to_page.scale() > 0;
}

}  // namespace

void open_isolated_group(Walk& walk, Context& context) {
  if (context.purpose != Purpose::picture) return;
  context.isolated_group = walk.picture.isolated_groups.size();
  walk.picture.isolated_groups.push_back(walk.picture.shapes.size());
}

bool clip_overflow(Walk& walk, Point size, Context& context) {
  return context.style.is(Property::overflow, "visible") ||
         context.style.is(Property::overflow, "auto") || clip_to_box(walk, {{}, size}, context);
}

bool apply_clips(Walk& walk, pugi::xml_node element, Context& context) {
  return context.purpose == Purpose::bounds ||
         (apply_clip(walk, Property::clip_path, context.style, element, context) &&
          (!context.is_painted() ||
           apply_clip(walk, Property::mask, context.style, element, context)));
}

}  // namespace inkfield
