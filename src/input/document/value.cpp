#include "document/value.h"

#include <algorithm>
#include <utility>

namespace inkfield {
namespace {

const Value unset_value;

}  // namespace

Location location_of(const Position& position, std::string key, const std::string& file) {
  if (!position.source) return {.file = file, .key = std::move(key)};
  if (position.line == 0) return {.key = std::move(key), .argument = *position.source};
  return {*position.source, position.line, position.column, std::move(key)};
}

std::optional<double> Value::number() const {
  if (const auto* whole = as<std::int64_t>()) return static_cast<double>(*whole);
  if (const auto* real = as<double>()) return *real;
  return std::nullopt;
}

const Value& Value::operator[](std::string_view key) const {
  const auto* table = as<Table>();
  if (table == nullptr) return unset_value;
  const auto found = std::ranges::find(table->members, key, &Member::key);
  return found == table->members.end() ? unset_value : found->value;
}

const Value& Value::operator[](std::size_t index) const {
  const auto* list = as<List>();
  return list != nullptr && index < list->size() ? (*list)[index] : unset_value;
}

Value& Value::member(std::string_view key, const Position& key_position) {
  std::vector<Member>& members = std::get<Table>(data).members;
  const auto found = std::ranges::find(members, key, &Member::key);
  if (found != members.end()) return found->value;
  return members.emplace_back(Member{std::string(key), {}, key_position}).value;
}

void Value::erase(std::string_view key) {
  std::erase_if(std::get<Table>(data).members, [&](const Member& m) { return m.key == key; });
}

}  // namespace inkfield
