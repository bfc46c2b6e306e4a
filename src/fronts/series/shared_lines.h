// A recipe's long lines, such as a photo's pixels, are the same for every seed. A batch keeps each
// in one file beside its records.

#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace inkfield {

/// The recipe with a reference in place of each long line. It writes those lines into `folder`,
/// unless they are there.
[[nodiscard]] std::string with_lines_shared(std::string_view recipe,
                                            const std::filesystem::path& folder);

/// The whole recipe again. A line whose file is lost stays out.
[[nodiscard]] std::string with_lines_restored(std::string_view recipe,
                                              const std::filesystem::path& folder);

/// Deletes the lines that no record in `folder` refers to any more.
void remove_unused_lines(const std::filesystem::path& folder);

}  // namespace inkfield
