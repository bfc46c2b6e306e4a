#include "document/value_of.h"
#include "core/text.h"

#include <cmath>
#include <utility>

namespace inkfield {
namespace {

/// Drops `log`, `weights`, `bias` and `hold` where they have no effect, since they would bury a
/// short distribution.
Value without_idle_keys(Value::Table table) {
  std::erase_if(table.members, [](const Value::Member& member) {
    const Value& value = member.value;
    if (member.key == "log") return !std::get<bool>(value.data);
    if (member.key == "weights") return std::get<Value::List>(value.data).empty();
    return (member.key == "bias" || member.key == "hold") && value.number() == 0;
  });
  return {std::move(table)};
}

}  // namespace

void TableBuilder::add(std::string_view name, Value value) {
  if (value.is_set()) table.members.push_back({std::string(name), std::move(value)});
}

Value value_of(bool setting) { return {setting}; }
Value value_of(double setting) { return {setting == 0 ? 0 : setting}; }  // TOML reads -0 as 0
Value value_of(const std::string& setting) { return {setting}; }
Value value_of(const Color& setting) { return {to_hex(setting)}; }

Value value_of(const Photo& setting) { return {to_text(setting)}; }

Value value_of(const Distribution& setting) {
  if (const auto* number = std::get_if<double>(&setting.form)) return value_of(*number);
  Distribution copy = setting;
  TableBuilder builder;
  std::visit(
      [&]<class Form>(Form& form) {
        if constexpr (Described<Form>) describe(builder, form);
      },
      copy.form);
  describe_modifiers(builder, copy);
  return without_idle_keys(std::move(builder.table));
}

Value value_of(const NameChoice& setting) {
  if (!setting.has_curve() && setting.values.size() <= 1)
    return setting.values.empty() ? Value{} : value_of(setting.values[0]);
  NameChoice copy = setting;
  TableBuilder builder;
  describe(builder, copy);
  return without_idle_keys(std::move(builder.table));
}

Value value_of(const Formula& setting) {
  if (!setting.nodes) return {};
  const auto number = number_in<double>(setting.text);
  return number && std::isfinite(*number) ? value_of(*number) : value_of(setting.text);
}

}  // namespace inkfield
