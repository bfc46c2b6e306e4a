#include "app/batch.h"

#include <fmt/format.h>
#include <utility>
#include "app/outputs.h"
#include "core/error.h"
#include "core/files.h"
#include "core/suggestion.h"
#include "core/text.h"
#include "formats/film_writer.h"
#include "series/lists.h"

namespace inkfield {
namespace {

Folder folder_for(const BatchRequest& request, const Series& series) {
  Folder folder{request.folder.value_or(fmt::format("output/{}{}{}", series.name,
                                                    request.series.frames ? "-frames" : "",
                                                    request.series.is_edition ? "-edition" : "")),
                {std::string(thumbnail_extension)},
                request.dpi};
  for (const std::string& word : request.formats) {
    const std::string extension = "." + lower_case(word);
    if (!is_among(extension, format_extensions()))
      throw InputError(fmt::format("there is no format \"{}\"; {}", word,
                                   suggestion(extension, format_extensions())));
    const Format format = format_of("any" + extension);
    for (const Variant& variant : series.variants) {
      if (format.check != nullptr)
        format.check(lay_out(variant.recipe.page), {{}, {}, {}, request.dpi});
    }
    if (!is_among(extension, folder.extensions)) folder.extensions.push_back(extension);
  }
  return folder;
}

bool has_lists(const PlannedBatch& batch, const BatchResult& result) {
  return !batch.request.shard && !result.refusal;
}

std::string edition_folder_word(const Folder& folder, CommandPlaces& places) {
  std::string path = folder.path.lexically_normal();
  if (path.ends_with('/')) path.pop_back();
  path = path.ends_with('.') ? "edition" : path + "-edition";
  return private_word(path, {path}, places);
}

}  // namespace

PlannedBatch plan_batch(BatchRequest request) {
  check_dpi(request.dpi);
  Series series = plan_series(request.series);
  Folder folder = folder_for(request, series);
  if (!request.film.empty()) {
    check_film(request.film);
    check_not_an_input(request.film, series.inputs);
  }
  CommandPlaces& places = request.places;
  if (places.start.empty()) places.start = absolute(request.series.config).parent_path();
  std::string edition_folder = edition_folder_word(folder, places);
  return {std::move(request), std::move(series), std::move(folder), std::move(edition_folder)};
}

BatchResult draw_batch(const PlannedBatch& batch, const Progress& progress) {
  BatchResult result = draw_batch(batch.series, batch.folder, batch.request.shard.value_or(Shard{}),
                                  batch.request.may_replace, progress);
  try {
    // An edition's page offers no command.
    if (has_lists(batch, result) && !batch.series.is_edition())
      link_far_folders(batch.request.places);
  } catch (const RunError& error) {
    result.warnings.push_back(
        fmt::format("the page's command needs a link in your home folder, or relative paths: {}",
                    error.what()));
  }
  return result;
}

std::vector<std::string> write_lists(const PlannedBatch& batch, const BatchResult& result) {
  if (!has_lists(batch, result)) return {};
  const Listing listing{&batch.series, &batch.folder, rows_of(batch.series, result.summaries),
                        batch.request.command, batch.edition_folder};
  write_manifest(listing);
  write_index(listing);
  write_contacts(listing);
  Paths lists = batch.folder.lists();
  if (batch.series.is_edition() && !listing.rows.empty()) {
    write_certificates(listing);
    lists.push_back(batch.folder.certificates());
  }
  return {lists.begin(), lists.end()};
}

void write_batch_film(const PlannedBatch& batch, const Progress& progress) {
  constexpr double usual_rate = 12;  // drawings a second
  const std::vector<Entry>& entries = batch.series.entries;
  const auto drawing_of = [&](const Entry& entry) {
    if (is_among(".svg", batch.folder.extensions))
      return load_source({batch.folder.file(entry.name, ".svg")}, progress.silent()).svg.drawing;
    std::vector<std::string> warnings;
    return render(recipe_to_draw(batch.series, entry, warnings, progress.silent(), {}),
                  progress.silent())
        .drawing;
  };
  const Recipe& first = batch.series.variants.front().recipe;
  FilmWriter film(batch.request.film, blank_drawing(lay_out(first.page), first.pens));
  const double seconds =
      batch.request.film_seconds.value_or(static_cast<double>(entries.size()) / usual_rate);
  const auto frames = static_cast<std::size_t>(film.frames_in(seconds));
  Image image;
  std::size_t shown = entries.size();
  for (std::size_t frame = 0; frame < frames; ++frame) {
    progress.report(frame, frames);
    // The last drawing is never skipped.
    const std::size_t due = frames < entries.size() ? (frame + 1) * entries.size() / frames - 1
                                                    : frame * entries.size() / frames;
    if (std::exchange(shown, due) != due) {
      const Drawing drawing = drawing_of(entries[due]);
      image = rasterise(drawing, film.dpi_for(drawing.page), progress.silent());
    }
    film.add(image);
  }
  film.finish();
}

}  // namespace inkfield
