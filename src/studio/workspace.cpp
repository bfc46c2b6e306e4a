#include "studio/workspace.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/error.h"
#include "core/files.h"
#include "image/decode.h"
#include "recipe/toml.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view unsaved_ending = ".unsaved";

constexpr std::string_view svg_starter = R"([svg]
hide = true
text = "outline"

[paths]
join = 0.05
simplify = 0.02
order = "fast"
)";

std::string numbered(const std::string& stem, int number, std::string_view extension) {
  return number == 1 ? fmt::format("{}{}", stem, extension)
                     : fmt::format("{}-{}{}", stem, number, extension);
}

PageJson json_or_null(const std::optional<std::string>& text) {
  // The page can only send back what it was sent.
  return text ? PageJson::parse(text_of(*text)) : PageJson();
}

}  // namespace

fs::path Workspace::inside(const fs::path& name) const {
  const fs::path path = folder_ / name;
  const fs::path way = weakly_canonical(path).lexically_relative(folder_);
  const bool dangles = is_symlink(path) && !exists(path);
  if (way.empty() || *way.begin() == ".." || dangles)
    throw InputError(fmt::format("{} is outside the studio's folder", name.string()));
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

fs::path Workspace::unsaved_path(const std::string& name) const {
  return inside(fmt::format(".{}{}", config_path(name).filename().string(), unsaved_ending));
}

fs::path Workspace::output_path(const std::string& name) const {
  if (name.find("..") != std::string::npos || name.starts_with('/'))
    throw InputError(fmt::format("{} is outside the studio's folder", name));
  return inside(fs::path("output") / name);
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
  return exists(config_path(name)) || exists(unsaved_path(name));
}

std::vector<std::string> Workspace::documents() const {
  std::set<std::string> names;
  for (const fs::path& file : fs::directory_iterator(folder_)) {
    std::string name = file.filename();
    if (name.starts_with('.') && name.ends_with(unsaved_ending))
      name = file.stem().string().substr(1);
    if (extension_of(name) == ".toml" && !name.starts_with('.')) names.insert(name);
  }
  return {names.begin(), names.end()};
}

std::optional<std::string> Workspace::saved_text(const std::string& name) const {
  const fs::path path = config_path(name);
  return exists(path) ? std::optional(read_text(path, limits::config_bytes)) : std::nullopt;
}

PageJson Workspace::open(const std::string& name) const {
  if (!has_document(name)) throw InputError(fmt::format("there is no {} in this folder", name));
  if (const fs::path unsaved = unsaved_path(name); exists(unsaved))
    return PageJson::parse(read_file(unsaved, 4 * limits::config_bytes));
  const PageJson saved = json_or_null(saved_text(name));
  return {{"text", saved}, {"base", saved}};
}

std::string Workspace::start(const std::string& stem, const std::string& text) {
  const std::scoped_lock lock(mutex_);
  int number = 1;
  while (has_document(numbered(stem, number, ".toml"))) ++number;
  std::string name = numbered(stem, number, ".toml");
  keep(name, text, nullptr);
  return name;
}

std::string Workspace::document_for(const std::string& file) {
  const std::scoped_lock lock(mutex_);
  const fs::path path = path_of(file);
  if (extension_of(file) == ".toml" ? !has_document(file) : !is_regular_file(path))
    throw InputError(fmt::format("cannot read {}: there is no such file", file));
  if (extension_of(file) == ".svg")
    return has_document(file + ".toml") ? file + ".toml" : start(file, std::string(svg_starter));
  if (!names_a_photo(path)) return config_path(file).filename();
  const std::string line = fmt::format("file = {}", to_toml({file}));
  std::string name = path.stem().string() + ".toml";
  if (has_document(name) && open(name)["text"].get<std::string>().find(line) != std::string::npos)
    return name;
  return start(path.stem(), fmt::format("[image]\n{}\n", line));
}

std::string Workspace::add_file(const std::string& name, std::string_view bytes) {
  const std::scoped_lock lock(mutex_);
  const fs::path given = path_of(name);
  if (extension_of(given) != ".svg" && !names_a_photo(given))
    throw InputError(fmt::format("{} is neither a photo (JPEG or PNG) nor an SVG", name));
  for (int number = 1;; ++number) {
    const fs::path path = path_of(numbered(given.stem(), number, given.extension().string()));
    if (!exists(path)) write_file(path, bytes);
    if (file_size(path) == bytes.size() && read_file(path, bytes.size()) == bytes)
      return path.filename();
  }
}

void Workspace::keep(const std::string& name, const std::string& text, const PageJson& base) {
  const std::scoped_lock lock(mutex_);
  if (base == text) {
    fs::remove(unsaved_path(name));
  } else {
    write_file(unsaved_path(name), text_of({{"text", text}, {"base", base}}));
  }
}

bool Workspace::save(const std::string& name, const std::string& text, const PageJson& base) {
  const std::scoped_lock lock(mutex_);
  const PageJson saved = json_or_null(saved_text(name));
  if (!saved.is_null() && saved != base) return false;
  write_file(config_path(name), text);
  fs::remove(unsaved_path(name));
  return true;
}

}  // namespace inkfield
