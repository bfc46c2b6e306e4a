#pragma once

#include <variant>
#include <vector>

#include "core/progress.h"
#include "geometry/rings.h"

namespace inkfield {

struct HatchPattern {
  double spacing = 0.6;  // mm
  std::variant<double, std::vector<double>> angle = 45.0;
  bool zigzag = true;
  bool inward = false;

  [[nodiscard]] std::vector<double> angles() const;
};

void describe_pattern(auto& table, HatchPattern& h) {
  table.key("spacing", h.spacing, between(0.05, 1000).length().useful(0.2, 4).prominent(),
            "between the lines");
  table.key("inward", h.inward, anything.prominent(),
            "the lines follow the outline inward, and are not straight");
  table.key("angle", h.angle,
            anything.only(!h.inward, "to straight lines").useful(0, 180).prominent(),
            "in degrees; a list of angles cross-hatches");
  table.key("zigzag", h.zigzag, anything, "follow the outline from each line on to the next");
}
void check(const HatchPattern& pattern);

/// About how many times hatch lines meet an area's outline. It takes no memory for them.
[[nodiscard]] double count_hatch_ends(const Rings& area, double spacing, double degrees);

/// The stretches inside an area of parallel lines, line by line. The lines run at `degrees`, and
/// lie evenly about the area's middle.
[[nodiscard]] std::vector<Segment> spans_of(const Rings& area, double spacing, double degrees);

/// Those stretches as strokes. With `zigzag`, a stroke follows the outline on to the next line,
/// where that is near.
[[nodiscard]] std::vector<Polyline> hatching(const Rings& area, double spacing, double degrees,
                                             bool zigzag, const Progress& progress = no_progress);

/// Rings that lie `spacing` apart, the first of them `inset` inside the outline. With `is_linked`,
/// a stroke steps on from each ring to the next one in.
[[nodiscard]] std::vector<Polyline> inward_hatching(const Rings& area, double inset, double spacing,
                                                    bool is_linked,
                                                    const Progress& progress = no_progress);

/// An area's hatching in a pattern, at a spacing of its own. `is_outlined` if the outline is drawn
/// too.
[[nodiscard]] std::vector<Polyline> hatching_in(const HatchPattern& pattern, const Rings& area,
                                                double spacing, bool is_outlined,
                                                const Progress& progress);

}  // namespace inkfield
