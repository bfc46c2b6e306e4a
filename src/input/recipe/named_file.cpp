#include "recipe/named_file.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "text/font.h"

namespace inkfield {
namespace {

std::filesystem::path fenced_folder;  // empty for none

}  // namespace

std::shared_ptr<void> confine_named_files(const std::filesystem::path& folder) {
  fenced_folder = folder;
  return {&fenced_folder, [](std::filesystem::path* own) { own->clear(); }};
}

std::filesystem::path file_named_by(const Value& text, const std::string& key) {
  const Position& position = text.position;
  if (position.is_stored)
    throw InputError(location_of(position, key),
                     key + " names a file, which a stored recipe may not do");
  const std::filesystem::path folder =
      position.line > 0 ? std::filesystem::path(*position.source).parent_path() : "";
  std::filesystem::path path = folder / std::get<std::string>(text.data);
  if (!fenced_folder.empty() && !leads_into(path, fenced_folder))
    throw InputError(location_of(position, key),
                     key +
                         " names a file outside the studio's folder, which a studio that serves "
                         "other computers may not read; copy it in");
  return path;
}

std::filesystem::path existing_file(const Field& field, std::vector<std::filesystem::path>& files) {
  if (field.node->as<std::string>()->empty())
    throw InputError(field.location(),
                     field.path + " is empty, as in a recipe, which keeps no file's name",
                     Remedy::set_key, field.path + "=FILE");
  std::filesystem::path path = files.emplace_back(file_named_by(*field.node, field.path));
  std::error_code ignored;
  if (!is_regular_file(path, ignored)) {
    field.fail(fmt::format(
        "names {}, which is not a file{}", path.string(),
        field.node->position.line > 0 ? "; the path counts from the config's folder" : ""));
  }
  return path;
}

const std::vector<std::string>& file_keys() {
  static const std::vector<std::string> keys{"file", "mask", "svg", "mesh", "route", "font"};
  return keys;
}

void name_files_from(const std::filesystem::path& folder, Value& document) {
  if (auto* const list = document.as<Value::List>()) {
    for (Value& entry : *list) name_files_from(folder, entry);
  } else if (auto* const table = document.as<Value::Table>()) {
    for (auto& [key, value, position] : table->members) {
      name_files_from(folder, value);
      auto* const name = value.as<std::string>();
      std::error_code ignored;
      if (name != nullptr && is_among(key, file_keys()) &&
          (key != "font" || names_a_font_file(*name)) && value.position.line == 0 &&
          std::filesystem::path(*name).is_relative() && std::filesystem::exists(*name, ignored))
        *name = std::filesystem::proximate(*name, folder.empty() ? "." : folder);
    }
  }
}

}  // namespace inkfield
