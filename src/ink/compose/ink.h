// From the shapes that an SVG paints to the lines that pens draw.

#pragma once

#include "compose/svg_settings.h"
#include "svg/shapes.h"

namespace inkfield {

/// What one shape leaves on the paper.
struct ShapeInk {
  std::vector<Polyline> lines{};  // a stroke's, or a fill's outline
  std::vector<Polyline> hatch{};
  bool follows_area = false;  // the lines are the rings of the fill's area, and so run round it

  [[nodiscard]] bool empty() const { return lines.empty() && hatch.empty(); }
};

/// A picture on its way to ink.
struct Inking {
  SvgPicture picture;
  const SvgSettings* settings;
  const Progress* progress;
  Box reach;
  Color paper;
  double scale = 1;                      // of the file's own page
  std::vector<ShapeInk> inks{};          // one for each shape
  std::map<std::size_t, Rings> areas{};  // of the fills that needed theirs

  [[nodiscard]] const Rings& area(std::size_t shape);
  /// The part of a box that lies within `reach`.
  [[nodiscard]] Box within_reach(const Box& box) const;
  /// How far a colour's lightness is from the paper's.
  [[nodiscard]] double contrast_of(Color color) const;
  /// Whether a paint's own colour is so like the paper's that a pen of it would hardly show.
  [[nodiscard]] bool is_faint(const Paint& paint) const;
  /// Whether a shape is a fill of the paper's colour, which gets no pen.
  [[nodiscard]] bool is_blank(const SvgShape& shape) const;
  [[nodiscard]] bool draws_outline_of(const SvgShape& fill) const;
};

/// Takes out what the rectangles that fill the page cover, and those of them that stand for the
/// paper. Returns the paper's colour.
[[nodiscard]] Color take_paper(SvgPicture& picture, const SvgTarget& target, bool hatches);

/// Replaces each closed shape that is no larger than `svg.dots` with a dot at its middle.
void make_dots(Inking& inking);

/// Replaces each fill that has a stepped gradient with a fill for each step.
void split_gradients(Inking& inking);

/// A translucent fill that lies wholly on one opaque fill becomes an opaque one of the mixed
/// colour, if it may hide that. The others that would lighten ink are counted.
void mix_tints(Inking& inking);

/// Gives each shape its ink, clipped and hatched. The strokes' lines move into their inks.
void lay_ink(Inking& inking);

/// Leaves out what opaque fills cover. Without `svg.hide`, that is only the hatching under faint
/// ones, which would not show on it.
void hide_covered(Inking& inking);
/// Whether `svg.hide` would change what is seen.
[[nodiscard]] bool has_covered_ink(Inking& inking);

/// Cuts gaps in hatching for the opaque strokes on it that are closer to the paper's lightness.
/// Without `svg.hide`, only those of the paper's own colour get one.
void clear_hatch_under_faint_lines(Inking& inking);

struct PenSizes {
  double dot_mm = 0;  // a level line that is this long is a dot
  /// A pen takes its width only from a stroke between these.
  double finest_mm = 0;
  double widest_mm = infinity;
};

/// Moves the ink into a layer for each pen.
[[nodiscard]] std::vector<Layer> sort_into_pens(Inking& inking, PenSizes sizes);

}  // namespace inkfield
