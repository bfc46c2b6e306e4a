#include "recipe/load.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "core/text.h"
#include "image/target.h"
#include "recipe/check.h"
#include "recipe/defaults.h"
#include "recipe/document.h"
#include "recipe/mentions.h"
#include "recipe/photo_defaults.h"
#include "recipe/photo_file.h"
#include "recipe/reader.h"
#include "recipe/scenes.h"
#include "recipe/shape_file.h"
#include "recipe/stored.h"
#include "recipe/toml.h"
#include "recipe/value_of.h"

namespace inkfield {
namespace {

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
      if (const auto list = awaited_list(edit)) {
        waiting_.emplace(*list, edit);
      } else {
        apply_edit(document_, edit);
      }
    }
  }

  LoadedRecipe load_as_given() {
    refuse_newer_version();
    read_recipe();
    open_photo(0);
    color_pens(recipe_, document_);
    return {std::move(recipe_), warnings()};
  }

  /// A sheet of cards, a test sheet and another program's drawing have a recipe with no picture.
  LoadedRecipe load_stored() {
    std::vector<std::string> keys = force_names();
    keys.insert(keys.end(), {"family", "shape", "scene", "image"});
    if (std::ranges::any_of(keys, [&](const std::string& key) { return document_[key].is_set(); }))
      return load();
    for (const auto& [list, edit] : waiting_) apply_edit(document_, edit);
    return load_as_given();
  }

  LoadedRecipe load() {
    refuse_newer_version();
    read_recipe();
    try {
      check_lists(recipe_);
      check_shape_mentions(reading_.mentions, recipe_);
      defaults_.scenes.resize(recipe_.scenes.size());
      const bool lists_pens = !recipe_.pens.empty();
      open_photo(0);  // it may turn the page, and so goes before the shapes
      trace_shapes();
      for (std::size_t i = 1; i < scene_count(recipe_); ++i) open_photo(i);
      for (std::size_t i = 0; i < scene_count(recipe_); ++i) settle_families(i);
      read_recipe();
      if (!lists_pens) {
        set_default_list("pen", value_of(default_pens(recipe_, document_, reading_.mentions)));
        read_recipe();
      }
      check_mentions(reading_.mentions, recipe_);
      fill_gaps(recipe_, document_);
      for (std::size_t i = 0; i < scene_count(recipe_); ++i) finish_scene(i);
      check_recipe(recipe_, progress_);
      mark_idle_shapes(reading_.mentions, recipe_);
    } catch (const KeyError& error) {
      top().fail(error);
    }
    Value document = as_edited();
    return {std::move(recipe_), warnings(), std::move(document)};
  }

 private:
  Field top() { return {&document_, "", anything, &reading_}; }
  Field field_of(std::size_t scene) {
    return scene == 0 ? top() : top().member("scene", anything).element(scene - 1);
  }

  /// A scene's key, as an edit spells it.
  static std::string key_in(std::size_t scene, std::string_view key) {
    return scene == 0 ? std::string(key) : fmt::format("scene[{}].{}", scene - 1, key);
  }

  /// The list that an edit reaches into, if that is left to its default, and so is not there yet.
  [[nodiscard]] std::optional<std::string> awaited_list(const Edit& edit) const {
    const auto is_left_out = [](const Value& list) {
      return !list.is_set() || (list.is<Value::List>() && !list[0].is_set());
    };
    if (reaches_into(edit, "pen") && is_left_out(document_["pen"])) return "pen";
    for (std::size_t i = 0; scene_in(document_, i).is_set(); ++i) {
      const Value& scene = scene_in(document_, i);
      const auto* const name = i > 0 ? scene["name"].as<std::string>() : nullptr;
      if (is_left_out(scene["family"]) &&
          (reaches_into(edit, key_in(i, "family")) ||
           (name != nullptr && reaches_into(edit, fmt::format("scene.{}.family", *name)))))
        return key_in(i, "family");
    }
    return std::nullopt;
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

  void read_recipe() {
    reading_ = {name_, {}, {}};
    recipe_ = defaults_;
    read(top(), recipe_);
    if (!traced_shapes_.empty()) recipe_.shapes = traced_shapes_;
  }

  std::vector<std::string> warnings() {
    warnings_.insert(warnings_.begin(), reading_.warnings.begin(), reading_.warnings.end());
    return std::move(warnings_);
  }

  /// Puts a default list into the document, and applies the edits to it that `is_due` picks.
  void set_default_list(const std::string& list, Value entries,
                        const std::function<bool(const Edit&)>& is_due = {}) {
    default_lists_.insert(list);
    apply_edit(document_, {list, std::move(entries)});
    for (auto [edit, end] = waiting_.equal_range(list); edit != end; ++edit) {
      if (!is_due || is_due(edit->second)) apply_edit(document_, edit->second);
    }
  }

  void trace_shapes() {
    ReadContext tracing{name_, {}, {}};
    const Field list = Field{&document_, "", anything, &tracing}.member("shape", anything);
    for (Shape& shape : recipe_.shapes) {
      shape = traced(std::move(shape), list.element(traced_shapes_.size()), *files_, progress_);
      traced_shapes_.push_back(shape);
    }
    warnings_ = std::move(tracing.warnings);
    if (std::ranges::any_of(recipe_.scenes,
                            [](const NamedScene& s) { return s.inside.has_value(); }))
      typical_shapes_ =
          place_shapes(typical(recipe_.shapes), lay_out(recipe_.page).canvas, progress_);
  }

  /// A scene on a canvas that does not go by the seed, since a batch changes that after loading.
  [[nodiscard]] Recipe alone(std::size_t scene) const {
    return scene_alone(recipe_, scene, typical_shapes_);
  }

  /// Opens a scene's photo, if it has one, and takes on the defaults that follow from it: magnets,
  /// a pen, and the way that the page lies.
  void open_photo(std::size_t index) {
    const Scene scene = scene_at(recipe_, index);
    if (!scene.image) return;
    if (scene.forces.magnets || !has_own_motion(scene.forces))
      scene_at(defaults_, index).forces.magnets = is_toned(scene) ? photo_magnets() : Magnets{};
    if (is_toned(scene) && recipe_.pens.empty()) {
      const Pen ink = photo_pen(recipe_.page.color);
      set_default_list("pen", value_of(std::vector{ink}), [&](const Edit& edit) {
        return reaches_into(edit, "pen." + ink.name) || reaches_into(edit, "pen[0]");
      });
      read_recipe();
    }
    const std::optional<Point> shape =
        photos_
            .try_emplace(index, field_of(index).member("image", anything), alone(index), *files_,
                         progress_)
            .first->second.shape();
    if (index == 0 && shape && std::holds_alternative<Paper>(recipe_.page.size))
      defaults_.page.orientation =
          shape->x > shape->y ? Orientation::landscape : Orientation::portrait;
    read_recipe();
  }

  /// Whether a scene may do without forces: the back one behind shapes or scenes, or a shape that
  /// only hides.
  [[nodiscard]] bool may_be_blank(std::size_t index) const {
    if (!scene_at(recipe_, index).families.empty() || waiting_.contains(key_in(index, "family")))
      return false;
    if (index == 0) return !recipe_.shapes.empty() || !recipe_.scenes.empty();
    const NamedScene& scene = recipe_.scenes[index - 1];
    return scene.inside && scene.hiding.margin;
  }

  void settle_families(std::size_t index) {
    const Scene& scene = scene_at(recipe_, index);
    if (!any_is_on(scene.forces)) {
      if (may_be_blank(index)) return;
      const std::string advice =
          fmt::format("add a line such as [{}magnets]. The forces are: {}",
                      index > 0 ? "scene." : "", joined(force_names(), ", "));
      if (index > 0) field_of(index).fail("has no force; " + advice);
      throw InputError({name_}, document_["version"].position.is_stored
                                    ? "its recipe holds a page, pens and a machine, but no picture"
                                    : "no force is on; " + advice);
    }
    if (scene.families.empty()) {
      add_default_families(index);
      return;
    }
    for (const std::string key : {"preset", "count"}) {
      if (!scene_in(document_, index)["gravity"][key].is_set()) continue;
      throw KeyError(key_in(index, "gravity." + key),
                     "describes a preset, which stands in for the families; remove it, or the "
                     "[[family]] tables");
    }
  }

  [[nodiscard]] DefaultFamilies families_for(std::size_t index) const {
    const Recipe scene = alone(index);
    const Canvas canvas = lay_out(scene.page).canvas;
    if (!scene.image || !scene.image->tone) return default_families(scene.forces, canvas);
    const Point whole =
        placed_box(photos_.at(index).shape().value_or(canvas.box.size()), scene.image->fit, canvas)
            .size();
    return photo_families(
        scene, {std::min(whole.x, canvas.box.size().x), std::min(whole.y, canvas.box.size().y)});
  }

  void add_default_families(std::size_t index) {
    DefaultFamilies defaults = families_for(index);
    Value families = value_of(defaults.families);
    for (Value& family : std::get<Value::List>(families.data)) {
      // The default heading is left out, so that it follows a change of `heading_from`.
      if (family["heading"]["max"].number() == 360) family.erase("heading");
    }
    set_default_list(key_in(index, "family"), std::move(families));
    scene_at(defaults_, index).simulation = defaults.simulation;
    if (!defaults.fit) return;
    read_recipe();
    scene_at(defaults_, index).paths.fit =
        std::ranges::none_of(reading_.mentions, [&](const auto& mention) {
          return mention.kind == Refers::simulated_shape && scene_of(mention, recipe_) == index;
        });
  }

  /// Embeds a scene's photo, and warns of keys that can have no effect.
  void finish_scene(std::size_t index) {
    Scene& scene = scene_at(recipe_, index);
    if (photos_.contains(index))
      scene.image = photos_.at(index).embedded(alone(index), warnings_, progress_);
    if (scene.image && scene.image->pixels && !scene.image->embed &&
        hides_part_of_photo(recipe_, index)) {
      warnings_.push_back(fmt::format(
          "the drawing does not show all of the photo, so its files keep only the photo's hash, "
          "and "
          "need the photo to draw it again; {}image.embed = true puts the photo in them",
          scene_prefix(recipe_, index)));
    }
    const auto warn = [&](const Field& field, std::string_view reason) {
      if (field.node->is_set())
        warnings_.push_back(
            located(field.location(), fmt::format("{} has no effect: {}", field.path, reason)));
    };
    const Field paths = field_of(index).member("paths", anything);
    if (is_toned(scene) && scene.paths.spacing > 0) {
      warn(paths.member("spacing", anything), "a photo's tone decides how close lines lie");
      scene.paths.spacing = 0;
    }
    if (index > 0 || !scene.families.empty()) return;
    constexpr std::string_view reason =
        "the top level has no force, and each [[scene]] has its own settings";
    if (scene.paths.spacing > 0) warn(paths.member("spacing", anything), reason);
    if (scene.paths.fit) warn(paths.member("fit", anything), reason);
    if (to_toml(value_of(scene.simulation)) != to_toml(value_of(SimulationSettings{})))
      warn(top().member("simulation", anything), reason);
  }

  /// Gives up the document, less the default lists that no edit reached into.
  Value as_edited() {
    const auto is_untouched = [&](const std::string& list) {
      return default_lists_.contains(list) && !waiting_.contains(list);
    };
    if (is_untouched("pen")) document_.erase("pen");
    for (std::size_t i = 0; i < scene_count(recipe_); ++i) {
      Value& table =
          i == 0 ? document_ : std::get<Value::List>(document_.member("scene").data)[i - 1];
      if (is_untouched(key_in(i, "family"))) table.erase("family");
      if (!waiting_.contains(key_in(i, "family"))) continue;
      // Families of its own bring a scene no other defaults.
      const Scene& scene = scene_at(recipe_, i);
      apply_edit(table, {"simulation", value_of(scene.simulation)});
      if (scene.paths.fit) apply_edit(table, {"paths.fit", {true}});
      if (!scene.forces.gravity) continue;
      for (const char* const key : {"preset", "count"}) table.member("gravity").erase(key);
    }
    return std::move(document_);
  }

  Value document_;
  std::string name_;
  std::vector<std::filesystem::path>* files_;
  Progress progress_;
  std::multimap<std::string, Edit> waiting_;  // edits to default lists, until those exist
  std::set<std::string> default_lists_;
  std::map<std::size_t, PhotoFile> photos_;  // by scene
  std::vector<Shape> traced_shapes_;
  PlacedShapes typical_shapes_;
  Recipe defaults_;
  Recipe recipe_;        // the document as last read, over the defaults
  ReadContext reading_;  // of that reading
  std::vector<std::string> warnings_;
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

LoadedRecipe parse_stored_recipe(std::string_view text, const std::string& name) {
  Value document = parse_toml(text, name, true);
  std::vector<std::filesystem::path> files;
  return Loader(std::move(document), name, {}, files).load_stored();
}

LoadedRecipe load_stored_recipe(const std::filesystem::path& path, const Edits& edits,
                                std::vector<std::filesystem::path>& files) {
  return Loader(read_document(path, files), path.string(), edits, files).load_stored();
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
