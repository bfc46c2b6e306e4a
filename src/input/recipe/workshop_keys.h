// What an SVG or a photo takes from a config, since they have no settings of their own.

#pragma once

#include <set>
#include <string>
#include <vector>

#include "document/edit.h"
#include "drawing/drawing.h"

namespace inkfield {

/// Only the keys that the config spells out.
struct WorkshopKeys {
  Edits tables{};  // one for each of the page, the pens, [svg], [paths] and the machines' tables
  Value::List pens{};
  Value version{};  // that the config was written in
};

[[nodiscard]] WorkshopKeys workshop_keys_in(const Value& document, const Value& version);

/// The keys of the machines' tables that a document gives, such as "plotter.speed".
[[nodiscard]] std::set<std::string> machine_keys_in(const Value& document);

/// An SVG's pens, each with the keys of the workshop's pen of its name, or else of its colour. If
/// none has either, those that `turns` lists take the workshop's in that order.
[[nodiscard]] Value::List with_workshop_pens(const std::vector<Pen>& pens,
                                             const std::vector<std::size_t>& turns,
                                             const WorkshopKeys& workshop,
                                             std::vector<std::string>& warnings);

/// Leaves out the pens whose width a recipe would turn from a guess into a fact. Their layers hold
/// the rest of them.
[[nodiscard]] std::vector<Pen> pens_to_store(std::vector<Pen> pens);

}  // namespace inkfield
