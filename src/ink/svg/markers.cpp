// Arrowheads and the like, at the vertices of a path.

#include "svg/walk.h"

namespace inkfield {
namespace {

Point marker_heading(pugi::xml_node marker, const PathVertex& vertex, bool is_start) {
  const std::string_view orient = marker.attribute("orient").value();
  if (!orient.starts_with("auto")) return direction(degrees_in(orient).value_or(0));
  Point heading = unit(vertex.heading_in + vertex.heading_out);
  if (heading == Point{}) heading = quarter_turn(vertex.heading_in);  // at a hairpin
  if (heading == Point{}) heading = {1, 0};
  return is_start && orient == "auto-start-reverse" ? heading * -1 : heading;
}

void paint_marker(Walk& walk, pugi::xml_node marker, Point at, Point heading, const Context& user) {
  Context context = context_within(walk, marker, user);
  context.paints = paints_of(walk, user);
  context.opacity *= context.style.opacity_of(Property::opacity);
  const Point size{context.length_of(marker, "markerWidth", user.viewport.x, 3),
                   context.length_of(marker, "markerHeight", user.viewport.y, 3)};
  const bool is_in_user_units =
      marker.attribute("markerUnits").value() == std::string_view("userSpaceOnUse");
  const Transform view = view_transform(marker, size);
  const Point anchor = view({context.length_of(marker, "refX", user.viewport.x),
                             context.length_of(marker, "refY", user.viewport.y)});
  context.to_page = user.to_page * translation(at) * rotation(heading) *
                    scaling(is_in_user_units ? 1 : stroke_width_of(user)) *
                    translation(anchor * -1);
  if (size.x <= 0 || size.y <= 0 || !(context.to_page.scale() > 0) ||
      !clip_overflow(walk, size, context))
    return;
  context.to_page = context.to_page * view;
  context.viewport = view_box_of(marker).value_or(Box{{}, size}).size();
  visit_children(walk, marker, context);
}

}  // namespace

bool has_markers(const Style& style) {
  return style.has(Property::marker_start) || style.has(Property::marker_mid) ||
         style.has(Property::marker_end);
}

void paint_markers(Walk& walk, const std::vector<PathVertex>& vertices, const Context& context) {
  if (vertices.empty()) return;
  const std::size_t last = vertices.size() - 1;
  for (const auto& [property, first, end] :
       {std::tuple{Property::marker_start, std::size_t{0}, std::size_t{1}},
        {Property::marker_mid, 1, last},
        {Property::marker_end, last, last + 1}}) {
    std::string_view value = context.style[property];
    const pugi::xml_node marker = walk.document->references.take_url(value);
    if (local_name(marker.name()) != "marker" || !walk.open_definitions.insert(marker).second)
      continue;
    for (std::size_t i = first; i < end; ++i) {
      paint_marker(walk, marker, vertices[i].at,
                   marker_heading(marker, vertices[i], property == Property::marker_start),
                   context);
    }
    walk.open_definitions.erase(marker);
  }
}

}  // namespace inkfield
