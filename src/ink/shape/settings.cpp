#include "shape/settings.h"

#include <fmt/format.h>

#include "core/error.h"

namespace inkfield {

void check(const Shape& shape) {
  std::vector<std::string> forms;
  for (const auto& [key, is_given] : {std::pair{"text", shape.text.has_value()},
                                      {"svg", shape.svg.has_value()},
                                      {"route", shape.route.has_value()},
                                      {"radius", shape.radius.has_value()},
                                      {"size", shape.size.has_value()},
                                      {"polygon", shape.polygon.has_value()}}) {
    if (is_given) forms.emplace_back(key);
  }
  if (forms.empty()) throw KeyError("", "needs one of text, svg, route, radius, size and polygon");
  if (forms.size() > 1) {
    throw KeyError(forms[1],
                   fmt::format("cannot stand beside {}; {}", forms[0],
                               shape.is_traced() && forms[1] != "svg" && forms[1] != "route"
                                   ? "give that its size with width or height"
                                   : "give each a [[shape]] of its own"));
  }
  if (!shape.polygon) return;
  const std::size_t corners = shape.polygon->size();
  if (corners < 3 || corners > limits::shape_vertices) {
    throw KeyError("polygon", fmt::format("has {} corners, and must have from 3 to {}", corners,
                                          limits::shape_vertices));
  }
}

}  // namespace inkfield
