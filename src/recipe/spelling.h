#pragma once

// Settings as TOML values, on one line. Each reads back as exactly what it was.

#include <string>
#include <string_view>
#include <vector>

#include "core/text.h"
#include "recipe/kinds.h"

namespace inkfield {

[[nodiscard]] std::string spell(bool value);
[[nodiscard]] std::string spell(double value);
[[nodiscard]] std::string spell(const std::string& value);
[[nodiscard]] std::string spell(const Color& value);
[[nodiscard]] std::string spell(const Distribution& value);
[[nodiscard]] std::string spell(const NameChoice& value);

std::string spell(Whole auto value) { return std::to_string(value); }
std::string spell(Word auto value) {
  return spell(words_of(value).at(static_cast<std::size_t>(value)));
}
template <Tuple T>
std::string spell(T value);
template <Described T>
std::string spell(T value);

template <class T>
std::string spell(const std::vector<T>& values) {
  std::vector<std::string> each;
  each.reserve(values.size());
  for (const T& value : values) each.push_back(spell(value));
  return "[" + joined(each, ", ") + "]";
}

template <class A, class B>
std::string spell(const std::variant<A, B>& value) {
  return std::visit([](const auto& held) { return spell(held); }, value);
}

/// Empty when unset: TOML has no way to say so but to leave the key out.
template <class T>
std::string spell(const std::optional<T>& value) {
  return value ? spell(*value) : "";
}

template <Tuple T>
std::string spell(T value) {
  const auto each =
      std::apply([](auto&... part) { return std::vector{spell(part)...}; }, parts(value));
  return "[" + joined(each, ", ") + "]";
}

struct InlineTable {
  std::vector<std::string> entries;

  void key(std::string_view name, const auto& value, const Allowed& allowed,
           std::string_view /*help*/) {
    const std::string text = allowed.applies ? spell(value) : "";
    if (!text.empty()) entries.push_back(std::string(name) + " = " + text);
  }
  [[nodiscard]] std::string text() const { return "{ " + joined(entries, ", ") + " }"; }
};

template <Described T>
std::string spell(T value) {
  InlineTable table;
  describe(table, value);
  return table.text();
}

}  // namespace inkfield
