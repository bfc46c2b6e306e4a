#include "machine/gcode_settings.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace inkfield {

std::vector<std::string> lines_of(const GcodeLines& lines) {
  const auto* one = std::get_if<std::string>(&lines);
  return one != nullptr ? std::vector<std::string>{*one}
                        : std::get<std::vector<std::string>>(lines);
}

void check(const GcodeSettings& settings) {
  for (const auto& [key, lift] :
       {std::pair{"pen_up", settings.pen_up}, {"pen_down", settings.pen_down}}) {
    if (!lift) continue;
    const std::vector<std::string> lines = lines_of(*lift);
    if (trimmed(joined(lines, "")).empty())
      throw KeyError(key, "is empty, so the pen would not move");
    if (std::ranges::max(lines, {}, &std::string::size).size() > longest_gcode_line) {
      throw KeyError(key,
                     fmt::format("has a line of over {} characters; give a list of shorter ones",
                                 longest_gcode_line));
    }
  }
  const auto is_sideways = [](BedDirection way) { return way <= BedDirection::left; };
  if (settings.axes && is_sideways(settings.axes->x) == is_sideways(settings.axes->y))
    throw KeyError("axes", "needs one of right and left, and one of up and down");
}

}  // namespace inkfield
