#include "formats/svg_reader/walker.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "core/error.h"
#include "core/limits.h"
#include "core/units.h"
#include "formats/svg_reader/measures.h"
#include "formats/svg_reader/outlines.h"
#include "formats/svg_reader/pen_assigner.h"
#include "formats/svg_reader/references.h"
#include "formats/svg_reader/style.h"
#include "formats/svg_reader/syntax.h"
#include "geometry/shapes.h"

namespace inkfield {
namespace {

/// What an element inherits.
struct Context {
  Transform to_page;
  Style style;
  Point viewport;
  std::optional<std::size_t> layer;
  int depth = 0;
  Box window{{-infinity, -infinity}, {infinity, infinity}};  // round an inner viewport, in mm
  bool has_id = false;  // it is, or lies in, the element of the part that is wanted
  bool has_layer = false;
};

bool overflows(const Polyline& line) {
  return !std::ranges::all_of(line, [](Point p) { return length(p) < 1e50; });
}

bool is_rectangle_over(const std::vector<Polyline>& lines, const Box& area) {
  constexpr std::size_t most_corners = 6;
  if (lines.size() != 1 || lines[0].size() < 4 || lines[0].size() > most_corners) return false;
  return bounds(lines[0]).encloses(area) &&
         std::ranges::adjacent_find(
             lines[0], [](Point a, Point b) { return a.x != b.x && a.y != b.y; }) == lines[0].end();
}

/// What a walk for fills is after, and what it finds.
struct FillSearch {
  SvgPart part;
  Transform zoom;
  SvgFills found;
};

std::string label_in(pugi::xml_node group) {
  std::string label(attribute_named(group, "label"));
  if (label.empty()) label = group.attribute("data-name").value();
  return label.empty() ? name_in_id(group.attribute("id").value()) : label;
}

class Walker : pugi::xml_tree_walker {
 public:
  Walker(pugi::xml_node root, bool groups_are_layers, Drawing& drawing, const Progress& progress,
         FillSearch* search = nullptr)
      : progress_(&progress),
        search_(search),
        drawing_(&drawing),
        pens_(drawing.layers),
        groups_are_layers_(groups_are_layers || !root.attribute("data-name").empty()) {
    root.traverse(*this);
    const Point size_px = drawing.page.size * px_per_mm;
    const Context top{
        Transform{{1 / px_per_mm, 0}, {0, 1 / px_per_mm}, {}} *
            parse_transform(root.attribute("transform").value()).value_or(Transform{}) *
            view_transform(root, size_px),
        sheet_.style_of(root, {}),
        view_box_of(root).value_or(Box{{}, size_px}).size(),
        {},
        0};
    references_.check_expansion(root);
    visit_children(root, top);
    if (sheet_.unread_rules > 0)
      losses_["style rules ignored, whose selectors are more than a tag, class or id"] =
          sheet_.unread_rules;
  }

  [[nodiscard]] std::vector<std::string> losses() const {
    std::vector<std::string> lines;
    lines.reserve(losses_.size());
    for (const auto& [what, count] : losses_) lines.push_back(fmt::format("{}: {}", what, count));
    return lines;
  }

 private:
  /// The first pass over every node, which collects ids and style sheets.
  bool for_each(pugi::xml_node& node) override {
    progress_->check();
    ++nodes_;
    references_.add(node);
    if (local_name(node.parent().name()) == "style") sheet_.add(node.value());
    return true;
  }

  void visit_children(pugi::xml_node parent, const Context& context) {
    for (const pugi::xml_node child : parent.children()) {
      if (child.type() == pugi::node_element) visit(child, context, {});
    }
  }

  /// Draws an element and its children. `use` is the `<use>` that refers to it, if any.
  void visit(pugi::xml_node element, Context context, pugi::xml_node use) {
    progress_->report(visits_++, nodes_);
    const std::string_view name = local_name(element.name());
    const bool is_group = name == "g" || name == "a" || name == "switch";
    const bool is_viewport = name == "svg" || (name == "symbol" && !use.empty());
    const bool is_text = name == "text" || name == "flowRoot";
    const bool is_picture = name == "image" || name == "foreignObject";
    if (!(is_group || is_viewport || is_text || is_picture || name == "use" || is_shape(name)) ||
        !enter(element, context))
      return;
    if (search_ != nullptr) note_names(element, is_group, context);
    if (name == "switch") {
      visit(element.find_child([](pugi::xml_node n) {
        return n.type() == pugi::node_element && !n.attribute("requiredExtensions") &&
               !n.attribute("systemLanguage");
      }),
            context, {});
    } else if (is_group) {
      if (search_ != nullptr || open_layer(element, context)) visit_children(element, context);
    } else if (is_viewport) {
      visit_viewport(element, context, use);
    } else if (name == "use") {
      context.to_page.origin = context.to_page(corner_of(element, context));
      note(references_.target_of(element).empty(),
           "<use> elements left out, which name nothing in this file");
      visit(references_.target_of(element), context, element);
    } else if (context.style.visible && is_wanted(context)) {
      note(is_text, "texts left out (convert them to paths first)");
      note(is_picture, "images left out");
      if (is_shape(name))
        (this->*(search_ != nullptr ? &Walker::collect : &Walker::draw))(element, context);
    }
  }

  void note_names(pugi::xml_node element, bool is_group, Context& context) {
    const std::string id = element.attribute("id").value();
    const std::string label = is_group ? label_in(element) : "";
    if (!id.empty()) search_->found.ids.push_back(id);
    if (!label.empty()) search_->found.layers.push_back(label);
    context.has_id = context.has_id || id == search_->part.id;
    context.has_layer = context.has_layer || label == search_->part.layer;
  }

  [[nodiscard]] bool is_wanted(const Context& context) const {
    return search_ == nullptr ||
           ((!search_->part.id || context.has_id) && (!search_->part.layer || context.has_layer));
  }

  void collect(pugi::xml_node element, const Context& context) {
    const Style& style = context.style;
    note(style.stroke.alpha * style.stroke_opacity > 0 && style.stroke_width > 0,
         "strokes left out (convert them to paths first)");
    if (style.fill.alpha * style.fill_opacity == 0) return;
    Tracer tracer(search_->zoom * context.to_page, *progress_);
    note(!trace_shape(element, context.viewport, tracer),
         "shapes with faulty numbers, used only up to the fault");
    std::erase_if(tracer.lines,
                  [](const Polyline& line) { return line.size() < 3 || overflows(line); });
    SvgFill fill{std::move(tracer.lines), style.fill_rule, {}};
    if (fill.rings.empty()) return;
    if (style.fill.is_plain) fill.color = look_of(style.fill, context).color;
    points_ += vertex_count(fill.rings);
    if (points_ > limits::outline_pieces)
      throw InputError(fmt::format("it has over the limit of {} points", limits::outline_pieces));
    const Box page{search_->zoom({}), search_->zoom(drawing_->page.size)};
    fill.is_backdrop = is_rectangle_over(fill.rings, page.grown(-0.005 * length(page.size())));
    search_->found.fills.push_back(std::move(fill));
  }

  /// Applies the element's style and transform. Returns false if it is hidden, or its transform
  /// cannot be read.
  bool enter(pugi::xml_node element, Context& context) {
    if (++context.depth > limits::svg_depth)
      throw InputError(fmt::format("it is nested more than {} deep", limits::svg_depth));
    context.style = sheet_.style_of(element, context.style);
    const Style& style = context.style;
    if (!style.displayed || style.opacity == 0) return false;
    note(style.clipped, "clip paths and masks ignored, so that what they hide is drawn");
    note(style.filtered, "filters ignored");
    note(element.attribute("style").value()[0] == '&',
         "styles ignored, which are entity references (save with style attributes)");
    if (style.transform.empty()) return true;
    const auto transform = parse_transform(style.transform);
    note(!transform, "elements left out, whose transform cannot be read");
    context.to_page = context.to_page * transform.value_or(Transform{});
    return transform.has_value();
  }

  /// Starts a layer if `group` is one. Returns false for a layer of notes, which is never plotted.
  bool open_layer(pugi::xml_node group, Context& context) {
    const bool is_named_at_top =
        groups_are_layers_ && context.depth == 1 && !group.attribute("id").empty();
    if (context.layer || (attribute_named(group, "groupmode") != "layer" && !is_named_at_top))
      return true;
    const std::string label = label_in(group);
    note(label.starts_with('%'), "layers of notes left out, whose names start with %");
    if (label.starts_with('%')) return false;
    context.layer = pens_.open_layer(label, look_of(context.style.stroke, context));
    return true;
  }

  static Point corner_of(pugi::xml_node element, const Context& context) {
    return {length_in(element.attribute("x").value(), context.viewport.x).value_or(0),
            length_in(element.attribute("y").value(), context.viewport.y).value_or(0)};
  }

  void visit_viewport(pugi::xml_node element, Context context, pugi::xml_node use) {
    const auto side = [&](const char* name, double whole) {
      return length_in((use.attribute(name).empty() ? element : use).attribute(name).value(), whole)
          .value_or(whole);
    };
    const Point size{side("width", context.viewport.x), side("height", context.viewport.y)};
    context.to_page.origin = context.to_page(corner_of(element, context));
    if (element.attribute("overflow").value() != std::string_view("visible")) {
      const Transform& to_page = context.to_page;
      context.window =
          bounds({to_page({}), to_page({size.x, 0}), to_page({0, size.y}), to_page(size)})
              .grown(0.01);
    }
    context.to_page = context.to_page * view_transform(element, size);
    context.viewport = view_box_of(element).value_or(Box{{}, size}).size();
    visit_children(element, context);
  }

  static Pen look_of(const Paint& paint, const Context& context) {
    const Style& style = context.style;
    Pen look;
    look.color = paint.is_current_color ? style.color : paint.color;
    if (style.stroke.alpha == 0) return look;
    const double mm_per_unit =
        style.width_is_unscaled ? 1 / px_per_mm
                                : std::sqrt(std::abs(cross(context.to_page.x, context.to_page.y)));
    look.width =
        std::fmin(std::fmax(std::round(style.stroke_width * mm_per_unit * 1e4) / 1e4, 0.01), 50);
    look.opacity = std::max(paint.alpha * style.stroke_opacity * style.opacity, 0.01);
    return look;
  }

  /// Whether `lines` is a rectangle that fills the sheet. Drawing it would run the pen along the
  /// paper's very edge.
  [[nodiscard]] bool is_background(const std::vector<Polyline>& lines) const {
    return is_rectangle_over(lines, Box{{}, drawing_->page.size}.grown(-0.5));
  }

  void paint_over(const Context& context) {
    const Style& style = context.style;
    if (!style.fill.is_plain || style.fill.alpha * style.fill_opacity * style.opacity < 1) return;
    drawing_->page.paper = look_of(style.fill, context).color;
    for (Layer& layer : drawing_->layers) {
      if (!layer.strokes.empty())
        losses_["strokes left out, which a later background covers"] += layer.strokes.size();
      layer.strokes.clear();
    }
  }

  void draw(pugi::xml_node element, const Context& context) {
    const Style& style = context.style;
    const bool stroked = style.stroke.alpha * style.stroke_opacity > 0 && style.stroke_width > 0;
    const bool filled = style.fill.alpha * style.fill_opacity > 0;
    if (!stroked && !filled) return;
    Tracer tracer(context.to_page, *progress_);
    const bool sound = trace_shape(element, context.viewport, tracer);

    note(std::erase_if(tracer.lines, overflows) > 0 || !sound,
         "shapes with faulty numbers, drawn only up to the fault");
    const Paint& paint = stroked ? style.stroke : style.fill;
    if (filled && (!stroked || style.stroke.color == style.fill.color) &&
        is_background(tracer.lines)) {
      paint_over(context);
      return;
    }
    const bool has_area =
        std::ranges::any_of(tracer.lines, [](const Polyline& line) { return line.size() > 2; });
    if (tracer.lines.empty() || (!stroked && !has_area)) return;
    note(filled && has_area, "filled shapes drawn as outlines");
    note(stroked && style.dashed, "dashed strokes drawn solid");
    note(style.has_markers, "shapes drawn without their markers");
    note(!paint.is_plain, "gradients, patterns and unknown colours drawn black");

    const Pen look = look_of(paint, context);
    Layer& layer = pens_.layer_for(context.layer, look, stroked);
    note(stroked && look.color != layer.pen.color,
         "strokes drawn in their layer's first colour (give each pen a layer)");
    note(stroked && std::abs(look.width - layer.pen.width) > 0.25 * layer.pen.width,
         "strokes drawn at their pen's width and not their own");
    const auto spills = [&](const Polyline& line) {
      return !context.window.encloses(bounds(line));
    };
    note(std::ranges::any_of(tracer.lines, spills),
         "shapes not cut at the edge of their inner <svg> or <symbol>");
    for (Polyline& line : tracer.lines) {
      points_ += line.size();
      if (points_ > limits::points)
        throw InputError(fmt::format("it has over the limit of {} points", limits::points));
      const bool is_point = length(line) < 0.002;
      layer.strokes.push_back(is_point ? dot_at(line.front()) : Polyline(line));
    }
  }

  void note(bool happened, std::string_view loss) {
    if (happened) ++losses_[loss];
  }

  const Progress* progress_;
  FillSearch* search_;  // null on a walk for strokes
  Drawing* drawing_;
  PenAssigner pens_;
  bool groups_are_layers_;
  StyleSheet sheet_;
  References references_;
  std::map<std::string_view, std::size_t> losses_;
  std::size_t points_ = 0;
  std::size_t nodes_ = 0;
  std::size_t visits_ = 0;
};

}  // namespace

std::vector<std::string> walk_svg(pugi::xml_node root, bool groups_are_layers, Drawing& drawing,
                                  const Progress& progress) {
  return Walker(root, groups_are_layers, drawing, progress).losses();
}

SvgFills collect_fills(pugi::xml_node root, Point size, const SvgPart& part, const Transform& zoom,
                       const Progress& progress) {
  Drawing page{{size, {}}, {}};
  FillSearch search{part, zoom, {}};
  search.found.losses = Walker(root, false, page, progress, &search).losses();
  return std::move(search.found);
}

}  // namespace inkfield
