// Leaves out the ink that lies behind opaque fills.

#include <algorithm>
#include <iterator>
#include <ranges>

#include "core/error.h"
#include "formats/svg_reader/ink.h"
#include "geometry/box_tree.h"
#include "geometry/covers.h"

namespace inkfield {
namespace {

/// Less than this is rounding, or a line's end that touches an edge.
constexpr double least_hidden_mm = 0.05;

bool is_cover(const SvgShape& shape) {
  return shape.is_fill() && shape.is_opaque && !shape.lines.empty();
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
  void cut(ShapeInk& ink) {
    ink.lines = uncovered(std::move(ink.lines), OnOutline::dropped,
                          ink.follows_area ? OnOutline::as_inner_side : OnOutline::kept);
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
bool each_behind_covers(Inking& inking, const auto& meet) {
  const std::vector<SvgShape>& shapes = inking.picture.shapes;
  std::map<std::size_t, std::vector<std::size_t>> covers_by_veil;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (is_cover(shapes[i])) covers_by_veil[shapes[i].veil].push_back(i);
  }
  for (auto& [veil, covers] : covers_by_veil) {
    std::vector<Box> boxes;
    for (const std::size_t i : covers) boxes.push_back(box_within_reach(inking, i));
    Foreground foreground(inking, boxes);
    for (std::size_t i = covers.back() + 1; i-- > inking.picture.veils[veil];) {
      inking.progress->check();
      if (!inking.inks[i].empty() && !meet(inking.inks[i], foreground)) return false;
      if (covers.empty() || covers.back() != i) continue;
      foreground.add(i, boxes[covers.size() - 1]);
      covers.pop_back();
    }
  }
  return true;
}

/// A shape of the paper's colour that lies on a fill cuts a hole in it. It has no pen, so where
/// fills are outlined, its edge is drawn with the pen of the fill below.
class Knockouts {
 public:
  explicit Knockouts(Inking& inking) : inking_(&inking) {
    const std::vector<SvgShape>& shapes = inking.picture.shapes;
    const SvgFills mode = inking.settings->fills;
    if (mode != SvgFills::outline && mode != SvgFills::both) return;
    std::vector<Box> inked;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      if (!shapes[i].is_fill() || shapes[i].lines.empty()) continue;
      const Box box = box_within_reach(inking, i);
      if (box.is_empty()) continue;
      fills_.push_back(i);
      boxes_.push_back(box);
      if (!inking.is_blank(shapes[i])) {
        inked.push_back(box);
      } else if (is_cover(shapes[i]) && !shapes[i].has_solid_edge && !inked.empty()) {
        holes.push_back(i);
      }
    }
    if (holes.empty()) return;
    const BoxTree inked_tree(inked);
    std::erase_if(holes, [&](std::size_t hole) {
      const Box box = box_within_reach(inking, hole);
      bool meets = false;
      inked_tree.each_near(box, [&](std::size_t i) { meets = meets || inked[i].meets(box); });
      return !meets;
    });
    tree_ = BoxTree(boxes_);
  }

  /// The parts of a hole's edge that lie on each inked fill.
  [[nodiscard]] std::map<std::size_t, std::vector<Polyline>> share_out(std::size_t hole,
                                                                       std::vector<Polyline> edge) {
    const Box box = bounds(edge);
    std::vector<std::size_t> below;
    tree_.each_near(box, [&](std::size_t i) {
      if (fills_[i] < hole && boxes_[i].meets(box)) below.push_back(fills_[i]);
    });
    std::map<std::size_t, std::vector<Polyline>> shares;
    for (; !below.empty() && !edge.empty(); below.pop_back()) {
      const std::size_t fill = below.back();
      if (!polygons_.contains(fill)) polygons_[fill] = polygon_of(inking_->area(fill));
      const SharedPolygon& area = polygons_[fill];
      if (!area) continue;
      std::vector<Polyline> share =
          masked(edge, {area, true, OnOutline::dropped}, least_hidden_mm, *inking_->progress);
      if (!share.empty() && !inking_->is_blank(inking_->picture.shapes[fill]))
        shares[fill] = std::move(share);
      edge = masked(std::move(edge), {area, false, OnOutline::kept}, least_hidden_mm,
                    *inking_->progress);
    }
    return shares;
  }

  std::vector<std::size_t> holes;

 private:
  Inking* inking_;
  std::vector<std::size_t> fills_;
  std::vector<Box> boxes_;  // of those
  BoxTree tree_;
  std::map<std::size_t, SharedPolygon> polygons_;
};

}  // namespace

void hide_covered(Inking& inking) {
  Knockouts knockouts(inking);
  for (const std::size_t hole : knockouts.holes)
    inking.inks[hole].lines = closed(inking.area(hole));
  each_behind_covers(inking, [](ShapeInk& ink, Foreground& foreground) {
    foreground.cut(ink);
    return true;
  });
  for (const std::size_t hole : knockouts.holes) {
    for (auto& [fill, share] :
         knockouts.share_out(hole, std::exchange(inking.inks[hole].lines, {})))
      std::ranges::move(share, std::back_inserter(inking.inks[fill].lines));
  }
}

bool has_covered_ink(Inking& inking) {
  try {
    Knockouts knockouts(inking);
    return !each_behind_covers(inking, [](const ShapeInk& ink, Foreground& foreground) {
      return !foreground.hides_any_of(ink.lines) && !foreground.hides_any_of(ink.hatch);
    }) || std::ranges::any_of(knockouts.holes, [&](std::size_t hole) {
      return !knockouts.share_out(hole, closed(inking.area(hole))).empty();
    });
  } catch (const InputError&) {
    return true;  // a fill that is too tangled to hide with still lies over other lines
  }
}

}  // namespace inkfield
