// Finds the ways between ends that stay on a pen's own ink, orders the strokes again with their
// costs, and then draws the bridges that the order uses, as far as the ink limit lets it.

#include <algorithm>
#include <utility>

#include "paths/bridge/bridge_plans.h"
#include "paths/ink/coat_bound.h"
#include "paths/order.h"
#include "paths/passes.h"

namespace inkfield {
namespace {

/// The most that the specks which bridges ink may add to a pen's inked area.
constexpr double most_added_share = 0.003;

/// Holds the ink limit. A bridge counts as a stroke of its own, which can only count more.
class CoatGuard {
 public:
  CoatGuard(const Drawing& drawing, int max_coats, const Progress& progress)
      : most_(max_coats - 1),  // it stops one coat early, as the limit itself does
        bound_(drawing, grid_over(drawing.page.size, 1.5 * coat_pitch(drawing, 2e8)), progress) {}

  [[nodiscard]] bool has_room_at(Point mm) const { return bound_.coats_at(mm) < most_; }

  /// Counts a bridge's coats, unless they would pass the limit.
  bool admit(const Polyline& bridge, double width_mm) {
    const std::size_t before = mark();
    BoundingNib nib(bound_.grid(), width_mm);
    for (std::size_t i = 1; i < bridge.size(); ++i) {
      const NibMove move = nib.move({bridge[i - 1], bridge[i]});
      if (bound_.coats_under(move) >= most_) {
        take_back_to(before);
        return false;
      }
      bound_.lay(laid_.emplace_back(move));
    }
    return true;
  }

  /// How much the bridges have added, for `take_back_to`.
  [[nodiscard]] std::size_t mark() const { return laid_.size(); }
  void take_back_to(std::size_t mark) {
    for (; laid_.size() > mark; laid_.pop_back()) bound_.lay(laid_.back(), -1);
  }

 private:
  int most_;
  CoatBound bound_;
  std::vector<NibMove> laid_;
};

void add_points(Polyline& stroke, const Polyline& more) {
  for (const Point p : more) {
    if (p != stroke.back()) stroke.push_back(p);
  }
}

struct Bridged {
  std::vector<Polyline> strokes;
  double cost_mm = 0;  // of its lifts and bridges
};

Bridged draw_in_order(std::span<const End> entries, const PenInk& ink, BridgePlans& plans,
                      CoatGuard& guard, const Progress& progress) {
  double spare_mm2 = most_added_share * ink.cover.inked_mm2();
  Bridged drawn;
  std::vector<Polyline>& strokes = drawn.strokes;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    progress.report(i, entries.size());
    Polyline own = ink.layer->strokes[entries[i] / 2];
    if (is_tail(entries[i])) std::ranges::reverse(own);
    const auto bridge = i > 0 ? plans.build(other_end(entries[i - 1]), entries[i]) : std::nullopt;
    if (bridge && bridge->bare_mm2 <= spare_mm2 &&
        guard.admit(bridge->points, ink.layer->pen.coat_width())) {
      spare_mm2 -= bridge->bare_mm2;
      drawn.cost_mm += bridge->cost_mm;
      add_points(strokes.back(), bridge->points);
      add_points(strokes.back(), own);
    } else {
      if (i > 0) drawn.cost_mm += ink.timing.lift_mm(distance(strokes.back().back(), own.front()));
      strokes.push_back(std::move(own));
    }
  }
  return drawn;
}

std::vector<Polyline> bridged(const Layer& layer, const Page& page, const PenTiming& timing,
                              const PathSettings& settings, CoatGuard& guard,
                              const Progress& progress) {
  PenInk ink(layer, timing, progress.part(0, 0.2));
  Ends ends(layer.strokes, settings.reverse);
  BridgePlans plans(
      ink, ends, page, [&](Point p) { return guard.has_room_at(p); }, progress.part(0.2, 0.6));
  ends.costs = &plans.costs();
  const std::size_t mark = guard.mark();
  Bridged drawn = draw_in_order(reordered(ends, settings.order, progress.part(0.6, 0.9)), ink,
                                plans, guard, progress.part(0.9, 1));

  // The new order counts on bridges, and is the worse one if the ink limit refuses most of them.
  double lifts_mm = 0;
  for (End tail = 1; tail + 1 < ends.count(); tail += 2)
    lifts_mm += timing.lift_mm(distance(ends.places[tail], ends.places[tail + 1]));
  if (drawn.cost_mm < lifts_mm) return std::move(drawn.strokes);
  guard.take_back_to(mark);
  return draw_in_order(reordered(ends, Order::none, progress.silent()), ink, plans, guard,
                       progress.silent())
      .strokes;
}

}  // namespace

Drawing bridge_strokes(Drawing drawing, std::span<const PenTiming> timings,
                       const PathSettings& settings, const Progress& progress) {
  CoatGuard guard(drawing, settings.coats_for_bridges(), progress.part(0, 0.1));
  const std::vector<Progress> shares = layer_shares(drawing, progress.part(0.1, 1));
  for (std::size_t i = 0; i < shares.size(); ++i) {
    Layer& layer = drawing.layers[i];
    if (layer.strokes.size() > 1 && PenCover::can_sample(layer))
      layer.strokes = bridged(layer, drawing.page, timings[i], settings, guard, shares[i]);
  }
  return drawing;
}

}  // namespace inkfield
