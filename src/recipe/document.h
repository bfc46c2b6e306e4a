#pragma once

// A config as TOML, before any key has a meaning: files, `extends` and `--set`.

#include <toml++/toml.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace inkfield {

/// "rings.toml:14:1", or the `--set` argument that a value came from. Empty for a value that the
/// user did not write.
[[nodiscard]] std::string place_of(const toml::source_region& source);

/// For a number, date or truth value that is the whole of a `--set`: its text, in case text is
/// wanted.
[[nodiscard]] std::optional<std::string> word_as_typed(const toml::node& node);

/// `name` stands in messages.
[[nodiscard]] toml::table parse_document(std::string_view text, const std::string& name);

/// A config laid over those that it extends, or the recipe stored in an SVG. Every file asked for
/// is added to `files`, even if this then fails.
[[nodiscard]] toml::table read_document(const std::filesystem::path& path,
                                        std::vector<std::filesystem::path>& files);

/// Carries out one `key=value`.
void assign(toml::table& document, std::string_view assignment);

}  // namespace inkfield
