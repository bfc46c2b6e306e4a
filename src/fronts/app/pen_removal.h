// What else must change when a pen, or anything that takes one, comes or goes.

#pragma once

#include <cstddef>
#include <vector>

#include "app/text_edit.h"

namespace inkfield {

/// Makes every key of `document` that names the pen at `index` name the first other pen.
void hand_over_pen(Value& document, std::size_t index);

/// A pen's default colour and a family's default pen go by the order of the pens. These changes
/// give back the ones that shifted when `before` became `after`.
[[nodiscard]] std::vector<Change> shifted_defaults(const Recipe& before, const Recipe& after);

}  // namespace inkfield
