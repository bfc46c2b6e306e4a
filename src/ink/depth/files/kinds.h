// Which files hold a model, a height map or a route.

#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace inkfield {

enum class DepthFile : std::uint8_t { none, model, map, route };

/// By its name, whether we read that format or not. A TIFF is opened, since it may be a photo.
[[nodiscard]] DepthFile depth_file_kind(const std::filesystem::path& path);

/// Throws an InputError that says what a file is, if its name is that of a format which we do not
/// read.
void refuse_other_formats(const std::filesystem::path& path);

/// The file's first bytes, or all of a shorter one.
[[nodiscard]] std::string head_of(const std::filesystem::path& path, std::size_t bytes);

}  // namespace inkfield
