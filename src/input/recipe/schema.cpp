#include "recipe/schema.h"

#include <utility>
#include "document/value_of.h"
#include "recipe/keys.h"

namespace inkfield {
namespace {

std::vector<std::string> choices_of(const auto& /*tag*/) { return {}; }
template <Word T>
std::vector<std::string> choices_of(const T& tag) {
  return words_of(tag);
}
template <class T>
std::vector<std::string> choices_of(const std::optional<T>& /*tag*/) {
  return choices_of(T{});
}
template <class A, class B>
std::vector<std::string> choices_of(const std::variant<A, B>& /*tag*/) {
  return choices_of(A{});
}

/// Adds one table to a schema, and then those within it. It is the `table` that `describe` is
/// given.
class SchemaBuilder {
 public:
  SchemaBuilder(std::vector<TableSchema>& schema, TableSchema table)
      : schema_(&schema), index_(schema.size()) {
    schema.push_back(std::move(table));
  }

  template <class T>
  void key(std::string_view name, T& setting, const Allowed& allowed, std::string_view help) {
    const std::string& own = (*schema_)[index_].path;
    const std::string path = own + (own.empty() ? "" : ".") + std::string(name);
    if constexpr (requires { requires Described<typename T::value_type>; }) {
      constexpr bool repeats = requires { setting.size(); };
      add_table({path, repeats ? "[[" + path + "]]" : "[" + path + "]", std::string(help)},
                typename T::value_type{});
    } else if constexpr (Described<T> && !std::same_as<T, NameChoice>) {
      add_table({path, "[" + path + "]", std::string(help)}, setting);
    } else {
      const bool has_default =
          !allowed.is_required && help.find("if unset") == std::string_view::npos;
      (*schema_)[index_].keys.push_back(
          {std::string(name), kind_of(setting, allowed), allowed, choices_of(setting),
           has_default ? value_of(setting) : Value{}, std::string(help)});
    }
  }

  void add_table(TableSchema table, auto settings) {
    SchemaBuilder inner(*schema_, std::move(table));
    if constexpr (std::same_as<decltype(settings), Scene>) {
      std::optional<std::string> base;
      inner.key("extends", base, anything, "a config whose simulation it takes, and may change");
    }
    describe(inner, settings);
  }

 private:
  std::vector<TableSchema>* schema_;
  std::size_t index_;
};

}  // namespace

const std::vector<TableSchema>& config_schema() {
  static const std::vector<TableSchema> whole = [] {
    std::vector<TableSchema> schema;
    SchemaBuilder top(schema, {"", "", "the keys before any header"});
    std::optional<std::string> base;
    top.key("extends", base, anything, "a config to build on, named from this one's folder");
    Recipe recipe;
    describe(top, recipe);
    return schema;
  }();
  return whole;
}

const std::vector<TableSchema>& distribution_schema() {
  static const std::vector<TableSchema> whole = [] {
    std::vector<TableSchema> schema;
    SchemaBuilder any(schema, {"", "{ ... }", "what every form of distribution takes"});
    Distribution distribution;
    describe_modifiers(any, distribution);
    any.add_table({"", "{ min, max }", "a uniform distribution"}, Uniform{});
    any.add_table({"", "{ values, weights }", "a weighted choice"}, Choice{});
    any.add_table({"", "{ density }", "a distribution of any shape"}, Density{});
    any.add_table({"", "{ mean, deviation }", "a normal distribution"}, Normal{});
    any.add_table({"", "{ by, curve }", "a value read off a curve"}, Lookup{});
    any.add_table({"", "{ formula }", "a value that is worked out"}, Computed{});
    any.add_table({"", "pen = { ... }", "a choice of pens"}, NameChoice{});
    return schema;
  }();
  return whole;
}

}  // namespace inkfield
