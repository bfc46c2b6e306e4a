#include "app/pictures.h"

#include <fmt/format.h>
#include <utility>
#include "core/error.h"
#include "core/files.h"
#include "formats/film.h"
#include "formats/film_writer.h"
#include "formats/png.h"
#include "recipe/starter.h"
#include "render/views/views.h"

namespace inkfield {
namespace {

void take_files(WrittenPicture& picture, WrittenFiles written) {
  picture.files = std::move(written.paths);
  picture.notes = std::move(written.notes);
  for (std::string& warning : written.warnings)
    picture.rendering.warnings.push_back(std::move(warning));
}

/// Takes the films out of a request, once they are found writable.
std::vector<std::string> take_films(OutputRequest& request, const Paths& inputs) {
  std::vector<std::string> films;
  std::ranges::copy_if(request.paths, std::back_inserter(films), names_a_film);
  std::erase_if(request.paths, names_a_film);
  for (const std::string& path : films) {
    check_film(path);
    check_not_an_input(path, inputs);
  }
  return films;
}

WrittenPicture draw_and_write(Source source, OutputRequest request,
                              const std::string& default_ending, const Progress& progress) {
  const std::vector<std::string> films = take_films(request, source.files);
  const Outputs outputs =
      request.paths.empty() && !films.empty()
          ? Outputs{}
          : check_outputs(request, source.stem + default_ending, source.blank, source.files);
  WrittenPicture picture{draw(source, progress), source.seed, {}};
  source.file.fingerprint = picture.rendering.fingerprint;
  take_files(picture, write_outputs(outputs, picture.rendering.drawing, source.file, progress));
  warn_about_files(picture.files, picture.rendering.drawing, source.file,
                   picture.rendering.warnings);
  for (const std::string& path : films) {
    write_film(path, picture.rendering.drawing, request.film_seconds, progress.stage("filming"));
    picture.files.push_back(path);
  }
  return picture;
}

}  // namespace

WrittenPicture render_files(Source source, const OutputRequest& request, const Progress& progress) {
  return draw_and_write(std::move(source), request, ".svg", progress);
}

Source load_for_optimizing(SourceRequest request, const Progress& progress) {
  if (!names_an_svg(request) && !has_starter(request.path)) {
    throw InputError(
        fmt::format("optimize takes an SVG, not {}; render runs the same passes on a config",
                    request.path.string()));
  }
  request.svg_passes = {};
  return load_source(request, progress);
}

WrittenPicture optimize_files(Source source, const OutputRequest& request,
                              const Progress& progress) {
  return draw_and_write(std::move(source), request, "-optimized.svg", progress);
}

void check(const PreviewRequest& request) {
  (void)view_named(request.view);
  check_dpi(request.output.dpi);
  for (const std::string& path : request.output.paths) {
    if (extension_of(path) != ".png")
      throw InputError(
          fmt::format("preview writes a .png, not {}; use render for other formats", path));
    check_writable(path);
  }
}

WrittenPicture preview(Source source, const PreviewRequest& request, const Progress& progress) {
  check(request);
  const View& view = view_named(request.view);
  if (view.needs_recipe && !source.recipe)
    throw InputError(fmt::format("the {} view needs a config, not an SVG", view.name));
  const std::string ending = view.name == "ink" ? ".png" : fmt::format("-{}.png", view.name);
  const Outputs outputs =
      check_outputs(request.output, source.stem + ending, source.blank, source.files);
  // The order of the strokes does not show, unless it decides where bridges go.
  if (source.recipe && view.name == "ink" && !request.is_measured && !source.recipe->paths.bridge)
    source.recipe->paths.order = Order::none;
  WrittenPicture picture{draw(source, progress), source.seed, {}};
  if (view.paint != nullptr && source.recipe) {
    const double dpi = outputs.request.dpi;
    WrittenFiles written;
    write_output(outputs, 0, outputs.request.paths.front(),
                 encode_image(view.paint(*source.recipe, picture.rendering, dpi, progress),
                              {{}, {}, {}, dpi, progress}),
                 written);
    take_files(picture, std::move(written));
    return picture;
  }
  const Drawing shown =
      view.draw(source.recipe ? &*source.recipe : nullptr, picture.rendering, progress);
  take_files(picture, write_outputs(outputs, shown, source.file, progress));
  return picture;
}

WrittenInspection chart_config(const Source& config, const OutputRequest& request) {
  WrittenInspection written{inspect(recipe_of(config)), {}};
  const Drawing charts = chart(written.inspection);
  const Outputs outputs =
      check_outputs(request, config.stem + "-inspect.png", charts, config.files);
  WrittenFiles files = write_outputs(outputs, charts, {config.file.title, {}, {}}, no_progress);
  written.files = std::move(files.paths);
  written.notes = std::move(files.notes);
  return written;
}

}  // namespace inkfield
