#pragma once

#include "app/outputs.h"

namespace inkfield {

/// The name of each font that comes with inkfield, and what it is like.
[[nodiscard]] std::vector<std::pair<std::string, std::string>> font_list();

/// An A4 sheet with a few lines in each single-stroke font, to look at or to plot.
[[nodiscard]] WrittenFiles write_font_samples(const OutputRequest& request);

}  // namespace inkfield
