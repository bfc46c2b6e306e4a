#include "recipe/load.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/suggestion.h"
#include "core/text.h"
#include "document/toml.h"
#include "document/value_of.h"
#include "recipe/check.h"
#include "recipe/config_file.h"
#include "recipe/keys.h"
#include "recipe/loading.h"
#include "recipe/mentions.h"
#include "recipe/own_machine.h"
#include "recipe/photo_defaults.h"
#include "recipe/photo_pens.h"
#include "recipe/schema.h"
#include "recipe/stored.h"

namespace inkfield {
namespace {

Value parsed(const ConfigRequest& request, Paths& files) {
  if (request.text)
    return over_its_bases(parse_toml(*request.text, request.path, request.is_stored), request.path,
                          files);
  return request.path.empty() ? Value{Value::Table{}} : read_document(request.path, files);
}

/// The list that an edit reaches into, if that is left to its default, and so is not there yet.
std::optional<std::string> awaited_list(const Value& document, const Edit& edit) {
  const auto is_left_out = [](const Value& list) {
    return !list.is_set() || (list.is<Value::List>() && !list[0].is_set());
  };
  if (reaches_into(edit, "pen") && is_left_out(document["pen"])) return "pen";
  for (std::size_t i = 0; scene_in(document, i).is_set(); ++i) {
    const Value& scene = scene_in(document, i);
    const auto* const name = i > 0 ? scene["name"].as<std::string>() : nullptr;
    std::string list = prefix_at(i) + "family";
    if (is_left_out(scene["family"]) &&
        (reaches_into(edit, list) ||
         (name != nullptr && reaches_into(edit, fmt::format("scene.{}.family", *name)))))
      return list;
  }
  return std::nullopt;
}

void add_as_edits(const std::string& key, const Value& value, Edits& edits) {
  const auto* const table = value.as<Value::Table>();
  if (table == nullptr || table->is_inline) return edits.push_back({key, value});
  for (const Value::Member& member : table->members)
    add_as_edits(key + "." + member.key, member.value, edits);
}

/// Takes out such tables as [family.dust], where there is no list for them to merge with, as edits
/// to the default one.
Edits take_edits_to_defaults(Value& document) {
  Edits edits;
  const auto take = [&](Value& scene, const std::string& prefix, const char* list) {
    const auto* const table = scene[list].as<Value::Table>();
    const auto names_an_entry = [](const Value::Member& own) {
      return own.value.is<Value::Table>() && own.key != "spawn";
    };
    if (table == nullptr || table->is_inline || table->members.empty() ||
        !std::ranges::all_of(table->members, names_an_entry))
      return;
    add_as_edits(prefix + list, scene[list], edits);
    scene.erase(list);
  };
  take(document, "", "pen");
  take(document, "", "family");
  for (std::size_t i = 1; scene_in(document, i).is_set(); ++i)
    take(std::get<Value::List>(document.member("scene").data)[i - 1], prefix_at(i), "family");
  return edits;
}

Value edited(Value document, Loading& loading) {
  Edits edits = take_edits_to_defaults(document);
  edits.insert(edits.end(), loading.request->edits.begin(), loading.request->edits.end());
  for (const Edit& edit : edits) {
    if (const auto list = awaited_list(document, edit)) {
      loading.waiting.emplace(*list, edit);
    } else {
      apply_edit(document, edit);
    }
  }
  return document;
}

/// A photo brings magnets, unless another force moves the particles.
void bring_magnets_for_photo(const Value& given, Forces& forces) {
  if (!given["image"].is_set()) return;
  const auto moves_particles = [&](const std::string& force) {
    return force != "obstacle" && force != "contours" && given[force].is_set();
  };
  if (!given["magnets"].is_set() && std::ranges::any_of(force_names(), moves_particles)) return;
  const bool* const tone = given["image"]["tone"].as<bool>();
  forces.magnets.put(tone == nullptr || *tone ? photo_magnets() : Magnets{});
}

/// Ridges from above would be straight lines.
void prefer_contours(const Value& given, Depth& depth) {
  if (given["terrain"].is_set() && (given["terrain"]["interval"].is_set() ||
                                    given["camera"]["elevation"].number().value_or(0) >= 75))
    depth.terrain.emplace().lines = TerrainLines::contours;
}

void list_params(Loading& loading) {
  const auto* const table = loading.document["params"].as<Value::Table>();
  if (table == nullptr) return;
  if (table->members.size() > limits::params)
    loading.top()
        .member("params", anything)
        .fail(fmt::format("has over the limit of {} names", limits::params));
  for (const Value::Member& member : table->members) {
    loading.recipe.params.entries.push_back({member.key, {}});
    loading.reading.params.push_back(member.key);
  }
}

/// In an argument, such a name is surely misspelt.
void check_params_are_used(Loading& loading) {
  const std::vector<std::string> used(loading.reading.used_params.begin(),
                                      loading.reading.used_params.end());
  for (const std::string& name : loading.reading.params) {
    if (is_among(name, used)) continue;
    const Field param = loading.top().member("params", anything).member(name, anything);
    if (param.node->position.line == 0)
      param.fail("is in no formula" + (used.empty() ? "" : "; " + suggestion(name, used)));
    if (!param.node->position.is_stored)
      param.warn(param.path + " has no effect: no formula uses it");
  }
}

enum class Postponing : std::uint8_t { no, yes };

void read_keys(Loading& loading, Postponing postponing) {
  const Value& document = loading.document;
  loading.reading = {loading.request->path, config_schema()};
  // This goes first, because a newer recipe may well have keys that we do not know.
  if (document["version"].number().value_or(0) > newest_recipe_version) {
    loading.top()
        .member("version", anything)
        .fail(fmt::format(
            "is newer than this inkfield, which reads recipes up to version {}; update inkfield",
            newest_recipe_version));
  }
  list_params(loading);
  std::vector<Scene>& scenes = loading.recipe.scenes;
  for (std::size_t i = 0; i <= limits::scenes && scene_in(document, i).is_set(); ++i) {
    const Value& given = scene_in(document, i);
    scenes.resize(i + 1);
    bring_magnets_for_photo(given, scenes[i].forces);
    prefer_contours(given, scenes[i].depth);
    if (postponing == Postponing::yes)
      loading.reading.postponed.insert(loading.reading.postponed.end(),
                                       {&given["simulation"], &given["paths"]});
  }
  read(loading.top(), loading.recipe);
  loading.reading.postponed.clear();
  loading.recipe.machines.given = machine_keys_in(document);
  fill_model_defaults(loading.recipe.machines);
}

/// Embeds a scene's photo, and warns of keys that can have no effect.
void finish_scene(Loading& loading, std::size_t index) {
  Scene& scene = loading.recipe.scenes[index];
  std::vector<std::string>& warnings = loading.reading.warnings;
  if (loading.photos.contains(index))
    scene.image = loading.photos.at(index).embedded(scene, loading.context(index), warnings,
                                                    *loading.progress);
  if (scene.image && scene.image->tone) scene.image->outlines = outlines_in(scene);
  if (scene.image && scene.image->pixels && !scene.image->embed &&
      hides_part_of_photo(loading.recipe, index) && !can_blank_photo(loading.recipe, index)) {
    warnings.push_back(fmt::format(
        "the drawing may not show all of the photo, so its files keep only the photo's hash, and "
        "need the photo to draw it again; {}image.embed = true puts the photo in them",
        prefix_of(scene)));
  }
  if (Edits& defaults = loading.family_defaults[index]; !defaults.empty()) {
    defaults.push_back({"simulation", value_of(scene.simulation)});
    if (scene.paths.fit) defaults.push_back({"paths.fit", {true}});
  }

  const auto warn = [&](const Field& field, std::string_view reason) {
    if (field.node->is_set()) field.warn(fmt::format("{} has no effect: {}", field.path, reason));
  };
  const Field paths = loading.scene_field(index).member("paths", anything);
  if (is_toned(scene) && scene.paths.spacing > 0) {
    warn(paths.member("spacing", anything), "a photo's tone decides how close lines lie");
    scene.paths.spacing = 0;
  }
  if (index > 0 || has_subject(scene) || !has_picture(loading.recipe)) return;
  constexpr std::string_view reason =
      "the top level has no force, and each [[scene]] has its own settings";
  if (scene.paths.spacing > 0) warn(paths.member("spacing", anything), reason);
  if (scene.paths.fit) warn(paths.member("fit", anything), reason);
  if (to_toml(value_of(scene.simulation)) != to_toml(value_of(SimulationSettings{})))
    warn(loading.top().member("simulation", anything), reason);
}

/// A shape that only hidden things name plays no part.
void leave_out(Loading& loading, PartNotes& notes) {
  for (const std::string& start : leave_out_hidden(loading.recipe, notes))
    std::erase_if(loading.reading.mentions,
                  [&](const auto& mention) { return mention.where.key.starts_with(start); });
}

void spell_out_edited_lists(const Loading& loading, Value& given) {
  if (loading.waiting.contains("pen")) apply_edit(given, {"pen", loading.document["pen"]});
  for (std::size_t i = 0; i < loading.family_defaults.size(); ++i) {
    if (loading.waiting.contains(prefix_at(i) + "family"))
      spell_out_families(i == 0 ? given : std::get<Value::List>(given.member("scene").data)[i - 1],
                         loading.family_defaults[i]);
  }
}

}  // namespace

LoadedRecipe load_recipe(const ConfigRequest& request, Paths& files, const Progress& progress) {
  Loading loading(&request, &files, &progress);
  Recipe& recipe = loading.recipe;
  Value given = edited(parsed(request, files), loading);
  loading.document = migrated(given);
  PartNotes notes = take_notes(loading.document);
  read_keys(loading, Postponing::yes);
  try {
    check_lists(recipe);
    check_shape_mentions(loading.reading.mentions, recipe);
    read_named_files(loading);
    add_default_lists(loading);
    check_mentions(loading.reading.mentions, recipe);
    check_params_are_used(loading);
    fill_gaps(recipe, loading.document);
    for (std::size_t i = 0; i < recipe.scenes.size(); ++i) finish_scene(loading, i);
    check_recipe(recipe, progress);
    if (!request.keeps_hidden) leave_out(loading, notes);
    mark_idle_shapes(loading.reading.mentions, recipe);
  } catch (const KeyError& error) {
    loading.top().fail(error);
  }
  spell_out_edited_lists(loading, given);
  return {std::move(recipe), std::move(loading.reading.warnings), std::move(given),
          std::move(loading.family_defaults), std::move(notes)};
}

LoadedRecipe parse_recipe(std::string_view text, const std::string& name, const Edits& edits) {
  Paths files;
  return load_recipe({name, std::string(text), true, edits}, files);
}

LoadedWorkshop load_workshop(const ConfigRequest& request, Paths& files) {
  Loading loading(&request, &files, &no_progress);
  Value given = parsed(request, files);
  (void)take_edits_to_defaults(given);  // it has no default lists
  for (const Edit& edit : request.edits) apply_edit(given, edit);
  const Value version = given["version"];
  loading.document = migrated(std::move(given));
  (void)take_notes(loading.document);
  read_keys(loading, Postponing::no);
  color_pens(loading.recipe, loading.document);
  return {loading.recipe, workshop_keys_in(loading.document, version),
          std::move(loading.reading.warnings)};
}

void spell_out_families(Value& scene, const Edits& family_defaults) {
  for (const Edit& edit : family_defaults) apply_edit(scene, edit);
  if (!scene["gravity"].is<Value::Table>()) return;
  for (const char* const key : {"preset", "count"}) scene.member("gravity").erase(key);
}

}  // namespace inkfield
