#pragma once

#include <pugixml.hpp>
#include <string_view>

#include "geometry/tracer.h"
#include "svg/measures.h"

namespace inkfield {

/// Traces a path or basic shape. Returns false if it is malformed. Percentages are relative to
/// `viewport`.
[[nodiscard]] bool trace_shape(pugi::xml_node element, Point viewport, Tracer& tracer,
                               FontSizes font = {});
[[nodiscard]] bool is_shape(std::string_view name);

/// Whether a line has a point that is no number, or too large to reckon with.
[[nodiscard]] bool overflows(const Polyline& line);

/// Refuses a picture that has this many points, if that is too many.
void check_points(double count);

}  // namespace inkfield
