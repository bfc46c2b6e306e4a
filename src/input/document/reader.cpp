#include "document/reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/suggestion.h"
#include "core/text.h"
#include "core/units.h"
#include "document/schema.h"
#include "document/toml.h"

namespace inkfield {
namespace {

/// A value as a message quotes it.
std::string shown(const Value& value) {
  constexpr std::size_t longest = 80;
  if (value.is<Value::Table>()) return "a table";
  if (const auto* list = value.as<Value::List>()) return fmt::format("a list of {}", list->size());
  const std::string text = to_toml(value);
  return text.size() > longest ? "a long text" : text;
}

std::string text_in(const Field& field, std::string_view kind) {
  if (!field.node->as_typed.empty()) return field.node->as_typed;
  const auto* text = field.node->as<std::string>();
  if (text == nullptr) field.fail_as_not(kind);
  return *text;
}

bool is_list_of_tables(const Value& value) {
  const auto* list = value.as<Value::List>();
  return list != nullptr && !list->empty() && std::ranges::all_of(*list, &Value::is<Value::Table>);
}

bool has_control_characters(std::string_view text) { return one_line(text) != text; }

/// Where a key may stand, as "under [magnets]" or "at the top of the file".
std::vector<std::string> homes_of(std::string_view key, bool is_in_scene,
                                  std::span<const TableSchema> schema) {
  std::vector<std::string> homes;
  for (const TableSchema& table : schema) {
    if ((is_in_scene || !is_within_scene(table)) && is_among(key, names_in(table.keys)))
      homes.push_back(table.header.empty() ? "at the top of the file" : "under " + table.header);
  }
  return homes;
}

/// The hint for a key that its table does not have.
std::string unknown_key_hint(std::string_view key, std::vector<std::string> declared,
                             const Field& table) {
  const bool is_config = !table.reading->schema.empty();
  const bool is_in_scene = table.path.starts_with("scene");
  if (is_config && (table.path.empty() || (is_in_scene && is_among("simulation", declared))))
    declared.emplace_back("extends");
  const auto homes = homes_of(key, is_in_scene, table.reading->schema);
  const std::string elsewhere = "that key belongs " + joined(homes, " or ");
  if (closest(key, declared)) {
    return homes.empty() ? suggestion(key, declared)
                         : elsewhere + ", or " + suggestion(key, declared);
  }
  const std::string own = joined(declared, ", ");
  // A key with several homes is a common word, and was more likely meant for this table.
  if (homes.size() > 1 && !table.path.empty()) return elsewhere + "; this table's keys are: " + own;
  return homes.empty() ? "its keys are: " + own : elsewhere;
}

}  // namespace

Location Field::location() const {
  return location_of(path.empty() ? Position{} : node->position, path, reading->source_name);
}

std::string Field::title() const { return path.empty() ? "the top level" : path; }

void Field::warn(const std::string& message) const {
  reading->warnings.push_back(located(location(), message));
}

void Field::fail(std::string_view complaint) const {
  throw InputError(location(), fmt::format("{} {}", title(), complaint));
}

void Field::fail_as_not(std::string_view kind) const {
  const auto* text = node->as<std::string>();
  const auto halves = split(text != nullptr ? *text : std::string_view(), ",");
  const bool has_decimal_comma =
      halves.size() == 2 && number_in<int>(halves[0]) && number_in<int>(halves[1]);
  fail(fmt::format(
      "must be {}, not {}{}", kind, shown(*node),
      has_decimal_comma ? "; write a decimal with a point, and a list in brackets" : ""));
}

void Field::fail(const KeyError& error) const {
  Field blamed = *this;
  for (const std::string_view part : split(error.key, ".[")) {
    if (part.ends_with(']')) {
      const auto index = number_in<std::size_t>(part.substr(0, part.size() - 1)).value_or(0);
      if ((*blamed.node)[index].is_set()) blamed = blamed.element(index);
    } else if ((*blamed.node)[part].is_set()) {
      blamed = blamed.member(part, anything);
    } else {
      blamed.path += fmt::format("{}{}", blamed.path.empty() ? "" : ".", part);
    }
  }
  blamed.fail(error.what());
}

Field Field::member(std::string_view key, const Allowed& rule) const {
  return {&(*node)[key], fmt::format("{}{}{}", path, path.empty() ? "" : ".", key), rule, reading};
}

Field Field::element(std::size_t index) const {
  const Value& entry = (*node)[index];
  const auto* name = entry["name"].as<std::string>();
  const bool named = name != nullptr && !name->empty() && !has_control_characters(*name);
  return {&entry, named ? fmt::format("{}.{}", path, *name) : fmt::format("{}[{}]", path, index),
          allowed, reading};
}

void read(const Field& field, bool& value) {
  const auto* flag = field.node->as<bool>();
  if (flag == nullptr) field.fail_as_not(kind_of(value, field.allowed));
  value = *flag;
}

void read(const Field& field, double& value) {
  const Allowed& allowed = field.allowed;
  std::optional<double> number = field.node->number();
  if (allowed.is_length && field.node->is<std::string>()) {
    number = parse_length(std::get<std::string>(field.node->data));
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

std::int64_t read_integer(const Field& field, std::int64_t largest) {
  constexpr double exact_in_a_double = 0x1p53;
  const double number = field.node->number().value_or(0.5);
  const auto* whole = field.node->as<std::int64_t>();
  if (whole != nullptr || (number == std::floor(number) && std::abs(number) <= exact_in_a_double)) {
    const std::int64_t value = whole != nullptr ? *whole : static_cast<std::int64_t>(number);
    if (field.allowed.admits(number) && value <= largest) return value;
  }
  try {
    field.fail_as_not(kind_of(largest, field.allowed));
  } catch (const InputError& error) {
    if (field.node->number() && number != std::floor(number)) throw FractionError(error);
    throw;
  }
}

std::size_t read_word(const Field& field, const std::vector<std::string>& words) {
  const std::string word = lower_case(trimmed(text_in(field, one_of(words))));
  if (is_among(word, words)) return index_of(word, words);
  field.fail(fmt::format("cannot be {}; {}", shown(*field.node), suggestion(word, words)));
}

void read(const Field& field, std::string& value) {
  value = text_in(field, kind_of(value, field.allowed));
  if (field.allowed.is_multiline) {
    std::erase(value, '\r');
    if (std::ranges::any_of(split(value, "\n"), has_control_characters))
      field.fail("must have no tabs or other control characters");
  } else if (has_control_characters(value))
    field.fail("must be one line of text, with no control characters");
  if (field.allowed.is_required && trimmed(value).empty()) field.fail("must not be empty");
  if (field.allowed.refers != Refers::nothing) {
    field.reading->mentions.push_back({field.allowed.refers, value, field.location()});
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

void read(const Field& field, Photo& value) {
  const auto* const text = field.node->as<std::string>();
  const std::optional<Photo> photo = text != nullptr ? parse_photo(*text) : std::nullopt;
  if (!photo) field.fail("is cut off or damaged; remove it, and name the photo with image.file");
  value = *photo;
}

TableReader::TableReader(Field field) : field_(std::move(field)) {
  if (is_list_of_tables(*field_.node) && !field_.allowed.is_inline) {
    field_.fail("cannot repeat, so its header takes single brackets: [" + field_.path + "]");
  }
  if (!field_.node->is<Value::Table>()) {
    field_.fail_as_not(field_.allowed.is_inline ? "a table, as in { key = value }"
                                                : "a table, under a header of its own");
  }
}

bool TableReader::is_left_to_another(std::string_view name, const Allowed& allowed) const {
  const Value& given = (*field_.node)[name];
  return allowed.yields_to_tables ? given.is<Value::List>() || given.is<Value::Table>()
                                  : is_among(name, declared_);
}

bool TableReader::declare(std::string_view name, const Allowed& allowed) {
  declared_.emplace_back(name);
  const Value& value = (*field_.node)[name];
  if (value.position.source && !allowed.applies) {
    const Field idle = field_.member(name, allowed);
    idle.warn(fmt::format("{} has no effect: it applies only {}", idle.path, allowed.applies_when));
  }
  return value.is_set() && std::ranges::count(field_.reading->postponed, &value) == 0;
}

void TableReader::note_missing(std::string_view name, std::string_view kind) {
  if (missing_.empty()) missing_ = fmt::format("needs \"{}\": {}", name, kind);
}

void TableReader::finish() const {
  for (const auto& [key, value, key_position] : std::get<Value::Table>(field_.node->data).members) {
    if (is_among(key, declared_)) continue;
    throw InputError(
        location_of(key_position, field_.member(key, anything).path, field_.reading->source_name),
        fmt::format("{} has no key \"{}\"; {}", field_.title(), key,
                    unknown_key_hint(key, declared_, field_)));
  }
  if (!missing_.empty()) field_.fail(missing_);
}

}  // namespace inkfield
