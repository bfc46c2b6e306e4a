// A rectangle over the whole page is the paper in a sketch, and a part of the picture in a logo.

#include <algorithm>
#include <cmath>
#include <utility>

#include "compose/ink.h"

namespace inkfield {
namespace {

/// White, ivory or light grey, as opposed to a yellow that is as light.
bool is_pale(Color color) { return color_distance(color, {0xffffff}) < 0.2; }

/// Whether a backdrop stands for the paper. `has_fills` says that other fills lie on it.
bool is_paper(Color backdrop, const SvgTarget& target, bool hatches, bool has_fills) {
  if (is_pale(backdrop)) return true;
  if (target.is_paper_chosen) return color_distance(backdrop, target.page.paper) < 0.35;
  return !hatches || !has_fills;
}

/// Takes out the shapes that a backdrop covers, and the tints over the page. Returns the backdrops
/// that are left, from the back to the front.
std::vector<std::size_t> bare_backdrops(SvgPicture& picture) {
  std::vector<SvgShape>& shapes = picture.shapes;
  std::vector<std::size_t> backdrops;
  std::vector<std::size_t> beneath;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    SvgShape& shape = shapes[i];
    const bool is_stroked = shape.kind == SvgShape::Kind::stroked_fill && i + 1 < shapes.size();
    const bool has_frame = is_stroked && shapes[i + 1].paint.color != shape.paint.color;
    if (!shape.fills_page || (has_frame && !beneath.empty())) {
      shape.fills_page = false;
      if (!shape.lines.empty()) beneath.push_back(i);
      continue;
    }
    if (is_stroked && !has_frame) shapes[i + 1].lines.clear();
    const bool covers = shape.is_opaque && shape.isolated_group == 0;
    if (shape.paint.kind == Paint::Kind::unknown || (!covers && !beneath.empty())) {
      note(picture.losses, true, "tints and patterns over the whole page left out");
      shape.lines.clear();
      continue;
    }
    backdrops.push_back(i);
    for (const std::size_t hidden : std::exchange(beneath, {})) {
      note(picture.losses, shapes[hidden].kind != SvgShape::Kind::stroked_fill,
           "shapes left out, which a later background covers");
      shapes[hidden].lines.clear();
    }
  }
  return backdrops;
}

}  // namespace

Color take_paper(SvgPicture& picture, const SvgTarget& target, bool hatches) {
  const std::vector<std::size_t> backdrops = bare_backdrops(picture);
  if (backdrops.empty()) return target.page.paper;
  Color color = target.page.paper;
  for (const std::size_t i : backdrops) color = blended(picture.shapes[i].paint, color);
  const bool has_fills = std::ranges::any_of(picture.shapes, [](const SvgShape& shape) {
    return shape.is_fill() && !shape.fills_page && !shape.lines.empty() &&
           !(shape.is_unstyled && shape.has_solid_edge);
  });
  const bool is_ink = !is_paper(color, target, hatches, has_fills);
  for (const std::size_t i : backdrops) {
    SvgShape& shape = picture.shapes[i];
    if (is_ink && i == backdrops.back()) continue;
    note(picture.losses, shape.paint.kind == Paint::Kind::gradient, gradient_loss);
    shape.lines.clear();
  }
  if (is_ink) return target.page.paper;
  if (!is_pale(color) && !target.is_paper_chosen)
    picture.losses
        [R"(its background is taken for the paper (for white paper, set page.color = "white"))"] =
        0;
  return color;
}

}  // namespace inkfield
