#pragma once

#include <span>
#include <string_view>
#include "core/embedded_file.h"

namespace inkfield {

/// A config names a photo that comes with inkfield as "sample:face".
constexpr std::string_view sample_prefix = "sample:";

/// The files of configs/photos/.
[[nodiscard]] std::span<const EmbeddedFile> sample_photos();

}  // namespace inkfield
