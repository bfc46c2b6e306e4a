// The structure of a document: groups, layers, viewports, copies and conditions.

#include "svg/walker.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"
#include "svg/outlines.h"
#include "svg/pen_groups.h"
#include "svg/walk.h"

namespace inkfield {
namespace {

constexpr std::string_view animation_loss = "animations ignored";

bool is_group(std::string_view name) { return name == "g" || name == "a"; }

bool is_rendered(std::string_view name) {
  return is_shape(name) || is_group(name) || name == "use" || name == "svg" || name == "switch" ||
         name == "text" || name == "flowRoot" || name == "image" || name == "foreignObject";
}

void descend(Context& context) {
  if (context.depth++ > limits::svg_depth)
    throw InputError(fmt::format("it is nested more than {} deep", limits::svg_depth));
}

/// Whether an element is in another namespace than SVG's, which its `xmlns` may start or end.
bool is_foreign(pugi::xml_node element, Context& context) {
  const std::string_view space = element.attribute("xmlns").value();
  if (!space.empty()) context.has_foreign_names = space != "http://www.w3.org/2000/svg";
  return context.has_foreign_names && local_name(element.name()) == element.name();
}

bool has_letters(pugi::xml_node element) {
  return !element.find_node([](pugi::xml_node node) { return !trimmed(node.value()).empty(); })
              .empty();
}

Point corner_of(pugi::xml_node element, const Context& context) {
  return {context.length_of(element, "x", context.viewport.x),
          context.length_of(element, "y", context.viewport.y)};
}

void note_names(Walk& walk, const SvgPart& part, pugi::xml_node element, Context& context) {
  const std::string id = element.attribute("id").value();
  const std::string label = is_group(local_name(element.name())) ? label_in(element) : "";
  if (!id.empty()) walk.picture.ids.push_back(id);
  if (!label.empty()) walk.picture.group_names.push_back(label);
  context.has_id = context.has_id || id == part.id;
  context.has_layer = context.has_layer || label == part.layer;
}

/// Starts a layer if `group` gets a pen. Returns false for a layer of notes, which is never
/// plotted.
bool open_layer(Walk& walk, pugi::xml_node group, Context& context) {
  if (walk.part || context.is_copy || context.purpose != Purpose::picture) return true;
  const bool gets_pen = !context.layer && walk.pen_groups.contains(group);
  if (!gets_pen && (context.layer || !is_inkscape_layer(group))) return true;
  const std::string label = label_in(group);
  walk.note(context, label.starts_with('%'), "layers of notes left out, whose names start with %");
  if (label.starts_with('%')) return false;
  if (!gets_pen) return true;
  context.layer = walk.picture.layers.size();
  walk.picture.layers.push_back({label, stroke_look(walk, context), walk.picture.shapes.size()});
  return true;
}

void visit_viewport(Walk& walk, pugi::xml_node element, Context context, pugi::xml_node use) {
  const auto side = [&](const char* name, double whole) {
    return context.length_of(use, name, whole, context.length_of(element, name, whole, whole));
  };
  const Point size{side("width", context.viewport.x), side("height", context.viewport.y)};
  if (size.x <= 0 || size.y <= 0) return;
  context.to_page.origin = context.to_page(corner_of(element, context));
  if (!clip_overflow(walk, size, context)) return;
  context.to_page = context.to_page * view_transform(element, size);
  context.viewport = view_box_of(element).value_or(Box{{}, size}).size();
  visit_children(walk, element, context);
}

void visit_copy(Walk& walk, pugi::xml_node use, Context context) {
  const pugi::xml_node target = walk.document->references.target_of(use);
  walk.note(context, target.empty() && !attribute_named(use, "href").starts_with('#'),
            "<use> elements left out, which name nothing in this file");
  context.paints = paints_of(walk, context);
  visit(walk, target, context, use);
}

/// A label in HTML comes with a stand-in, often cut short, for those who cannot draw that.
pugi::xml_node choice_in(const Walk& walk, pugi::xml_node choices, const Context& context) {
  return choices.find_child([&](pugi::xml_node child) {
    const std::string_view name = local_name(child.name());
    return is_rendered(name) && meets_conditions(child) &&
           (name != "foreignObject" || draws_html(walk, context));
  });
}

/// Adds what an element holds, once `context` has its style, its transform and its clip.
void visit_content(Walk& walk, pugi::xml_node element, const Context& context, pugi::xml_node use) {
  const std::string_view name = local_name(element.name());
  if (is_group(name) || element == walk.document->root) {
    visit_children(walk, element, context);
  } else if (name == "switch") {
    visit(walk, choice_in(walk, element, context), context);
  } else if (name == "svg" || name == "symbol") {
    visit_viewport(walk, element, context, use);
  } else if (name == "use") {
    visit_copy(walk, element, context);
  } else if (!context.is_copy && !(context.has_id && context.has_layer)) {
    return;
  } else if (name == "text") {
    paint_text(walk, element, context);
  } else if (is_shape(name)) {
    paint_shape(walk, element, context);
  } else if (name == "foreignObject" && draws_html(walk, context)) {
    paint_html(walk, element, context);
  } else if (context.is_painted() && is_visible(context.style)) {
    walk.note(context, name == "flowRoot" && has_letters(element),
              "flowed texts left out, which only Inkscape shows (convert them to text there)");
    walk.note(context, name == "image",
              "images left out (to draw a photo, name it as the source or in image.file)");
    walk.note(context, name == "foreignObject" && has_letters(element), "parts in HTML left out");
  }
}

/// Applies an element's opacity and blending. Returns false if it is not seen.
bool apply_opacity(Walk& walk, Context& context) {
  if (!context.is_painted()) return true;
  const double opacity = context.style.opacity_of(Property::opacity);
  context.opacity *= opacity;
  if (opacity < opaque_alpha || context.style.has(Property::mix_blend_mode))
    open_isolated_group(walk, context);
  return opacity > 0;
}

/// Whether a fill is a rectangle that covers all of the file's page, but for rounding.
bool fills_page(const SvgShape& shape, const SvgPage& page, const SvgPlacement& placement,
                const Progress& progress) {
  if (!shape.is_fill() || shape.lines.size() != 1 || shape.lines[0].size() > most_rectangle_points)
    return false;
  const Box most = Box{{}, page.size}.grown(-0.004 * std::min(page.size.x, page.size.y));
  const auto covers = [&](Rings rings) {
    const Transform to_file = placement.to_page.inverse();
    for (Polyline& ring : rings) std::ranges::transform(ring, ring.begin(), to_file);
    return is_rectangle_over(rings, most);
  };
  return covers(shape.lines) && (!shape.clip || covers(area_of(shape, placement.reach, progress)));
}

std::optional<Color> background_of(SvgDocument& document) {
  const std::string_view text =
      color_in(document.own_style_of(document.root)[Property::background]);
  const std::optional<CssColor> color = parse_css_color(text);
  return color && color->alpha > 0 ? std::optional(blended(*color, {0xffffff})) : std::nullopt;
}

SvgShape backdrop_of(Color color, const SvgPage& page, const SvgPlacement& placement) {
  SvgShape backdrop{{corners_of({{}, page.size})}, {{color}}, SvgShape::Kind::fill};
  for (Point& p : backdrop.lines[0]) p = placement.to_page(p);
  backdrop.is_opaque = true;
  return backdrop;
}

}  // namespace

void Walk::check_room(double count) const { check_points(points + count); }

void Walk::count_copies(std::size_t count) {
  copies += count;
  if (copies > limits::svg_copies)
    throw InputError(fmt::format(
        "its markers, clips and masks come to over the limit of {} elements", limits::svg_copies));
}

bool meets_conditions(pugi::xml_node element) {
  if (!element.attribute("requiredExtensions").empty()) return false;
  const pugi::xml_attribute languages = element.attribute("systemLanguage");
  // The language is English on every computer, so that a file is the same picture on all.
  return languages.empty() ||
         std::ranges::any_of(split(languages.value(), ", "), [](std::string_view language) {
           return is_keyword(take_until(language, "-"), "en");
         });
}

void visit_children(Walk& walk, pugi::xml_node parent, const Context& context) {
  for (const pugi::xml_node child : parent.children()) {
    if (child.type() == pugi::node_element) visit(walk, child, context);
  }
}

void visit(Walk& walk, pugi::xml_node element, const Context& parent, pugi::xml_node use) {
  walk.progress->report(std::min(++walk.visits, walk.document->nodes), walk.document->nodes);
  if (parent.is_copy) walk.count_copies(1);
  const std::string_view name = local_name(element.name());
  if (!(is_rendered(name) || (name == "symbol" && !use.empty())) || !meets_conditions(element))
    return;
  if (parent.purpose == Purpose::clip && !is_shape(name) && name != "text" && name != "use") return;
  Context context = parent;
  descend(context);
  if (element != walk.document->root && is_foreign(element, context)) return;
  context.style = walk.document->style_of(element, parent.style);
  if (context.style.is(Property::display, "none") || !apply_opacity(walk, context)) return;
  if (element != walk.document->root && !apply_transform(walk, element, context)) return;
  if (name == "use") context.to_page.origin = context.to_page(corner_of(element, context));
  if (walk.part && !context.is_copy) note_names(walk, *walk.part, element, context);
  if (is_group(name) && !open_layer(walk, element, context)) return;
  if (!apply_clips(walk, element, context)) return;

  const std::size_t first = walk.picture.shapes.size();
  visit_content(walk, element, context, use);
  if (!context.is_painted() || walk.picture.shapes.size() == first) return;
  walk.note(context, context.style.has(Property::filter), "filters ignored");
  walk.note(context, context.style.has(Property::mix_blend_mode),
            "blend modes ignored (pen.NAME.opacity below 1 makes inks multiply)");
  walk.note(context, context.style.has(Property::animation), animation_loss);
}

Context context_within(Walk& walk, pugi::xml_node definition, const Context& user) {
  walk.count_copies(1);
  Context context = user;
  context.style = walk.document->own_style_of(definition);
  context.is_copy = true;
  descend(context);
  return context;
}

std::vector<SvgShape> take_shapes(Walk& walk, std::size_t first) {
  std::vector<SvgShape>& all = walk.picture.shapes;
  const auto start = all.begin() + static_cast<std::ptrdiff_t>(first);
  std::vector<SvgShape> taken(std::make_move_iterator(start), std::make_move_iterator(all.end()));
  all.erase(start, all.end());
  return taken;
}

Box bounding_box(Walk& walk, pugi::xml_node element, Context context) {
  const double scale = context.to_page.scale();  // so that curves are followed as closely
  context.to_page = scaling(scale);
  context.purpose = Purpose::bounds;
  context.is_copy = true;
  const std::size_t first = walk.picture.shapes.size();
  visit_content(walk, element, context, {});
  Box box;
  for (const SvgShape& shape : take_shapes(walk, first)) box.enclose(bounds(shape.lines));
  return box.is_empty() ? Box{{}, {}} : Box{box.low / scale, box.high / scale};
}

SvgPicture read_shapes(SvgDocument& document, const SvgPage& page, const SvgReading& reading,
                       const SvgPlacement& placement, const Progress& progress,
                       const std::optional<SvgPart>& part) {
  Walk walk{&document,
            &reading,
            &progress,
            placement,
            part,
            pen_groups(document, reading.layers),
            PaintResolver(document)};
  Context top{placement.to_page * page.to_mm, page.viewport};
  top.has_id = !part || !part->id;
  top.has_layer = !part || !part->layer;
  const std::optional<Color> background = walk.picture.background = background_of(document);
  if (background && !part) walk.picture.shapes.push_back(backdrop_of(*background, page, placement));
  if (top.to_page.scale() > 0) visit(walk, document.root, top);

  for (SvgShape& shape : walk.picture.shapes)
    shape.fills_page = fills_page(shape, page, placement, progress);
  for (const auto& [loss, count] :
       {std::pair{animation_loss, document.animations},
        {"style rules ignored, whose selectors, conditions or files are not read",
         document.css.unread_rules()},
        {"entities left out, which name other files", document.outer_entities}}) {
    if (count > 0) walk.picture.losses[loss] += count;
  }
  return std::move(walk.picture);
}

}  // namespace inkfield
