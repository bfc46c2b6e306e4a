#pragma once

// Fills settings structs from a document, by their key declarations.

#include <cstdint>
#include <limits>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "document/kinds.h"
#include "document/schema.h"
#include "document/value.h"

namespace inkfield {

/// What reading one document gathers on the way.
struct ReadContext {
  /// A use of the name of a family, a pen or a shape, to be checked once all are known.
  struct Mention {
    Refers kind;
    std::string name;
    Location where;
  };

  std::string source_name{};
  /// Of a whole config, so that a key in the wrong table can be pointed to the right one.
  std::span<const TableSchema> schema{};
  /// Tables that are passed over, to be read once their defaults are known.
  std::vector<const Value*> postponed{};
  std::vector<std::string> params{};
  std::set<std::string> used_params{};
  std::vector<Mention> mentions{};
  std::vector<std::string> warnings{};
};

/// One value in the document, and what is expected of it.
struct Field {
  const Value* node;
  std::string path;
  Allowed allowed;
  ReadContext* reading;

  [[nodiscard]] Location location() const;
  /// The field's name in messages: its path, or "the top level".
  [[nodiscard]] std::string title() const;
  /// Adds a warning that starts with the field's file and line.
  void warn(const std::string& message) const;
  [[noreturn]] void fail(std::string_view complaint) const;
  [[noreturn]] void fail_as_not(std::string_view kind) const;
  /// Throws an InputError at the key that `error` names, or as much of its path as the document
  /// has.
  [[noreturn]] void fail(const KeyError& error) const;

  [[nodiscard]] Field member(std::string_view key, const Allowed& rule) const;
  [[nodiscard]] Field element(std::size_t index) const;
};

void read(const Field& field, bool& value);
void read(const Field& field, double& value);
void read(const Field& field, std::string& value);
void read(const Field& field, Color& value);
void read(const Field& field, Photo& value);
void read(const Field& field, Distribution& value);
void read(const Field& field, NameChoice& value);
/// Whether its names suit the key is for `check_formula`.
void read(const Field& field, Formula& value);
/// Throws unless its variables are known when a key is drawn so.
void check_formula(const Field& field, const Formula& formula, Drawn drawn);
[[nodiscard]] std::int64_t read_integer(const Field& field, std::int64_t largest);
[[nodiscard]] std::size_t read_word(const Field& field, const std::vector<std::string>& words);

template <Integer T>
void read(const Field& field, T& value) {
  value = static_cast<T>(read_integer(field, std::numeric_limits<T>::max()));
}

template <Word T>
void read(const Field& field, T& value) {
  value = static_cast<T>(read_word(field, words_of(value)));
}

template <Tuple T>
void read(const Field& field, T& value) {
  const auto* const array = field.node->as<Value::List>();
  if (array == nullptr || array->size() != std::tuple_size_v<decltype(parts(value))>) {
    field.fail_as_not(array_form(value));
  }
  std::size_t index = 0;
  std::apply([&](auto&... part) { (read(field.element(index++), part), ...); }, parts(value));
}

template <class T>
void read(const Field& field, std::vector<T>& values) {
  const auto* const array = field.node->as<Value::List>();
  if (array == nullptr && field.node->is<Value::Table>() && Described<T> &&
      !field.allowed.is_inline) {
    field.fail("can repeat, so its header takes double brackets: [[" + field.path + "]]");
  }
  if (array == nullptr) field.fail_as_not(kind_of(values, field.allowed));
  const bool names_shapes =
      field.allowed.refers == Refers::shape || field.allowed.refers == Refers::simulated_shape;
  if (array->empty() && (field.allowed.is_inline || names_shapes))
    field.fail("is empty; list one, or remove the key");
  if (!Described<T>) values.clear();  // a table's entry may bring defaults of its own
  values.resize(array->size());
  for (std::size_t i = 0; i < values.size(); ++i) read(field.element(i), values[i]);
}

template <class T>
void read(const Field& field, std::optional<T>& value) {
  read(field, value ? *value : value.emplace());
}

/// Reads either alternative. `B` is the longer way to write the value: an array or a table.
template <class A, class B>
void read(const Field& field, std::variant<A, B>& value) {
  if (Described<B> ? field.node->is<Value::Table>() : field.node->is<Value::List>()) {
    read(field, value.template emplace<B>());
    return;
  }
  try {
    read(field, value.template emplace<A>());
  } catch (const InputError& error) {
    if constexpr (Word<A>) throw error.with_remark(" (or write " + kind_of(B{}, anything) + ")");
    throw;
  }
}

/// Of two arrays, it reads the one that has the length given.
template <Tuple A, Tuple B>
void read(const Field& field, std::variant<A, B>& value) {
  const auto* const array = field.node->as<Value::List>();
  if (array != nullptr && array->size() == std::tuple_size_v<decltype(parts(std::declval<B&>()))>)
    return read(field, value.template emplace<B>());
  read(field, value.template emplace<A>());
}

/// Reads one table's keys into a settings struct. It is the `table` that `describe` is given.
class TableReader {
 public:
  explicit TableReader(Field field);

  void key(std::string_view name, auto& value, const Allowed& allowed, std::string_view /*help*/) {
    if (is_left_to_another(name, allowed)) return;
    if (declare(name, allowed)) {
      read(field_.member(name, allowed), value);
    } else if (allowed.is_required && allowed.applies) {
      note_missing(name, kind_of(value, allowed));
    }
  }

  /// Rejects keys that nobody declared, then required ones that are missing.
  void finish() const;

  /// Reads every key that `describe` declares for `value`.
  void read_all(auto& value) {
    describe(*this, value);
    finish_with(value);
  }

  /// Finishes, then runs the `check` of `value`, if it has one.
  void finish_with(const auto& value) const {
    finish();
    if constexpr (requires { check(value); }) {
      try {
        check(value);
      } catch (const KeyError& error) {
        field_.fail(error);
      }
    }
  }

 private:
  /// Of two keys with one name, only that of the kind given is read.
  [[nodiscard]] bool is_left_to_another(std::string_view name, const Allowed& allowed) const;
  /// Records a key as known, and returns whether the document sets it.
  bool declare(std::string_view name, const Allowed& allowed);
  void note_missing(std::string_view name, std::string_view kind);

  Field field_;
  std::vector<std::string> declared_;
  std::string missing_;
};

template <Described T>
void read(const Field& field, T& value) {
  TableReader(field).read_all(value);
}

}  // namespace inkfield
