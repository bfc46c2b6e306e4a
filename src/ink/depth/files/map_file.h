// Height maps as people download them. An InputError's message follows the file's name.

#pragma once

#include <filesystem>

#include "depth/files/projection.h"
#include "depth/height_map.h"

namespace inkfield {

struct MapFile {
  HeightMap map;
  MapPlace place{};
};

[[nodiscard]] MapFile read_map(const std::filesystem::path& path, const Progress& progress);

/// Whether a TIFF is a map and no photo: it has one band, which is georeferenced, signed or of
/// floating-point numbers.
[[nodiscard]] bool tiff_holds_heights(const std::filesystem::path& path);

// The parts of `read_map`.
[[nodiscard]] MapFile read_tiff_map(const std::filesystem::path& path, const Progress& progress);
[[nodiscard]] HeightMap blank_map(double columns, double rows);
[[noreturn]] void refuse_as_colored();

}  // namespace inkfield
