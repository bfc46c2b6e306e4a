// Leaves out the ink that lies behind opaque fills.

#include "compose/ink.h"
#include "core/error.h"
#include "geometry/covers.h"

namespace inkfield {
namespace {

/// Less than this is rounding, or a line's end that touches an edge.
constexpr double least_hidden_mm = 0.05;

/// People plot paths that they gave no fill as lines, unless they ask for hatching.
bool is_cover(const Inking& inking, const SvgShape& shape) {
  return shape.is_fill() && shape.is_opaque && !shape.lines.empty() &&
         (!shape.is_unstyled || inking.settings->hatches());
}

Box box_within_reach(const Inking& inking, std::size_t shape) {
  return inking.within_reach(bounds(inking.picture.shapes[shape].lines));
}

/// The covers in front of the shape that a walk from the front to the back has come to.
class Foreground {
 public:
  Foreground(Inking& inking, const std::vector<Box>& boxes)
      : inking_(&inking), edged_(covers_in(inking, boxes)), bare_(covers_in(inking, boxes)) {}

  void add(std::size_t index, const Box& box) {
    const SvgShape& shape = inking_->picture.shapes[index];
    (shape.has_solid_edge || inking_->draws_outline_of(shape) ? edged_ : bare_).add(index, box);
  }

  /// A line along a cover's edge stays, unless that edge is drawn anyway.
  void cut_lines(ShapeInk& ink) {
    ink.lines = uncovered(std::move(ink.lines), OnOutline::dropped,
                          ink.follows_area ? OnOutline::as_inner_side : OnOutline::kept);
  }

  void cut_hatch(ShapeInk& ink) {
    ink.hatch = uncovered(std::move(ink.hatch), OnOutline::dropped, OnOutline::dropped);
  }

  [[nodiscard]] bool hides_any_of(const std::vector<Polyline>& lines) {
    const std::vector<Polyline> left = uncovered(lines, OnOutline::kept, OnOutline::kept);
    return (left.empty() && !lines.empty()) || length(lines) - length(left) > least_hidden_mm;
  }

 private:
  static Covers covers_in(Inking& inking, const std::vector<Box>& boxes) {
    return {boxes, [&inking](std::size_t i) { return inking.area(i); }, *inking.progress};
  }

  std::vector<Polyline> uncovered(std::vector<Polyline> lines, OnOutline edged, OnOutline bare) {
    return bare_.uncovered(edged_.uncovered(std::move(lines), edged), bare);
  }

  Inking* inking_;
  Covers edged_;
  Covers bare_;
};

/// Calls `meet(ink, foreground)` for each shape behind a cover, until that returns false. Returns
/// whether it never did.
bool each_behind_covers(Inking& inking, bool only_faint, const auto& meet) {
  const std::vector<SvgShape>& shapes = inking.picture.shapes;
  std::map<std::size_t, std::vector<std::size_t>> covers_by_group;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (is_cover(inking, shapes[i]) && (shapes[i].is_faint || !only_faint))
      covers_by_group[shapes[i].isolated_group].push_back(i);
  }
  for (auto& [isolated_group, covers] : covers_by_group) {
    std::vector<Box> boxes;
    for (const std::size_t i : covers) boxes.push_back(box_within_reach(inking, i));
    Foreground foreground(inking, boxes);
    for (std::size_t i = covers.back() + 1; i-- > inking.picture.isolated_groups[isolated_group];) {
      inking.progress->check();
      if (!inking.inks[i].empty() && !meet(inking.inks[i], foreground)) return false;
      if (covers.empty() || covers.back() != i) continue;
      foreground.add(i, boxes[covers.size() - 1]);
      covers.pop_back();
    }
  }
  return true;
}

}  // namespace

void hide_covered(Inking& inking) {
  const bool hides = inking.settings->hide;
  if (!hides && !inking.settings->hatches()) return;
  each_behind_covers(inking, !hides, [&](ShapeInk& ink, Foreground& foreground) {
    if (hides) foreground.cut_lines(ink);
    foreground.cut_hatch(ink);
    return true;
  });
}

bool has_covered_ink(Inking& inking) {
  try {
    return !each_behind_covers(inking, false, [](const ShapeInk& ink, Foreground& foreground) {
      return !foreground.hides_any_of(ink.lines) && !foreground.hides_any_of(ink.hatch);
    });
  } catch (const InputError&) {
    return true;  // a fill that is too tangled to hide with still lies over other lines
  }
}

}  // namespace inkfield
