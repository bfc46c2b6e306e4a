// The loader's step that gives a config the families and the pens that it does not list.

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "document/value_of.h"
#include "image/target.h"
#include "recipe/keys.h"
#include "recipe/loading.h"
#include "recipe/mentions.h"
#include "recipe/photo_defaults.h"

namespace inkfield {
namespace {

/// Puts a default list into the document, where the edits reach it like any other.
void put_default_list(Loading& loading, const std::string& list, Value entries) {
  apply_edit(loading.document, {list, std::move(entries)});
  for (auto [edit, end] = loading.waiting.equal_range(list); edit != end; ++edit)
    apply_edit(loading.document, edit->second);
}

/// Whether a scene may do without forces: the back one behind shapes or scenes, or a shape that
/// only hides.
bool may_be_blank(const Loading& loading, std::size_t index) {
  const Recipe& recipe = loading.recipe;
  const Scene& scene = recipe.scenes[index];
  if (!scene.families.empty() || loading.waiting.contains(prefix_at(index) + "family"))
    return false;
  return index == 0 ? has_picture(recipe) || !loading.request->needs_picture
                    : scene.inside && scene.hiding.margin;
}

[[noreturn]] void refuse_for_no_force(Loading& loading, std::size_t index) {
  const std::string advice = fmt::format("add a line such as [{}magnets]. The forces are: {}",
                                         index > 0 ? "scene." : "", joined(force_names(), ", "));
  if (index > 0) loading.scene_field(index).fail("has no force; " + advice);
  throw InputError({loading.reading.source_name},
                   loading.document["version"].position.is_stored
                       ? "its recipe holds a page, pens and a machine, but no picture"
                       : "no force is on; " + advice);
}

DefaultFamilies families_for(const Loading& loading, std::size_t index) {
  const Scene& scene = loading.recipe.scenes[index];
  const Canvas canvas = loading.context(index).designed;
  if (scene.depth.terrain && !moves_in_space(scene.forces)) return draped_families(scene, canvas);
  if (!scene.image || !scene.image->tone) return default_families(scene.forces, canvas);
  const Point room = canvas.box.size();
  const Point whole =
      placed_box(loading.photos.at(index).shape().value_or(room), scene.image->fit, canvas).size();
  return photo_families(scene.forces, loading.recipe.pens, canvas,
                        {std::min(whole.x, room.x), std::min(whole.y, room.y)});
}

void add_default_families(Loading& loading, std::size_t index) {
  const DefaultFamilies defaults = families_for(loading, index);
  Value families = value_of(defaults.families);
  for (Value& family : std::get<Value::List>(families.data)) {
    // The default heading is left out, so that it follows a change of `heading_from`.
    if (family["heading"]["max"].number() == 360) family.erase("heading");
  }
  put_default_list(loading, prefix_at(index) + "family", std::move(families));
  const Field list = loading.scene_field(index).member("family", anything);
  loading.family_defaults[index] = {{"family", *list.node}};

  Scene& scene = loading.recipe.scenes[index];
  read(list, scene.families);
  scene.simulation = defaults.simulation;
  scene.paths.fit =
      defaults.fit && std::ranges::none_of(loading.reading.mentions, [&](const auto& mention) {
        return mention.kind == Refers::simulated_shape &&
               scene_of(mention, loading.recipe) == index;
      });
}

void settle_families(Loading& loading, std::size_t index) {
  const Scene& scene = loading.recipe.scenes[index];
  settle_depth(loading, index);
  if (scene.families.empty() && !wants_trails(scene) &&
      !loading.waiting.contains(prefix_at(index) + "family"))
    return;
  if (!any_is_on(scene.forces)) {
    if (!may_be_blank(loading, index)) refuse_for_no_force(loading, index);
  } else if (scene.families.empty()) {
    add_default_families(loading, index);
  } else {
    for (const std::string key : {"preset", "count"}) {
      if (!scene_in(loading.document, index)["gravity"][key].is_set()) continue;
      throw KeyError(prefix_at(index) + "gravity." + key,
                     "describes a preset, which stands in for the families; remove it, or the "
                     "[[family]] tables");
    }
  }
}

/// Default families bring other defaults for these two tables.
void read_postponed_tables(Loading& loading, std::size_t index) {
  Scene& scene = loading.recipe.scenes[index];
  const Field simulation = loading.scene_field(index).member("simulation", anything);
  if (simulation.node->is_set()) read(simulation, scene.simulation);
  const Field paths = loading.scene_field(index).member("paths", anything);
  if (!paths.node->is_set()) return;
  if (index > 0) return read(paths, scene.paths);
  PathsTable both{scene.paths, loading.recipe.paths};
  read(paths, both);
  scene.paths = both.scene;
  loading.recipe.paths = both.passes;
}

}  // namespace

Pen edited_photo_pen(Loading& loading) {
  Pen pen = photo_pen(loading.recipe.page.color);
  Value document{Value::Table{{{"pen", value_of(std::vector{pen})}}}};
  for (auto [waiting, end] = loading.waiting.equal_range("pen"); waiting != end; ++waiting) {
    const Edit& edit = waiting->second;
    if (reaches_into(edit, "pen." + pen.name) || reaches_into(edit, "pen[0]"))
      apply_edit(document, edit);
  }
  ReadContext reading{loading.reading.source_name, loading.reading.schema};
  read(Field{&document, "", anything, &reading}.member("pen", anything).element(0), pen);
  return pen;
}

void add_default_lists(Loading& loading) {
  Recipe& recipe = loading.recipe;
  loading.family_defaults.resize(recipe.scenes.size());
  for (std::size_t i = 0; i < recipe.scenes.size(); ++i) {
    settle_families(loading, i);
    read_postponed_tables(loading, i);
  }
  if (loading.document["pen"][0].is_set()) return;
  put_default_list(loading, "pen",
                   has_picture(recipe) ? value_of(default_pens(loading)) : Value{Value::List{}});
  recipe.pens.clear();
  read(loading.top().member("pen", anything), recipe.pens);
}

}  // namespace inkfield
