#include "series/private_paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "core/error.h"
#include "core/set_aside.h"
#include "core/text.h"
#include "recipe/named_file.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

void add_absolute_paths(std::string_view key, const Value& value, std::vector<std::string>& paths) {
  if (const auto* const list = value.as<Value::List>()) {
    for (const Value& entry : *list) add_absolute_paths(key, entry, paths);
  } else if (const auto* const table = value.as<Value::Table>()) {
    for (const Value::Member& member : table->members)
      add_absolute_paths(member.key, member.value, paths);
  } else if (const auto* const text = value.as<std::string>()) {
    if (is_among(key, file_keys()) && text->starts_with('/')) paths.push_back(*text);
  }
}

/// The file's own name is not resolved, since a series is named after it.
fs::path real_folder_of(const fs::path& path) { return weakly_canonical(path.parent_path()); }

/// None if the way leads through the root.
std::optional<std::string> way_from(const fs::path& start, const fs::path& path) {
  const fs::path from = canonical(start).relative_path();
  const fs::path to = real_folder_of(path).relative_path() / path.filename();
  if (from.empty() || *from.begin() != *to.begin()) return std::nullopt;
  const std::string way = to.lexically_relative(from);
  return way.starts_with('-') ? "./" + way : way;
}

/// From the home folder.
fs::path link_to(const fs::path& folder) {
  return fs::path(".local/state/inkfield/folders") / hash_of(folder.string());
}

/// Cuts `text` at each of `paths`, so that every second part is one of those.
std::vector<std::string> cut_at(std::string_view text, std::vector<std::string> paths) {
  std::ranges::sort(paths, std::greater{});  // a path before any that it starts with
  std::vector<std::string> parts(1);
  while (!text.empty()) {
    const auto path =
        std::ranges::find_if(paths, [&](const std::string& own) { return text.starts_with(own); });
    if (path == paths.end()) {
      parts.back() += text.front();
      text.remove_prefix(1);
    } else {
      parts.insert(parts.end(), {*path, ""});
      text.remove_prefix(path->size());
    }
  }
  return parts;
}

}  // namespace

std::vector<std::string> absolute_paths_in(const Edit& edit) {
  std::vector<std::string> paths;
  add_absolute_paths(edit.key.substr(edit.key.rfind('.') + 1), edit.value, paths);
  return paths;
}

std::string private_word(const std::string& text, std::vector<std::string> paths,
                         CommandPlaces& places) {
  std::erase_if(paths, [](const std::string& path) { return !path.starts_with('/'); });
  const std::vector<std::string> parts = cut_at(text, std::move(paths));
  std::string word;
  std::string unquoted = parts.front();
  for (std::size_t i = 1; i < parts.size(); i += 2) {
    const fs::path path = parts[i];
    if (const auto way = way_from(places.start, path)) {
      unquoted += *way;
    } else {
      const fs::path folder = real_folder_of(path);
      places.far_folders.insert(folder);
      word += (unquoted.empty() ? "" : shell_word(unquoted)) + "\"$HOME\"";
      unquoted = "/" / link_to(folder) / path.filename();
    }
    unquoted += parts[i + 1];
  }
  return word + shell_word(unquoted);
}

std::string shown_value(const std::string& key, const std::string& value) {
  std::vector<std::string> parts =
      cut_at(value, absolute_paths_in(parse_edit(key + "=" + value, key)));
  for (std::size_t i = 1; i < parts.size(); i += 2)
    parts[i] = way_from(".", parts[i]).value_or(fs::path(parts[i]).filename());
  return joined(parts, "");
}

void link_far_folders(const CommandPlaces& places) {
  for (const fs::path& folder : places.far_folders) {
    const char* const home = std::getenv("HOME");
    if (home == nullptr) throw RunError("HOME is not set");
    const fs::path link = home / link_to(folder);
    create_folder(link.parent_path());
    std::error_code error;
    create_directory_symlink(folder, link, error);
    if (error && error != std::errc::file_exists)
      throw RunError(fmt::format("cannot create {}: {}", link.string(), error.message()));
  }
}

}  // namespace inkfield
