#include "recipe/reference.h"

#include <fmt/format.h>

#include <deque>

#include "recipe/recipe.h"
#include "recipe/spelling.h"

namespace inkfield {
namespace {

struct Chapter {
  std::string header;  // "[magnets]"; empty for the top level
  std::string about;
  std::vector<std::string> keys;
  std::string rows;
};

using Chapters = std::deque<Chapter>;  // which keeps references valid as it grows

class Cataloguer {
 public:
  Cataloguer(Chapters& chapters, std::string prefix, std::string header, std::string_view about)
      : chapters_(&chapters),
        chapter_(&chapters.emplace_back(Chapter{std::move(header), std::string(about), {}, {}})),
        prefix_(std::move(prefix)) {}

  template <class T>
  void key(std::string_view name, T& value, const Allowed& allowed, std::string_view help) {
    const std::string path = prefix_ + std::string(name);
    if constexpr (requires { requires Described<typename T::value_type>; }) {
      constexpr bool repeats = requires { value.size(); };
      open(path, repeats ? "[[" + path + "]]" : "[" + path + "]", help, typename T::value_type{});
    } else if constexpr (Described<T> && !std::same_as<T, NameChoice>) {
      open(path, "[" + path + "]", help, value);
    } else {
      add_row(name, kind_of(value, allowed),
              allowed.is_required || help.find("if unset") != std::string_view::npos ? ""
                                                                                     : spell(value),
              allowed, help);
    }
  }

  void open(const std::string& path, const std::string& header, std::string_view about,
            auto value) {
    Cataloguer inner(*chapters_, path + ".", header, about);
    describe(inner, value);
  }

 private:
  void add_row(std::string_view name, const std::string& kind, const std::string& fallback,
               const Allowed& allowed, std::string_view help) {
    std::string notes(help);
    if (!allowed.applies_when.empty())
      notes += fmt::format("; applies only {}", allowed.applies_when);
    if (allowed.drawn == Drawn::at_birth) notes += " †";
    if (allowed.drawn == Drawn::for_life) notes += " ‡";
    std::string if_unset = allowed.is_required ? "required" : "";
    if (!fallback.empty()) if_unset = "`" + fallback + "`";
    chapter_->keys.emplace_back(name);
    chapter_->rows += fmt::format("| `{}` | {} | {} | {} |\n", name, kind, if_unset, notes);
  }

  Chapters* chapters_;
  Chapter* chapter_;
  std::string prefix_;
};

Chapters config_chapters() {
  Chapters chapters;
  Cataloguer top(chapters, "", "", "the keys before any header");
  std::optional<std::string> base;
  top.key("extends", base, anything, "a config to build on, named from this one's folder");
  Recipe recipe;
  describe(top, recipe);
  return chapters;
}

void add_distributions(Chapters& chapters) {
  Cataloguer any(chapters, "", "{ ... }", "what every form of distribution takes");
  Distribution distribution;
  describe_modifiers(any, distribution);
  any.open("", "{ min, max }", "a uniform distribution", Uniform{});
  any.open("", "{ values, weights }", "a weighted choice", Choice{});
  any.open("", "{ density }", "a distribution of any shape", Density{});
  any.open("", "{ mean, deviation }", "a normal distribution", Normal{});
  any.open("", "{ by, curve }", "a value read off a curve", Lookup{});
  any.open("", "pen = { ... }", "a choice of pens", NameChoice{});
}

}  // namespace

std::string reference_page() {
  std::string page =
      "# Config keys\n\n"
      "Written by `inkfield config --keys` from the declarations in the source. "
      "[Configs](configs.md)\n"
      "explains the format, and [the models](models.md) give the equations. Numbers are in world "
      "units\n"
      "unless they are lengths. A distribution is drawn once, except where † marks a draw for "
      "each\n"
      "particle or magnet, and ‡ one that may also go by age.\n";
  Chapters chapters = config_chapters();
  add_distributions(chapters);
  for (Chapter& chapter : chapters) {
    chapter.about[0] = static_cast<char>(chapter.about[0] - 'a' + 'A');
    page +=
        fmt::format("\n## {}\n\n{}.\n\n| key | value | default | meaning |\n|---|---|---|---|\n{}",
                    chapter.header.empty() ? "Top level" : "`" + chapter.header + "`",
                    chapter.about, chapter.rows);
  }
  return page;
}

std::vector<std::string> tables_with_key(std::string_view key) {
  std::vector<std::string> homes;
  for (const Chapter& chapter : config_chapters()) {
    if (!is_among(key, chapter.keys)) continue;
    homes.push_back(chapter.header.empty() ? "at the top of the file" : "under " + chapter.header);
  }
  return homes;
}

}  // namespace inkfield
