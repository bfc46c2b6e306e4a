#include "document/edit.h"

#include <fmt/format.h>
#include <algorithm>
#include <utility>
#include "core/limits.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "document/toml.h"

namespace inkfield {
namespace {

/// Returns the index in `list` that the start of `rest` selects, as "[2]" or ".name", and removes
/// that selector from `rest`.
std::size_t take_index(const Value::List& list, std::string_view& rest, const Location& edit) {
  const bool is_by_place = rest.starts_with('[');
  rest.remove_prefix(1);
  if (is_by_place) {
    const std::size_t index = take_number<std::size_t>(rest).value_or(list.size());
    if (index >= list.size() || !rest.starts_with(']'))
      throw InputError(edit, fmt::format("the list has {} entries, counted from [0]", list.size()));
    rest.remove_prefix(1);
    return index;
  }
  std::vector<std::string> known;
  for (std::size_t i = 0; i < list.size(); ++i) {
    const auto* name = list[i]["name"].as<std::string>();
    if (name == nullptr || name->empty()) continue;
    if (rest == *name || rest.starts_with(*name + ".")) {
      rest.remove_prefix(name->size());
      return i;
    }
    known.push_back(*name);
  }
  if (known.size() < list.size()) {
    throw InputError(edit, fmt::format("pick an entry of that list by its place, as in {}[0].{}",
                                       edit.key.substr(0, edit.key.size() - rest.size() - 1),
                                       rest.substr(rest.rfind('.') + 1)));
  }
  const std::string_view asked = rest.substr(0, rest.find('.'));
  throw InputError(
      edit, fmt::format("nothing there is named \"{}\"; {}", asked, suggestion(asked, known)));
}

}  // namespace

Edit parse_edit(std::string_view text, std::string_view origin) {
  const Position argument{std::make_shared<const std::string>(fmt::format("{} {}", origin, text))};
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos)
    throw InputError(location_of(argument, {}),
                     fmt::format("write key=value, as in {} magnets.angle=60", origin));
  return {std::string(trimmed(text.substr(0, equals))),
          parse_argument_value(trimmed(text.substr(equals + 1)), argument)};
}

Edits parse_edits(const std::vector<std::string>& texts, std::string_view origin) {
  Edits edits;
  edits.reserve(texts.size());
  for (const std::string& text : texts) edits.push_back(parse_edit(text, origin));
  return edits;
}

bool reaches_into(const Edit& edit, std::string_view key) {
  return edit.key.starts_with(key) && edit.key.find_first_of(".[", key.size()) == key.size();
}

void apply_edit(Value& document, Edit edit) {
  const Position& position = edit.value.position;
  const Location where = location_of(position, edit.key);
  if (std::ranges::count(edit.key, '.') >= limits::key_depth)
    throw InputError(where, "the key is too long");
  if (edit.key == "extends" || edit.key.ends_with(".extends"))
    throw InputError(where, "extends can stand only in a file");

  const std::string path = "." + edit.key;
  Value* at = &document;
  for (std::string_view rest = path; !rest.empty();) {
    if (!at->is_set()) *at = {Value::Table{}, position};
    if (auto* const list = at->as<Value::List>()) {
      at = &(*list)[take_index(*list, rest, where)];
    } else if (at->is<Value::Table>() && !rest.starts_with('[')) {
      const std::string_view name = rest.substr(1, rest.find_first_of(".[", 1) - 1);
      rest.remove_prefix(1 + name.size());
      at = &at->member(name, position);
    } else {
      throw InputError(where, fmt::format("there is no {} to set in {}; set that as a whole", rest,
                                          edit.key.substr(0, edit.key.size() - rest.size())));
    }
  }
  *at = std::move(edit.value);
}

}  // namespace inkfield
