#pragma once

#include <string>
#include <vector>

#include "plotter/connect.h"
#include "render/tiles.h"
#include "render/views/inspection.h"
#include "render/world.h"
#include "report/report.h"

namespace inkfield {

/// Each of these returns one line. `files` are those that were written.
[[nodiscard]] std::string to_json(const Report& report, const std::vector<std::string>& files);

[[nodiscard]] std::string to_json(const Inspection& inspection,
                                  const std::vector<std::string>& files);

[[nodiscard]] std::string to_json(const std::vector<FoundBoard>& boards);
[[nodiscard]] std::string to_json(const MachineStatus& status);

[[nodiscard]] std::string batch_json(std::size_t drawn, std::size_t kept,
                                     const std::vector<std::string>& failures,
                                     const std::vector<std::string>& files);

[[nodiscard]] std::string layout_json(int columns, int rows, const std::vector<Report>& sheets,
                                      const std::vector<std::string>& files);

/// The particles are in config order and in world units.
[[nodiscard]] std::string to_json(const FinalState& state);

/// Each tile's `x` and `y` are where its sheet's corner lies on the drawing's page.
[[nodiscard]] std::string tiles_json(const TileGrid& grid, const std::vector<std::string>& files);

}  // namespace inkfield
