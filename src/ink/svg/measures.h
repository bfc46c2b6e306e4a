#pragma once

#include <optional>
#include <pugixml.hpp>
#include <string_view>
#include <vector>

#include "geometry/tracer.h"

namespace inkfield {

/// Parses the numbers that `text` starts with, separated by blanks or commas, and removes them from
/// `text`.
[[nodiscard]] std::vector<double> take_numbers(std::string_view& text);

/// What `em` and `rem` stand for, in user units.
struct FontSizes {
  double own = 16;  // a browser's default
  double root = 16;
};

/// Parses a length into user units, where 100% is `whole`. Unset if the text is not a length.
[[nodiscard]] std::optional<double> length_in(std::string_view text, double whole,
                                              FontSizes font = {});

/// Parses an angle, in degrees unless it has another unit.
[[nodiscard]] std::optional<double> degrees_in(std::string_view text);

/// An element's `viewBox`, if it has a usable one.
[[nodiscard]] std::optional<Box> view_box_of(pugi::xml_node element);

/// The transform from an element's `viewBox` to a viewport of `size`, as its `preserveAspectRatio`
/// asks.
[[nodiscard]] Transform view_transform(pugi::xml_node element, Point size);

/// An XML name without its namespace prefix.
[[nodiscard]] std::string_view local_name(std::string_view name);
/// The attribute of that local name, whatever its prefix; empty if there is none.
[[nodiscard]] std::string_view attribute_named(pugi::xml_node element, std::string_view name);

}  // namespace inkfield
