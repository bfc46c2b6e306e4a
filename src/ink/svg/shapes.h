// What an SVG paints, as shapes on the page.

#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "drawing/drawing.h"
#include "geometry/polygon.h"
#include "svg/paint.h"

namespace inkfield {

/// Paint with at least this alpha hides what is behind it.
constexpr double opaque_alpha = 0.95;

/// Lets paint fall only inside an area, and inside the clips around it.
struct SvgClip {
  SharedPolygon area;
  std::shared_ptr<const SvgClip> outer;
};
using SharedClip = std::shared_ptr<const SvgClip>;

struct SteppedFill {
  std::vector<GradientStep> steps;  // with the element's own opacity
  double group_opacity = 1;
};

/// An element's stroke, or its fill.
struct SvgShape {
  enum class Kind : std::uint8_t {
    stroke,
    fill,           // of an element with no stroke
    stroked_fill,   // the stroke is another shape, and is its outline
    unstyled_fill,  // of an element with no style at all, which is perhaps meant as a line
    wide_stroke,    // the area of a stroke that no pen is wide enough for
    lettering,      // a fill that is outlined, however fills are drawn
  };

  std::vector<Polyline> lines;  // mm on the page; a fill's need not end where they start
  Paint paint;                  // with the element's and its groups' opacities
  Kind kind = Kind::stroke;
  FillRule rule = FillRule::nonzero;
  bool is_opaque = false;       // within its isolated group
  bool has_solid_edge = false;  // a stroke without gaps follows this fill's outline
  bool is_edge = false;         // a stroke whose element's fill is the shape before it
  bool is_unstyled = false;     // a fill that is black only because nothing says otherwise
  bool is_faint = false;        // as Inking has it, of the colour that the file gives
  bool is_text = false;
  bool is_marked_as_lettering = false;  // by inkfield, when it wrote the file
  bool fills_page = false;
  bool is_step = false;  // of a gradient, to which its innermost clip cuts the whole fill
  double width = 0;      // of a stroke, in mm on the file's own page
  SharedClip clip{};
  std::optional<std::size_t> layer{};
  std::size_t isolated_group = 0;                // the innermost one around it
  std::shared_ptr<const SteppedFill> stepped{};  // for a gradient that hatching can show

  [[nodiscard]] bool is_fill() const { return kind != Kind::stroke; }
};

/// The pen for a stroke of this look, within a pen's limits.
[[nodiscard]] Pen pen_like(Color color, double width_mm, double opacity);

struct SvgLayer {
  std::string label;
  Pen look;               // for as long as no shape gives it one
  std::size_t first = 0;  // the shapes before this one come before the layer
};

/// How often each thing happened that will not be drawn as it looks; 0 if that is not counted. The
/// texts are literals.
using SvgLosses = std::map<std::string_view, std::size_t>;

constexpr std::string_view gradient_loss = "gradients drawn in their mean colour";

inline void note(SvgLosses& losses, bool happened, std::string_view loss) {
  if (happened) ++losses[loss];
}

struct SvgPicture {
  std::vector<SvgShape> shapes;  // in paint order
  std::vector<SvgLayer> layers;
  /// The first shape of each group that is translucent or blended as a whole, whose shapes hide
  /// only each other. The first isolated group is the whole picture.
  std::vector<std::size_t> isolated_groups{0};
  std::optional<Color> background;  // the root's; unless a part is read, it is the first shape too
  SvgLosses losses;
  std::vector<std::string> ids;          // that a part could name
  std::vector<std::string> group_names;  // likewise
};

/// Whether a clip may take anything from what lies within `box`.
[[nodiscard]] bool may_cut(const SvgClip* clip, const Box& box);

/// The parts of `lines` that a clip leaves. Those along its edge stay.
[[nodiscard]] std::vector<Polyline> clipped(std::vector<Polyline> lines, const SvgClip* clip,
                                            const Progress& progress);

/// What a fill covers within its clip and within `reach`, as `filled` returns it.
[[nodiscard]] Rings area_of(const SvgShape& fill, const Box& reach, const Progress& progress);

constexpr std::size_t most_rectangle_points = 8;

/// Whether `lines` is an upright rectangle that encloses `box`.
[[nodiscard]] bool is_rectangle_over(const std::vector<Polyline>& lines, const Box& box);

/// An area that is painted with ink, or that erases it.
struct Coat {
  Rings area;
  bool is_ink = true;
};

/// Where ink is left, once all are painted in order.
[[nodiscard]] Rings painted_area(const std::vector<Coat>& coats, const Progress& progress);

}  // namespace inkfield
