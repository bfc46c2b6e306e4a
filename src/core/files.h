#pragma once

#include <cstddef>
#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>

namespace inkfield {

/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& path);

/// All of a stream or file. One that is unreadable or over `most_bytes` is an InputError.
[[nodiscard]] std::string read_all(std::istream& in, std::string_view name, std::size_t most_bytes);
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);

/// Throws now, before any long work, if `write_file` could not put a file there.
void check_writable(const std::filesystem::path& path);

/// Writes beside `path` and renames into place, so that a failure leaves the earlier file whole.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace inkfield
