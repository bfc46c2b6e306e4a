#pragma once

#include "studio/json.h"

namespace inkfield {

/// What can be dragged on the paper, as `Handle` in page/types.d.ts. `transforms` are those of the
/// recipe's picture.
[[nodiscard]] PageJson handles_of(const Recipe& recipe, const PartNotes& notes,
                                  const std::vector<PageTransform>& transforms,
                                  const Progress& progress);

}  // namespace inkfield
