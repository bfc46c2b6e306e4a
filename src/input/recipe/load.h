// text -> parse -> edit -> migrate -> read keys -> read named files -> defaults -> check -> Recipe
//
// Edits come before the migration, so that a table which one adds has the config's own version.

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/cache.h"
#include "document/edit.h"
#include "recipe/hidden.h"
#include "recipe/recipe.h"
#include "recipe/workshop_keys.h"

namespace inkfield {

using Paths = std::vector<std::filesystem::path>;

struct ConfigRequest {
  std::filesystem::path path{};       // a config, a photo, or an SVG with a recipe
  std::optional<std::string> text{};  // in place of what that file holds
  bool is_stored = false;             // the text is from an SVG or a record, and can name no file
  Edits edits{};
  bool needs_picture = true;
  Cache cache{};  // for photos
  bool keeps_hidden = false;
};

struct LoadedRecipe {
  Recipe recipe;
  std::vector<std::string> warnings{};
  /// What was read, with the edits made and in its own version. Where an edit reached into default
  /// families or pens, those are spelled out.
  Value document{};
  /// For each scene that has default families, those and the keys that came with them.
  std::vector<Edits> family_defaults{};
  PartNotes notes{};
};

/// Every file asked for is added to `files`, even if this then fails.
[[nodiscard]] LoadedRecipe load_recipe(const ConfigRequest& request, Paths& files,
                                       const Progress& progress = no_progress);

/// For a text that can name no file. `name` is used in messages.
[[nodiscard]] LoadedRecipe parse_recipe(std::string_view text, const std::string& name,
                                        const Edits& edits = {});

struct LoadedWorkshop {
  Workshop workshop;
  WorkshopKeys given;
  std::vector<std::string> warnings;
};

/// Stops once the keys are read, so it opens no photo and needs no force. With no path and no text
/// it gives the defaults.
[[nodiscard]] LoadedWorkshop load_workshop(const ConfigRequest& request, Paths& files);

/// Writes a scene's default families into its table. A scene with families of its own gets no other
/// defaults from them, so those are written too.
void spell_out_families(Value& scene, const Edits& family_defaults);

}  // namespace inkfield
