#pragma once

// SVG's path data and transforms. A version 1 journal needs the very bits that they give, so the
// order of their arithmetic must stay.

#include <optional>
#include <string_view>

#include "geometry/tracer.h"

namespace inkfield {

/// Traces a path's `d` attribute. Returns false if it has an error; what comes before the error is
/// traced, as browsers do.
[[nodiscard]] bool trace_path_data(std::string_view data, Tracer& tracer);

[[nodiscard]] std::optional<Transform> parse_transform(std::string_view text);

}  // namespace inkfield
