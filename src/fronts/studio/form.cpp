#include "studio/form.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/text.h"
#include "document/reader.h"
#include "document/toml.h"
#include "document/value_of.h"
#include "random/sampler.h"
#include "recipe/keys.h"
#include "recipe/named_file.h"
#include "recipe/own_machine.h"
#include "recipe/schema.h"
#include "recipe/texts.h"
#include "render/views/histograms.h"
#include "render/world.h"

namespace inkfield {
namespace {

/// A longer list is left to the config's text.
constexpr std::size_t most_entries_shown = 200;

template <class T>
concept Table = Described<T> && !std::same_as<T, NameChoice>;

template <class T>
struct Tag {};

/// The control that a kind of setting gets. A kind with none does not compile.
PageJson control_of(Tag<bool> /*kind*/) { return {{"type", "flag"}}; }
PageJson control_of(Tag<double> /*kind*/) { return {{"type", "number"}}; }
PageJson control_of(Tag<std::string> /*kind*/) { return {{"type", "text"}}; }
PageJson control_of(Tag<Color> /*kind*/) { return {{"type", "color"}}; }
PageJson control_of(Tag<Distribution> /*kind*/) { return {{"type", "distribution"}}; }
PageJson control_of(Tag<NameChoice> /*kind*/) { return {{"type", "pens"}}; }
PageJson control_of(Tag<Formula> /*kind*/) { return {{"type", "formula"}}; }
PageJson control_of(Tag<std::variant<Curve, Density>> /*kind*/) { return {{"type", "curve"}}; }
PageJson control_of(Tag<std::vector<std::vector<Point>>> /*kind*/) { return {{"type", "strokes"}}; }
template <class T>
PageJson control_of(Tag<std::vector<CurveKey<T>>> /*kind*/) {
  return {{"type", "curve"}};
}
template <Integer T>
PageJson control_of(Tag<T> /*kind*/) {
  return {{"type", "integer"}};
}
template <Word T>
PageJson control_of(Tag<T> /*kind*/) {
  return {{"type", "choice"}, {"choices", words_of(T{})}};
}
template <Tuple T>
PageJson control_of(Tag<T> /*kind*/) {
  T blank{};
  using First = std::remove_cvref_t<decltype(std::get<0>(parts(blank)))>;
  return {{"type", "tuple"}, {"part", control_of(Tag<First>{})}, {"parts", array_form(blank)}};
}
template <class T>
PageJson control_of(Tag<std::vector<T>> /*kind*/) {
  return {{"type", "items"}, {"part", control_of(Tag<T>{})}};
}
template <class A, class B>
PageJson control_of(Tag<std::variant<A, B>> /*kind*/) {
  return {{"type", "either"},
          {"options", PageJson::array({control_of(Tag<A>{}), control_of(Tag<B>{})})}};
}
template <class T>
PageJson control_of(Tag<std::optional<T>> /*kind*/) {
  return control_of(Tag<T>{});
}

PageJson rules_of(const Allowed& allowed) {
  constexpr auto referents = std::to_array({"", "family", "pen", "", "shape", "shape", ""});
  const bool has_useful = allowed.useful_low < allowed.useful_high;
  const double low = has_useful ? allowed.useful_low : allowed.low;
  const double high = has_useful ? allowed.useful_high : allowed.high;
  return {{"slider", std::isfinite(high - low) ? PageJson{low, high} : PageJson()},
          {"legal", {std::max(allowed.low, -1e300), std::min(allowed.high, 1e300)}},
          {"isLength", allowed.is_length},
          {"isMultiline", allowed.is_multiline},
          {"refers", referents.at(static_cast<std::size_t>(allowed.refers))},
          {"drawn", allowed.drawn}};
}

/// Lists a table's keys. It is the `table` that `describe` is given.
class FormBuilder {
 public:
  explicit FormBuilder(const Value& own) : own_(&own) {}

  template <class T>
  static PageJson keys_of(T& settings, const Value& own) {
    FormBuilder builder(own);
    describe(builder, settings);
    return std::move(builder.keys_);
  }

  void key(std::string_view name, auto& setting, const Allowed& allowed, std::string_view help) {
    // What inkfield writes into a recipe is nothing to steer.
    if (!allowed.applies || name == "version" || name == "pixels" || name == "traced" ||
        name == "hash" || name == "cutout" || name == "triangles" || name == "heights" ||
        name == "track" || name == "glyphs")
      return;
    add(control_for(setting, (*own_)[name], allowed), name, allowed, help);
  }

 private:
  void add(PageJson key, std::string_view name, const Allowed& allowed, std::string_view help) {
    if (is_among(std::string(name), file_keys()) && key["type"] == "text")
      key["type"] = name == "font" ? "font" : "file";
    key.update({{"name", name},
                {"help", help},
                {"isGiven", (*own_)[name].is_set()},
                {"isRequired", allowed.is_required},
                {"isProminent", allowed.is_prominent || allowed.is_required}});
    keys_.push_back(std::move(key));
  }

  static PageJson with_value(PageJson key, const Value& value, const Value& own,
                             const Allowed& allowed) {
    // A file's name is gone from the recipe, which holds what was in the file.
    const Value& shown = value.is_set() ? value : own;
    key.update(rules_of(allowed));
    key.update({{"value", page_json(shown)}, {"toml", to_toml(shown)}});
    return key;
  }

  template <class T>
  static PageJson control_for(T& setting, const Value& own, const Allowed& allowed) {
    return with_value(control_of(Tag<T>{}), value_of(setting), own, allowed);
  }
  static PageJson control_for(std::optional<Photo>& /*unused*/, const Value& /*unused*/,
                              const Allowed& /*unused*/) {
    return {};
  }
  template <Table T>
  static PageJson control_for(T& settings, const Value& own, const Allowed& /*allowed*/) {
    return {{"type", "table"}, {"keys", keys_of(settings, own)}};
  }
  template <Table T>
  static PageJson control_for(std::optional<T>& settings, const Value& own,
                              const Allowed& /*allowed*/) {
    return {{"type", "optional"}, {"keys", settings ? keys_of(*settings, own) : PageJson()}};
  }
  template <Table T>
  static PageJson control_for(std::vector<T>& list, const Value& own, const Allowed& /*allowed*/) {
    PageJson entries = PageJson::array();
    for (std::size_t i = 0; i < std::min(list.size(), most_entries_shown); ++i)
      entries.push_back(keys_of(list[i], own[i]));
    return {{"type", "list"}, {"entries", entries}, {"count", list.size()}};
  }

  const Value* own_;
  PageJson keys_ = PageJson::array();
};

/// Gives each list of rules those that the seed chooses too. `chosen` is the pinned table of
/// `keys`.
void add_chosen_rules(PageJson& keys, const Value& chosen) {
  for (PageJson& key : keys) {
    const std::string name = key["name"];
    if (name == "rule") key["chosen"] = page_json(chosen[name]);
    if (name == "curve_force" && key["keys"].is_array())
      add_chosen_rules(key["keys"], chosen[name]);
    for (std::size_t i = 0; name == "scene" && i < key["entries"].size(); ++i)
      add_chosen_rules(key["entries"][i], chosen[name][i]);
  }
}

void show_own_machine(Machines& machines) {
  try {
    machines.plotter = plotter_in_use(machines);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the Plot tab shows the fault
  }
}

}  // namespace

PageJson form_of(const Source& source, const Value& own) {
  if (source.recipe) {
    Recipe recipe = *source.recipe;
    show_own_machine(recipe.machines);
    PageJson keys = FormBuilder::keys_of(recipe, own);
    if (std::ranges::any_of(recipe.scenes,
                            [](const Scene& scene) { return bool(scene.forces.curve_force); }))
      add_chosen_rules(keys, keys_of(pinned(recipe)));
    return keys;
  }
  SvgKeys keys = source.svg.keys;
  show_own_machine(keys.machines);
  return FormBuilder::keys_of(keys, own);
}

PageJson distribution_forms() {
  const auto keys_of = [](auto form) { return FormBuilder::keys_of(form, {}); };
  return {{"min", keys_of(Uniform{})},   {"mean", keys_of(Normal{})},
          {"values", keys_of(Choice{})}, {"density", keys_of(Density{})},
          {"by", keys_of(Lookup{})},     {"formula", keys_of(Computed{})}};
}

PageJson histogram_json(const Value& distribution) {
  ReadContext reading{"the distribution"};
  Distribution read_back;
  read({&distribution, "it", anything.for_life(), &reading}, read_back);
  const bool is_looked_up = trait_of(read_back).has_value();
  const Sampler sampler(read_back, Stream(1));
  std::vector<double> values(20'000);
  const auto count = static_cast<double>(values.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = is_looked_up ? sampler.look_up(static_cast<double>(i) / count) : sampler.draw(i);
  const Histogram histogram = histogram_of(values);
  return {
      {"low", histogram.range.low}, {"high", histogram.range.high}, {"shares", histogram.shares}};
}

PageJson key_names() {
  std::set<std::string> names;
  for (const auto* const tables : {&config_schema(), &distribution_schema()}) {
    for (const TableSchema& table : *tables) {
      for (const std::string_view part : split(table.path, ".")) names.emplace(part);
      for (const KeySchema& key : table.keys) names.insert(key.name);
    }
  }
  return names;
}

}  // namespace inkfield
