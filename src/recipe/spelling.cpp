#include "recipe/spelling.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace inkfield {
namespace {

/// Drops the entries that only say "none of this", which would bury a short distribution.
std::string briefly(InlineTable table) {
  for (const char* const idle : {"log = false", "bias = 0", "hold = 0", "weights = []"}) {
    std::erase(table.entries, idle);
  }
  return table.text();
}

}  // namespace

std::string spell(bool value) { return value ? "true" : "false"; }

std::string spell(double value) { return fmt::format("{}", value == 0 ? 0 : value); }

std::string spell(const std::string& value) {
  std::ostringstream text;
  const toml::value<std::string> node(value);
  text << toml::toml_formatter(node, toml::format_flags::allow_unicode_strings);
  return text.str();
}

std::string spell(const Color& value) { return spell(to_hex(value)); }

std::string spell(const Distribution& value) {
  if (const auto* number = std::get_if<double>(&value.form)) return spell(*number);
  Distribution copy = value;
  InlineTable table;
  std::visit(
      [&]<class Form>(Form& form) {
        if constexpr (Described<Form>) describe(table, form);
      },
      copy.form);
  describe_modifiers(table, copy);
  return briefly(table);
}

std::string spell(const NameChoice& value) {
  if (!value.by && value.values.size() <= 1)
    return value.values.empty() ? "" : spell(value.values[0]);
  NameChoice copy = value;
  InlineTable table;
  describe(table, copy);
  return briefly(table);
}

}  // namespace inkfield
