#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <array>
#include "core/suggestion.h"
#include "core/text.h"
#include "core/units.h"
#include "document/reader.h"

namespace inkfield {
namespace {

/// Counts how many of a form's keys a table has, or nearly has.
struct KeyMatchScore {
  const Value::Table* table;
  int score = 0;

  void key(std::string_view name, const auto&... /*unused*/) {
    const std::vector<std::string> wanted{std::string(name)};
    for (const Value::Member& member : table->members) {
      if (member.key == name) score += 4;
      if (closest(member.key, wanted)) score += 1;
    }
  }
};

/// The form whose keys the table has most of.
template <Described... Forms>
std::optional<Distribution::Form> likeliest_form(const Value::Table& table,
                                                 const std::variant<double, Forms...>& /*tag*/) {
  std::optional<Distribution::Form> best;
  int best_score = 0;
  const auto consider = [&](auto form) {
    KeyMatchScore match{&table};
    describe(match, form);
    if (match.score <= best_score) return;
    best_score = match.score;
    best = form;
  };
  (consider(Forms{}), ...);
  return best;
}

/// Reads a form's keys, and lets those that hold a length have a unit.
struct FormReader {
  TableReader* table;
  bool is_length;

  void key(std::string_view name, auto& value, const Allowed& allowed,
           std::string_view help) const {
    constexpr std::array amounts{"min", "max", "mean", "deviation", "values", "clamp"};
    const bool is_amount = std::ranges::find(amounts, name) != amounts.end();
    table->key(name, value, is_length && is_amount ? allowed.length() : allowed, help);
  }
};

void check_dependence(const Field& field, std::optional<Trait> by, double hold) {
  if (field.allowed.drawn == Drawn::once && (by || hold > 0)) {
    field.fail(fmt::format("is drawn just once, so it cannot use \"{}\"", by ? "by" : "hold"));
  }
  if (by == Trait::age && field.allowed.drawn != Drawn::for_life) {
    field.fail("is settled at the start, so it cannot go by age");
  }
  if (by && changes_in_life(*by) && field.allowed.drawn == Drawn::for_life && hold > 0)
    field.fail(fmt::format("goes by {}, so it cannot use \"hold\"",
                           by == Trait::age ? "age" : "the image"));
  if (by == Trait::image) field.reading->mentions.push_back({Refers::image, {}, field.location()});
}

void check_formula_of(const Field& whole, const Field& text, const Formula& formula, double hold) {
  check_formula(text, formula, whole.allowed.drawn);
  if (hold > 0 && whole.allowed.drawn == Drawn::for_life && formula.changes_in_life())
    whole.fail("changes as a particle moves, so it cannot use \"hold\"");
}

/// Other text is more likely a slip, such as a number in quotes or a wrong unit.
bool is_meant_as_formula(const Field& field) {
  const auto* const text = field.node->as<std::string>();
  if (text == nullptr || (field.allowed.is_length && parse_length(*text))) return false;
  return text->find_first_of("+*/%^?(<>") != std::string::npos ||
         text->find('-', 1) != std::string::npos ||
         is_among(trimmed(text->starts_with('-') ? text->substr(1) : *text),
                  field.reading->params) ||
         is_among(*text, formula_names());
}

void keep_in_range(const Field& field, Distribution& value) {
  const Allowed& allowed = field.allowed;
  if (value.clamp && !(value.clamp->low <= value.clamp->high && value.clamp->low < infinity &&
                       value.clamp->high > -infinity)) {
    field.fail(KeyError("clamp", "must be [low, high], with the lower number first"));
  }
  // A normal distribution is unbounded, so it is clamped to the key's range.
  const auto* normal = std::get_if<Normal>(&value.form);
  if (normal != nullptr && !value.clamp && allowed.admits(normal->mean) &&
      std::isfinite(allowed.low)) {
    value.clamp = Interval{allowed.low, allowed.high};
  }
  // So is a formula.
  if (formula_of(value) != nullptr && !value.clamp && std::isfinite(allowed.low))
    value.clamp = Interval{allowed.low + (allowed.low_excluded ? 1e-6 : 0), allowed.high};
  const auto [low, high] = support(value);
  if (!allowed.admits(low) || !allowed.admits(high)) {
    field.fail(fmt::format("must be a number{}, but this can give {}; narrow it, or add a clamp",
                           range_text(allowed), allowed.admits(low) ? high : low));
  }
}

}  // namespace

void read(const Field& field, Distribution& value) {
  value = Distribution{};
  const auto* const table = field.node->as<Value::Table>();
  if (is_meant_as_formula(field)) {
    Formula& formula = value.form.emplace<Computed>().formula;
    read(field, formula);
    check_formula_of(field, field, formula, 0);
    return keep_in_range(field, value);
  }
  if (table == nullptr) {
    if (field.node->is<Value::List>())
      field.fail("must be a number; for a range, write { min = 1, max = 3 }");
    const bool has_unit = field.allowed.is_length && field.node->is<std::string>();
    if (!field.node->number() && !has_unit) field.fail_as_not(kind_of(value, field.allowed));
    read(field, value.form.emplace<double>());
    return;
  }
  const auto form = likeliest_form(*table, value.form);
  if (!form) {
    field.fail(
        "must be a number, or a distribution: { min, max }, { values, weights }, { density }, "
        "{ mean, deviation }, { by, curve } or { formula }");
  }
  value.form = *form;
  TableReader reader(field);
  FormReader form_reader{&reader, field.allowed.is_length};
  describe_modifiers(form_reader, value);
  std::visit(
      [&]<class Form>(Form& chosen) {
        if constexpr (Described<Form>) {
          describe(form_reader, chosen);
          reader.finish_with(chosen);
        }
      },
      value.form);
  check_dependence(field, trait_of(value), value.hold);
  if (const Formula* const formula = formula_of(value))
    check_formula_of(field, field.member("formula", anything), *formula, value.hold);
  keep_in_range(field, value);
}

void read(const Field& field, NameChoice& value) {
  if (!field.node->is<Value::Table>()) {
    std::string name;
    read(field, name);
    value = always(name);
    return;
  }
  value = NameChoice{};
  TableReader(field).read_all(value);
  check_dependence(field, value.by, value.hold);
  if (value.formula)
    check_formula_of(field, field.member("formula", anything), *value.formula, value.hold);
}

}  // namespace inkfield
