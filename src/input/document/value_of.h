// Converts settings to Values. The reader turns each back into exactly the same setting.

#pragma once

#include "document/kinds.h"
#include "document/value.h"

namespace inkfield {

[[nodiscard]] Value value_of(bool setting);
[[nodiscard]] Value value_of(double setting);
[[nodiscard]] Value value_of(const std::string& setting);
[[nodiscard]] Value value_of(const Color& setting);
[[nodiscard]] Value value_of(const Photo& setting);
[[nodiscard]] Value value_of(const Distribution& setting);
[[nodiscard]] Value value_of(const NameChoice& setting);
[[nodiscard]] Value value_of(const Formula& setting);

Value value_of(Integer auto setting) { return {static_cast<std::int64_t>(setting)}; }
Value value_of(Word auto setting) {
  return {words_of(setting).at(static_cast<std::size_t>(setting))};
}
template <Tuple T>
Value value_of(T setting);
template <Described T>
Value value_of(T setting);

/// An empty list of tables gives an unset Value, since a config says so by having no [[header]].
template <class T>
Value value_of(const std::vector<T>& settings) {
  if (Described<T> && settings.empty()) return {};
  Value::List list;
  list.reserve(settings.size());
  for (const T& setting : settings) list.push_back(value_of(setting));
  return {std::move(list)};
}

template <class A, class B>
Value value_of(const std::variant<A, B>& setting) {
  return std::visit([](const auto& held) { return value_of(held); }, setting);
}

template <class T>
Value value_of(const std::optional<T>& setting) {
  return setting ? value_of(*setting) : Value{};
}

template <Tuple T>
Value value_of(T setting) {
  return {std::apply([](auto&... part) { return Value::List{value_of(part)...}; }, parts(setting))};
}

/// Collects the keys that apply and are set. It is the `table` that `describe` is given.
struct TableBuilder {
  Value::Table table;

  void key(std::string_view name, const auto& setting, const Allowed& allowed,
           std::string_view /*help*/) {
    if (allowed.applies) add(name, value_of(setting));
  }
  void add(std::string_view name, Value value);
};

template <Described T>
Value value_of(T setting) {
  TableBuilder builder;
  describe(builder, setting);
  return {std::move(builder.table)};
}

}  // namespace inkfield
