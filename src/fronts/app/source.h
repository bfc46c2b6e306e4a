// What every request starts from: a file, and the edits to it.

#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>
#include "formats/format.h"
#include "recipe/load.h"
#include "render/svg_source.h"

namespace inkfield {

struct SourceRequest {
  std::filesystem::path path;
  Edits edits{};
  std::optional<std::int64_t> seed{};
  PathSettings svg_passes = only_ink_limit;  // the defaults for an SVG; a config has its own
  std::filesystem::path config{};            // the workshop, for an SVG or a photo; may be empty
  /// In place of what the config's file holds, or for an SVG the workshop's.
  std::optional<std::string> text{};
  Cache cache{};              // for a front that asks again and again
  double within_seconds = 0;  // that the plot must fit in; 0 for any time
  bool needs_picture = true;  // or else a config may be a blank sheet
  bool keeps_hidden = false;  // for a front that lists it
};

/// What the request's `config` gives. Its files are added to `files`.
[[nodiscard]] WorkshopKeys workshop_of(const SourceRequest& request, Paths& files);

/// For a source that is read as a config: the workshop's tables, and then `all_edits`.
[[nodiscard]] Edits config_edits(const SourceRequest& request, Paths& files);

/// The request's edits, and then its seed as one more.
[[nodiscard]] Edits all_edits(const SourceRequest& request);

[[nodiscard]] bool names_an_svg(const SourceRequest& request);

/// A config or an SVG, read and ready to draw.
struct Source {
  std::optional<Recipe> recipe;  // for a config
  SvgSource svg;                 // otherwise
  Paths files;                   // that it was read from
  std::vector<std::string> warnings;
  std::string stem;  // of its outputs' default names
  Drawing blank;     // its page and pens, with no ink
  std::optional<std::int64_t> seed;
  FileOptions file;  // what its outputs hold besides the drawing, less the fingerprint

  MachineProfile machine;
  Cache cache;
  PartNotes notes;

  [[nodiscard]] const PathSettings& paths() const {
    return recipe ? recipe->paths : svg.keys.paths;
  }
};

[[nodiscard]] std::size_t bytes_of(const Source& source);

/// For a source that is known to be a config.
[[nodiscard]] inline Recipe recipe_of(Source source) {
  return source.recipe ? std::move(*source.recipe) : Recipe();
}

/// A hash of what the request's text and these files hold.
[[nodiscard]] std::string hash_of_files(const SourceRequest& request, const Paths& files);

[[nodiscard]] Source load_source(const SourceRequest& request, const Progress& progress);
/// The same, for a caller that watches the files: each one asked for is added to `files`, even if
/// this then fails.
[[nodiscard]] Source load_source(const SourceRequest& request, const Progress& progress,
                                 Paths& files);

/// A config, or the recipe stored in an SVG.
[[nodiscard]] Source load_config(const SourceRequest& request);

/// Only the page and the machines of a config or an SVG. The request's path may be empty.
[[nodiscard]] Workshop load_machines(const SourceRequest& request,
                                     std::vector<std::string>& warnings);

/// A config, or an SVG's recipe, which need not have a picture.
[[nodiscard]] LoadedRecipe load_for_printing(const SourceRequest& request);

/// Moves an SVG's strokes out of the source, so call it once.
[[nodiscard]] Rendering draw(Source& source, const Progress& progress);

}  // namespace inkfield
