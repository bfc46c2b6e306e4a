// Sorts the shapes' ink into pens, and counts the shapes that do not look like theirs.

#include <algorithm>
#include <cmath>
#include <set>

#include "formats/svg_reader/ink.h"
#include "formats/svg_reader/pen_assigner.h"
#include "geometry/box_tree.h"
#include "geometry/shapes.h"

namespace inkfield {
namespace {

Pen look_of(const Inking& inking, const SvgShape& shape) {
  if (shape.width > 0) return pen_like(shape.paint.color, shape.width, shape.paint.alpha);
  Pen look;
  // Hatching at an even spacing can show a tint only by its pen's colour.
  const bool is_tint = inking.settings->hatches() && !inking.settings->hatch.tone &&
                       shape.paint.alpha < opaque_alpha;
  look.color = is_tint ? blended(shape.paint, inking.paper) : shape.paint.color;
  return look;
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
  note(
      losses, look.color != pen.color && inking.settings->pens != SvgPens::one,
      R"(shapes drawn in their layer's first colour (svg.pens = "colors" gives each colour a pen))");
  note(losses, shape.width > 0 && std::abs(look.width - pen.width) > 0.25 * pen.width,
       "strokes drawn at their pen's width and not their own (with hatching, svg.widest_line makes "
       "areas of them)");
  note(losses,
       (shape.width > 0 || inking.settings->hatches()) &&
           std::abs(look.opacity - pen.opacity) > 0.25,
       "shapes drawn at their pen's opacity (pen.NAME.opacity) and not their own");
}

/// Counts the translucent fills that tint a fill below them, since a pen mixes with none.
void note_tints(Inking& inking) {
  const std::vector<SvgShape>& shapes = inking.picture.shapes;
  std::vector<Box> boxes;
  std::vector<std::size_t> hatched;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (inking.inks[i].empty() || !shapes[i].is_fill()) continue;
    hatched.push_back(i);
    boxes.push_back(bounds(shapes[i].lines));
  }
  const BoxTree tree(boxes);
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (!shapes[i].is_fill() || shapes[i].paint.alpha >= opaque_alpha) continue;
    inking.progress->check();
    const Box box = bounds(shapes[i].lines).grown(-0.01);
    bool tints = false;
    tree.each_near(
        box, [&](std::size_t k) { tints = tints || (hatched[k] < i && boxes[k].meets(box)); });
    note(inking.picture.losses, tints,
         "translucent fills drawn as they look on bare paper, not as they tint what is below");
  }
}

}  // namespace

std::vector<Layer> sort_into_pens(Inking& inking, double dot_mm) {
  const SvgSettings& settings = *inking.settings;
  const SvgPicture& picture = inking.picture;
  if (settings.hatches()) note_tints(inking);
  const bool has_one_pen_outside =
      settings.pens == SvgPens::one || settings.pens == SvgPens::layers;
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
    if (has_one_pen_outside && !shape.layer) look.color = boldest;
    const std::size_t layer = pens.layer_for(
        shape.layer ? std::optional(opened[*shape.layer]) : std::nullopt, look, shape.width > 0);
    drawn.emplace_back(i, layer);
    if (!inking.inks[i].hatch.empty()) hatching.insert(layer);
    move_ink(inking.inks[i], dot_mm, layers[layer]);
  }
  open_layers_before(picture.shapes.size());

  // A hairline or a broad stroke is no pen to hatch with.
  for (const std::size_t layer : hatching) {
    const auto [thinnest, widest] = std::minmax({settings.hatch.spacing, Pen{}.width});
    layers[layer].pen.width = std::clamp(layers[layer].pen.width, thinnest, widest);
  }
  for (const auto& [shape, layer] : drawn)
    note_mismatch(inking, picture.shapes[shape], layers[layer].pen);
  // Bold ink goes on last, so that no hatching dulls the lines on it or soils a pale pen.
  if (!hatching.empty() && picture.layers.empty()) {
    std::ranges::stable_sort(layers, {},
                             [&](const Layer& own) { return inking.contrast_of(own.pen.color); });
  }
  return layers;
}

}  // namespace inkfield
