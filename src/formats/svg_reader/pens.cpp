// Sorts the shapes' ink into pens, and counts the shapes that do not look like theirs.

#include <algorithm>
#include <cmath>
#include <set>

#include "formats/svg_reader/ink.h"
#include "formats/svg_reader/pen_assigner.h"
#include "geometry/shapes.h"

namespace inkfield {
namespace {

/// Hatching at an even spacing can show a tint only by its pen.
bool gives_tints_pens(const SvgSettings& settings) {
  return settings.hatches() && !settings.hatch.tone;
}

Color color_on_paper(const Inking& inking, const Pen& pen) {
  return blended({pen.color, pen.opacity}, inking.paper);
}

Pen look_of(const Inking& inking, const SvgShape& shape) {
  if (shape.width > 0) return pen_like(shape.paint.color, shape.width, shape.paint.alpha);
  Pen look;
  look.color = shape.paint.color;
  if (!gives_tints_pens(*inking.settings) || shape.paint.alpha >= opaque_alpha) return look;
  // A translucent ink can only darken the paper.
  if (lightness(look.color) < lightness(inking.paper))
    return pen_like(look.color, look.width, shape.paint.alpha);
  look.color = blended(shape.paint, inking.paper);
  return look;
}

/// Outside the layers, the looks that have this in common share a pen.
Color pen_color_of(const Inking& inking, const Pen& look) {
  const bool is_tint = gives_tints_pens(*inking.settings) && look.opacity < opaque_alpha;
  return is_tint ? color_on_paper(inking, look) : look.color;
}

/// Of the colours outside the layers, the one that stands out most from the paper.
Color boldest_color(const Inking& inking) {
  std::optional<Color> boldest;
  for (std::size_t i = 0; i < inking.inks.size(); ++i) {
    const SvgShape& shape = inking.picture.shapes[i];
    if (!shape.layer && !inking.inks[i].empty() &&
        (!boldest || inking.contrast_of(shape.paint.color) > inking.contrast_of(*boldest)))
      boldest = shape.paint.color;
  }
  return boldest.value_or(Color{});
}

/// With one pen, the gap in the hatching is all there is to a line of the paper's colour.
bool is_only_a_gap(const Inking& inking, Color line, Color pen) {
  return inking.settings->hide && inking.settings->hatches() && line == inking.paper && line != pen;
}

void move_ink(ShapeInk& ink, double dot_mm, Layer& layer) {
  for (std::vector<Polyline>* const lines : {&ink.hatch, &ink.lines}) {
    for (Polyline& line : *lines) {
      if (length(line) < 0.002) {
        line = dot_at(line.front());
      } else if (dot_mm > 0 && stands_for_a_point(line, dot_mm)) {
        line = dot_at(bounds(line).center());
      }
      layer.strokes.push_back(std::move(line));
    }
  }
}

void note_mismatch(Inking& inking, const SvgShape& shape, const Pen& pen) {
  SvgLosses& losses = inking.picture.losses;
  const Pen look = look_of(inking, shape);
  const bool is_same_ink = pen_color_of(inking, look) == pen_color_of(inking, pen);
  note(
      losses, look.color != pen.color && !is_same_ink && inking.settings->pens != SvgPens::one,
      R"(shapes drawn in their layer's first colour (svg.pens = "colors" gives each colour a pen))");
  note(losses, shape.width > 0 && std::abs(look.width - pen.width) > 0.25 * pen.width,
       "strokes drawn at their pen's width and not their own (with hatching, svg.widest_line makes "
       "areas of them)");
  note(losses,
       (gives_tints_pens(*inking.settings) ? !is_same_ink : shape.width > 0) &&
           std::abs(look.opacity - pen.opacity) > 0.25,
       "shapes drawn at their pen's opacity (pen.NAME.opacity) and not their own");
}

}  // namespace

std::vector<Layer> sort_into_pens(Inking& inking, double dot_mm) {
  const SvgSettings& settings = *inking.settings;
  const SvgPicture& picture = inking.picture;
  const bool has_one_pen_outside = !settings.has_pens_by_color();
  const Color boldest = has_one_pen_outside ? boldest_color(inking) : Color{};

  std::vector<Layer> layers;
  PenAssigner pens(layers);
  std::vector<std::size_t> opened;  // for each of the picture's layers
  const auto open_layers_before = [&](std::size_t shape) {
    while (opened.size() < picture.layers.size() && picture.layers[opened.size()].first <= shape)
      opened.push_back(
          pens.open_layer(picture.layers[opened.size()].label, picture.layers[opened.size()].look));
  };
  std::vector<std::pair<std::size_t, std::size_t>> drawn;  // each shape with ink, and its layer
  std::set<std::size_t> hatching;
  for (std::size_t i = 0; i < picture.shapes.size(); ++i) {
    inking.progress->check();
    open_layers_before(i);
    if (inking.inks[i].empty()) continue;
    const SvgShape& shape = picture.shapes[i];
    Pen look = look_of(inking, shape);
    if (has_one_pen_outside && !shape.layer) {
      if (is_only_a_gap(inking, look.color, boldest)) continue;
      look.color = boldest;
    }
    const std::size_t layer =
        shape.layer
            ? opened[*shape.layer]
            : pens.layer_of_color(has_one_pen_outside ? boldest : pen_color_of(inking, look));
    pens.take_after(layer, look, shape.width > 0);
    drawn.emplace_back(i, layer);
    if (!inking.inks[i].hatch.empty()) hatching.insert(layer);
    move_ink(inking.inks[i], dot_mm, layers[layer]);
  }
  open_layers_before(picture.shapes.size());

  // A hairline or a broad stroke is no pen to hatch with.
  const auto [thinnest, widest] = std::minmax({settings.hatch.spacing, settings.hatch.pen_mm()});
  for (const std::size_t layer : hatching)
    layers[layer].pen.width = std::clamp(layers[layer].pen.width, thinnest, widest);
  for (const auto& [shape, layer] : drawn)
    note_mismatch(inking, picture.shapes[shape], layers[layer].pen);
  // Bold ink goes on last, so that no hatching dulls the lines on it or soils a pale pen.
  if (!hatching.empty() && picture.layers.empty()) {
    std::ranges::stable_sort(layers, {}, [&](const Layer& own) {
      return inking.contrast_of(color_on_paper(inking, own.pen));
    });
  }
  return layers;
}

}  // namespace inkfield
