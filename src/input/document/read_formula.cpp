#include <fmt/format.h>

#include <algorithm>

#include "core/suggestion.h"
#include "core/text.h"
#include "document/reader.h"
#include "document/toml.h"
#include "formula/vocabulary.h"

namespace inkfield {
namespace {

int columns_in(std::string_view text) {
  return static_cast<int>(code_points_of(one_line(text)).size());
}

/// Where a place in a formula's text lies in the file.
Location place_in_file(const Field& field, std::string_view text, std::size_t offset) {
  Location where = field.location();
  if (where.line == 0) return where;
  const Position& string = field.node->position;
  const std::string_view before = text.substr(0, offset);
  const auto count_of = [](std::string_view part, char c) {
    return static_cast<int>(std::ranges::count(part, c));
  };
  if (string.end_line > string.line) {
    where.line = string.end_line - count_of(text.substr(offset), '\n');
    where.column = (where.line == string.line ? string.column + 3 : 1) +
                   columns_in(before.substr(before.rfind('\n') + 1));
    return where;
  }
  const int unseen =
      string.end_column - string.column - columns_in(text);  // quotes, and backslashes
  const bool has_escapes = unseen == 2 + count_of(text, '"');
  where.column += (unseen == 6 && !has_escapes ? 3 : 1) + columns_in(before) +
                  (has_escapes ? count_of(before, '"') : 0);
  return where;
}

[[noreturn]] void fail_at(const Field& field, std::string_view text, std::size_t offset,
                          std::string_view complaint) {
  const Location where = place_in_file(field, text, offset);
  const std::string column =
      where.line == 0 ? fmt::format(" at character {}", columns_in(text.substr(0, offset)) + 1)
                      : "";
  throw InputError(where, fmt::format("{} has a mistake{}: {}", field.title(), column, complaint));
}

std::string about_unknown_name(const std::string& name, const std::vector<std::string>& params) {
  if (is_function(name))
    return fmt::format("{0} is a function; give it brackets, as in {0}(x)", name);
  std::vector<std::string> known = formula_names();
  known.insert(known.begin(), params.begin(), params.end());
  std::string fix = fmt::format("give it a value under [params], as in {} = 1", name);
  if (const auto meant = closest(name, known);
      meant && (name.size() > 2 || lower_case(name) == lower_case(*meant)))
    fix = fmt::format("did you mean \"{}\"?", *meant);
  if (name == "frameCount") fix = "the time is t";
  if (name == "width" || name == "height")
    fix = "x and y are mm from the canvas's centre, so write a number of mm";
  return fmt::format("\"{}\" has no meaning; {}", name, fix);
}

}  // namespace

void read(const Field& field, Formula& value) {
  const auto* const given = field.node->as<std::string>();
  if (given == nullptr && !field.node->number()) field.fail_as_not(kind_of(value, field.allowed));
  const std::string text = given != nullptr ? *given : to_toml(*field.node);
  try {
    value = parse_formula(text);
  } catch (const FormulaError& error) {
    fail_at(field, text, error.offset, error.what());
  }
  ReadContext& reading = *field.reading;
  for (const FormulaNode& node : *value.nodes) {
    if (node.operation == Operation::image)
      reading.mentions.push_back({Refers::image, {}, field.location()});
    if (node.operation == Operation::z)
      reading.mentions.push_back({Refers::height, {}, place_in_file(field, text, node.offset)});
    if (node.operation == Operation::distance)
      reading.mentions.push_back(
          {Refers::simulated_shape, node.name, place_in_file(field, text, node.offset)});
    if (node.operation != Operation::param) continue;
    if (!is_among(node.name, reading.params))
      fail_at(field, text, node.offset, about_unknown_name(node.name, reading.params));
    reading.used_params.insert(node.name);
  }
}

void check_formula(const Field& field, const Formula& formula, Drawn drawn) {
  for (const FormulaNode& node : *formula.nodes) {
    if (drawn == Drawn::for_life || node.operation >= Operation::ordinal) continue;
    if (drawn == Drawn::once)
      fail_at(field, formula.text, node.offset,
              "this key is worked out just once, so it has no particle to go by; use only numbers "
              "and params");
    if (node.operation != Operation::x && node.operation != Operation::y &&
        node.operation != Operation::index)
      fail_at(field, formula.text, node.offset,
              "this key is settled at the start, so it cannot go by time, age or velocity; use the "
              "place or the index");
  }
}

}  // namespace inkfield
