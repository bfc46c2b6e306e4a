// What `--config` takes from a config for an SVG or a photo, which have no settings of their own.

#pragma once

#include <string>
#include <vector>

#include "drawing/drawing.h"
#include "recipe/edit.h"

namespace inkfield {

/// Only the keys that the config spells out.
struct Workshop {
  Edits tables{};  // one for each of the page, the pens, [svg], [paths] and the machines' tables
  Value::List pens{};
};

/// `name` is for messages.
[[nodiscard]] Workshop workshop_in(const Value& document, const std::string& name);

/// An SVG's pens, each with the keys of the workshop's pen of its name, or else of its colour. If
/// none has either, those that `turns` lists take the workshop's in that order.
[[nodiscard]] Value::List with_workshop_pens(const std::vector<Pen>& pens,
                                             const std::vector<std::size_t>& turns,
                                             const Workshop& workshop,
                                             std::vector<std::string>& warnings);

/// Leaves out the pens whose width a recipe would turn from a guess into a fact. Their layers hold
/// the rest of them.
[[nodiscard]] std::vector<Pen> pens_to_store(std::vector<Pen> pens);

}  // namespace inkfield
