// Hatches a fill's gradient as a fill for each of its steps.

#include <algorithm>

#include "compose/ink.h"

namespace inkfield {
namespace {

void add_steps(Inking& inking, const SvgShape& whole, std::vector<SvgShape>& shapes) {
  const auto& [steps, group_opacity] = *whole.stepped;
  const bool is_outlined = inking.draws_outline_of(whole);
  for (const GradientStep& step : steps) {
    SvgShape part = whole;
    part.paint = {{step.color.color, step.color.alpha * group_opacity}};
    part.is_opaque = step.color.alpha >= opaque_alpha;
    part.is_faint = inking.is_faint(part.paint);
    if (!step.area.empty()) {
      const SharedPolygon area = polygon_of(filled(step.area, FillRule::evenodd, *inking.progress));
      if (!area || part.paint.alpha == 0) continue;
      part.clip = std::make_shared<SvgClip>(SvgClip{area, whole.clip});
      part.is_step = true;
      part.kind = SvgShape::Kind::stroked_fill;
      part.has_solid_edge = whole.has_solid_edge || is_outlined;
    }
    shapes.push_back(std::move(part));
  }
  if (!is_outlined || steps.size() == 1) return;
  shapes.push_back({.lines = closed(area_of(whole, inking.reach, *inking.progress)),
                    .paint = {{whole.paint.color, whole.paint.alpha}},
                    .layer = whole.layer,
                    .isolated_group = whole.isolated_group});
}

}  // namespace

void split_gradients(Inking& inking) {
  SvgPicture& picture = inking.picture;
  const auto has_steps = [](const SvgShape& own) { return own.stepped && !own.lines.empty(); };
  if (std::ranges::none_of(picture.shapes, has_steps)) return;
  std::vector<SvgShape> shapes;
  std::vector<std::size_t> moved_to;
  for (SvgShape& shape : picture.shapes) {
    inking.progress->check();
    moved_to.push_back(shapes.size());
    note(picture.losses, has_steps(shape), "gradients drawn in steps of flat colour");
    if (has_steps(shape)) {
      add_steps(inking, shape, shapes);
    } else {
      shapes.push_back(std::move(shape));
    }
  }
  moved_to.push_back(shapes.size());
  const auto move = [&](std::size_t& first) {
    first = moved_to[std::min(first, moved_to.size() - 1)];
  };
  for (SvgLayer& layer : picture.layers) move(layer.first);
  for (std::size_t& first : picture.isolated_groups) move(first);
  picture.shapes = std::move(shapes);
}

}  // namespace inkfield
