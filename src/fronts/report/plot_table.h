#pragma once

#include <string>

#include "plotter/plot.h"

namespace inkfield {

/// A table for people: how the page lies, then each pen's length and time, and its stretch of the
/// line.
[[nodiscard]] std::string to_table(const Plot& plot);

}  // namespace inkfield
