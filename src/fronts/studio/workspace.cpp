#include "studio/workspace.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "document/toml.h"
#include "recipe/starter.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view svg_starter = R"(version = 2

[paths]
join = 0.05
simplify = 0.02
order = "fast"
)";

std::string numbered(const std::string& stem, int number, std::string_view extension) {
  return number == 1 ? fmt::format("{}{}", stem, extension)
                     : fmt::format("{}-{}{}", stem, number, extension);
}

/// Makes threads and other studios wait, so that no two writes take one name, or pass each other.
class FolderLock {
 public:
  explicit FolderLock(const fs::path& folder)
      : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    flock(descriptor_, LOCK_EX);
  }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock() { close(descriptor_); }

 private:
  int descriptor_;
};

/// Whether `path`, with its links followed, is in the canonical `folder`. It need not exist.
bool leads_into(const fs::path& path, const fs::path& folder) {
  const fs::path way = weakly_canonical(path).lexically_relative(folder);
  return !way.empty() && *way.begin() != "..";
}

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
  if (!saved) throw InputError(fmt::format("there is no {} in this folder", name));
  return {{"text", *saved}, {"base", *saved}, {"version", ""}};
}

std::string Workspace::start(const std::string& stem, const std::string& text) {
  const FolderLock lock(folder_);
  return start_locked(stem, text);
}

std::string Workspace::start_locked(const std::string& stem, const std::string& text) {
  int number = 1;
  while (has_document(numbered(stem, number, ".toml"))) ++number;
  std::string name = numbered(stem, number, ".toml");
  keep_version(config_path(name), {text}, "");
  return name;
}

std::string Workspace::document_for(const std::string& file) {
  const FolderLock lock(folder_);
  const fs::path path = path_of(file);
  if (extension_of(file) == ".toml" ? !has_document(file) : !is_regular_file(path))
    throw InputError(fmt::format("cannot read {}: there is no such file", file));
  if (extension_of(file) == ".svg")
    return has_document(file + ".toml") ? file + ".toml"
                                        : start_locked(file, std::string(svg_starter));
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

std::string Workspace::add_file(const std::string& name, std::string_view bytes) {
  const FolderLock lock(folder_);
  const fs::path given = path_of(name);
  if (extension_of(given) != ".svg" && !has_starter(given))
    throw InputError(fmt::format("{} is no photo, SVG, model, height map or route", name));
  for (int number = 1;; ++number) {
    const fs::path path = path_of(numbered(given.stem(), number, given.extension().string()));
    if (!exists(path)) write_file(path, bytes);
    if (file_size(path) == bytes.size() && read_file(path, bytes.size()) == bytes)
      return path.filename();
  }
}

std::string Workspace::keep(const std::string& name, const Version& version,
                            const std::string& replaced) {
  const FolderLock lock(folder_);
  if (version.text == version.base) {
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
