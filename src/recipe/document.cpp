#include "recipe/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <map>
#include "core/error.h"
#include "core/files.h"
#include "core/limits.h"
#include "core/text.h"
#include "formats/svg_reader/read_svg.h"
#include "image/decode.h"
#include "recipe/edit.h"
#include "recipe/named_file.h"
#include "recipe/toml.h"

namespace inkfield {
namespace {

namespace fs = std::filesystem;

/// Merges `top` into `base`. Tables merge key by key. Anything else, an array or an inline table
/// too, is replaced whole.
void lay_over(Value::Table& base, Value::Table& top) {
  std::map<std::string, std::size_t> places;
  for (const Value::Member& member : base.members) places.emplace(member.key, places.size());
  for (Value::Member& member : top.members) {
    const auto place = places.find(member.key);
    if (place == places.end()) {
      base.members.push_back(std::move(member));
      continue;
    }
    Value& below = base.members[place->second].value;
    auto* const table = member.value.as<Value::Table>();
    if (below.is<Value::Table>() && table != nullptr && !table->is_inline) {
      lay_over(*below.as<Value::Table>(), *table);
    } else {
      below = std::move(member.value);
    }
  }
}

Value read_one(const fs::path& path) {
  if (extension_of(path) == ".json")
    throw InputError(
        fmt::format("{} is JSON, which only simulate reads; a config is TOML", path.string()));
  if (names_a_photo(path)) {
    Value document{Value::Table{}};
    apply_edit(document, {"image.file", {path.string()}});
    return document;
  }
  if (extension_of(path) != ".svg") {
    return parse_toml(read_text(path, limits::config_bytes), path.string());
  }
  const std::string recipe =
      read_svg_metadata(read_file(path, limits::svg_bytes), path.string()).recipe;
  if (recipe.empty()) throw InputError(fmt::format("{} holds no inkfield recipe", path.string()));
  return parse_toml(recipe, path.string() + " (recipe)", true);
}

/// Removes the `extends` key from `document`, and returns the file that it names. The path is empty
/// if there is no such key.
fs::path take_base(Value& document, const std::vector<fs::path>& chain,
                   std::vector<fs::path>& files) {
  const Value& node = document["extends"];
  if (!node.is_set()) return {};
  const auto fail = [&](std::string_view complaint) {
    throw InputError(location_of(node.position, "extends"), fmt::format("extends {}", complaint));
  };
  if (!node.is<std::string>()) fail("must be a file's name in quotes");
  fs::path base = file_named_by(node, "extends");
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

Value read_document(const fs::path& path, std::vector<fs::path>& files) {
  files.push_back(path);
  return over_its_bases(read_one(path), path, files);
}

Value over_its_bases(Value document, const fs::path& path, std::vector<fs::path>& files) {
  std::vector<fs::path> chain{path};
  for (fs::path next = take_base(document, chain, files); !next.empty();) {
    chain.push_back(next);
    Value base = read_one(next);
    next = take_base(base, chain, files);
    lay_over(*base.as<Value::Table>(), *document.as<Value::Table>());
    document = std::move(base);
  }
  return document;
}

}  // namespace inkfield
