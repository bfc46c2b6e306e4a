#pragma once

#include <map>
#include <string>
#include <vector>

#include "document/reader.h"
#include "recipe/load.h"
#include "recipe/photo_file.h"

namespace inkfield {

/// A recipe on its way through the loader's steps.
struct Loading {
  Loading(const ConfigRequest* asked, Paths* read, const Progress* watcher)
      : request(asked), files(read), progress(watcher) {}

  const ConfigRequest* request;
  Paths* files;
  const Progress* progress;
  Value document;
  /// Edits to lists that are left to their defaults, by the list, until those are known.
  std::multimap<std::string, Edit> waiting;
  ReadContext reading;
  Recipe recipe;
  std::map<std::size_t, PhotoFile> photos;  // by scene
  PlacedShapes typical_shapes;
  std::vector<Edits> family_defaults;

  [[nodiscard]] Field top() { return {&document, "", anything, &reading}; }
  [[nodiscard]] Field scene_field(std::size_t index) {
    return index == 0 ? top() : top().member("scene", anything).element(index - 1);
  }
  /// It does not go by the seed, since a batch changes that after loading.
  [[nodiscard]] SceneContext context(std::size_t index) const {
    return context_of(recipe, index, typical_shapes);
  }
};

/// The table that holds a scene's keys.
[[nodiscard]] inline const Value& scene_in(const Value& document, std::size_t index) {
  return index == 0 ? document : document["scene"][index - 1];
}

// named_files.cpp

/// Decodes the photos, and traces texts and logos.
void read_named_files(Loading& loading);

// depth_files.cpp

/// Embeds a scene's models, height map and route.
void read_depth_files(Loading& loading, std::size_t index);

// depth_defaults.cpp

/// Settles how a scene's terrain and solids are drawn, and brings the magnets that this needs.
void settle_depth(Loading& loading, std::size_t index);

/// Whether a scene with no families of its own should get some.
[[nodiscard]] bool wants_trails(const Scene& scene);

/// The families that are laid on a terrain.
[[nodiscard]] DefaultFamilies draped_families(const Scene& scene, const Canvas& canvas);

/// Whether a terrain or a solid names no pen.
[[nodiscard]] bool lacks_pen(const Depth& depth);

/// Gives pens to those. `spare` are the pens that no shape draws with.
void fill_depth_gaps(Recipe& recipe, std::size_t index, const Value& given,
                     const std::vector<std::string>& spare);

// default_lists.cpp

/// The one pen of a config that draws a photo and lists none, with the edits to it. Its width
/// decides how finely the photo is read, which comes before the other pens are known.
[[nodiscard]] Pen edited_photo_pen(Loading& loading);

/// Gives families to the scenes that list none, and pens to a config that lists none.
void add_default_lists(Loading& loading);

// defaults.cpp

/// The pens of a config that lists none: one for photos, one for each other family, and any that a
/// shape or a [[scene]] names.
[[nodiscard]] std::vector<Pen> default_pens(const Loading& loading);

/// Fills in the defaults that depend on other keys. `document` tells which keys were given.
void fill_gaps(Recipe& recipe, const Value& document);

/// The part of that which gives each pen a colour.
void color_pens(Recipe& recipe, const Value& document);

}  // namespace inkfield
