#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/keys.h"

namespace inkfield {

enum class BandFill : std::uint8_t { along, across, outline };
constexpr auto names(BandFill /*tag*/) { return std::array{"along", "across", "outline"}; }

enum class RibbonEnds : std::uint8_t { square, round, pointed };
constexpr auto names(RibbonEnds /*tag*/) { return std::array{"square", "round", "pointed"}; }

/// How a family's ribbons or circles are laid and inked. Lengths are in mm.
struct BandStyle {
  std::optional<BandFill> fill{};
  std::optional<double> spacing{};
  RibbonEnds ends = RibbonEnds::square;
  std::optional<double> pack{};
};

void describe_bands(auto& table, BandStyle& s, bool is_ribbon, bool is_circle) {
  const auto banded = [&](Allowed allowed) {
    return allowed.only(is_ribbon || is_circle, "to ribbon and circle marks");
  };
  table.key("fill", s.fill, banded(anything).prominent(),
            "how the pen covers it; if unset, along for a ribbon and outline for a circle");
  table.key("spacing", s.spacing, banded(between(0.05, 100).length()).useful(0.2, 4),
            "between the lines that fill it; if unset, 1.5 pen widths along and 4 across");
  table.key("ends", s.ends, anything.only(is_ribbon, "to ribbons").prominent(),
            "the shape of a ribbon's ends");
  table.key("pack", s.pack, banded(between(0, 100).length()).useful(0, 5).prominent(),
            "clean paper between ribbons or circles, over all the families that pack; the widest "
            "are laid first");
}

}  // namespace inkfield
