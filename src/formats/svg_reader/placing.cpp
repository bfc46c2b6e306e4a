#include "formats/svg_reader/placing.h"

#include <algorithm>
#include <cmath>

#include "formats/svg_reader/ink.h"
#include "formats/svg_reader/pen_assigner.h"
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

class Placer {
 public:
  Placer(SvgDocument& document, const SvgPage& own_page, const Page& page)
      : document_(&document), own_page_(&own_page), page_(page) {}

  /// The box round the ink, which is neither hatched nor sorted into pens for this.
  [[nodiscard]] Box measure(SvgSettings settings, const Transform& to_page,
                            const Progress& progress) const {
    settings.widest_line = settings.widest_line_mm();
    if (settings.hatches()) settings.fills = SvgFills::outline;
    Inking inking = inked(settings, {to_page}, progress);
    Box box;
    for (const ShapeInk& ink : inking.inks) box.enclose(bounds(ink.lines));
    return box;
  }

  [[nodiscard]] PlacedSvg draw(const SvgSettings& settings, const Transform& to_page,
                               const Progress& progress) const {
    Inking inking = inked(settings, {to_page, reach_of(to_page)}, progress);
    SvgLosses& losses = inking.picture.losses;
    if (!settings.hide && has_covered_ink(inking))
      losses["what filled shapes cover is drawn (svg.hide = true leaves it out)"] = 0;
    const bool has_blank = std::ranges::any_of(inking.picture.shapes, [&](const SvgShape& shape) {
      return !shape.lines.empty() && inking.is_blank(shape);
    });
    if (has_blank && std::ranges::all_of(inking.inks, &ShapeInk::empty))
      losses["its shapes have the paper's colour, and so get no pen (set page.color)"] = 0;

    // In a file as small as an icon, a line of a dot's length is part of the picture.
    const bool has_scaled_dots = to_page.scale() != 1 && length(own_page_->size) > 20;
    std::vector<Layer> layers =
        sort_into_pens(inking, has_scaled_dots ? length(dot_at({})) * to_page.scale() : 0);
    return {{{page_.size, page_.canvas, inking.paper}, std::move(layers)}, std::move(losses)};
  }

 private:
  [[nodiscard]] Box reach_of(const Transform& to_page) const {
    Box reach{{}, page_.size};
    for (const Point corner : corners_of({{}, own_page_->size}))
      reach.include(SvgPlacement{}.reach.nearest(to_page(corner)));
    return reach.grown(10);
  }

  [[nodiscard]] Inking inked(const SvgSettings& settings, const SvgPlacement& placement,
                             const Progress& progress) const {
    Inking inking{read_shapes(*document_, *own_page_, settings, placement, progress),
                  &settings,
                  &progress,
                  placement.reach,
                  {}};
    inking.paper = take_paper(inking.picture, page_.paper).value_or(page_.paper);
    if (settings.hatches()) {
      split_gradients(inking);
      mix_tints(inking);
    }
    lay_ink(inking);
    if (settings.hide) hide_covered(inking);
    if (settings.hide && settings.hatches()) clear_hatch_under_faint_lines(inking);
    return inking;
  }

  SvgDocument* document_;
  const SvgPage* own_page_;
  Page page_;
};

}  // namespace

Point turned_size(Point size, double degrees) {
  return std::abs(std::fmod(degrees, 180)) == 90 ? Point{size.y, size.x} : size;
}

PlacedSvg place_svg(SvgDocument& document, const SvgPage& own_page, const SvgSettings& settings,
                    const Page& page, bool fit, const Progress& progress) {
  const Placer placer(document, own_page, page);
  const Point size = turned_size(own_page.size, settings.rotate);
  Transform to_page;
  if (settings.rotate != 0)
    to_page = translation(size / 2) * rotation(direction(settings.rotate)) *
              translation(own_page.size / -2);
  if (fit) to_page = centering({{}, size}, page.canvas, scale_to_fit(size, page.canvas)) * to_page;

  // A measure at far from the final size is too coarse, and which strokes are areas goes by size.
  const double trusted_zoom = std::isfinite(settings.widest_line_mm()) ? 1.01 : 2;
  for (int round = 0; round < 3 && (fit || settings.center); ++round) {
    const Box ink = placer.measure(settings, to_page, progress.silent());
    if (ink.is_empty()) break;
    const double zoom = fit && length(ink.size()) > 0 ? scale_to_fit(ink.size(), page.canvas) : 1;
    to_page = centering(ink, page.canvas, zoom) * to_page;
    if (std::max(zoom, 1 / zoom) < trusted_zoom) break;
  }
  PlacedSvg placed = placer.draw(settings, to_page, progress);
  // The curves have new points now, which miss the canvas's edge by a hair. Hatching stops short of
  // corners, and must keep its spacing.
  if (fit && has_ink(placed.drawing) &&
      (!settings.hatches() || !page.canvas.box.encloses(ink_bounds(placed.drawing)))) {
    scale_to_fill(placed.drawing);
    snap_to_canvas(placed.drawing);
  }
  return placed;
}

void scale_to_fill(Drawing& drawing) {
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
  }
}

}  // namespace inkfield
