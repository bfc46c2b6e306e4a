#pragma once

#include <pugixml.hpp>
#include <string_view>

#include "geometry/tracer.h"

namespace inkfield {

/// Traces a path or basic shape. Returns false if it is malformed. Percentages are relative to
/// `viewport`.
[[nodiscard]] bool trace_shape(pugi::xml_node element, Point viewport, Tracer& tracer);
[[nodiscard]] bool is_shape(std::string_view name);

}  // namespace inkfield
