#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "core/keys.h"
#include "geometry/point.h"

namespace inkfield {

/// One line of G-code, or several.
using GcodeLines = std::variant<std::string, std::vector<std::string>>;
[[nodiscard]] std::vector<std::string> lines_of(const GcodeLines& lines);

constexpr std::size_t longest_gcode_line = 79;  // GRBL's buffer

/// Of the bed, seen from above by the person at the machine. They go round clockwise.
enum class BedCorner : std::uint8_t { bottom_left, top_left, top_right, bottom_right };
constexpr auto names(BedCorner /*tag*/) {
  return std::array{"bottom_left", "top_left", "top_right", "bottom_right"};
}

enum class BedDirection : std::uint8_t { right, left, up, down };
constexpr auto names(BedDirection /*tag*/) { return std::array{"right", "left", "up", "down"}; }

/// Which way the pen goes over the sheet as X grows, and as Y does.
struct BedAxes {
  BedDirection x = BedDirection::right;
  BedDirection y = BedDirection::up;
};
inline auto parts(BedAxes& a) { return std::tie(a.x, a.y); }
constexpr std::string_view array_form(const BedAxes& /*tag*/) { return "[X, Y]"; }

/// What is unset is the model's own.
struct GcodeSettings {
  std::optional<GcodeLines> pen_up;
  std::optional<GcodeLines> pen_down;
  std::optional<bool> gradual_lift;
  std::optional<double> feed;  // mm/min, as all feeds are
  std::optional<Point> travel;
  std::optional<BedCorner> origin;
  std::optional<BedAxes> axes;
  std::optional<double> travel_feed;
  std::optional<double> z_feed;
  std::optional<double> acceleration;  // mm/s²
  std::optional<double> z_acceleration;
  std::optional<double> junction_deviation;  // mm
};

void describe(auto& table, GcodeSettings& g) {
  constexpr Allowed feeds = between(1, 100'000).useful(100, 10000);
  constexpr Allowed accelerations = between(1, 100'000).useful(10, 3000);
  table.key("pen_up", g.pen_up, anything,
            "the line or lines that lift the pen; for `grbl`, `G0 Z5`");
  table.key("pen_down", g.pen_down, anything, "those that lower it; for `grbl`, `G1 Z0 F1000`");
  table.key(
      "gradual_lift", g.gradual_lift, anything,
      "true if the pen stops at any Z between those two, so that a pen's `height` counts in full");
  table.key("feed", g.feed, feeds, "the drawing speed, in mm/min; for `grbl`, 3000");
  table.key("travel", g.travel, between(1, 100'000).length().useful(100, 1000),
            "how far the carriage can go in X and in Y; the model `grbl` needs it");
  table.key("origin", g.origin, anything,
            "the corner of the bed where X and Y are 0; for `grbl`, bottom_left");
  table.key("axes", g.axes, anything,
            "the way that the pen goes as X grows, and as Y does; for `grbl`, right and up");
  table.key("travel_feed", g.travel_feed, feeds,
            "the speed with the pen up, in mm/min; for `grbl` it is $110, and 500 if unset");
  table.key("z_feed", g.z_feed, feeds, "the top speed of Z, $112; for `grbl`, 500");
  table.key("acceleration", g.acceleration, accelerations, "$120, in mm/s²; for `grbl`, 10");
  table.key("z_acceleration", g.z_acceleration, accelerations, "$122; if unset, the same");
  table.key("junction_deviation", g.junction_deviation, between(0, 1).length().useful(0, 0.1),
            "$11; if unset, 0.01");
}
void check(const GcodeSettings& settings);

}  // namespace inkfield
