#pragma once

#include <cstddef>
#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace inkfield {

/// The path's extension in lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& path);

/// Reads a whole stream or file. One that is unreadable or over `most_bytes` is an InputError.
[[nodiscard]] std::string read_all(std::istream& in, std::string_view name, std::size_t most_bytes);
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);

/// Reads a text file, and drops any byte-order mark.
[[nodiscard]] std::string read_text(const std::filesystem::path& path, std::size_t most_bytes);

/// Makes free text safe as part of a file name, so that it cannot lead to another folder.
[[nodiscard]] std::string file_safe(std::string_view text, std::size_t longest);
/// The same, but it keeps the letters of any alphabet, and their accents. `longest` is in bytes.
[[nodiscard]] std::string file_safe_letters(std::string_view text, std::size_t longest);

/// Whether `path`, with its links followed, is in the canonical `folder`. It need not exist.
[[nodiscard]] bool leads_into(const std::filesystem::path& path,
                              const std::filesystem::path& folder);

/// Throws if `write_file` could not put a file at `path`. Call it before any long work.
void check_writable(const std::filesystem::path& path);

void check_not_an_input(const std::filesystem::path& path,
                        const std::vector<std::filesystem::path>& inputs);

/// Writes through a NewFile, so that a failure leaves the earlier file whole.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace inkfield
