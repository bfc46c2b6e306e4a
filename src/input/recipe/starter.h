// The config that a photo, a model, a height map or a route gets when it is the source itself.

#pragma once

#include <filesystem>
#include <string>

namespace inkfield {

/// Whether a file is one of those, in a format that we read or not.
[[nodiscard]] bool has_starter(const std::filesystem::path& path);

/// `name` is what the config calls the file.
[[nodiscard]] std::string starter_text(const std::filesystem::path& path, const std::string& name);

}  // namespace inkfield
