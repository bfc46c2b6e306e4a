#include "recipe/writer.h"

#include <fmt/format.h>

#include <utility>
#include "recipe/toml.h"
#include "recipe/value_of.h"

namespace inkfield {
namespace {

/// Writes one table under its header. TOML wants its plain keys before the tables within it.
class Section {
 public:
  Section(std::string prefix, Comments comments)
      : prefix_(std::move(prefix)), comments_(comments) {}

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
    Section section(path + ".", prefix_.empty() ? comments_ : Comments::none);
    describe(section, value);
    sections_ += "\n" + fmt::format(fmt::runtime(header), path) + "\n" + section.text();
  }

  void add_line(const Key& key, const std::string& value) {
    if (value.empty()) return;
    const std::string line = fmt::format("{} = {}", key.name, value);
    lines_ +=
        comments_ == Comments::help ? fmt::format("{:<26}  # {}\n", line, key.help) : line + "\n";
  }

  std::string prefix_;
  Comments comments_;
  std::string lines_;
  std::string sections_;
};

}  // namespace

std::string to_toml(Recipe recipe, Comments comments) {
  Section top("", comments);
  describe(top, recipe);
  return top.text();
}

}  // namespace inkfield
