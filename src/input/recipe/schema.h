#pragma once

#include <vector>

#include "document/schema.h"

namespace inkfield {

/// Every table of a config, each before those within it.
[[nodiscard]] const std::vector<TableSchema>& config_schema();
/// Every form of distribution.
[[nodiscard]] const std::vector<TableSchema>& distribution_schema();

}  // namespace inkfield
