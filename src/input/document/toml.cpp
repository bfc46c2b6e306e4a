// The only file that includes toml++, which is slow to compile.

#include "document/toml.h"

#include <fmt/format.h>
#include <toml++/toml.h>
#include <algorithm>
#include <sstream>
#include "core/text.h"
#include "document/toml_text.h"

namespace inkfield {
namespace {

std::string library_text(const toml::node& node) {
  std::ostringstream text;
  text << toml::toml_formatter(node, toml::format_flags::allow_unicode_strings);
  return text.str();
}

/// Converts a toml++ node to a Value. Everything in a command-line argument gets the argument's own
/// position.
Value from_library(const toml::node& node, const Position& whole) {
  const auto position_of = [&](const toml::source_region& region) {
    if (whole.line == 0) return whole;
    return Position{whole.source,
                    static_cast<int>(region.begin.line),
                    static_cast<int>(region.begin.column),
                    static_cast<int>(region.end.line),
                    static_cast<int>(region.end.column),
                    whole.is_stored};
  };
  Value value{.position = position_of(node.source())};
  if (const auto* table = node.as_table()) {
    Value::Table& own = value.data.emplace<Value::Table>();
    own.is_inline = table->is_inline();
    own.members.reserve(table->size());
    for (const auto& [key, member] : *table)
      own.members.push_back(
          {std::string(key.str()), from_library(member, whole), position_of(key.source())});
    // The library sorts keys by name, and the studio writes inline tables back as they were typed.
    if (own.is_inline) {
      std::ranges::stable_sort(own.members, {}, [&](const Value::Member& member) {
        return table->find(member.key)->first.source().begin.column;
      });
    }
  } else if (const auto* array = node.as_array()) {
    Value::List& own = value.data.emplace<Value::List>();
    own.reserve(array->size());
    for (const toml::node& entry : *array) own.push_back(from_library(entry, whole));
  } else if (const auto* text = node.as_string()) {
    value.data = text->get();
  } else if (const auto* integer = node.as_integer()) {
    value.data = integer->get();
  } else if (const auto* real = node.as_floating_point()) {
    value.data = real->get();
  } else if (const auto* flag = node.as_boolean()) {
    value.data = flag->get();
  } else {
    value.data = Value::Date{library_text(node)};
  }
  return value;
}

struct TomlText {
  std::string operator()(std::monostate /*unset*/) const { return ""; }
  std::string operator()(bool flag) const { return flag ? "true" : "false"; }
  std::string operator()(std::int64_t whole) const { return std::to_string(whole); }
  std::string operator()(double real) const { return fmt::format("{}", real); }
  std::string operator()(const std::string& text) const {
    // The library is slow on a photo's pixels, which need no escapes.
    const bool is_plain = std::ranges::all_of(
        text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
    return is_plain ? '"' + text + '"' : library_text(toml::value(text));
  }
  std::string operator()(const Value::Date& date) const { return date.text; }

  std::string operator()(const Value::List& list) const {
    std::vector<std::string> entries;
    entries.reserve(list.size());
    for (const Value& entry : list) entries.push_back(to_toml(entry));
    return "[" + joined(entries, ", ") + "]";
  }

  std::string operator()(const Value::Table& table) const {
    std::vector<std::string> entries;
    entries.reserve(table.members.size());
    for (const Value::Member& member : table.members)
      entries.push_back(member.key + " = " + to_toml(member.value));
    return "{ " + joined(entries, ", ") + " }";
  }
};

}  // namespace

Value parse_toml(std::string_view text, const std::string& name, bool is_stored) {
  check_key_depth(text, name);
  check_list_lengths(text, name);
  try {
    return from_library(
        toml::parse(text),
        {.source = std::make_shared<const std::string>(name), .line = 1, .is_stored = is_stored});
  } catch (const toml::parse_error& error) {
    const auto [line, column] = error.source().begin;
    throw SyntaxError(
        {name, static_cast<int>(line), static_cast<int>(column)},
        fmt::format("{}; {}", error.description(), syntax_hint(text, line, error.description())));
  }
}

Value parse_argument_value(std::string_view text, const Position& argument) {
  // A caption may start with a placeholder, as "{frame}/{frames}" does, and no table does.
  const std::size_t word_end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1);
  const bool is_placeholder = word_end > 1 && word_end < text.size() && text[word_end] == '}';
  const bool has_brackets = text.starts_with('[') || (text.starts_with('{') && !is_placeholder);
  if (has_brackets)
    check_key_depth(text,
                    argument.source ? argument.source->substr(0, argument.source->find(' ')) : "");
  const bool lacks_zero = text.starts_with('.');  // .5
  try {
    const toml::table parsed =
        toml::parse((lacks_zero ? "value = 0" : "value = ") + std::string(text));
    if (parsed.size() == 1) {
      Value value = from_library(parsed.at("value"), argument);
      if (!has_brackets && !value.is<std::string>()) value.as_typed = text;
      return value;
    }
  } catch (const toml::parse_error& error) {
    if (has_brackets) throw SyntaxError(location_of(argument, {}), error.description());
  }
  return {std::string(text), argument};
}

std::string to_toml(const Value& value) { return std::visit(TomlText{}, value.data); }

}  // namespace inkfield
