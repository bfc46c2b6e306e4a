#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/format.h"

namespace inkfield {

/// One Inkscape layer for each pen, holding nothing but paths of straight segments.
[[nodiscard]] std::string encode_svg(const Drawing& drawing, const FileOptions& options);

/// The recipe that `encode_svg` stored, if there is one. `name` is for messages.
[[nodiscard]] std::optional<std::string> recipe_in_svg(std::string_view svg, std::string_view name);

}  // namespace inkfield
