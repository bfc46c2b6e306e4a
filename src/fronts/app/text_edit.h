// Changes to a config's text that touch only the values concerned.

#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "app/source.h"

namespace inkfield {

/// Keys of tables and indices of lists, from the top level down.
using KeyPath = std::vector<std::variant<std::string, std::size_t>>;

struct Change {
  enum class Kind : std::uint8_t {
    set,     // the index just past a list's end adds an entry
    remove,  // so that a key has its default again, or what the config extends
    pin,     // spells out the list of magnets or rules that the seed chose
    copy,    // adds an entry's twin at the end of its list
    swap,    // an entry and the next one change places
  };
  Kind kind = Kind::set;
  KeyPath path;
  Value value{};
};

/// The request's `text` with the changes made. The result need not be a valid config. A list that
/// came from a default or from `extends` is spelled out if one of its entries changes. What a
/// removed pen drew goes to another. When things come, go or move, the others keep their pens, and
/// those their colours.
[[nodiscard]] std::string changed_text(SourceRequest request, const std::vector<Change>& changes);

/// What `path` leads to in `document`; unset if there is nothing.
[[nodiscard]] const Value& value_at(const Value& document, const KeyPath& path);

}  // namespace inkfield
