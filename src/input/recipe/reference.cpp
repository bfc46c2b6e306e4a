#include "recipe/reference.h"

#include <fmt/format.h>
#include "document/toml.h"
#include "recipe/schema.h"

namespace inkfield {
namespace {

std::string reference_row(const KeySchema& key) {
  std::string notes = key.help;
  if (!key.allowed.applies_when.empty())
    notes += fmt::format("; applies only {}", key.allowed.applies_when);
  if (key.allowed.drawn == Drawn::at_birth) notes += " †";
  if (key.allowed.drawn == Drawn::for_life) notes += " ‡";
  std::string if_unset = key.allowed.is_required ? "required" : "";
  if (key.fallback.is_set()) if_unset = "`" + to_toml(key.fallback) + "`";
  return fmt::format("| `{}` | {} | {} | {} |\n", key.name, key.kind, if_unset, notes);
}

std::string reference_section(const TableSchema& table) {
  std::string about = table.about;
  about[0] = static_cast<char>(about[0] - 'a' + 'A');
  std::string section =
      fmt::format("\n## {}\n\n{}.\n\n| key | value | default | meaning |\n|---|---|---|---|\n",
                  table.header.empty() ? "Top level" : "`" + table.header + "`", about);
  for (const KeySchema& key : table.keys) section += reference_row(key);
  return section;
}

}  // namespace

std::string reference_page() {
  std::string page =
      "# Config keys\n\n"
      "`inkfield config` writes this page from the declarations in the source. "
      "[Configs](configs.md)\n"
      "explains the format, and [the models](models.md) give the equations. Numbers are in world "
      "units\n"
      "unless they are lengths. A distribution is drawn once, except where † marks a draw for "
      "each\n"
      "particle or magnet, and ‡ one that may also go by age, or follow the image as it moves.\n";
  for (const TableSchema& table : config_schema()) {
    if (!is_within_scene(table)) page += reference_section(table);
  }
  for (const TableSchema& table : distribution_schema()) page += reference_section(table);
  return page;
}

}  // namespace inkfield
