#include "recipe/load.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "core/suggestion.h"
#include "core/text.h"
#include "image/target.h"
#include "recipe/check.h"
#include "recipe/document.h"
#include "recipe/photo_defaults.h"
#include "recipe/photo_file.h"
#include "recipe/reader.h"
#include "recipe/toml.h"
#include "recipe/value_of.h"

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

/// Turns a document into a recipe. Default families and pens are written into the document, so that
/// `--set` reaches them like any others.
class Loader {
 public:
  Loader(Value document, std::string name, const Edits& edits,
         std::vector<std::filesystem::path>& files, Progress progress = {})
      : document_(std::move(document)),
        name_(std::move(name)),
        files_(&files),
        progress_(std::move(progress)) {
    for (const Edit& edit : edits) {
      if (waits_for("family", edit) || waits_for("pen", edit)) {
        waiting_.push_back(edit);
      } else {
        apply_edit(document_, edit);
      }
    }
  }

  LoadedRecipe load_as_given() {
    refuse_newer_version();
    Recipe recipe = read_recipe();
    if (recipe.image) recipe = with_photo(std::move(recipe));
    return {std::move(recipe), std::move(reading_.warnings)};
  }

  LoadedRecipe load() {
    refuse_newer_version();
    Recipe recipe = read_recipe();
    if (recipe.image) recipe = with_photo(std::move(recipe));
    if (!any_is_on(recipe.forces)) {
      throw InputError(
          {name_}, fmt::format("no force is on; add a line such as [magnets]. The forces are: {}",
                               joined(force_names(), ", ")));
    }
    if (recipe.families.empty()) {
      recipe = with_default_families(recipe);
    } else {
      refuse_preset();
    }
    if (recipe.pens.empty()) recipe = with_default_pens(recipe);
    check_mentions(recipe);
    fill_gaps(recipe);
    if (photo_) recipe.image = photo_->embedded(recipe, reading_.warnings, progress_);
    if (is_toned(recipe) && recipe.paths.spacing > 0) {
      reading_.warnings.push_back(
          located(top().member("paths", anything).member("spacing", anything).location(),
                  "paths.spacing has no effect: a photo's tone decides how close lines lie"));
      recipe.paths.spacing = 0;
    }
    try {
      check_recipe(recipe);
    } catch (const KeyError& error) {
      top().fail(error);
    }
    Value document = as_edited(recipe);
    return {std::move(recipe), std::move(reading_.warnings), std::move(document)};
  }

 private:
  Field top() { return {&document_, "", anything, &reading_}; }

  /// Whether an edit reaches into a list that is left to its default, and so is not there yet.
  [[nodiscard]] bool waits_for(std::string_view list, const Edit& edit) const {
    const auto* entries = document_[list].as<Value::List>();
    return reaches_into(edit, list) &&
           (!document_[list].is_set() || (entries != nullptr && entries->empty()));
  }

  /// Refuses a recipe of a newer version. This runs before any key is read, because a newer recipe
  /// may well have keys that we do not know.
  void refuse_newer_version() {
    if (document_["version"].number().value_or(0) <= newest_recipe_version) return;
    top()
        .member("version", anything)
        .fail(fmt::format(
            "is newer than this inkfield, which reads recipes up to version {}; update inkfield",
            newest_recipe_version));
  }

  void refuse_preset() {
    for (const std::string key : {"preset", "count"}) {
      if (!document_["gravity"][key].is_set()) continue;
      top().fail(KeyError("gravity." + key,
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

  Recipe with_list(const std::string& list, Value entries) {
    default_lists_.push_back(list);
    apply_edit(document_, {list, std::move(entries)});
    for (const Edit& edit : waiting_) {
      if (reaches_into(edit, list)) apply_edit(document_, edit);
    }
    return read_recipe();
  }

  /// Opens the photo, and takes on the defaults that follow from it: magnets, a pen, and the way
  /// that the page lies.
  Recipe with_photo(Recipe recipe) {
    Forces drivers = recipe.forces;
    drivers.obstacles.clear();
    if (recipe.forces.magnets || !any_is_on(drivers))
      defaults_.forces.magnets = is_toned(recipe) ? photo_magnets() : Magnets{};
    if (is_toned(recipe) && recipe.pens.empty())
      recipe = with_list("pen", value_of(std::vector{photo_pen(recipe.page.color)}));
    const std::optional<Point> shape =
        photo_.emplace(top().member("image", anything), recipe, *files_, progress_).shape();
    if (shape && std::holds_alternative<Paper>(recipe.page.size))
      defaults_.page.orientation =
          shape->x > shape->y ? Orientation::landscape : Orientation::portrait;
    return read_recipe();
  }

  [[nodiscard]] DefaultFamilies families_for(const Recipe& recipe) const {
    const Canvas canvas = lay_out(recipe.page).canvas;
    if (!photo_ || !recipe.image || !recipe.image->tone)
      return default_families(recipe.forces, canvas);
    const Point whole =
        placed_box(photo_->shape().value_or(canvas.box.size()), recipe.image->fit, canvas).size();
    return photo_families(
        recipe, {std::min(whole.x, canvas.box.size().x), std::min(whole.y, canvas.box.size().y)});
  }

  Recipe with_default_families(const Recipe& recipe) {
    DefaultFamilies defaults = families_for(recipe);
    defaults_.simulation = defaults.simulation;
    defaults_.paths.fit = defaults.fit;
    Value families = value_of(defaults.families);
    for (Value& family : std::get<Value::List>(families.data)) {
      // The default heading is left out, so that it follows a change of `heading_from`.
      if (family["heading"]["max"].number() == 360) family.erase("heading");
    }
    return with_list("family", std::move(families));
  }

  Recipe with_default_pens(const Recipe& recipe) {
    std::vector<Pen> pens;
    for (const Family& family : recipe.families) {
      Pen& pen = pens.emplace_back();
      pen.name = family.name;
      pen.color = color_for(pen.name, pens.size() - 1);
    }
    return with_list("pen", value_of(pens));
  }

  /// Gives up the document, less the default lists that no edit reached into.
  Value as_edited(const Recipe& recipe) {
    for (const std::string& list : default_lists_) {
      if (std::ranges::none_of(waiting_,
                               [&](const Edit& edit) { return reaches_into(edit, list); })) {
        document_.erase(list);
      } else if (list == "family") {  // families of its own bring a config no other defaults
        apply_edit(document_, {"simulation", value_of(recipe.simulation)});
        if (recipe.paths.fit) apply_edit(document_, {"paths.fit", {true}});
        if (!recipe.forces.gravity) continue;
        for (const char* const key : {"preset", "count"}) document_.member("gravity").erase(key);
      }
    }
    return std::move(document_);
  }

  static Color color_for(const std::string& pen, std::size_t place) {
    return parse_color(pen).value_or(palette[place % palette.size()]);
  }

  void check_mentions(const Recipe& recipe) const {
    const auto pens = names_in(recipe.pens);
    const auto families = names_in(recipe.families);
    for (const auto& [kind, name, where] : reading_.mentions) {
      if (kind == Refers::image) {
        if (!recipe.image)
          throw InputError(
              where,
              where.key + " goes by the image, but there is no [image]; add one, with a file");
        if (recipe.paths.fit)
          throw InputError(where, where.key +
                                      " goes by the image, which paths.fit would move away from "
                                      "the photo; set that to false");
        continue;
      }
      const auto& known = kind == Refers::pen ? pens : families;
      if (is_among(name, known)) continue;
      throw InputError(
          where, fmt::format("{} names \"{}\", but no [[{}]] has that name; {}", where.key, name,
                             kind == Refers::pen ? "pen" : "family", suggestion(name, known)));
    }
  }

  /// Fills in the defaults that depend on other keys.
  void fill_gaps(Recipe& recipe) const {
    if (std::holds_alternative<Paper>(recipe.page.size) && !recipe.page.orientation) {
      recipe.page.orientation = Orientation::landscape;
    }
    for (std::size_t i = 0; i < recipe.pens.size(); ++i) {
      if (document_["pen"][i]["color"].is_set()) continue;
      const bool is_photos_one_pen =
          is_toned(recipe) && recipe.pens.size() == 1 && !parse_color(recipe.pens[i].name);
      recipe.pens[i].color = is_photos_one_pen ? photo_pen(recipe.page.color).color
                                               : color_for(recipe.pens[i].name, i);
    }
    if (auto& gravity = recipe.forces.gravity) {
      if (!document_["simulation"]["integrator"].is_set())
        recipe.simulation.integrator = Integrator::leapfrog;
      gravity->preset.reset();  // the recipe already lists the preset's families
      gravity->count.reset();
    }
    if (recipe.forces.wind && !document_["wind"]["acceleration"].is_set() &&
        !document_["wind"]["turbulence"].is_set()) {
      recipe.forces.wind->turbulence = default_turbulence;
    }
    const auto pens = names_in(recipe.pens);
    for (std::size_t i = 0; i < recipe.families.size(); ++i) {
      Family& family = recipe.families[i];
      const Value& given = document_["family"][i];
      if (!given["pen"].is_set())
        family.pen = always(is_among(family.name, pens) ? family.name : pens[i % pens.size()]);
      if (!given["heading"].is_set() && family.heading_from == HeadingFrom::radius)
        family.heading = 0.0;
    }
  }

  Value document_;
  std::string name_;
  std::vector<std::filesystem::path>* files_;
  Progress progress_;
  std::optional<PhotoFile> photo_;
  std::vector<std::string> default_lists_;
  Edits waiting_;  // edits to apply once the default families or pens exist
  Recipe defaults_;
  ReadContext reading_;
};

}  // namespace

LoadedRecipe load_recipe(const std::filesystem::path& path, const Edits& edits,
                         std::vector<std::filesystem::path>& files, const Progress& progress) {
  return Loader(read_document(path, files), path.string(), edits, files, progress).load();
}

LoadedRecipe parse_recipe(std::string_view text, const std::string& name, const Edits& edits) {
  std::vector<std::filesystem::path> files;
  return Loader(parse_toml(text, name, true), name, edits, files).load();
}

LoadedRecipe load_text(std::string_view text, const std::filesystem::path& path, const Edits& edits,
                       std::vector<std::filesystem::path>& files, const Progress& progress) {
  return Loader(over_its_bases(parse_toml(text, path.string()), path, files), path.string(), edits,
                files, progress)
      .load();
}

LoadedRecipe load_as_given(const std::filesystem::path& path, const Edits& edits) {
  std::vector<std::filesystem::path> files;
  return Loader(path.empty() ? Value{Value::Table{}} : read_document(path, files), path.string(),
                edits, files)
      .load_as_given();
}

}  // namespace inkfield
