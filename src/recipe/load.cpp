#include "recipe/load.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "core/suggestion.h"
#include "core/text.h"
#include "recipe/check.h"
#include "recipe/document.h"
#include "recipe/reader.h"
#include "recipe/writer.h"

namespace inkfield {
namespace {

/// Inks that sit well together, for pens that name no colour.
constexpr auto palette = std::to_array<Color>({{0x1b2a49},
                                               {0xd6402f},
                                               {0xe8a020},
                                               {0x12868c},
                                               {0x7b3f8c},
                                               {0x5b8c3a},
                                               {0x3f7cc4},
                                               {0x8a5a33}});

/// Takes a document to a recipe. Families and pens that the config leaves to us are written into
/// the document, so that `--set` reaches them like any others.
class Loader {
 public:
  Loader(toml::table document, std::string name, const std::vector<std::string>& assignments)
      : document_(std::move(document)), name_(std::move(name)) {
    for (const std::string& assignment : assignments) {
      if (!waits_for("family", assignment) && !waits_for("pen", assignment)) {
        assign(document_, assignment);
      }
    }
  }

  LoadedRecipe load_as_given() {
    refuse_newer_version();
    Recipe recipe = read_recipe();
    return {std::move(recipe), std::move(reading_.warnings)};
  }

  LoadedRecipe load() {
    refuse_newer_version();
    Recipe recipe = read_recipe();
    if (!any_is_on(recipe.forces)) {
      throw InputError(
          fmt::format("{}: no force is on; add a line such as [magnets]. The forces are: {}", name_,
                      joined(force_names(), ", ")));
    }
    if (recipe.families.empty()) {
      recipe = with_own_families(recipe);
    } else {
      refuse_preset();
    }
    if (recipe.pens.empty()) recipe = with_own_pens(recipe);
    check_mentions(recipe);
    fill_gaps(recipe);
    try {
      check_whole(recipe);
    } catch (const KeyError& error) {
      top().fail(error);
    }
    return {std::move(recipe), std::move(reading_.warnings)};
  }

 private:
  Field top() { return {&document_, "", anything, &reading_}; }

  /// Sets an assignment aside if it reaches into a list that we have yet to bring.
  bool waits_for(const std::string& list, const std::string& assignment) {
    const std::string_view key = trimmed(assignment);
    const toml::array* const entries = document_.get_as<toml::array>(list);
    if (!key.starts_with(list + ".") && !key.starts_with(list + "[")) return false;
    if (document_.contains(list) && (entries == nullptr || !entries->empty())) return false;
    waiting_.emplace_back(list, assignment);
    return true;
  }

  /// Before any key is read, because a newer recipe may well have keys that we do not know.
  void refuse_newer_version() {
    if (document_["version"].value_or(0.0) <= newest_recipe_version) return;
    top()
        .member("version", anything)
        .fail(fmt::format(
            "is newer than this inkfield, which reads recipes up to version {}; update inkfield",
            newest_recipe_version));
  }

  void refuse_preset() {
    for (const char* const key : {"gravity.preset", "gravity.count"}) {
      if (!document_.at_path(key)) continue;
      top().fail(KeyError(key,
                          "describes a preset, which stands in for the families; remove it, or the "
                          "[[family]] tables"));
    }
  }

  Recipe read_recipe() {
    reading_ = {name_, {}, {}};
    Recipe recipe = defaults_;
    read(top(), recipe);
    return recipe;
  }

  Recipe with_list(const std::string& list, Recipe holder) {
    document_.insert_or_assign(
        list, std::move(toml::parse(to_toml(std::move(holder), Comments::none)).at(list)));
    for (toml::node& entry : *document_[list].as_array()) {
      // The default heading is left unsaid, so that it follows a change of `heading_from`.
      if (entry.at_path("heading.max").value_or(0) == 360) entry.as_table()->erase("heading");
    }
    for (const auto& [wanted, assignment] : waiting_) {
      if (wanted == list) assign(document_, assignment);
    }
    return read_recipe();
  }

  Recipe with_own_families(const Recipe& recipe) {
    DefaultFamilies defaults = default_families(recipe.forces, lay_out(recipe.page).canvas);
    defaults_.simulation = defaults.simulation;
    defaults_.paths.fit = defaults.fit;
    Recipe holder;
    holder.families = std::move(defaults.families);
    return with_list("family", std::move(holder));
  }

  Recipe with_own_pens(const Recipe& recipe) {
    Recipe holder;
    for (const Family& family : recipe.families) {
      Pen& pen = holder.pens.emplace_back();
      pen.name = family.name;
      pen.color = color_for(pen.name, holder.pens.size() - 1);
    }
    return with_list("pen", std::move(holder));
  }

  static Color color_for(const std::string& pen, std::size_t place) {
    return parse_color(pen).value_or(palette[place % palette.size()]);
  }

  void check_mentions(const Recipe& recipe) const {
    const auto pens = names_in(recipe.pens);
    const auto families = names_in(recipe.families);
    for (const auto& [kind, name, label] : reading_.mentions) {
      const auto& known = kind == Refers::pen ? pens : families;
      if (is_among(name, known)) continue;
      throw InputError(fmt::format("{} names \"{}\", but no [[{}]] has that name; {}", label, name,
                                   kind == Refers::pen ? "pen" : "family",
                                   suggestion(name, known)));
    }
  }

  /// The defaults that depend on other keys.
  void fill_gaps(Recipe& recipe) const {
    if (std::holds_alternative<Paper>(recipe.page.size) && !recipe.page.orientation) {
      recipe.page.orientation = Orientation::landscape;
    }
    for (std::size_t i = 0; i < recipe.pens.size(); ++i) {
      if (!document_["pen"][i]["color"]) recipe.pens[i].color = color_for(recipe.pens[i].name, i);
    }
    if (auto& gravity = recipe.forces.gravity) {
      if (!document_["simulation"]["integrator"])
        recipe.simulation.integrator = Integrator::leapfrog;
      gravity->preset.reset();  // its families are spelled out by now
      gravity->count.reset();
    }
    if (recipe.forces.wind && !document_["wind"]["acceleration"] &&
        !document_["wind"]["turbulence"]) {
      recipe.forces.wind->turbulence = breeze;
    }
    const auto pens = names_in(recipe.pens);
    for (std::size_t i = 0; i < recipe.families.size(); ++i) {
      Family& family = recipe.families[i];
      const auto given = document_["family"][i];
      if (!given["pen"])
        family.pen = always(is_among(family.name, pens) ? family.name : pens[i % pens.size()]);
      if (!given["heading"] && family.heading_from == HeadingFrom::radius) family.heading = 0.0;
    }
  }

  toml::table document_;
  std::string name_;
  std::vector<std::pair<std::string, std::string>> waiting_;  // the list, and the assignment
  Recipe defaults_;
  Reading reading_;
};

}  // namespace

LoadedRecipe load_recipe(const std::filesystem::path& path,
                         const std::vector<std::string>& assignments,
                         std::vector<std::filesystem::path>& files) {
  return Loader(read_document(path, files), path.string(), assignments).load();
}

LoadedRecipe parse_recipe(std::string_view text, const std::string& name,
                          const std::vector<std::string>& assignments) {
  return Loader(parse_document(text, name), name, assignments).load();
}

LoadedRecipe load_studio(const std::filesystem::path& path,
                         const std::vector<std::string>& assignments) {
  std::vector<std::filesystem::path> files;
  return Loader(path.empty() ? toml::table{} : read_document(path, files), path.string(),
                assignments)
      .load_as_given();
}

}  // namespace inkfield
