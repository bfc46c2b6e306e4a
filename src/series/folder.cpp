#include "series/folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/error.h"
#include "core/files.h"
#include "core/limits.h"
#include "core/text.h"
#include "formats/format.h"
#include "recipe/load.h"
#include "recipe/writer.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

/// Another release may spell the same recipe in other words.
std::optional<Recipe> recipe_in(const Record& record) {
  try {
    return parse_recipe(record.recipe, "").recipe;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool is_made_from(const Record& record, const Recipe& recipe) {
  const std::string wanted = to_toml(recipe, Comments::none);
  if (record.recipe == wanted) return true;
  const auto stored = recipe_in(record);
  return stored && to_toml(*stored, Comments::none) == wanted;
}

bool is_as_recorded(const fs::path& path, const std::string& extension, const Record& record) {
  const auto hash = record.hashes.find(extension);
  return hash != record.hashes.end() && hash->second == hash_of(read_file(path, limits::svg_bytes));
}

}  // namespace

fs::path Folder::file(const std::string& name, std::string_view extension) const {
  return (extension == thumbnail_extension ? path / "thumbnails" : path) /
         (name + std::string(extension));
}

fs::path Folder::record(const std::string& name) const {
  return path / "records" / (name + ".json");
}

void make_folder(const Folder& folder) {
  std::error_code error;
  if (exists(folder.path, error) && !is_directory(folder.path, error))
    throw InputError(fmt::format("{} is a file; a batch needs a folder", folder.path.string()));
  for (const fs::path& file : {folder.record("a"), folder.file("a", thumbnail_extension)}) {
    create_directories(file.parent_path(), error);
    if (error)
      throw RunError(fmt::format("cannot create {}: {}", folder.path.string(), error.message()));
  }
  check_writable(folder.manifest());
}

Finding examine(const Folder& folder, const Series& series, const Entry& entry) {
  const auto record = read_record(folder.record(entry.name));
  const int edition = entry.number > 0 ? static_cast<int>(series.entries.size()) : 0;
  const bool is_current = record && record->number == entry.number && record->edition == edition &&
                          is_made_from(*record, recipe_for(series, entry));
  const bool is_of_an_edition = record && record->number > 0;

  Finding finding;
  finding.would_change_an_edition = is_of_an_edition && !is_current;
  std::vector<std::string> extensions = format_extensions();
  extensions.emplace_back(thumbnail_extension);
  std::size_t wanted_and_sound = 0;
  for (const std::string& extension : extensions) {
    const fs::path path = folder.file(entry.name, extension);
    const bool is_wanted = is_among(extension, folder.extensions);
    std::error_code ignored;
    // A file that we neither made nor would replace is the user's own.
    if (!is_regular_file(path, ignored) || !record ||
        (!is_wanted && !record->hashes.contains(extension)))
      continue;
    const bool is_untouched = is_as_recorded(path, extension, *record);
    const bool has_other_dpi = is_wanted && extension == ".png" && record->dpi != folder.dpi;
    if (is_current && is_untouched && !has_other_dpi) {
      finding.sound.push_back(extension);
      wanted_and_sound += is_wanted ? 1 : 0;
    } else if (is_untouched || (is_wanted && record->hashes.contains(extension))) {
      finding.outdated.push_back(extension);
      if (is_of_an_edition && extension != thumbnail_extension)
        finding.would_change_an_edition = true;
    }
  }
  if (is_current && wanted_and_sound == folder.extensions.size()) finding.summary = record->summary;
  return finding;
}

Leftovers leftovers_in(const Folder& folder, const Series& series) {
  const auto without_seed = [](Recipe recipe) {
    recipe.seed = 0;
    return to_toml(std::move(recipe), Comments::none);
  };
  std::set<std::string> configs;
  for (const Variant& variant : series.variants) configs.insert(without_seed(variant.recipe));
  std::set<std::string_view> names;
  for (const Entry& entry : series.entries) names.insert(entry.name);

  Leftovers leftovers;
  for (const fs::path& path : fs::directory_iterator(folder.record("a").parent_path())) {
    const std::string name = path.stem();
    if (path.extension() != ".json" || names.contains(name)) continue;
    const auto record = read_record(path);
    if (!record) continue;
    const auto recipe = recipe_in(*record);
    if (record->number > 0) {
      leftovers.of_an_edition.push_back(name);
    } else if (!recipe || !configs.contains(without_seed(*recipe))) {
      leftovers.of_another_config.push_back(name);
    }
  }
  std::ranges::sort(leftovers.of_an_edition);
  std::ranges::sort(leftovers.of_another_config);
  return leftovers;
}

}  // namespace inkfield
