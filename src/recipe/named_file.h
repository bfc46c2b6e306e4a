#pragma once

#include <filesystem>
#include <string>
#include "recipe/value.h"

namespace inkfield {

/// The file that a key's text names: from the folder of the config that has the key, or from the
/// current folder for an argument. Throws if a stored recipe names it, so that no file from
/// elsewhere can make us open one.
[[nodiscard]] std::filesystem::path file_named_by(const Value& text, const std::string& key);

}  // namespace inkfield
