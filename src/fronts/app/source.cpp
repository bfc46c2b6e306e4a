#include "app/source.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/files.h"
#include "document/toml.h"
#include "recipe/own_machine.h"
#include "recipe/starter.h"
#include "recipe/texts.h"
#include "render/blanking.h"
#include "render/within.h"

namespace inkfield {
namespace {

ConfigRequest config_request(const SourceRequest& request, Paths& files) {
  return {.path = request.path,
          .text = request.text,
          .edits = config_edits(request, files),
          .needs_picture = request.needs_picture,
          .cache = request.cache,
          .keeps_hidden = request.keeps_hidden};
}

SvgRequest svg_request(const SourceRequest& request, Paths& files) {
  if (request.seed) {
    throw InputError({.key = "seed"}, "a seed cannot change an SVG's strokes",
                     Remedy::extract_config, request.path);
  }
  if (request.within_seconds > 0) {
    throw InputError({}, "an SVG's strokes cannot be fitted to a time", Remedy::extract_config,
                     request.path);
  }
  files.push_back(request.path);
  return {request.path, workshop_of(request, files), request.edits, request.svg_passes,
          request.cache};
}

Source config_source(const SourceRequest& request, const Progress& progress, Paths& files) {
  LoadedRecipe loaded = load_recipe(config_request(request, files), files, progress);
  Source source;
  loaded.recipe.within_seconds = request.within_seconds;
  const Recipe& recipe = source.recipe.emplace(
      blanked(fitted_in_time(std::move(loaded.recipe), loaded.warnings, progress, request.cache),
              progress, request.cache));
  source.files = files;
  source.warnings = std::move(loaded.warnings);
  source.notes = std::move(loaded.notes);
  source.stem = fmt::format("{}-{}", request.path.stem().string(), recipe.seed);
  source.blank = blank_drawing(lay_out(recipe.page), recipe.pens);
  source.seed = recipe.seed;
  source.file = file_options(recipe, FileOptions{}.dpi);
  source.machine = profile_of(recipe.machines.plotter);
  return source;
}

Source svg_source(const SourceRequest& request, const Progress& progress, Paths& files) {
  Source source;
  const SvgSource& svg = source.svg = load_svg(svg_request(request, files), progress);
  source.files = files;
  source.warnings = svg.warnings;
  source.stem = request.path.stem();
  source.blank = blank_like(svg.drawing);
  source.seed = svg.seed;
  source.file = {.title = svg.title,
                 .fingerprint = {},
                 .recipe = svg.metadata.recipe,
                 .machines = svg.keys.machines,
                 .plotter_in_use = plotter_in_use};
  source.machine = profile_of(svg.keys.machines.plotter);
  return source;
}

Source read_source(const SourceRequest& request, const Progress& progress, Paths& files) {
  return names_an_svg(request) ? svg_source(request, progress, files)
                               : config_source(request, progress, files);
}

struct NamedFiles {
  Paths paths;
};

std::size_t bytes_of(const NamedFiles& files) {
  return files.paths.size() * sizeof(files.paths[0]);
}

/// A source is as it was while its files are, but only reading it once tells which those are.
Source kept_source(const SourceRequest& request, const Progress& progress, Paths& files) {
  std::string key = key_of(request.path.string(), request.config.string(), request.text.has_value(),
                           request.text.value_or(""), cache_key(request.svg_passes),
                           request.within_seconds, request.needs_picture, request.keeps_hidden);
  for (const Edit& edit : all_edits(request))
    key = key_of(key, edit.key, to_toml(edit.value), edit.value.as_typed);

  std::optional<Source> fresh;
  const NamedFiles named = request.cache.get(key, progress, [&] {
    fresh = read_source(request, progress, files);
    return NamedFiles{files};
  });
  Source source = request.cache.get(
      key_of(key, hash_of_files(request, named.paths)), progress,
      [&] { return fresh ? *fresh : fresh.emplace(read_source(request, progress, files)); });
  if (fresh) return std::move(*fresh);
  if (source.files != named.paths) return read_source(request, progress, files);
  files = source.files;
  return source;
}

}  // namespace

WorkshopKeys workshop_of(const SourceRequest& request, Paths& files) {
  return request.config.empty() ? WorkshopKeys{}
                                : load_workshop({request.config, request.text}, files).given;
}

Edits config_edits(const SourceRequest& request, Paths& files) {
  if (!request.config.empty() && !request.path.empty() && !has_starter(request.path)) {
    throw InputError(fmt::format(
        "only a photo, a model, a map or an SVG can be given a config; a config takes another with "
        "extends = \"{}\"",
        request.config.string()));
  }
  Edits edits = workshop_of(request, files).tables;
  std::erase_if(edits, [](const Edit& edit) { return edit.key == "svg"; });
  std::ranges::move(all_edits(request), std::back_inserter(edits));
  return edits;
}

Edits all_edits(const SourceRequest& request) {
  Edits edits = request.edits;
  if (request.seed) edits.push_back({"seed", {*request.seed}});
  return edits;
}

bool names_an_svg(const SourceRequest& request) { return extension_of(request.path) == ".svg"; }

std::size_t bytes_of(const Source& source) {
  // A recipe takes about as much room as its text, and keeps any photo that the text leaves out.
  std::size_t bytes = bytes_of(source.svg.drawing) + 3 * source.file.recipe.size();
  if (!source.recipe) return bytes;
  bytes += embedded_depth_bytes(*source.recipe);
  for (const Scene& scene : source.recipe->scenes)
    bytes += scene.image && scene.image->pixels ? bytes_of(*scene.image->pixels) : 0;
  return bytes;
}

std::string hash_of_files(const SourceRequest& request, const Paths& files) {
  std::string hashes = request.text ? hash_of(*request.text) : "";
  for (const std::filesystem::path& file : files) {
    if (is_regular_file(file)) hashes += hash_of(read_file(file, limits::svg_bytes));
  }
  return hash_of(hashes);
}

Source load_source(const SourceRequest& request, const Progress& progress, Paths& files) {
  Source source = request.cache.keeps_results() ? kept_source(request, progress, files)
                                                : read_source(request, progress, files);
  source.cache = request.cache;  // only now, or the cache would hold itself
  return source;
}

Source load_source(const SourceRequest& request, const Progress& progress) {
  Paths files;
  return load_source(request, progress, files);
}

Source load_config(const SourceRequest& request) {
  Paths files;
  return config_source(request, no_progress, files);
}

Workshop load_machines(const SourceRequest& request, std::vector<std::string>& warnings) {
  Paths files;
  if (names_an_svg(request)) return svg_workshop(svg_request(request, files));
  LoadedWorkshop loaded = load_workshop(config_request(request, files), files);
  warnings = std::move(loaded.warnings);
  return std::move(loaded.workshop);
}

LoadedRecipe load_for_printing(const SourceRequest& request) {
  Paths files;
  ConfigRequest config = config_request(request, files);
  config.needs_picture = !names_an_svg(request);
  LoadedRecipe loaded = load_recipe(config, files);
  loaded.recipe.within_seconds = request.within_seconds;
  loaded.recipe = fitted_in_time(std::move(loaded.recipe), loaded.warnings, no_progress, {});
  return loaded;
}

Rendering draw(Source& source, const Progress& progress) {
  return source.recipe ? render(*source.recipe, progress, source.cache)
                       : render(std::move(source.svg), progress, source.cache);
}

}  // namespace inkfield
