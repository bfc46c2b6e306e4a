#include "recipe/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "core/files.h"
#include "core/limits.h"
#include "core/text.h"
#include "formats/svg_reader/read_svg.h"
#include "recipe/toml_text.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

/// Tables merge key by key. Anything else, an array or an inline table too, is replaced whole.
void lay_over(toml::table& base, toml::table& top) {  // NOLINT(misc-no-recursion)
  for (auto&& [key, node] : top) {
    toml::table* const below = base.get_as<toml::table>(key);
    if (below != nullptr && node.is_table() && !node.as_table()->is_inline()) {
      lay_over(*below, *node.as_table());
    } else {
      base.insert_or_assign(key, std::move(node));  // a copy would forget its line
    }
  }
}

toml::table read_one(const fs::path& path) {
  if (extension_of(path) == ".json")
    throw InputError(
        fmt::format("{} is JSON, which only simulate reads; a config is TOML", path.string()));
  if (extension_of(path) != ".svg") {
    return parse_document(read_text(path, limits::config_bytes), path.string());
  }
  const std::string recipe =
      read_svg_metadata(read_file(path, limits::svg_bytes), path.string()).recipe;
  if (recipe.empty()) throw InputError(fmt::format("{} holds no inkfield recipe", path.string()));
  return parse_document(recipe, path.string() + " (recipe)");
}

/// The file that `document` extends, with that key taken out; or an empty path.
fs::path take_base(toml::table& document, const std::vector<fs::path>& chain,
                   std::vector<fs::path>& files) {
  const toml::node* const node = document.get("extends");
  if (node == nullptr) return {};
  const auto fail = [&](std::string_view complaint) {
    throw InputError(fmt::format("{}: extends {}", place_of(node->source()), complaint));
  };
  if (!node->is_string()) fail("must be a file's name in quotes");
  fs::path base = chain.back().parent_path() / node->as_string()->get();
  files.push_back(base);
  std::error_code ignored;
  if (!fs::is_regular_file(base, ignored)) {
    fail(fmt::format("names {}, which is not a file; the path counts from this config's folder",
                     base.string()));
  }
  if (std::ranges::any_of(
          chain, [&](const fs::path& seen) { return fs::equivalent(seen, base, ignored); })) {
    fail(fmt::format("leads back to {}; remove it from one of the files", base.string()));
  }
  if (chain.size() >= limits::extends_depth) {
    fail(fmt::format("goes more than {} files deep", limits::extends_depth));
  }
  document.erase("extends");
  return base;
}

}  // namespace

toml::table parse_document(std::string_view text, const std::string& name) {
  check_key_depth(text, name);
  check_list_lengths(text, name);
  try {
    return toml::parse(text, name);
  } catch (const toml::parse_error& error) {
    throw InputError(
        fmt::format("{}: {}; {}", place_of(error.source()), error.description(),
                    syntax_hint(text, error.source().begin.line, error.description())));
  }
}

toml::table read_document(const fs::path& path, std::vector<fs::path>& files) {
  files.push_back(path);
  std::vector<fs::path> chain{path};
  toml::table document = read_one(path);
  for (fs::path next = take_base(document, chain, files); !next.empty();) {
    chain.push_back(next);
    toml::table base = read_one(next);
    next = take_base(base, chain, files);
    lay_over(base, document);
    document = std::move(base);
  }
  return document;
}

}  // namespace inkfield
