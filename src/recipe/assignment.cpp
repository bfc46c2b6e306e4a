// What `--set key=value` does to a document, and how its values are told from a file's.

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "core/error.h"
#include "core/limits.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "recipe/document.h"
#include "recipe/toml_text.h"

namespace inkfield {
namespace {

constexpr std::string_view set_flag = "--set ";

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
    key.remove_prefix(1);
    const std::size_t index = take_number<std::size_t>(key).value_or(array.size());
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
