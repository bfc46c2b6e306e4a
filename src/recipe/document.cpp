#include "recipe/document.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <sstream>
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

constexpr std::string_view set_flag = "--set ";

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
  if (chain.size() > limits::extends_depth) {
    fail(fmt::format("goes more than {} files deep", limits::extends_depth));
  }
  document.erase("extends");
  return base;
}

/// A table whose one key, "value", holds what the text means: a TOML value, or else a bare word.
toml::table parse_value(std::string_view text, const std::string& origin) {
  if (text.starts_with('[') || text.starts_with('{')) check_key_depth(text, "--set");
  const bool lacks_zero = text.starts_with('.');  // .5
  try {
    toml::table parsed =
        toml::parse((lacks_zero ? "value = 0" : "value = ") + std::string(text), origin);
    if (parsed.size() == 1) return parsed;
  } catch (const toml::parse_error& error) {
    if (text.starts_with('[') || text.starts_with('{')) {
      throw InputError(fmt::format("{}: {}", origin, error.description()));
    }
  }
  std::ostringstream quoted;
  quoted << toml::table{{"value", std::string(text)}};
  return parse_document(quoted.str(), origin);
}

/// Steps into `array` by the start of `key`, which is "[2]" or ".name", and consumes that.
std::size_t take_index(const toml::array& array, std::string_view& key, const std::string& origin) {
  if (key.starts_with('[')) {
    std::size_t index = array.size();
    const char* const end = std::from_chars(key.data() + 1, key.data() + key.size(), index).ptr;
    key.remove_prefix(static_cast<std::size_t>(end - key.data()));
    if (index >= array.size() || !key.starts_with(']')) {
      throw InputError(
          fmt::format("{}: the list has {} entries, counted from [0]", origin, array.size()));
    }
    key.remove_prefix(1);
    return index;
  }
  key.remove_prefix(1);
  std::vector<std::string> known;
  for (const toml::node& entry : array) {
    const std::string name = entry.at_path("name").value_or("");
    if (name.empty()) {
      throw InputError(origin + ": pick an entry of that list by its place, as in place[0].power");
    }
    if (key == name || key.starts_with(name + ".")) {
      key.remove_prefix(name.size());
      return known.size();
    }
    known.push_back(name);
  }
  const std::string_view asked = key.substr(0, key.find('.'));
  throw InputError(fmt::format("{}: nothing there is named \"{}\"; {}", origin, asked,
                               suggestion(asked, known)));
}

}  // namespace

std::string place_of(const toml::source_region& source) {
  if (!source.path) return {};
  if (source.path->starts_with(set_flag)) return *source.path;
  return fmt::format("{}:{}:{}", *source.path, source.begin.line, source.begin.column);
}

std::optional<std::string> word_as_typed(const toml::node& node) {
  const auto& origin = node.source().path;
  if (!origin || !origin->starts_with(set_flag) || !node.is_value()) return std::nullopt;
  const std::string_view typed = trimmed(std::string_view(*origin).substr(origin->find('=') + 1));
  return node.is_string() || typed.starts_with('[') || typed.starts_with('{')
             ? std::nullopt
             : std::optional<std::string>(typed);
}

toml::table parse_document(std::string_view text, const std::string& name) {
  check_key_depth(text, name);
  try {
    return toml::parse(text, name);
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}: {}; {}", place_of(error.source()), error.description(),
                                 mend_for(text, error.source().begin.line, error.description())));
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

void assign(toml::table& document, std::string_view assignment) {
  const std::string origin = std::string(set_flag) + std::string(assignment);
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(origin + ": write key=value, as in --set magnets.angle=60");
  }
  toml::table parsed = parse_value(trimmed(assignment.substr(equals + 1)), origin);
  toml::node& value = parsed.at("value");
  const std::string dotted = "." + std::string(trimmed(assignment.substr(0, equals)));
  if (std::ranges::count(dotted, '.') > limits::key_depth)
    throw InputError(origin + ": the key is too long");

  if (dotted == ".extends") throw InputError(origin + ": extends can stand only in a file");

  std::string_view key = dotted;
  for (toml::node* at = &document;;) {
    if (toml::array* const array = at->as_array()) {
      const std::size_t index = take_index(*array, key, origin);
      if (key.empty()) {
        array->replace(array->begin() + static_cast<std::ptrdiff_t>(index), std::move(value));
        return;
      }
      at = &array->at(index);
      continue;
    }
    toml::table* const table = at->as_table();
    if (table == nullptr || key.starts_with('[')) {
      throw InputError(fmt::format("{}: there is no {} to set in {}; set that as a whole", origin,
                                   key, dotted.substr(1, dotted.size() - key.size() - 1)));
    }
    key.remove_prefix(1);
    const toml::key name(key.substr(0, key.find_first_of(".[")), value.source());
    key.remove_prefix(name.length());
    if (key.empty()) {
      table->insert_or_assign(name, std::move(value));
      return;
    }
    // Parsed rather than constructed, so that it knows where it came from.
    if (!table->contains(name))
      table->insert(name, std::move(parse_value("{}", origin).at("value")));
    at = table->get(name);
  }
}

}  // namespace inkfield
