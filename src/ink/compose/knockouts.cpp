#include "compose/knockouts.h"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <utility>

#include "geometry/mask.h"
#include "geometry/stroke_area.h"

namespace inkfield {
namespace {

/// A shorter piece of a line is rounding, or an end that touches an edge.
constexpr double least_piece_mm = 0.04;
/// A stroke that is wider can carry a shape, as a ring carries its lettering.
constexpr double broad_stroke_mm = 2;

void outline_in_place_of(SvgShape& stroke, SvgShape& fill, const SvgSettings& settings) {
  if (settings.hatches() && !fill.is_text) return;  // the stroke parts it from its neighbours
  if (settings.fills == SvgFills::none && !fill.is_text) {
    stroke.paint = fill.paint;
    stroke.is_faint = false;
    return;
  }
  fill.kind = fill.is_text ? SvgShape::Kind::lettering : SvgShape::Kind::fill;
  fill.has_solid_edge = false;
  stroke.lines.clear();
}

}  // namespace

void mark_faint_shapes(Inking& inking) {
  std::vector<SvgShape>& shapes = inking.picture.shapes;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    SvgShape& shape = shapes[i];
    shape.is_faint = inking.is_faint(shape.paint);
    if (!shape.is_edge || !shape.is_faint || shape.is_fill()) continue;
    SvgShape& fill = shapes[i - 1];
    if (!fill.lines.empty() && !fill.is_faint && !inking.is_blank(fill))
      outline_in_place_of(shape, fill, *inking.settings);
  }
}

Knockouts::Knockouts(Inking& inking) : inking_(&inking) {
  const std::vector<SvgShape>& shapes = inking.picture.shapes;
  if (std::ranges::none_of(shapes, &SvgShape::is_faint)) return;
  find_grounds();
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    inking.progress->check();
    const SvgShape& shape = shapes[i];
    if (!shape.is_faint || shape.has_solid_edge) continue;
    if (shape.is_fill() && !shape.is_text && inking.settings->fills == SvgFills::none) continue;
    ShapeInk& ink = inking.inks[i];
    const Box box = inking.within_reach(bounds(shape.is_fill() ? shape.lines : ink.lines));
    if (box.is_empty()) continue;
    bool is_knockout = false;
    tree_.each_near(box, [&](std::size_t near) {
      is_knockout = is_knockout || (boxes_[near].meets(box) && lends_color(grounds_[near], i));
    });
    if (!is_knockout) continue;
    knockouts_.push_back(i);
    if (shape.is_fill() && ink.lines.empty()) ink.lines = closed(inking.area(i));
  }
}

void Knockouts::find_grounds() {
  const std::vector<SvgShape>& shapes = inking_->picture.shapes;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const double width_mm = shapes[i].width * inking_->scale;
    if (!shapes[i].is_fill() && width_mm <= broad_stroke_mm) continue;
    const std::vector<Polyline>& lines =
        shapes[i].is_fill() ? shapes[i].lines : inking_->inks[i].lines;
    if (lines.empty()) continue;
    const Box box = inking_->within_reach(bounds(lines).grown(width_mm / 2));
    if (box.is_empty()) continue;
    grounds_.push_back(i);
    boxes_.push_back(box);
    if (!shapes[i].is_fill()) broad_strokes_[i] = lines;
  }
  tree_ = BoxTree(boxes_);
}

bool Knockouts::lends_color(std::size_t ground, std::size_t knockout) const {
  const SvgShape& below = inking_->picture.shapes[ground];
  const SvgShape& own = inking_->picture.shapes[knockout];
  const SvgSettings& settings = *inking_->settings;
  if (ground >= knockout || inking_->is_blank(below)) return false;
  if (below.is_faint && !inking_->is_blank(own)) return false;
  // A road lies along its casing, and would only draw that again.
  if (!below.is_fill()) return own.is_fill() && !below.is_faint;
  return !settings.hatches() || below.paint.kind == Paint::Kind::unknown ||
         (settings.fills == SvgFills::both && own.is_fill());
}

const SharedPolygon& Knockouts::polygon_for(std::size_t ground) {
  const auto [found, is_new] = polygons_.try_emplace(ground);
  if (!is_new) return found->second;
  const SvgShape& shape = inking_->picture.shapes[ground];
  if (shape.is_fill()) return found->second = polygon_of(inking_->area(ground));
  const Progress& progress = *inking_->progress;
  const StrokeStyle style{shape.width * inking_->scale, LineCap::round, LineJoin::round};
  const Rings rings = stroke_area(broad_strokes_.at(ground), style, {}, progress);
  return found->second =
             polygon_of(filled(cropped(rings, inking_->reach), FillRule::nonzero, progress));
}

std::vector<Polyline> Knockouts::share_out(std::size_t knockout, Polyline line, Shares& shares) {
  const Box box = bounds(line);
  std::vector<std::size_t> below;
  tree_.each_near(box, [&](std::size_t i) {
    if (grounds_[i] < knockout && boxes_[i].meets(box)) below.push_back(grounds_[i]);
  });
  const Progress& progress = *inking_->progress;
  std::vector<Polyline> left;
  std::vector<Polyline> loose{std::move(line)};
  for (const std::size_t ground : below | std::views::reverse) {
    if (loose.empty()) break;
    const SvgShape& shape = inking_->picture.shapes[ground];
    const bool lends = lends_color(ground, knockout);
    if (!lends && !(shape.is_fill() && shape.paint.alpha >= opaque_alpha)) continue;
    const SharedPolygon& area = polygon_for(ground);
    if (!area) continue;
    std::vector<Polyline> share =
        masked(loose, {area, true, OnOutline::dropped}, least_piece_mm, progress);
    if (share.empty()) continue;
    if (lends || shape.paint.color != inking_->picture.shapes[knockout].paint.color)
      std::ranges::move(share, std::back_inserter(lends ? shares[ground] : left));
    loose = masked(std::move(loose), {area, false, OnOutline::kept}, least_piece_mm, progress);
  }
  std::ranges::move(loose, std::back_inserter(left));
  return left;
}

void Knockouts::recolor() {
  std::vector<SvgShape>& shapes = inking_->picture.shapes;
  for (const std::size_t i : knockouts_) {
    const bool keeps_own_pen = !shapes[i].is_fill() || inking_->draws_outline_of(shapes[i]);
    Shares shares;
    for (Polyline& line : std::exchange(inking_->inks[i].lines, {})) {
      std::vector<Polyline> left = share_out(i, std::move(line), shares);
      if (keeps_own_pen) std::ranges::move(left, std::back_inserter(inking_->inks[i].lines));
    }
    for (auto& [ground, share] : shares) {
      SvgShape part = shapes[i];
      part.lines.clear();
      part.paint = shapes[ground].paint;
      part.is_faint = shapes[ground].is_faint;
      if (part.is_fill()) part.layer = shapes[ground].layer;
      shapes.push_back(std::move(part));
      inking_->inks.push_back({std::move(share)});
    }
  }
}

}  // namespace inkfield
