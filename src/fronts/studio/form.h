// The page's controls, made from the key declarations.

#pragma once

#include "studio/json.h"

namespace inkfield {

/// Each key that applies, with its type, range, help and value, as `FormKey` in page/types.d.ts.
/// `own` is what the config's own text says.
[[nodiscard]] PageJson form_of(const Source& source, const Value& own);

/// The keys of each form of distribution.
[[nodiscard]] PageJson distribution_forms();

/// The odds of a distribution's values, from the engine's own sampler.
[[nodiscard]] PageJson histogram_json(const Value& distribution);

/// Of every table and key, for the page to put into words where a message has one.
[[nodiscard]] PageJson key_names();

}  // namespace inkfield
