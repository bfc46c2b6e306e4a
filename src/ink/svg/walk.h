// The state of a walk through a document, and the steps that call each other on it. Each group of
// steps has a file of its own.

#pragma once

#include <set>

#include "svg/measures.h"
#include "svg/walker.h"
#include "text/font_matcher.h"

namespace inkfield {

/// What the shapes that a walk finds are for.
enum class Purpose : std::uint8_t {
  picture,
  mask,    // so strokes are areas, and text is outlines
  clip,    // so each outline is a fill, however it is painted
  bounds,  // likewise, and no clip counts
};

/// What an element inherits.
struct Context {
  Transform to_page;
  Point viewport;
  Style style{};
  Purpose purpose = Purpose::picture;
  double opacity = 1;  // of the element and its ancestors together
  SharedClip clip{};
  std::optional<std::size_t> layer{};
  std::size_t isolated_group = 0;
  ContextPaints paints{};
  int depth = 0;
  bool is_text = false;
  bool is_copy = false;  // within a marker, a clip or a mask
  bool has_id = true;    // it is, or lies in, the element of the part that is wanted
  bool has_layer = true;
  bool has_foreign_names = false;  // those without a prefix are not SVG's

  [[nodiscard]] bool is_painted() const { return purpose <= Purpose::mask; }
  /// An attribute's length in user units, where 100% is `whole`.
  [[nodiscard]] double length_of(pugi::xml_node element, const char* attribute, double whole,
                                 double fallback = 0) const {
    return length_in(element.attribute(attribute).value(), whole, style.font).value_or(fallback);
  }
};

/// The area of a clip or a mask, as it was last placed.
struct PlacedClip {
  Transform to_page;
  SharedPolygon area;
  bool is_soft = false;  // it lets only some of the paint through
};

struct Walk {
  SvgDocument* document;
  const SvgReading* reading;
  const Progress* progress;
  SvgPlacement placement;
  std::optional<SvgPart> part;
  std::set<pugi::xml_node> pen_groups;
  PaintResolver paints;
  SvgPicture picture{};
  FontMatcher fonts{};
  std::set<pugi::xml_node> open_definitions{};  // which may not be used within themselves
  std::map<pugi::xml_node, PlacedClip> clips{};
  double points = 0;
  std::size_t visits = 0;
  std::size_t copies = 0;

  void note(const Context& context, bool happened, std::string_view loss) {
    inkfield::note(picture.losses, happened && context.purpose != Purpose::bounds, loss);
  }
  /// Refuses a picture that would have too many points with `count` more.
  void check_room(double count) const;
  void count_copies(std::size_t count);
};

// walker.cpp

/// Adds the shapes of an element and its children. `use` is the `<use>` that refers to it, if any.
void visit(Walk& walk, pugi::xml_node element, const Context& parent, pugi::xml_node use = {});
void visit_children(Walk& walk, pugi::xml_node parent, const Context& context);

/// Whether `systemLanguage` and its like let an element show.
[[nodiscard]] bool meets_conditions(pugi::xml_node element);

/// The context for the children of a marker, a clip or a mask that is used in `user`.
[[nodiscard]] Context context_within(Walk& walk, pugi::xml_node definition, const Context& user);

/// Takes back the shapes that were added from `first` on.
[[nodiscard]] std::vector<SvgShape> take_shapes(Walk& walk, std::size_t first);

/// The box round an element's outlines in its user units, whose `context` it has entered.
[[nodiscard]] Box bounding_box(Walk& walk, pugi::xml_node element, Context context);

// transforms.cpp

/// Applies an element's `transform`, about its origin. Returns false if that leaves nothing to see.
[[nodiscard]] bool apply_transform(Walk& walk, pugi::xml_node element, Context& context);

// clips.cpp

/// Narrows the context's clip to an element's `clip-path` and `mask`, or to a viewport of `size`
/// unless its `overflow` is visible. They return false if nothing is left.
[[nodiscard]] bool apply_clips(Walk& walk, pugi::xml_node element, Context& context);
[[nodiscard]] bool clip_overflow(Walk& walk, Point size, Context& context);

/// Makes the shapes that follow in this context hide only each other.
void open_isolated_group(Walk& walk, Context& context);

// painting.cpp

/// Adds the fill, the stroke and the markers of a path or a basic shape.
void paint_shape(Walk& walk, pugi::xml_node element, const Context& context);
/// Adds the fill and the stroke of glyphs.
void paint_glyphs(Walk& walk, Rings outlines, const Context& context);
/// Adds the fill of a box in user units.
void paint_box(Walk& walk, const Box& box, const Context& context);
/// Adds single-stroke letters, in the colour that their text has.
void paint_lettering(Walk& walk, std::vector<Polyline> strokes, const Context& context);

[[nodiscard]] bool is_visible(const Style& style);
[[nodiscard]] ContextPaints paints_of(Walk& walk, const Context& context);
/// In user units.
[[nodiscard]] double stroke_width_of(const Context& context);
/// The pen that a stroke in this context would ask for.
[[nodiscard]] Pen stroke_look(Walk& walk, const Context& context);

// markers.cpp

[[nodiscard]] bool has_markers(const Style& style);
void paint_markers(Walk& walk, const std::vector<PathVertex>& vertices, const Context& context);

// text.cpp

void paint_text(Walk& walk, pugi::xml_node text, const Context& context);

// html_label.cpp

/// Whether the HTML in a `<foreignObject>` is drawn here.
[[nodiscard]] bool draws_html(const Walk& walk, const Context& context);
void paint_html(Walk& walk, pugi::xml_node foreign_object, const Context& context);

}  // namespace inkfield
