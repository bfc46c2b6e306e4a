#pragma once

// SVG's small languages, by way of SVG++, which is too slow to compile for any other file to
// include.

#include <optional>
#include <string_view>

#include "formats/svg_reader/tracer.h"

namespace inkfield {

/// False if the data has a fault. What comes before it is traced, as browsers do.
[[nodiscard]] bool trace_path_data(std::string_view data, Tracer& tracer);

[[nodiscard]] std::optional<Transform> parse_transform(std::string_view text);

}  // namespace inkfield
