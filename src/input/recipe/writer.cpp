#include "recipe/writer.h"

#include <fmt/format.h>

#include <set>
#include <utility>
#include "document/rewrite.h"
#include "document/toml.h"
#include "document/value_of.h"
#include "machine/profile.h"
#include "recipe/keys.h"

namespace inkfield {
namespace {

/// Writes one table under its header. TOML wants its plain keys before the tables within it.
class Section {
 public:
  /// The keys in `unsaid` are left out, or with help are shown as comments.
  Section(std::string prefix, Comments comments, const std::set<std::string>& unsaid)
      : prefix_(std::move(prefix)), comments_(comments), unsaid_(&unsaid) {}

  void key(std::string_view name, auto& value, const Allowed& allowed, std::string_view help) {
    if (allowed.applies) add({name, allowed.is_inline, help}, value);
  }

  [[nodiscard]] std::string text() const { return lines_ + sections_; }

 private:
  struct Key {
    std::string_view name;
    bool is_inline;
    std::string_view help;
  };

  template <class T>
  void add(const Key& key, T& value) {
    if constexpr (Described<T> && !std::same_as<T, NameChoice>) {
      if (!key.is_inline) {
        add_section(key, "[{}]", value);
        return;
      }
    }
    add_line(key, to_toml(value_of(value)));
  }

  template <Described T>
  void add(const Key& key, std::optional<T>& value) {
    if (value) add(key, *value);
  }

  template <Described T>
  void add(const Key& key, std::vector<T>& values) {
    std::string rows;
    for (T& value : values) {
      if (key.is_inline) {
        rows += "  " + to_toml(value_of(value)) + ",\n";
      } else {
        add_section(key, "[[{}]]", value);
      }
    }
    if (!rows.empty()) add_line(key, "[\n" + rows + "]");
  }

  void add_section(const Key& key, std::string_view header, auto& value) {
    const std::string path = prefix_ + std::string(key.name);
    // Within a force, entries come by the dozen, and their help would drown them.
    Section section(path + ".", prefix_.empty() ? comments_ : Comments::none, *unsaid_);
    describe(section, value);
    if (section.text().empty()) return;
    sections_ += "\n" + fmt::format(fmt::runtime(header), path) + "\n" + section.text();
  }

  void add_line(const Key& key, const std::string& value) {
    const bool is_unsaid = unsaid_->contains(prefix_ + std::string(key.name));
    if (value.empty() || (is_unsaid && comments_ == Comments::none)) return;
    const std::string line = fmt::format("{}{} = {}", is_unsaid ? "# " : "", key.name, value);
    lines_ +=
        comments_ == Comments::help ? fmt::format("{:<26}  # {}\n", line, key.help) : line + "\n";
  }

  std::string prefix_;
  Comments comments_;
  const std::set<std::string>* unsaid_;
  std::string lines_;
  std::string sections_;
};

/// The machines' keys that nobody has set, which a model or another machine's owner may then
/// decide.
std::set<std::string> unsaid_keys_of(const Machines& machines) {
  const Value own = value_of(machines);
  Machines usual;
  usual.plotter = model_defaults(machines.plotter.model);
  usual.plotter.model = PlotterSettings{}.model;
  const Value stock = value_of(usual);
  std::set<std::string> unsaid;
  for (const auto& [table, keys, position] : std::get<Value::Table>(stock.data).members) {
    for (const Value::Member& member : std::get<Value::Table>(keys.data).members) {
      const std::string key = table + "." + member.key;
      if (!machines.given.contains(key) && says_the_same(own[table][member.key], member.value))
        unsaid.insert(key);
    }
  }
  return unsaid;
}

}  // namespace

std::string to_toml(Recipe recipe, Comments comments) {
  const std::set<std::string> unsaid = unsaid_keys_of(recipe.machines);
  Section top("", comments, unsaid);
  describe(top, recipe);
  return top.text();
}

std::string to_toml(Workshop workshop, std::string title, Comments comments) {
  const std::set<std::string> unsaid = unsaid_keys_of(workshop.machines);
  Section top("", comments, unsaid);
  int version = newest_recipe_version;
  top.key("version", version, anything, "of the recipe format");
  top.key("title", title, anything, "the picture's name");
  top.key("page", workshop.page, anything, "");
  top.key("pen", workshop.pens, anything, "");
  top.key("paths", workshop.paths, anything, "");
  describe(top, workshop.machines);
  return top.text();
}

}  // namespace inkfield
