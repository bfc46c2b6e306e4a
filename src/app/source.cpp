#include "app/source.h"

#include <fmt/format.h>
#include <algorithm>
#include <iterator>
#include <utility>
#include "core/error.h"
#include "core/files.h"
#include "image/decode.h"
#include "recipe/document.h"
#include "recipe/toml.h"

namespace inkfield {
namespace {

LoadedRecipe recipe_for(const SourceRequest& request, const Progress& progress, Paths& files) {
  const Edits edits = config_edits(request, files);
  return request.text ? load_text(*request.text, request.path, edits, files, progress)
                      : load_recipe(request.path, edits, files, progress);
}

Source config_source(const SourceRequest& request, const Progress& progress, Paths& files) {
  LoadedRecipe loaded = recipe_for(request, progress, files);
  Source source;
  const Recipe& recipe = source.recipe.emplace(std::move(loaded.recipe));
  source.files = files;
  source.warnings = std::move(loaded.warnings);
  source.stem = fmt::format("{}-{}", request.path.stem().string(), recipe.seed);
  source.blank = blank_drawing(recipe);
  source.seed = recipe.seed;
  source.file = file_options(recipe, FileOptions{}.dpi);
  return source;
}

Source svg_source(const SourceRequest& request, const Progress& progress, Paths& files) {
  if (request.seed) {
    throw InputError(
        {.key = "seed"},
        fmt::format(
            "--seed cannot change an SVG's strokes; get its config with: inkfield config {}",
            request.path.string()));
  }
  files.push_back(request.path);
  Source source;
  source.svg = load_svg(request.path, workshop_of(request, files), request.edits,
                        request.svg_passes, progress, request.corrections);
  const SvgSource& svg = source.svg;
  source.files = files;
  source.warnings = svg.warnings;
  source.stem = request.path.stem();
  source.blank.page = svg.drawing.page;
  for (const Layer& layer : svg.drawing.layers)
    source.blank.layers.push_back({layer.pen, {}, layer.label});
  source.seed = svg.seed;
  source.file = {.title = svg.title,
                 .fingerprint = {},
                 .recipe = svg.metadata.recipe,
                 .machines = svg.machines};
  return source;
}

}  // namespace

Workshop workshop_of(const SourceRequest& request, Paths& files) {
  if (request.config.empty()) return {};
  const std::string name = request.config.string();
  return workshop_in(request.text ? over_its_bases(parse_toml(*request.text, name), name, files)
                                  : read_document(name, files),
                     name);
}

Edits config_edits(const SourceRequest& request, Paths& files) {
  if (!request.config.empty() && !request.path.empty() && !names_a_photo(request.path)) {
    throw InputError(
        fmt::format("--config is for a photo, or for an SVG's strokes; a config takes another with "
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

Source load_source(const SourceRequest& request, const Progress& progress, Paths& files) {
  Source source = names_an_svg(request) ? svg_source(request, progress, files)
                                        : config_source(request, progress, files);
  source.corrections = request.corrections;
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

LoadedRecipe load_for_printing(const SourceRequest& request) {
  Paths files;
  return names_an_svg(request)
             ? load_stored_recipe(request.path, config_edits(request, files), files)
             : recipe_for(request, no_progress, files);
}

Rendering draw(Source& source, const Progress& progress) {
  return source.recipe ? render(*source.recipe, progress, source.corrections)
                       : render(std::move(source.svg), progress, source.corrections);
}

}  // namespace inkfield
