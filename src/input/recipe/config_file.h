#pragma once

#include <filesystem>
#include <vector>
#include "document/value.h"

namespace inkfield {

/// Reads a config merged over those that it extends, or the recipe stored in an SVG. A photo stands
/// for a config that only names it. Every file asked for is added to `files`, even if this then
/// fails.
[[nodiscard]] Value read_document(const std::filesystem::path& path,
                                  std::vector<std::filesystem::path>& files);

/// The same for a document that has been parsed already, as the file at `path`.
[[nodiscard]] Value over_its_bases(Value document, const std::filesystem::path& path,
                                   std::vector<std::filesystem::path>& files);

}  // namespace inkfield
