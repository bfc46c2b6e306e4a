#pragma once

#include <string>
#include <vector>
#include "drawing/drawing.h"

namespace inkfield {

/// Adds a warning for each pen that draws nothing while others do, unless it `may_be_idle`, and for
/// each whose ink would not show on the paper.
void warn_about_pens(const Drawing& drawing, const std::vector<bool>& may_be_idle,
                     std::vector<std::string>& warnings);

}  // namespace inkfield
