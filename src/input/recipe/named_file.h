#pragma once

#include <filesystem>
#include <string>
#include "document/reader.h"

namespace inkfield {

/// The file that a key's text names: from the folder of the config that has the key, or from the
/// current folder for an argument. Throws if a stored recipe names it, so that no file from
/// elsewhere can make us open one.
[[nodiscard]] std::filesystem::path file_named_by(const Value& text, const std::string& key);

/// While the result lives, that function refuses any file outside the canonical `folder`, in the
/// whole process.
[[nodiscard]] std::shared_ptr<void> confine_named_files(const std::filesystem::path& folder);

/// As `file_named_by`, for a file that must be there. It is added to `files`, even if it is not.
[[nodiscard]] std::filesystem::path existing_file(const Field& field,
                                                  std::vector<std::filesystem::path>& files);

/// Calls `read()`, and puts a file's name before the message of an InputError from it.
auto naming_file(const Field& field, const std::filesystem::path& path, const auto& read) {
  try {
    return read();
  } catch (const InputError& error) {
    const std::string_view message = error.what();
    if (message.find(path.string()) != std::string_view::npos) throw;
    // A file's own name is enough, where it is the source itself.
    throw InputError(field.node->position.source ? field.location() : Location{.key = field.path},
                     path.string() + " " + error.what());
  }
}

/// The keys that may name a file, less their tables.
[[nodiscard]] const std::vector<std::string>& file_keys();

/// Restates each file that an argument names, so that a config in `folder` names the same one.
void name_files_from(const std::filesystem::path& folder, Value& document);

}  // namespace inkfield
