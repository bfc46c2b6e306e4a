#include "studio/unsaved.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "studio/json.h"

namespace inkfield {
namespace {

std::optional<KeptVersion> read_version(const std::filesystem::path& file) {
  if (!is_regular_file(symlink_status(file))) return std::nullopt;
  try {
    const PageJson json = parse_page_json(read_file(file, 4 * limits::config_bytes));
    KeptVersion kept;
    kept.text = json.at("text");
    kept.base = optional_text(json.at("base"));
    kept.is_set_aside = json.value("isSetAside", false);
    kept.id = version_id(kept.text);
    kept.file = file;
    kept.time = last_write_time(file);
    return kept;
  } catch (const PageJson::exception&) {
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::filesystem::path free_version_file(const std::filesystem::path& config) {
  const std::string name = config.filename();
  std::filesystem::path file = config.parent_path() / fmt::format(".{}.unsaved", name);
  for (int number = 2; exists(symlink_status(file)); ++number)
    file.replace_filename(fmt::format(".{}.{}.unsaved", name, number));
  return file;
}

}  // namespace

std::string version_id(const std::string& text) { return hash_of(text); }

std::string config_of_version(const std::string& file_name) {
  if (!file_name.starts_with('.') || !file_name.ends_with(".unsaved")) return "";
  const std::filesystem::path name = std::filesystem::path(file_name.substr(1)).stem();
  const bool is_numbered = name.has_extension() && number_in<int>(extension_of(name).substr(1));
  return is_numbered ? name.stem() : name;
}

std::vector<KeptVersion> kept_versions(const std::filesystem::path& config) {
  std::vector<KeptVersion> versions;
  for (const std::filesystem::path& file :
       std::filesystem::directory_iterator(config.parent_path())) {
    if (config_of_version(file.filename()) != config.filename().string()) continue;
    if (auto kept = read_version(file)) versions.push_back(std::move(*kept));
  }
  std::ranges::sort(versions, std::greater{},
                    [](const KeptVersion& kept) { return std::tie(kept.time, kept.file); });
  return versions;
}

void keep_version(const std::filesystem::path& config, const Version& version,
                  const std::string& replaced) {
  const std::vector<KeptVersion> versions = kept_versions(config);
  const auto same = std::ranges::find(versions, version.text, &KeptVersion::text);
  const auto old = std::ranges::find(versions, replaced, &KeptVersion::id);
  const auto own = same != versions.end() ? same : old;
  write_file(own != versions.end() ? own->file : free_version_file(config),
             text_of({{"text", version.text},
                      {"base", page_json(version.base)},
                      {"isSetAside", version.is_set_aside}}));
  if (old != versions.end() && old != own) remove(old->file);
}

void remove_version(const std::filesystem::path& config, const std::string& id) {
  for (const KeptVersion& kept : kept_versions(config)) {
    if (kept.id == id) remove(kept.file);
  }
}

}  // namespace inkfield
