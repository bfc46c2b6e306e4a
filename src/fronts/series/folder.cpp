#include "series/folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "formats/format.h"
#include "recipe/own_machine.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

void examine_file(const Folder& folder, const Entry& entry, const Record& record,
                  const std::string& extension, bool is_current, Finding& finding) {
  const fs::path path = folder.file(entry.name, extension);
  std::error_code ignored;
  if (!is_among(extension, drawing_extensions()) || !is_regular_file(path, ignored)) return;
  const bool is_wanted = is_among(extension, folder.extensions);
  const bool is_untouched = is_as_recorded(path, record, extension);
  const bool has_other_dpi = is_wanted && extension == ".png" && record.dpi != folder.dpi;
  const bool has_other_machine = is_gcode(extension) && record.machine != own_machine_stamp();
  if (is_current && is_untouched && !has_other_dpi && !has_other_machine) {
    finding.sound.push_back(extension);
  } else if (is_untouched || is_wanted) {
    finding.outdated.push_back(extension);
    if (!is_untouched) finding.altered.push_back(extension);
  }
  if (!is_untouched && (is_wanted || !is_current)) {
    finding.warnings.push_back(fmt::format(
        "its {} had been altered, and is {}", extension,
        is_wanted ? "drawn again; see outdated/" : "left, though it is of the old recipe"));
  }
}

bool is_dropped_from_a_sweep(const std::string& name, const Series& series) {
  if (!name.starts_with(series.name)) return false;
  const std::size_t seed_end = name.find('_', series.name.size());
  const bool is_a_row = seed_end != std::string::npos && name.compare(seed_end, 5, "_row-") == 0 &&
                        name.find_first_not_of("-0123456789", series.name.size()) == seed_end;
  if (is_a_row && series.has_whole_list) return true;
  return series.swept_starts.contains(name.substr(0, name.find('-', seed_end) + 1));
}

}  // namespace

std::vector<std::string> drawing_extensions() {
  std::vector<std::string> all = format_extensions();
  all.emplace_back(thumbnail_extension);
  return all;
}

fs::path Folder::file(const std::string& name, std::string_view extension) const {
  return (extension == thumbnail_extension ? thumbnails() : path) / (name + std::string(extension));
}

fs::path Folder::record(const std::string& name) const { return records() / (name + ".json"); }

void make_folder(const Folder& folder) {
  std::error_code error;
  if (exists(folder.path, error) && !is_directory(folder.path, error))
    throw InputError(fmt::format("{} is a file; a batch needs a folder", folder.path.string()));
  for (const fs::path& inner : {folder.records(), folder.thumbnails()}) {
    create_directories(inner, error);
    if (error)
      throw RunError(fmt::format("cannot create {}: {}", folder.path.string(), error.message()));
  }
  for (const fs::path& list : folder.lists()) check_writable(list);
}

Finding examine(const Folder& folder, const Series& series, const Entry& entry) {
  Finding finding;
  const auto record = read_record(folder.record(entry.name));
  if (!record) return finding;

  const Recipe recipe = recipe_for(series, entry);
  const bool is_current = record->number == entry.number &&
                          record->edition == series.edition_size() && is_made_from(*record, recipe);
  finding.has_other_recipe = !is_current;
  for (const auto& [extension, hash] : record->hashes)
    examine_file(folder, entry, *record, extension, is_current, finding);

  const auto is_sound = [&](const std::string& extension) {
    return is_among(extension, finding.sound);
  };
  const auto is_thumbnail = [](const std::string& extension) {
    return extension == thumbnail_extension;
  };
  finding.would_change_an_edition =
      record->number > 0 && !(is_current && std::ranges::all_of(finding.outdated, is_thumbnail));
  if (is_current && std::ranges::all_of(folder.extensions, is_sound))
    finding.summary = record->summary;
  return finding;
}

Leftovers leftovers_in(const Folder& folder, const Series& series) {
  const auto without_seed = [](Recipe recipe) {
    recipe.seed = 0;
    if (recipe.frame) recipe.frame->number = 1;
    return comparable_text(recipe);
  };
  std::set<std::string> configs;
  for (const Variant& variant : series.variants) configs.insert(without_seed(variant.recipe));
  std::set<std::string_view> names;
  for (const Entry& entry : series.entries) names.insert(entry.name);

  Leftovers leftovers;
  for (const fs::path& path : fs::directory_iterator(folder.records())) {
    const std::string name = path.stem();
    if (path.extension() != ".json" || names.contains(name)) continue;
    const auto record = read_record(path);
    if (!record) continue;
    if (record->number > 0) {
      leftovers.of_an_edition.push_back(name);
    } else if (is_dropped_from_a_sweep(name, series)) {
      leftovers.superseded.push_back(name);
    } else if (const auto recipe = recipe_in(*record);
               !recipe || !configs.contains(without_seed(*recipe))) {
      const bool is_frame = series.has_frames() && recipe && recipe->frame;
      (is_frame ? leftovers.superseded : leftovers.of_another_config).push_back(name);
    }
  }
  std::ranges::sort(leftovers.of_an_edition);
  std::ranges::sort(leftovers.of_another_config);
  return leftovers;
}

}  // namespace inkfield
