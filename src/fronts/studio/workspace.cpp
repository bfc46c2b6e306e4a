#include "studio/workspace.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "document/toml.h"
#include "formats/svg.h"
#include "recipe/starter.h"
#include "studio/folder_lock.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view svg_starter = R"(version = 2

[paths]
join = 0.05
simplify = 0.02
order = "fast"
)";

}  // namespace

std::string Workspace::id() const { return hash_of(folder_.string()); }

fs::path Workspace::inside(const fs::path& name) const {
  fs::path path = folder_;
  fs::path so_far;
  for (const fs::path& part : name) {
    path /= part;
    so_far /= part;
    const bool dangles = is_symlink(path) && !exists(path);
    if (part == ".." || dangles || !leads_into(path, folder_))
      throw InputError(fmt::format("{} leads outside the studio's folder", so_far.string()));
  }
  return path;
}

fs::path Workspace::path_of(const std::string& name) const {
  if (name.empty() || name.starts_with('.') || name.find_first_of({"/\0", 2}) != std::string::npos)
    throw InputError(fmt::format("\"{}\" is not the name of a file in the studio's folder", name));
  return inside(name);
}

fs::path Workspace::config_path(const std::string& name) const {
  if (extension_of(name) != ".toml")
    throw InputError(fmt::format("{} is no config, photo or SVG", name));
  return path_of(name);
}

fs::path Workspace::output_path(const std::string& name) const { return inside("output/" + name); }

fs::path Workspace::series_folder(const std::string& name) const {
  fs::path folder = output_path(name);
  if (!is_directory(folder)) return folder;
  const fs::path real = canonical(folder);
  // A link that stays within leads to something that this walk meets too.
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(real)) {
    const fs::path& path = entry.path();
    if (entry.is_symlink() && !leads_into(path.parent_path() / read_symlink(path), real))
      throw InputError(
          fmt::format("output/{0}/{1} is a link that leads out of output/{0}; move or remove it",
                      name, path.lexically_relative(real).string()));
  }
  return folder;
}

SourceRequest Workspace::request_for(const std::string& name, std::string text) const {
  if (text.size() > limits::config_bytes)
    throw InputError(
        fmt::format("the config is over the limit of {} MiB", limits::config_bytes >> 20U));
  SourceRequest request{config_path(name)};
  request.text = std::move(text);
  request.needs_picture = false;
  if (const fs::path svg = request.path.stem(); extension_of(svg) == ".svg")
    request.config = std::exchange(request.path, path_of(svg));
  return request;
}

bool Workspace::has_document(const std::string& name) const {
  return exists(config_path(name)) || !kept_versions(config_path(name)).empty();
}

std::vector<std::string> Workspace::documents() const {
  std::set<std::string> names;
  for (const fs::path& file : fs::directory_iterator(folder_)) {
    std::string name = file.filename();
    if (name.starts_with('.')) name = config_of_version(name);
    if (extension_of(name) == ".toml" && !name.starts_with('.')) names.insert(name);
  }
  return {names.begin(), names.end()};
}

std::optional<std::string> Workspace::saved_text(const std::string& name) const {
  const fs::path path = config_path(name);
  if (!exists(path)) return std::nullopt;
  // The page can only send back what it was sent.
  return PageJson::parse(text_of(read_text(path, limits::config_bytes))).get<std::string>();
}

PageJson Workspace::state_of(const std::string& name) const {
  const FolderLock lock(folder_);
  const std::optional<std::string> saved = saved_text(name);
  PageJson versions = PageJson::array();
  for (const KeptVersion& kept : kept_versions(config_path(name))) {
    const auto time = std::chrono::file_clock::to_sys(kept.time).time_since_epoch();
    if (kept.text != saved)
      versions.push_back({{"id", kept.id}, {"time", time / std::chrono::milliseconds(1)}});
  }
  return {{"saved", page_json(saved)}, {"versions", versions}};
}

PageJson Workspace::open(const std::string& name, const std::optional<std::string>& wanted) const {
  const FolderLock lock(folder_);
  const std::optional<std::string> saved = saved_text(name);
  const std::vector<KeptVersion> versions = kept_versions(config_path(name));
  auto kept = std::ranges::find(versions, wanted, &KeptVersion::id);
  if (kept == versions.end() && (!saved || wanted != "")) {
    kept = std::ranges::find_if(
        versions, [&](const KeptVersion& own) { return !saved || !own.is_set_aside; });
  }
  if (kept != versions.end())
    return {{"text", kept->text}, {"base", page_json(kept->base)}, {"version", kept->id}};
  if (!saved && untouched_.contains(name))
    return {{"text", untouched_.at(name)}, {"base", nullptr}, {"version", ""}};
  if (!saved) throw InputError(fmt::format("there is no {} in this folder", name));
  return {{"text", *saved}, {"base", *saved}, {"version", ""}};
}

std::string Workspace::start(const std::string& stem, const std::string& text) {
  const FolderLock lock(folder_);
  std::string name = free_name(stem);
  untouched_[name] = text;
  return name;
}

std::string Workspace::start_locked(const std::string& stem, const std::string& text) {
  std::string name = free_name(stem);
  keep_version(config_path(name), {text}, "");
  return name;
}

std::string Workspace::document_for(const std::string& file) {
  const FolderLock lock(folder_);
  const fs::path path = path_of(file);
  if (extension_of(file) == ".toml" ? !has_document(file) && !untouched_.contains(file)
                                    : !is_regular_file(path))
    throw InputError(fmt::format("cannot read {}: there is no such file", file));
  if (extension_of(file) == ".svg") {
    if (has_document(file + ".toml")) return file + ".toml";
    // What inkfield wrote has had its passes.
    const bool is_our_own =
        read_file(path, limits::svg_bytes).find(svg_namespace) != std::string::npos;
    return start_locked(file, std::string(is_our_own ? "version = 2\n" : svg_starter));
  }
  if (!has_starter(path)) return config_path(file).filename();
  const std::string line = " = " + to_toml({file});
  std::string name = path.stem().string() + ".toml";
  const auto shows_it = [&](const std::string& text) {
    return text.find(line) != std::string::npos;
  };
  if (shows_it(saved_text(name).value_or("")) ||
      std::ranges::any_of(kept_versions(config_path(name)), shows_it, &KeptVersion::text))
    return name;
  return start_locked(path.stem(), starter_text(path, file));
}

std::string Workspace::keep(const std::string& name, const Version& version,
                            const std::string& replaced) {
  const FolderLock lock(folder_);
  const auto untouched = untouched_.find(name);
  if (version.text == version.base ||
      (!version.base && !version.is_set_aside && untouched != untouched_.end() &&
       untouched->second == version.text)) {
    remove_version(config_path(name), replaced);
    return "";
  }
  keep_version(config_path(name), version, replaced);
  return version_id(version.text);
}

bool Workspace::save(const std::string& name, const Version& version, const std::string& replaced) {
  const FolderLock lock(folder_);
  const std::optional<std::string> saved = saved_text(name);
  if (saved && saved != version.base && saved != version.text) return false;
  const fs::path config = config_path(name);
  write_file(config, version.text);
  remove_version(config, replaced);
  remove_version(config, version_id(version.text));
  return true;
}

void Workspace::discard(const std::string& name, const std::string& id) {
  const FolderLock lock(folder_);
  remove_version(config_path(name), id);
}

}  // namespace inkfield
