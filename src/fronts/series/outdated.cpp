#include "series/outdated.h"

#include <algorithm>
#include <utility>

#include "core/files.h"
#include "core/limits.h"
#include "core/set_aside.h"
#include "core/text.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view config_extension = ".toml";

Folder outdated_of(const Folder& folder) { return {folder.outdated(), {}}; }

bool is_unused(const Folder& outdated, const std::string& name) {
  return !exists(outdated.record(name)) && !exists(outdated.file(name, config_extension)) &&
         std::ranges::none_of(drawing_extensions(), [&](const std::string& extension) {
           return exists(outdated.file(name, extension));
         });
}

bool is_same_drawing(const Record& a, const Record& b) {
  if (a.summary.fingerprint != b.summary.fingerprint || a.summary.figures != b.summary.figures ||
      a.number != b.number || a.edition != b.edition)
    return false;
  if (a.recipe == b.recipe) return true;
  const std::optional<Recipe> recipe = recipe_in(b);
  return recipe && is_made_from(a, *recipe);
}

/// Whether `kept` is the same drawing, and each of the files either has room or is there already.
/// Its bytes may differ, since an SVG's recipe may be in other words.
bool can_join(const Folder& outdated, const std::string& name, const Record& kept,
              const Record& record, const std::vector<std::string>& extensions) {
  return is_same_drawing(kept, record) &&
         std::ranges::all_of(extensions, [&](const std::string& extension) {
           const fs::path path = outdated.file(name, extension);
           return !exists(path) || (is_as_recorded(path, kept, extension) &&
                                    (extension != ".png" || kept.dpi == record.dpi) &&
                                    (!is_gcode(extension) || kept.machine == record.machine));
         });
}

/// The name that a drawing gets in `outdated`, and the record that it starts from.
std::pair<std::string, Record> version_for(const Folder& outdated, const std::string& name,
                                           const Record& record,
                                           const std::vector<std::string>& extensions) {
  for (int version = 1;; ++version) {
    const std::string own = version_name(name, version);
    if (is_unused(outdated, own)) {
      Record fresh = record;
      fresh.hashes.clear();
      return {own, std::move(fresh)};
    }
    std::optional<Record> kept = read_record(outdated.record(own));
    if (kept && can_join(outdated, own, *kept, record, extensions)) return {own, std::move(*kept)};
  }
}

}  // namespace

fs::path set_drawing_aside(const Folder& folder, const std::string& name, const Record& record,
                           const std::vector<std::string>& extensions) {
  const Folder outdated = outdated_of(folder);
  create_folder(outdated.records());
  create_folder(outdated.thumbnails());
  auto [version, kept] = version_for(outdated, name, record, extensions);
  std::vector<std::string> missing;
  for (const std::string& extension : extensions) {
    if (exists(outdated.file(version, extension))) continue;
    missing.push_back(extension);
    kept.hashes[extension] = record.hashes.at(extension);
    if (extension == ".png") kept.dpi = record.dpi;
    if (is_gcode(extension)) kept.machine = record.machine;
  }

  // The record comes first, so that a run that is killed here finds the same name again.
  write_record(outdated.record(version), kept);
  const fs::path svg = outdated.file(version, ".svg");
  const fs::path config = outdated.file(version, config_extension);
  const bool has_svg = is_among(".svg", missing) || is_as_recorded(svg, kept, ".svg");
  if (!has_svg && !exists(config)) write_file(config, kept.recipe);
  for (const std::string& extension : extensions) {
    if (is_among(extension, missing)) {
      move_file(folder.file(name, extension), outdated.file(version, extension));
    } else {
      remove(folder.file(name, extension));
    }
  }
  return has_svg ? svg : config;
}

fs::path set_altered_aside(const Folder& folder, const std::string& name,
                           const std::string& extension) {
  const fs::path path = folder.file(name, extension);
  fs::path place = place_to_keep(folder.outdated() / (name + "-altered" + extension),
                                 read_file(path, limits::svg_bytes), "-");
  move_file(path, place);
  return place;
}

void retire(const Folder& folder, const std::string& name) {
  const std::optional<Record> record = read_record(folder.record(name));
  if (!record) return;
  std::vector<std::string> untouched;
  for (const std::string& extension : drawing_extensions()) {
    const fs::path path = folder.file(name, extension);
    if (is_as_recorded(path, *record, extension)) {
      untouched.push_back(extension);
    } else if (record->hashes.contains(extension) && is_regular_file(path)) {
      set_altered_aside(folder, name, extension);
    }
  }
  set_drawing_aside(folder, name, *record, untouched);
  remove(folder.record(name));
}

std::vector<Record> records_of(const Folder& folder, const std::string& name) {
  std::vector<Record> records;
  if (auto record = read_record(folder.record(name))) records.push_back(std::move(*record));
  const Folder outdated = outdated_of(folder);
  for (int version = 1; !is_unused(outdated, version_name(name, version)); ++version) {
    if (auto record = read_record(outdated.record(version_name(name, version))))
      records.push_back(std::move(*record));
  }
  return records;
}

}  // namespace inkfield
