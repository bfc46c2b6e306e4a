// Adding files to the studio's folder, and renaming its configs.

#include <fmt/format.h>
#include <ranges>

#include "core/files.h"
#include "core/text.h"
#include "document/toml.h"
#include "recipe/starter.h"
#include "series/csv.h"
#include "studio/folder_lock.h"
#include "studio/fonts.h"
#include "studio/workspace.h"
#include "text/font.h"

namespace inkfield {
namespace {

std::string numbered(const std::string& stem, int number, std::string_view extension) {
  return number == 1 ? fmt::format("{}{}", stem, extension)
                     : fmt::format("{}-{}{}", stem, number, extension);
}

bool names_a_list(const std::filesystem::path& file) {
  return is_among(extension_of(file), std::vector<std::string>{".csv", ".tsv", ".txt"});
}

}  // namespace

std::string Workspace::free_name(const std::string& stem) const {
  int number = 1;
  while (has_document(numbered(stem, number, ".toml"))) ++number;
  return numbered(stem, number, ".toml");
}

void Workspace::check_is_free(const std::string& name) const {
  if (extension_of(config_path(name).stem()) == ".svg")
    throw InputError("a name cannot end in .svg");
  if (has_document(name))
    throw InputError(fmt::format("there is a {} already; choose another name", name));
}

void Workspace::check_readable(const std::filesystem::path& file) const {
  const std::string name = file.filename();
  if (names_a_list(file)) {
    (void)lines_in(file);
  } else if (extension_of(file) == ".toml") {
    (void)parse_toml(read_text(file, limits::config_bytes), name);
  } else if (extension_of(file) == ".svg") {
    if (read_file(file, limits::svg_bytes).find("<glyph") == std::string::npos)
      (void)load_source({file}, no_progress);
  } else if (names_a_font_file(name)) {
    check_font(read_file(file, limits::font_bytes));
  } else {
    (void)load_source({file}, no_progress);
  }
}

std::string Workspace::add_file(const std::string& name, std::string_view bytes) {
  const std::filesystem::path given = path_of(name);
  const bool is_config = extension_of(given) == ".toml";
  if (!has_starter(given) && !names_a_font_file(name) && !names_a_list(given) && !is_config)
    throw InputError(fmt::format(
        "{} is no photo, SVG, model, height map, route, font, config or list in CSV", name));
  std::filesystem::path path;
  {
    const FolderLock lock(folder_);
    for (int number = 1;
         path.empty() || exists(path) || (is_config && has_document(path.filename())); ++number) {
      if (is_regular_file(path) && has_bytes(path, bytes)) return path.filename();
      path = path_of(numbered(given.stem(), number, given.extension().string()));
    }
    write_file(path, bytes);
  }
  try {
    check_readable(path);
  } catch (const InputError&) {
    remove(path);
    throw;
  }
  return path.filename();
}

void Workspace::save_as(const std::string& name, const std::string& new_name,
                        const std::string& text, const std::string& replaced) {
  const FolderLock lock(folder_);
  if (new_name != name || exists(config_path(name))) check_is_free(new_name);
  write_file(config_path(new_name), text);
  remove_version(config_path(name), replaced);
}

void Workspace::rename(const std::string& name, const std::string& new_name) {
  const FolderLock lock(folder_);
  check_is_free(new_name);
  for (const std::string& other : documents()) {
    const std::string text = other != name ? saved_text(other).value_or("") : "";
    if (text.find("extends") != std::string::npos && text.find(name) != std::string::npos)
      throw InputError(fmt::format("{} builds on {}, so that must keep its name", other, name));
  }
  const std::vector<KeptVersion> versions = kept_versions(config_path(name));
  for (const KeptVersion& kept : std::views::reverse(versions))
    keep_version(config_path(new_name), kept, "");
  if (exists(config_path(name))) std::filesystem::rename(config_path(name), config_path(new_name));
  if (exists(favourites_path(name)))
    std::filesystem::rename(favourites_path(name), favourites_path(new_name));
  for (const KeptVersion& kept : versions) remove(kept.file);
  if (untouched_.contains(name)) untouched_[new_name] = untouched_[name];
}

std::filesystem::path Workspace::favourites_path(const std::string& name) const {
  return inside("." + config_path(name).filename().string() + ".favourites");
}

std::vector<std::string> Workspace::favourites(const std::string& name) const {
  const std::filesystem::path file = favourites_path(name);
  return exists(file) ? parse_page_json(read_file(file, 8 * limits::config_bytes))
                            .get<std::vector<std::string>>()
                      : std::vector<std::string>{};
}

void Workspace::set_favourite(const std::string& name, const std::string& text, bool is_kept) {
  const FolderLock lock(folder_);
  std::vector<std::string> texts = favourites(name);
  std::erase(texts, text);
  if (is_kept) texts.push_back(text);
  // Or a favourite of a picture that was only looked at would have no config to be found by.
  if (is_kept && !has_document(name)) keep_version(config_path(name), {text}, "");
  if (is_kept) untouched_.erase(name);
  if (texts.empty()) {
    remove(favourites_path(name));
  } else {
    write_file(favourites_path(name), text_of(texts));
  }
}

}  // namespace inkfield
