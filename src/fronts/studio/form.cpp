#include "studio/form.h"

#include <algorithm>
#include <cmath>

#include "document/reader.h"
#include "document/toml.h"
#include "document/value_of.h"
#include "random/sampler.h"
#include "recipe/keys.h"
#include "recipe/own_machine.h"
#include "render/views/histograms.h"

namespace inkfield {
namespace {

/// A longer list is left to the config's text.
constexpr std::size_t most_entries_shown = 60;

template <class T>
concept Table = Described<T> && !std::same_as<T, NameChoice>;

/// The type of control that a setting gets. One without a control of its own is typed as TOML.
PageJson control_of(const auto& /*tag*/) { return {{"type", "toml"}}; }
PageJson control_of(const bool& /*tag*/) { return {{"type", "flag"}}; }
PageJson control_of(const double& /*tag*/) { return {{"type", "number"}}; }
PageJson control_of(const std::string& /*tag*/) { return {{"type", "text"}}; }
PageJson control_of(const Color& /*tag*/) { return {{"type", "color"}}; }
PageJson control_of(const Distribution& /*tag*/) { return {{"type", "distribution"}}; }
PageJson control_of(const NameChoice& /*tag*/) { return {{"type", "text"}}; }
PageJson control_of(const Formula& /*tag*/) { return {{"type", "formula"}}; }
PageJson control_of(const Curve& /*tag*/) { return {{"type", "curve"}}; }
PageJson control_of(const std::vector<std::string>& /*tag*/) { return {{"type", "names"}}; }
template <Integer T>
PageJson control_of(const T& /*tag*/) {
  return {{"type", "integer"}};
}
template <Word T>
PageJson control_of(const T& tag) {
  return {{"type", "choice"}, {"choices", words_of(tag)}};
}
template <Tuple T>
PageJson control_of(const T& tag) {
  T copy = tag;
  PageJson part = control_of(std::get<0>(parts(copy)));
  if (part.contains("choices")) return {{"type", "toml"}};  // such words are only valid together
  return {{"type", "tuple"}, {"part", part["type"]}, {"parts", array_form(tag)}};
}
/// The control of the short way to write it. The page lets the long way be typed.
template <class A, class B>
PageJson control_of(const std::variant<A, B>& /*tag*/) {
  PageJson control = control_of(A{});
  if constexpr (Tuple<B>) control["parts"] = array_form(B{});
  return control;
}
template <Tuple A, Tuple B>
PageJson control_of(const std::variant<A, B>& setting) {
  return std::visit([](const auto& held) { return control_of(held); }, setting);
}
template <class T>
PageJson control_of(const std::optional<T>& setting) {
  return setting ? control_of(*setting) : control_of(T{});
}

PageJson rules_of(const Allowed& allowed) {
  constexpr auto referents = std::to_array({"", "family", "pen", "", "shape", "shape", ""});
  const bool has_useful = allowed.useful_low < allowed.useful_high;
  const double low = has_useful ? allowed.useful_low : allowed.low;
  const double high = has_useful ? allowed.useful_high : allowed.high;
  return {{"slider", std::isfinite(high - low) ? PageJson{low, high} : PageJson()},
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

  static PageJson control_for(auto& setting, const Value& own, const Allowed& allowed) {
    return with_value(control_of(setting), value_of(setting), own, allowed);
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
    return {{"type", "optional"},
            {"keys", settings ? keys_of(*settings, own) : PageJson()},
            {"required", required_keys<T>()}};
  }
  template <Table T>
  static PageJson control_for(std::vector<T>& list, const Value& own, const Allowed& /*allowed*/) {
    PageJson entries = PageJson::array();
    for (std::size_t i = 0; i < std::min(list.size(), most_entries_shown); ++i)
      entries.push_back(keys_of(list[i], own[i]));
    return {{"type", "list"},
            {"entries", entries},
            {"count", list.size()},
            {"required", required_keys<T>()}};
  }

  /// The keys that a new table of this kind must be given.
  template <class T>
  static const PageJson& required_keys() {
    static const PageJson required = [] {
      T blank;
      PageJson kept = PageJson::array();
      for (const PageJson& key : keys_of(blank, {})) {
        if (key["isRequired"].get<bool>()) kept.push_back(key);
      }
      return kept;
    }();
    return required;
  }

  const Value* own_;
  PageJson keys_ = PageJson::array();
};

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
    return FormBuilder::keys_of(recipe, own);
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

}  // namespace inkfield
