#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>
#include "core/error.h"

namespace inkfield {

/// Where the user wrote a key or a value. A default has no source.
struct Position {
  std::shared_ptr<const std::string>
      source{};  // a file's name, or an argument such as "--set seed=3"
  int line = 0;  // 0 in an argument
  int column = 0;
  int end_line = 0;
  int end_column = 0;      // just past it
  bool is_stored = false;  // in the recipe of an SVG or a record, which anybody may have written
};

/// Converts a position to the Location that an error carries. `file` stands in for a position that
/// has no source.
[[nodiscard]] Location location_of(const Position& position, std::string key,
                                   const std::string& file = {});

/// A key of a table, and its value. It is a template so that Value can hold it before Value is
/// complete.
template <class Held>
struct Keyed {
  std::string key;
  Held value;
  Position key_position{};
};

/// Anything that a config can say, before any key has a meaning. TOML, JSON, edits and default
/// settings all become these, so one reader serves them all.
struct Value {
  using Member = Keyed<Value>;
  struct Table {
    std::vector<Member> members{};
    bool is_inline = true;  // written as { ... } rather than under a [header]
  };
  using List = std::vector<Value>;
  /// No key takes a date or a time, so only its text is kept, for the message.
  struct Date {
    std::string text;
  };

  template <class T>
  [[nodiscard]] const T* as() const {
    return std::get_if<T>(&data);
  }
  template <class T>
  [[nodiscard]] T* as() {
    return std::get_if<T>(&data);
  }
  template <class T>
  [[nodiscard]] bool is() const {
    return std::holds_alternative<T>(data);
  }
  [[nodiscard]] bool is_set() const { return !is<std::monostate>(); }
  /// The value as a double, whether it is an integer or a float. Unset for any other type.
  [[nodiscard]] std::optional<double> number() const;

  /// A table's member or a list's entry. The result is unset if there is no such thing.
  [[nodiscard]] const Value& operator[](std::string_view key) const;
  [[nodiscard]] const Value& operator[](std::size_t index) const;

  // For `member` and `erase`, this value must be a table.
  /// The member of that name, which is added, unset, if it is missing.
  Value& member(std::string_view key, const Position& key_position = {});
  void erase(std::string_view key);

  std::variant<std::monostate, bool, std::int64_t, double, std::string, Date, List, Table> data{};
  Position position{};
  /// The original text of a number, date or boolean that is the whole of a command-line argument,
  /// in case the key wants text.
  std::string as_typed{};
};

}  // namespace inkfield
