#include "recipe/hidden.h"

#include <algorithm>
#include <ranges>

#include "recipe/scenes.h"
#include "sim/forces/all.h"

namespace inkfield {
namespace {

void take_note(Value& table, const Part& part, PartNotes& notes) {
  if (!table["hidden"].is_set() && !table["label"].is_set()) return;
  if (table["hidden"].is_set() && !table["hidden"].is<bool>())
    throw InputError(location_of(table["hidden"].position, "hidden"),
                     "hidden must be true or false");
  const bool* const is_hidden = table["hidden"].as<bool>();
  const auto* const label = table["label"].as<std::string>();
  notes.push_back({part, is_hidden != nullptr && *is_hidden, label != nullptr ? *label : ""});
  table.erase("hidden");
  table.erase("label");
}

void take_scenes_notes(Value& scene, std::size_t index, PartNotes& notes) {
  if (index > 0) take_note(scene, {index}, notes);
  std::vector<std::string> keys = force_names();
  keys.insert(keys.end(), {"shape", "image", "terrain", "solid", "family"});
  for (const std::string& key : keys) {
    if (!scene[key].is_set()) continue;
    Value& table = scene.member(key);
    take_note(table, {index, key}, notes);
    auto* const list = table.as<Value::List>();
    for (std::size_t i = 0; list != nullptr && i < list->size(); ++i)
      take_note((*list)[i], {index, key, i}, notes);
  }
}

void erase_entry(auto& list, std::size_t index) {
  if (index < list.size()) list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
}

/// Shapes and families keep their places, since others name them and go by them.
void leave_out(Recipe& recipe, const Part& part) {
  Scene& scene = recipe.scenes[part.scene];
  const std::size_t index = part.index.value_or(0);
  if (part.key == "shape") {
    Shape& shape = recipe.shapes.at(index);
    shape.outline.reset();
    shape.hatch.reset();
    shape.hides.reset();
    shape.draw = shape.front = false;
  } else if (part.key == "family") {
    Family& family = scene.families.at(index);
    family.mark = Mark::none;
    family.hiding = {};
  } else if (part.key == "solid") {
    erase_entry(scene.depth.solids, index);
  } else if (part.key == "obstacle") {
    erase_entry(scene.forces.obstacles, index);
  } else if (part.key.empty() || part.key == "image") {
    scene.depth = {};
    scene.families.clear();
    if (part.key.empty()) scene.hiding = {};
  } else if (part.key == "terrain") {
    scene.depth.terrain.reset();
    if (!moves_in_space(scene.forces)) scene.families.clear();
  } else {
    switch_off(scene.forces, part.key);
  }
}

/// What is left must read back as it is, with no force brought in by default.
void settle(Scene& scene) {
  const bool has_flow = scene.forces.magnets || scene.forces.field;
  for (Solid& solid : scene.depth.solids) {
    if (solid.lines == SolidLines::flow && !has_flow) solid.lines = SolidLines::slices;
  }
  if (!any_is_on(scene.forces) || (scene.image && !has_own_motion(scene.forces)))
    scene.families.clear();
  std::optional<Terrain>& terrain = scene.depth.terrain;
  if (terrain && terrain->lines == TerrainLines::trails && scene.families.empty())
    terrain->lines = TerrainLines::none;
  if (has_subject(scene)) return;
  scene = {scene.name, scene.seed, scene.inside, scene.hiding, {}, {}, {}, {}, {}, {}};
}

bool is_gone(const PartNotes& notes, const Part& part) {
  return std::ranges::any_of(notes, [&](const PartNote& note) {
    return note.part == part && (note.is_hidden || note.is_left_empty);
  });
}

}  // namespace

PartNotes take_notes(Value& document) {
  PartNotes notes;
  take_scenes_notes(document, 0, notes);
  for (std::size_t i = 0; document["scene"][i].is<Value::Table>(); ++i)
    take_scenes_notes(std::get<Value::List>(document.member("scene").data)[i], i + 1, notes);
  return notes;
}

std::vector<std::string> leave_out_hidden(Recipe& recipe, PartNotes& notes) {
  std::vector<std::string> starts;
  std::vector<bool> is_touched(recipe.scenes.size());
  for (const PartNote& note : std::views::reverse(notes)) {
    if (!note.is_hidden) continue;
    const Part& part = note.part;
    leave_out(recipe, part);
    is_touched[part.scene] = true;
    if (!part.index) starts.push_back(prefix_of(recipe.scenes[part.scene]) + part.key);
  }
  for (std::size_t i = recipe.scenes.size(); i-- > 0;) {
    Scene& scene = recipe.scenes[i];
    if (!is_touched[i]) continue;
    settle(scene);
    if (i == 0 || has_subject(scene) || (scene.inside && scene.hiding.margin)) continue;
    erase_entry(recipe.scenes, i);
    notes.push_back({.part = {i}, .is_left_empty = true});
  }
  return starts;
}

Part as_in_config(Part part, const PartNotes& notes) {
  for (std::size_t scene = 1; scene <= part.scene; ++scene)
    part.scene += is_gone(notes, {scene}) ? 1 : 0;
  if (!part.index || part.key == "shape" || part.key == "family") return part;
  for (std::size_t i = 0; i <= *part.index; ++i)
    *part.index += is_gone(notes, {part.scene, part.key, i}) ? 1 : 0;
  return part;
}

}  // namespace inkfield
