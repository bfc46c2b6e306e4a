#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/outputs.h"

namespace inkfield {

struct CalibrationRequest {
  std::string test;                // "pen" or "registration"
  SourceRequest source;            // its path may be empty, and a config needs no force
  std::optional<std::string> pen;  // to test, or to line the others up with
  OutputRequest output;
};

/// An SVG carries the pens and the machine, so that it can be plotted with no config.
[[nodiscard]] WrittenFiles write_test_page(const CalibrationRequest& request);

}  // namespace inkfield
