#include "cli/source.h"

#include <fmt/format.h>

#include <cstdint>

#include "cli/console.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "recipe/load.h"

namespace inkfield {

std::vector<std::string> assignments_of(const Options& options) {
  std::vector<std::string> all = options.assignments;
  if (!options.seed) return all;
  // Not left to CLI11, which would read 010 as eight.
  const std::string& text = *options.seed;
  const std::int64_t seed = number_in<std::int64_t>(text).value_or(-1);
  if (seed < 0) {
    throw InputError(
        fmt::format("--seed must be a whole number from 0 to 2^63 - 1, not \"{}\"", text));
  }
  all.push_back(fmt::format("seed={}", seed));
  return all;
}

Recipe load_source(const Options& options, std::vector<std::filesystem::path>& files) {
  LoadedRecipe loaded = load_recipe(options.source, assignments_of(options), files);
  print_warnings(loaded.warnings);
  return std::move(loaded.recipe);
}

Recipe load_source(const Options& options) {
  std::vector<std::filesystem::path> files;
  return load_source(options, files);
}

Source::Source(const Options& options, const PathSettings& svg_passes,
               std::vector<std::filesystem::path>& files)
    : stem(std::filesystem::path(options.source).stem()) {
  if (extension_of(options.source) != ".svg") {
    const Recipe& loaded = recipe.emplace(load_source(options, files));
    stem += fmt::format("-{}", loaded.seed);
    blank = blank_drawing(loaded);
    seed = loaded.seed;
    file = file_options(loaded, options.dpi);
    return;
  }
  if (options.seed) {
    throw InputError(fmt::format(
        "--seed cannot change an SVG's strokes; get its config with: inkfield config {}",
        options.source));
  }
  files.emplace_back(options.source);
  svg = load_svg(options.source, options.assignments, svg_passes);
  print_warnings(svg.warnings);
  blank.page = svg.drawing.page;
  for (const Layer& layer : svg.drawing.layers)
    blank.layers.push_back({layer.pen, {}, layer.label});
  seed = svg.seed;
  file = {svg.title, {}, svg.metadata.recipe, options.dpi, no_progress, svg.machines};
}

Rendering Source::draw(const Progress& progress) {
  Rendering rendering = recipe ? render(*recipe, progress) : render(std::move(svg), progress);
  file.fingerprint = rendering.fingerprint;
  file.progress = progress;
  return rendering;
}

}  // namespace inkfield
