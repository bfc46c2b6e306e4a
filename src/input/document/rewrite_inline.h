// Changes to the value after a key's "=".

#pragma once

#include <cstddef>
#include <string>
#include "document/splicer.h"
#include "document/value.h"

namespace inkfield {

/// The value as it reads best after an "=": a list of tables has a line for each.
[[nodiscard]] std::string inline_text(const Value& value);

/// How many entries at the lists' ends say the same. Entries are added or removed just before them.
[[nodiscard]] std::size_t same_at_end(const Value::List& old, const Value::List& wanted);

/// Makes `old`, a key's value in the splicer's text, say `wanted`. Entries that stay are untouched.
void rewrite_inline(Splicer& splicer, const Value& old, const Value& wanted);

}  // namespace inkfield
