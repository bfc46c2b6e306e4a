#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "paths/bridge/ramps.h"

namespace inkfield {

struct Bridge {
  Polyline points;  // from one end to the other
  double bare_mm2 = 0;
  double cost_mm = 0;  // with the corners at both ends
};

/// For each end of one pen's strokes, the few cheapest ways to others with the pen down.
class BridgePlans {
 public:
  /// No way starts or turns at a place where `has_room` fails. `ink` and `ends` must outlive this.
  BridgePlans(PenInk& ink, const Ends& ends, const Page& page,
              const std::function<bool(Point)>& has_room, const Progress& progress);

  [[nodiscard]] const LinkCosts& costs() const { return costs_; }

  /// The bridge from one end to another, if there is one that is quicker than a lift.
  [[nodiscard]] std::optional<Bridge> build(End from, End to);

 private:
  /// Either two ramps onto one stroke, or none for a straight line.
  struct Way {
    const Ramp* own = nullptr;
    const Ramp* other = nullptr;
  };

  void offer(End a, End b, double cost_mm, Way way);
  void note(End from, End to, float cost_mm, Way way);
  void offer_straight_ways(const std::function<bool(Point)>& has_room, const Progress& progress);
  void offer_curved_ways(const Progress& progress);
  [[nodiscard]] Bridge follow(const Ramp& from, const Ramp& to, double from_lead, double to_lead);
  [[nodiscard]] Bridge ease(const Ramp& from, const Ramp& to);
  void price(Bridge& bridge, End from, End to);

  PenInk* ink_;
  const Ends* ends_;
  Canvas canvas_;
  std::vector<Ramp> ramps_;
  LinkCosts costs_;
  std::vector<Way> ways_;  // one for each of the costs' bridges
};

}  // namespace inkfield
