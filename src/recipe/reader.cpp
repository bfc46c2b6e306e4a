#include "recipe/reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

#include "core/suggestion.h"
#include "core/text.h"
#include "core/units.h"
#include "recipe/document.h"
#include "recipe/reference.h"

namespace inkfield {
namespace {

/// A value as a message quotes it.
std::string shown(const toml::node& node) {
  if (node.is_table()) return "a table";
  if (const auto* array = node.as_array()) return fmt::format("a list of {}", array->size());
  if (const auto* real = node.as_floating_point()) return fmt::format("{}", real->get());
  std::ostringstream text;
  text << toml::toml_formatter(node, toml::format_flags::allow_unicode_strings);
  constexpr std::size_t longest = 80;
  return text.view().size() > longest ? "a long text" : text.str();
}

std::optional<double> number_in(const toml::node& node) {
  if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
  if (const auto* real = node.as_floating_point()) return real->get();
  return std::nullopt;
}

std::string text_in(const Field& field, std::string_view kind) {
  if (const auto typed = word_as_typed(*field.node)) return *typed;
  const auto* text = field.node->as_string();
  if (text == nullptr) field.fail_as_not(kind);
  return text->get();
}

bool has_control_characters(std::string_view text) { return one_line(text) != text; }

/// The mend for a key that its table does not have.
std::string unknown_key_hint(std::string_view key, std::vector<std::string> declared,
                             const Field& table) {
  const bool is_config = table.reading->is_config;
  if (is_config && table.path.empty()) declared.emplace_back("extends");
  const auto homes = is_config ? tables_with_key(key) : std::vector<std::string>{};
  const std::string elsewhere = "that key belongs " + joined(homes, " or ");
  if (closest(key, declared)) {
    return homes.empty() ? suggestion(key, declared)
                         : elsewhere + ", or " + suggestion(key, declared);
  }
  return homes.empty() ? "its keys are: " + joined(declared, ", ") : elsewhere;
}

}  // namespace

std::string Field::label() const {
  const std::string place = path.empty() ? "" : place_of(node->source());
  return fmt::format("{}: {}", place.empty() ? reading->source_name : place,
                     path.empty() ? "the top level" : path);
}

void Field::fail(std::string_view complaint) const {
  throw InputError(fmt::format("{} {}", label(), complaint));
}

void Field::fail_as_not(std::string_view kind) const {
  const auto halves = split(node->value_or(std::string_view()), ",");
  const bool has_decimal_comma = halves.size() == 2 && inkfield::number_in<int>(halves[0]) &&
                                 inkfield::number_in<int>(halves[1]);
  fail(fmt::format(
      "must be {}, not {}{}", kind, shown(*node),
      has_decimal_comma ? "; write a decimal with a point, and a list in brackets" : ""));
}

void Field::fail(const KeyError& error) const {
  Field blamed = *this;
  for (const toml::path_component& part : toml::path(error.key)) {
    const bool is_key = part.type() == toml::path_component_type::key;
    const toml::node_view<const toml::node> here(blamed.node);
    if (is_key ? here[part.key()] : here[part.index()]) {
      blamed = is_key ? blamed.member(part.key(), anything) : blamed.element(part.index());
    } else if (is_key) {
      blamed.path += (blamed.path.empty() ? "" : ".") + part.key();
    }
  }
  blamed.fail(error.what());
}

Field Field::member(std::string_view key, const Allowed& rule) const {
  return {node->as_table()->get(key), fmt::format("{}{}{}", path, path.empty() ? "" : ".", key),
          rule, reading};
}

Field Field::element(std::size_t index) const {
  const toml::node* const entry = node->as_array()->get(index);
  const toml::table* const table = entry->as_table();
  const auto* name = table != nullptr ? table->get_as<std::string>("name") : nullptr;
  const bool named =
      name != nullptr && !name->get().empty() && !has_control_characters(name->get());
  return {entry,
          named ? fmt::format("{}.{}", path, name->get()) : fmt::format("{}[{}]", path, index),
          allowed, reading};
}

void read(const Field& field, bool& value) {
  const auto* flag = field.node->as_boolean();
  if (flag == nullptr) field.fail_as_not(kind_of(value, field.allowed));
  value = flag->get();
}

void read(const Field& field, double& value) {
  const Allowed& allowed = field.allowed;
  std::optional<double> number = number_in(*field.node);
  if (allowed.is_length && field.node->is_string()) {
    number = parse_length(field.node->as_string()->get());
    if (!number)
      field.fail_as_not(
          R"(a number of mm, or one with a unit as in "0.5in" (mm, cm, m, in, pt, pc, px; decimals with a point))");
  }
  if (!number || !allowed.admits(*number)) field.fail_as_not(kind_of(value, allowed));
  // The bound keeps every sum and square of two settings finite.
  constexpr double largest = 1e100;
  if (std::abs(*number) > largest && !(allowed.infinite_ok && std::isinf(*number))) {
    field.fail_as_not("a finite number no larger than 1e100");
  }
  value = *number;
}

std::int64_t read_whole(const Field& field, std::int64_t largest) {
  constexpr double exact_in_a_double = 0x1p53;
  const double number = number_in(*field.node).value_or(0.5);
  const auto* whole = field.node->as_integer();
  if (whole != nullptr || (number == std::floor(number) && std::abs(number) <= exact_in_a_double)) {
    const std::int64_t value = whole != nullptr ? whole->get() : static_cast<std::int64_t>(number);
    if (field.allowed.admits(number) && value <= largest) return value;
  }
  field.fail_as_not(kind_of(largest, field.allowed));
}

std::size_t read_word(const Field& field, const std::vector<std::string>& words) {
  const std::string word = lower_case(trimmed(text_in(field, one_of(words))));
  if (is_among(word, words)) return index_of(word, words);
  field.fail(fmt::format("cannot be {}; {}", shown(*field.node), suggestion(word, words)));
}

void read(const Field& field, std::string& value) {
  value = text_in(field, kind_of(value, field.allowed));
  if (has_control_characters(value))
    field.fail("must be one line of text, with no control characters");
  if (field.allowed.is_required && trimmed(value).empty()) field.fail("must not be empty");
  if (field.allowed.refers != Refers::nothing) {
    field.reading->mentions.push_back({field.allowed.refers, value, field.label()});
  }
}

void read(const Field& field, Color& value) {
  const std::string text = text_in(field, kind_of(value, field.allowed));
  if (const auto color = parse_color(text)) {
    value = *color;
  } else if (const auto meant = closest(text, color_names())) {
    field.fail(fmt::format("cannot be {}; did you mean \"{}\"?", shown(*field.node), *meant));
  } else {
    field.fail_as_not(kind_of(value, field.allowed));
  }
}

TableReader::TableReader(Field field) : field_(std::move(field)) {
  if (field_.node->is_array_of_tables() && !field_.allowed.is_inline) {
    field_.fail("cannot repeat, so its header takes single brackets: [" + field_.path + "]");
  }
  if (!field_.node->is_table()) {
    field_.fail_as_not(field_.allowed.is_inline ? "a table, as in { key = value }"
                                                : "a table, under a header of its own");
  }
}

bool TableReader::declare(std::string_view name, const Allowed& allowed) {
  declared_.emplace_back(name);
  const toml::node* const node = field_.node->as_table()->get(name);
  if (node != nullptr && !allowed.applies && !place_of(node->source()).empty()) {
    field_.reading->warnings.push_back(fmt::format("{} has no effect: it applies only {}",
                                                   field_.member(name, allowed).label(),
                                                   allowed.applies_when));
  }
  return node != nullptr;
}

void TableReader::note_missing(std::string_view name, std::string_view kind) {
  if (missing_.empty()) missing_ = fmt::format("needs \"{}\": {}", name, kind);
}

void TableReader::finish() const {
  for (const auto& [key, node] : *field_.node->as_table()) {
    if (is_among(key.str(), declared_)) continue;
    const std::string place = place_of(key.source());
    throw InputError(fmt::format("{}: {} has no key \"{}\"; {}",
                                 place.empty() ? field_.reading->source_name : place,
                                 field_.path.empty() ? "the top level" : field_.path, key.str(),
                                 unknown_key_hint(key.str(), declared_, field_)));
  }
  if (!missing_.empty()) field_.fail(missing_);
}

}  // namespace inkfield
