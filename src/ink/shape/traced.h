// The outlines of a text or an SVG, or the lines of a route, as a recipe holds them.

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shape/settings.h"

namespace inkfield {

/// The longer side at which fonts and SVGs are flattened and stored. They stray by 0.005 at this
/// size, and so by a hundred-thousandth of any other.
constexpr double traced_side = 500;

/// A hash of the keys that decide a shape's traced outlines. It tells when those are out of date.
[[nodiscard]] std::string source_hash(const Shape& shape);

/// The source's hash, and then for each ring a semicolon and the steps from point to point, in
/// thousandths.
[[nodiscard]] std::string traced_text(const Shape& shape, const Rings& rings);

/// The same outlines, for a shape whose keys have changed and still mean them.
[[nodiscard]] std::string with_source_hash(std::string_view traced, const Shape& shape);

/// Unset if the text is damaged.
[[nodiscard]] std::optional<Rings> parse_traced(std::string_view text);

}  // namespace inkfield
