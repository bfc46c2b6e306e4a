#include "recipe/named_file.h"

#include "core/error.h"

namespace inkfield {

std::filesystem::path file_named_by(const Value& text, const std::string& key) {
  const Position& position = text.position;
  if (position.is_stored)
    throw InputError(location_of(position, key),
                     key + " names a file, which a stored recipe may not do");
  const std::filesystem::path folder =
      position.line > 0 ? std::filesystem::path(*position.source).parent_path() : "";
  return folder / std::get<std::string>(text.data);
}

}  // namespace inkfield
