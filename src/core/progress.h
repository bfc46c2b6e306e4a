#pragma once

#include <functional>
#include <string_view>

namespace inkfield {

/// Told which stage of the work is under way and what share of it is done, 0 to 1.
/// It is called often, and never from two threads at once.
using Progress = std::function<void(std::string_view stage, double share)>;

inline void no_progress(std::string_view /*stage*/, double /*share*/) {}

}  // namespace inkfield
