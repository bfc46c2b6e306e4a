#pragma once

#include <span>

#include "core/embedded_file.h"

namespace inkfield {

/// The files of page/.
[[nodiscard]] std::span<const EmbeddedFile> studio_page();

}  // namespace inkfield
