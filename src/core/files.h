#pragma once

#include <cstddef>
#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace inkfield {

/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& path);

/// All of a stream or file. One that is unreadable or over `most_bytes` is an InputError.
[[nodiscard]] std::string read_all(std::istream& in, std::string_view name, std::size_t most_bytes);
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);

/// A file that people type, less any byte-order mark.
[[nodiscard]] std::string read_text(const std::filesystem::path& path, std::size_t most_bytes);

/// Free text as part of a file's name, which it cannot steer anywhere.
[[nodiscard]] std::string file_safe(std::string_view text, std::size_t longest);

/// Throws now, before any long work, if `write_file` could not put a file there.
void check_writable(const std::filesystem::path& path);

void check_not_an_input(const std::filesystem::path& path,
                        const std::vector<std::filesystem::path>& inputs);

/// As a NewFile, so that a failure leaves the earlier file whole.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace inkfield
