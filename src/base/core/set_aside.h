// Keeps a file that a run would otherwise replace, or leave among its own.

#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace inkfield {

/// The folder, beside a file, that it is set aside in.
constexpr std::string_view outdated_folder = "outdated";

/// Whether `path` is a file that holds exactly `bytes`.
[[nodiscard]] bool has_bytes(const std::filesystem::path& path, std::string_view bytes);

/// `stem` for the first version, and then "STEM-v2" and so on, with `mark` before the number.
[[nodiscard]] std::string version_name(std::string_view stem, int version,
                                       std::string_view mark = "-v");

/// The first version of `path` that is free or holds `bytes` already, so that nothing is
/// overwritten and no copies pile up. Its folder is created.
[[nodiscard]] std::filesystem::path place_to_keep(const std::filesystem::path& path,
                                                  std::string_view bytes,
                                                  std::string_view mark = "-v");

/// Creates a folder and those above it. Failure is a RunError.
void create_folder(const std::filesystem::path& folder);

/// Renames a file. Failure is a RunError.
void move_file(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace inkfield
