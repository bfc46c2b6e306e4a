#pragma once

// The kinds of value that a key can have, and their names in messages and in the reference.

#include <concepts>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <variant>
#include <vector>

#include "core/color.h"
#include "core/keys.h"
#include "image/photo.h"
#include "random/distribution.h"

namespace inkfield {

struct AnyTable {
  void key(const auto&... /*unused*/) {}
};

/// A struct whose keys are declared.
template <class T>
concept Described = requires(AnyTable table, T value) { describe(table, value); };

/// A type that a config writes as an array of fixed length.
template <class T>
concept Tuple = requires(T value) { parts(value); };

template <class T>
concept Word = std::is_enum_v<T>;

template <class T>
concept Integer = std::integral<T> && !std::same_as<T, bool>;

template <Word T>
std::vector<std::string> words_of(T tag) {
  const auto words = names(tag);
  return {words.begin(), words.end()};
}

/// The allowed range in words, such as " from 1 to 8". Empty if any number is allowed.
[[nodiscard]] std::string range_text(const Allowed& allowed);
[[nodiscard]] std::string one_of(const std::vector<std::string>& words);

[[nodiscard]] std::string kind_of(bool tag, const Allowed& allowed);
[[nodiscard]] std::string kind_of(double tag, const Allowed& allowed);
[[nodiscard]] std::string kind_of(const std::string& tag, const Allowed& allowed);
[[nodiscard]] std::string kind_of(const Color& tag, const Allowed& allowed);
[[nodiscard]] std::string kind_of(const Photo& tag, const Allowed& allowed);
[[nodiscard]] std::string kind_of(const Distribution& tag, const Allowed& allowed);
[[nodiscard]] std::string kind_of(const NameChoice& tag, const Allowed& allowed);
[[nodiscard]] std::string kind_of(const Formula& tag, const Allowed& allowed);

std::string kind_of(Integer auto /*tag*/, const Allowed& allowed) {
  return "a whole number" + range_text(allowed);
}
std::string kind_of(Word auto tag, const Allowed& /*allowed*/) { return one_of(words_of(tag)); }
std::string kind_of(const Tuple auto& tag, const Allowed& /*allowed*/) {
  return std::string(array_form(tag));
}
template <Described T>
std::string kind_of(const T& /*tag*/, const Allowed& /*allowed*/) {
  return "a table";
}
template <class T>
std::string kind_of(const std::vector<T>& /*tag*/, const Allowed& allowed) {
  return "a list, each " + kind_of(T{}, allowed);
}
template <class A, class B>
std::string kind_of(const std::variant<A, B>& /*tag*/, const Allowed& allowed) {
  if constexpr (Described<B>) return kind_of(A{}, allowed);
  return kind_of(A{}, allowed) + ", or " + kind_of(B{}, allowed);
}
template <class T>
std::string kind_of(const std::optional<T>& /*tag*/, const Allowed& allowed) {
  return kind_of(T{}, allowed);
}

}  // namespace inkfield
