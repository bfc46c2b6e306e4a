#pragma once

#include <optional>
#include <string>

namespace inkfield {

/// A part of an SVG. With neither set, it is the whole.
struct SvgPart {
  std::optional<std::string> id{};
  std::optional<std::string> layer{};  // a layer's or a group's name
};

}  // namespace inkfield
