#include "paths/bridge/bridge_plans.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace inkfield {
namespace {

constexpr std::size_t straight_choices = 12;  // near ends tried from each end
constexpr std::size_t ramp_choices = 16;      // further ramps along a stroke tried from each ramp

/// Adds a stroke's points from one distance along it to another, either way.
void add_stretch(Polyline& points, Ruler& ruler, double from, double to, const Canvas& canvas) {
  const auto [first, last] = std::minmax(from, to);
  Polyline stretch = ruler.slice(first, last, {{{}, {infinity, infinity}}});
  // No rounding may take a cut off the canvas, but a caption lies off it and stays there.
  for (Point* const cut : {&stretch.front(), &stretch.back()}) {
    if (const Point on = canvas.nearest(*cut); distance(on, *cut) < 1e-6) *cut = on;
  }
  if (from > to) std::ranges::reverse(stretch);
  for (const Point p : stretch) {
    if (distance(points.back(), p) > 1e-4) points.push_back(p);
  }
}

}  // namespace

BridgePlans::BridgePlans(PenInk& ink, const Ends& ends, const Page& page,
                         const std::function<bool(Point)>& has_room, const Progress& progress)
    : ink_(&ink),
      ends_(&ends),
      canvas_(page.canvas),
      ramps_(find_ramps(ink, page.size, progress.part(0, 0.7))),
      costs_{ink.timing, std::vector<NearEnd>(ends.count() * LinkCosts::choices)},
      ways_(costs_.bridges.size()) {
  std::erase_if(ramps_, [&](const Ramp& ramp) {
    return !has_room(ends.places[ramp.end]) ||
           !has_room(ink.place(ramp.end, ramp.back_mm).position);
  });
  offer_straight_ways(has_room, progress.part(0.7, 1));
  offer_curved_ways(progress);
}

void BridgePlans::offer(End a, End b, double cost_mm, Way way) {
  if (!ends_->may_link(a, b) ||
      cost_mm >= ink_->timing.lift_mm(distance(ends_->places[a], ends_->places[b])))
    return;
  note(a, b, static_cast<float>(cost_mm), way);
  note(b, a, static_cast<float>(cost_mm), {way.other, way.own});
}

void BridgePlans::note(End from, End to, float cost_mm, Way way) {
  std::vector<NearEnd>& bridges = costs_.bridges;
  const std::size_t first = from * LinkCosts::choices;
  // It takes the place of the way to the same end, or else of a vacant or the dearest one.
  std::size_t slot = first;
  while (slot + 1 < first + LinkCosts::choices && bridges[slot].end != to &&
         bridges[slot].end != no_end)
    ++slot;
  if (bridges[slot].end != no_end && bridges[slot].distance <= cost_mm) return;
  for (; slot > first && bridges[slot - 1].distance > cost_mm; --slot) {
    bridges[slot] = bridges[slot - 1];
    ways_[slot] = ways_[slot - 1];
  }
  bridges[slot] = {to, cost_mm};
  ways_[slot] = way;
}

void BridgePlans::offer_straight_ways(const std::function<bool(Point)>& has_room,
                                      const Progress& progress) {
  const PenTiming& timing = ink_->timing;
  std::vector<End> open(ends_->count());
  std::iota(open.begin(), open.end(), End{0});
  std::erase_if(open, [&](End end) { return !has_room(ends_->places[end]); });
  const std::vector<NearEnd> nearest =
      nearest_ends(*ends_, open, straight_choices, timing.lift_mm(timing.lift_mm(0)), progress);
  for (std::size_t i = 0; i < nearest.size(); ++i) {
    progress.check();
    const End a = open[i / straight_choices];
    const End b = nearest[i].end;
    if (b == no_end || costs_.bridge_mm(a, b) < infinity) continue;
    const Segment gap{ends_->places[a], ends_->places[b]};
    if (ink_->bare_mm2(gap) == infinity || !has_room(mix(gap.from, gap.to, 0.5))) continue;
    Bridge straight{{gap.from, gap.to}};
    price(straight, a, b);
    offer(a, b, straight.cost_mm, {});
  }
}

void BridgePlans::offer_curved_ways(const Progress& progress) {
  for (std::size_t i = 0; i < ramps_.size(); ++i) {
    progress.check();
    const Ramp& a = ramps_[i];
    for (std::size_t j = i + 1; j < std::min(ramps_.size(), i + ramp_choices); ++j) {
      const Ramp& b = ramps_[j];
      if (b.stroke != a.stroke) break;
      offer(a.end, b.end, a.cost_mm[1] + (b.along_mm - a.along_mm) + b.cost_mm[0], {&a, &b});
    }
  }
}

void BridgePlans::price(Bridge& bridge, End from, End to) {
  Point heading = ink_->place(from, 0).heading;
  const auto turn_to = [&](Point next) {
    bridge.cost_mm += ink_->timing.turn_mm(std::exchange(heading, next), next);
  };
  bridge.cost_mm = length(bridge.points);
  for (std::size_t i = 1; i < bridge.points.size(); ++i) {
    if (bridge.points[i] != bridge.points[i - 1])
      turn_to(unit(bridge.points[i] - bridge.points[i - 1]));
  }
  turn_to(ink_->place(to, 0).heading * -1);
}

/// Each lead is how far along the shared stroke a ramp lands, beyond the place that is level with
/// it.
Bridge BridgePlans::follow(const Ramp& from, const Ramp& to, double from_lead, double to_lead) {
  const double way = from.along_mm <= to.along_mm ? 1 : -1;
  Bridge bridge{{ends_->places[from.end]}};
  const auto hop_to = [&](std::size_t stroke, double start, double end) {
    Ruler& ruler = ink_->rulers[stroke];
    const Segment hop{bridge.points.back(), ruler.at(start).position};
    if (distance(hop.from, hop.to) > 1e-4) bridge.bare_mm2 += ink_->bare_mm2(hop);
    add_stretch(bridge.points, ruler, start, end, canvas_);
  };
  hop_to(from.end / 2, ink_->along(from.end, 0), ink_->along(from.end, from.back_mm));
  hop_to(from.stroke, from.along_mm + way * from_lead, to.along_mm - way * to_lead);
  hop_to(to.end / 2, ink_->along(to.end, to.back_mm), ink_->along(to.end, 0));
  if (bridge.points.size() > 1) bridge.points.pop_back();
  bridge.points.push_back(ends_->places[to.end]);
  price(bridge, from.end, to.end);
  return bridge;
}

/// A ramp that slants onto its stroke needs less braking than one that meets it square.
Bridge BridgePlans::ease(const Ramp& from, const Ramp& to) {
  Bridge best = follow(from, to, 0, 0);
  std::array<double, 2> leads{};
  for (std::size_t side = 0; side < 2; ++side) {
    const Ramp& ramp = side == 0 ? from : to;
    if (ramp.stroke == ramp.end / 2 && ramp.along_mm == ink_->along(ramp.end, 0)) continue;
    for (const double nibs : {4.0, 1.5}) {
      std::array<double, 2> tried = leads;
      tried.at(side) =
          std::min(nibs * ink_->layer->pen.width, std::abs(to.along_mm - from.along_mm) - leads[0]);
      Bridge eased = follow(from, to, tried[0], tried[1]);
      if (eased.bare_mm2 == infinity || eased.cost_mm >= best.cost_mm) continue;
      best = std::move(eased);
      leads = tried;
      break;
    }
  }
  return best;
}

std::optional<Bridge> BridgePlans::build(End from, End to) {
  const Segment gap{ends_->places[from], ends_->places[to]};
  Bridge best{{gap.from, gap.to}};
  const double lift_mm = ink_->timing.lift_mm(length(best.points));
  price(best, from, to);
  best.bare_mm2 = best.cost_mm < lift_mm ? ink_->bare_mm2(gap) : infinity;
  const auto consider = [&](const Ramp* start, const Ramp* end) {
    if (start == nullptr) return;
    Bridge curved = ease(*start, *end);
    if (curved.bare_mm2 < infinity && (best.bare_mm2 == infinity || curved.cost_mm < best.cost_mm))
      best = std::move(curved);
  };
  if (const auto slot = costs_.slot_of(from, to)) {
    consider(ways_[*slot].own, ways_[*slot].other);
  } else if (const auto back = costs_.slot_of(to, from)) {
    consider(ways_[*back].other, ways_[*back].own);
  }
  if (best.bare_mm2 == infinity || best.cost_mm >= lift_mm) return std::nullopt;
  return best;
}

}  // namespace inkfield
