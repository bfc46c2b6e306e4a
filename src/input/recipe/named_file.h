#pragma once

#include <filesystem>
#include <string>
#include "document/value.h"

namespace inkfield {

/// The file that a key's text names: from the folder of the config that has the key, or from the
/// current folder for an argument. Throws if a stored recipe names it, so that no file from
/// elsewhere can make us open one.
[[nodiscard]] std::filesystem::path file_named_by(const Value& text, const std::string& key);

/// Restates each file that an argument names, so that a config in `folder` names the same one.
void name_files_from(const std::filesystem::path& folder, Value& document);

}  // namespace inkfield
