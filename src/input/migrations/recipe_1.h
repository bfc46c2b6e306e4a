#pragma once

#include "document/value.h"

namespace inkfield {

constexpr int newest_recipe_version = 2;

/// A config or a stored recipe in the words of the newest version, with the same picture and the
/// same machine. A document with no `version` is of version 1. A scene that was taken from another
/// file has that file's.
[[nodiscard]] Value migrated(Value document);

}  // namespace inkfield
