#include "compose/placing.h"

#include <algorithm>
#include <cmath>

#include "compose/ink.h"
#include "compose/knockouts.h"
#include "compose/pen_assigner.h"
#include "geometry/shapes.h"

namespace inkfield {
namespace {

Box ink_bounds(const Drawing& drawing) {
  Box box;
  for (const Layer& layer : drawing.layers) box.enclose(bounds(layer.strokes));
  return box;
}

double scale_to_fit(Point size, const Canvas& canvas) {
  const Point room = canvas.box.size();
  return canvas.round ? room.x / length(size) : std::min(room.x / size.x, room.y / size.y);
}

/// Rounding can leave a fitted drawing's edge just off the canvas, where it would be cut away.
void snap_to_canvas(Drawing& drawing) {
  for (Layer& layer : drawing.layers) {
    for (Polyline& stroke : layer.strokes) {
      for (Point& p : stroke) {
        if (const Point on = drawing.page.canvas.box.nearest(p); distance(on, p) < 1e-6) p = on;
      }
    }
  }
}

/// Takes the middle of a box to that of the canvas.
Transform centering(const Box& box, const Canvas& canvas, double scale) {
  return translation(canvas.box.center()) * scaling(scale) * translation(box.center() * -1);
}

void note_unseen_ink(Inking& inking) {
  bool has_blank = false;
  for (std::size_t i = 0; i < inking.inks.size(); ++i) {
    const SvgShape& shape = inking.picture.shapes[i];
    if (!inking.inks[i].empty() && !shape.is_faint) return;
    has_blank =
        has_blank || !inking.inks[i].empty() || (!shape.lines.empty() && inking.is_blank(shape));
  }
  if (has_blank)
    inking.picture
        .losses["its shapes have the paper's colour, and so do not show (set page.color)"] = 0;
}

class Placer {
 public:
  Placer(SvgDocument& document, const SvgPage& own_page, const SvgSettings& settings,
         const SvgTarget& target)
      : document_(&document), own_page_(&own_page), settings_(&settings), target_(target) {}

  /// The box round the ink, which is neither hatched nor sorted into pens for this.
  [[nodiscard]] Box measure(const Transform& to_page, const Progress& progress) const {
    SvgSettings outlines = *settings_;
    outlines.widest_line = outlines.widest_line_mm();
    if (outlines.hatches()) outlines.fills = SvgFills::outline;
    const Inking inking = inked(outlines, {to_page}, progress);
    Box box;
    for (const ShapeInk& ink : inking.inks) box.enclose(bounds(ink.lines));
    for (const SvgShape& shape : inking.picture.shapes) {
      if (shape.fills_page && settings_->hatches()) box.enclose(bounds(shape.lines));
    }
    return box;
  }

  [[nodiscard]] PlacedSvg draw(const Transform& to_page, const Progress& progress) const {
    Inking inking = inked(*settings_, {to_page, reach_of(to_page)}, progress);
    SvgLosses& losses = inking.picture.losses;
    if (!settings_->hide && has_covered_ink(inking))
      losses["what filled shapes cover is drawn (svg.hide = true leaves it out)"] = 0;
    note_unseen_ink(inking);

    // In a file as small as an icon, a line of a dot's length is part of the picture.
    const bool has_scaled_dots = to_page.scale() != 1 && length(own_page_->size) > 20;
    PenSizes sizes{has_scaled_dots ? length(dot_at({})) * to_page.scale() : 0};
    if (document_->root.attribute("xmlns:inkfield").empty()) {
      sizes.finest_mm = 0.08;  // a hairline, as for a laser, is finer than any pen
      sizes.widest_mm = settings_->widest_pen_mm();
    }
    std::vector<Layer> layers = sort_into_pens(inking, sizes);
    const Page& page = target_.page;
    return {
        {{page.size, page.canvas, inking.paper}, std::move(layers)}, std::move(losses), to_page};
  }

 private:
  [[nodiscard]] Box reach_of(const Transform& to_page) const {
    Box reach{{}, target_.page.size};
    for (const Point corner : corners_of({{}, own_page_->size}))
      reach.include(SvgPlacement{}.reach.nearest(to_page(corner)));
    return reach.grown(10);
  }

  [[nodiscard]] Inking inked(const SvgSettings& settings, const SvgPlacement& placement,
                             const Progress& progress) const {
    Inking inking{read_shapes(*document_, *own_page_, settings.reading(), placement, progress),
                  &settings,
                  &progress,
                  placement.reach,
                  {},
                  placement.to_page.scale()};
    inking.paper = take_paper(inking.picture, target_, settings_->hatches());
    mark_faint_shapes(inking);
    if (settings.dots > 0) make_dots(inking);
    if (settings.hatches()) {
      split_gradients(inking);
      mix_tints(inking);
    }
    lay_ink(inking);
    Knockouts knockouts(inking);
    hide_covered(inking);
    if (settings.hatches()) clear_hatch_under_faint_lines(inking);
    knockouts.recolor();
    return inking;
  }

  SvgDocument* document_;
  const SvgPage* own_page_;
  const SvgSettings* settings_;
  SvgTarget target_;
};

}  // namespace

Point turned_size(Point size, double degrees) {
  return std::abs(std::fmod(degrees, 180)) == 90 ? Point{size.y, size.x} : size;
}

PlacedSvg place_svg(SvgDocument& document, const SvgPage& own_page, const SvgSettings& settings,
                    const SvgTarget& target, const Progress& progress) {
  const Placer placer(document, own_page, settings, target);
  const Page& page = target.page;
  const bool fit = target.fit;
  const Point size = turned_size(own_page.size, settings.rotate);
  Transform to_page;
  if (settings.rotate != 0)
    to_page = translation(size / 2) * rotation(direction(settings.rotate)) *
              translation(own_page.size / -2);
  if (fit) to_page = centering({{}, size}, page.canvas, scale_to_fit(size, page.canvas)) * to_page;

  // A measure at far from the final size is too coarse, and which strokes are areas goes by size.
  const double trusted_zoom = std::isfinite(settings.widest_line_mm()) ? 1.01 : 2;
  for (int round = 0; round < 3 && (fit || settings.center); ++round) {
    const Box ink = placer.measure(to_page, progress.silent());
    if (ink.is_empty()) break;
    const double zoom = fit && length(ink.size()) > 0 ? scale_to_fit(ink.size(), page.canvas) : 1;
    to_page = centering(ink, page.canvas, zoom) * to_page;
    if (std::max(zoom, 1 / zoom) < trusted_zoom) break;
  }
  PlacedSvg placed = placer.draw(to_page, progress);
  // The curves have new points now, which miss the canvas's edge by a hair. Hatching stops short of
  // corners, and must keep its spacing.
  if (fit && has_ink(placed.drawing) &&
      (!settings.hatches() || !page.canvas.box.encloses(ink_bounds(placed.drawing)))) {
    placed.to_page = scale_to_fill(placed.drawing) * to_page;
    snap_to_canvas(placed.drawing);
  }
  return placed;
}

Transform scale_to_fill(Drawing& drawing) {
  const Box ink = ink_bounds(drawing);
  const Canvas& canvas = drawing.page.canvas;
  const double scale = scale_to_fit(ink.size(), canvas);
  const auto moved = [&](Point p) { return canvas.box.center() + (p - ink.center()) * scale; };
  for (Layer& layer : drawing.layers) {
    for (Polyline& stroke : layer.strokes) {
      if (stands_for_a_point(stroke, length(dot_at({})))) {
        stroke = dot_at(moved(bounds(stroke).center()));
        continue;
      }
      for (Point& p : stroke) p = moved(p);
    }
    for (Polyline& stroke : layer.lettering) std::ranges::transform(stroke, stroke.begin(), moved);
  }
  return centering(ink, canvas, scale);
}

}  // namespace inkfield
