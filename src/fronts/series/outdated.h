// What a batch replaces goes into its outdated/ folder. That is laid out like a batch's own, with
// records and thumbnails, and nothing in it is ever deleted or overwritten.

#pragma once

#include <string>
#include <vector>

#include "series/folder.h"

namespace inkfield {

/// Moves the drawing's files with these extensions, which must be as its record says. They get a
/// copy of the record and, unless one is an SVG, the recipe as a config. All share the first name
/// of NAME, NAME-v2 and so on that no other drawing has. Returns the file that draws it again.
std::filesystem::path set_drawing_aside(const Folder& folder, const std::string& name,
                                        const Record& record,
                                        const std::vector<std::string>& extensions);

/// Moves a file that no record speaks for to NAME-altered, NAME-altered-2 and so on. Returns where.
std::filesystem::path set_altered_aside(const Folder& folder, const std::string& name,
                                        const std::string& extension);

/// Sets aside the whole of a drawing that the series does not have, so that nobody plots it by
/// mistake.
void retire(const Folder& folder, const std::string& name);

/// The drawing's record, and those of its versions that were set aside.
[[nodiscard]] std::vector<Record> records_of(const Folder& folder, const std::string& name);

}  // namespace inkfield
