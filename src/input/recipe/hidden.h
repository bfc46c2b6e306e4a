// `hidden` and `label` may stand in the table of anything that is in a picture. They are notes for
// whoever edits the config, and no part of its recipe: what is hidden is left out of that.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "document/value.h"
#include "recipe/recipe.h"

namespace inkfield {

/// A thing in a picture.
struct Part {
  std::size_t scene = 0;  // 0 is the one at the back, which also has the shapes
  std::string key{};      // of its table, such as "magnets"; empty for the scene itself
  std::optional<std::size_t> index{};  // if that is a list

  bool operator==(const Part&) const = default;
};

struct PartNote {
  Part part;
  bool is_hidden = false;
  std::string label{};
  bool is_left_empty = false;  // a scene of which nothing shows
};

using PartNotes = std::vector<PartNote>;

/// Takes those two keys out of a document.
[[nodiscard]] PartNotes take_notes(Value& document);

/// Leaves out what is hidden, and notes each scene that this empties. Returns how the keys of the
/// hidden scenes and forces start.
[[nodiscard]] std::vector<std::string> leave_out_hidden(Recipe& recipe, PartNotes& notes);

/// Where a part of such a recipe stands in its config.
[[nodiscard]] Part as_in_config(Part part, const PartNotes& notes);

}  // namespace inkfield
